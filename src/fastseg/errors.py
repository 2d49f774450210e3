"""The exceptions that are fastseg's own."""


class InvalidText(ValueError):
    """A row is not valid UTF-8. `row` counts from 0."""

    def __init__(self, row: int) -> None:
        super().__init__(row)
        self.row = row

    def __str__(self) -> str:
        return f"row {self.row} (counting from 0) is not valid UTF-8"


class ModelError(RuntimeError):
    """A model file of the installed package is missing, damaged or of another version."""
