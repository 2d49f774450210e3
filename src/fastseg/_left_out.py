"""Where the pickles of 0.3.0 look for the class of a result's `left_out`."""

from fastseg._engine.left_out import LeftOut

__all__ = ["LeftOut"]
