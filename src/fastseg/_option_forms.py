"""Where the pickles of 0.3.0 look for the class of a word list, such as `options.keep`."""

from fastseg._analysis.forms import ReadList

__all__ = ["ReadList"]
