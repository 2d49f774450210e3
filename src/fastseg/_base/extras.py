"""Optional dependencies, which load on first use."""

from importlib import import_module
from types import ModuleType


def require(module_name: str, extra: str) -> ModuleType:
    """Imports the module, or says which extra brings it."""
    try:
        return import_module(module_name)
    except ModuleNotFoundError as error:
        raise ImportError(
            f"this needs {module_name}, from fastseg's '{extra}' extra: "
            f'run pip install ".[{extra}]" in the fastseg clone'
        ) from error
