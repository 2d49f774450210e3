"""Starting another Python, for work that must not share this process."""

import os
import sys


def python_command() -> list[str] | None:
    """None in a frozen or embedding program, whose `sys.executable` would start it over again."""
    path = sys.executable or ""
    is_python = os.path.basename(path).lower().startswith("python") and os.path.isfile(path)
    return [path, "-P"] if is_python and not getattr(sys, "frozen", False) else None
