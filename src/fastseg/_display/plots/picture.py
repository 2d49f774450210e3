"""The figure that `.plot()` returns."""

from io import BytesIO

from matplotlib.figure import Figure


class Picture(Figure):
    """A Figure that a notebook displays, though pyplot knows nothing of it."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := BytesIO(), format="png")
        return image.getvalue()
