"""A clear refusal of jieba's way to change the cut by assigning its patterns."""

from importlib import import_module
from types import ModuleType


class FixedPatterns(ModuleType):
    """A module whose jieba counterpart is customised by assigning to its `re_` patterns."""

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("re_"):
            raise AttributeError(
                f"fastseg uses no regular expressions, so assigning {name} can't change the cut: "
                "add_word, load_userdict and Analyzer(keep=...) take words with any characters, "
                "spaces included"
            )
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[object, ...]:
        # cloudpickle sends only plain modules by name, and every closure that uses one holds it.
        return import_module, (self.__name__,)
