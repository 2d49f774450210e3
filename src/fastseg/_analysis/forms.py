"""Where pickled `Options` of formats 1 and 2 look for the class of their word lists."""

from fastseg._option_forms import ReadList

__all__ = ["ReadList"]
