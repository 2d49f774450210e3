"""Where jieba's Tokenizer keeps its dictionary: attributes that programs read and assign."""

from __future__ import annotations

import io
import os
from _thread import RLock
from collections.abc import Mapping, MutableMapping
from types import ModuleType

from fastseg._core.dictionary import builtin
from fastseg._core.dictionary.live_dictionary import LiveDictionary
from fastseg._core.dictionary.word_store import WordStore
from fastseg._jieba.views import Frequencies, Tags, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from fastseg._wordlists.lists import WordList

BUILT_IN_TEXT = os.path.join(os.path.dirname(os.path.dirname(__file__)), "dict.txt")


def readers() -> ModuleType:
    """The readers of dictionaries, which a plain cut starts without."""
    from fastseg._wordlists import dictionaries

    return dictionaries


def _path_of(source: WordList) -> str | None:
    return os.path.abspath(source) if isinstance(source, str | os.PathLike) else None


class DictionaryState:
    """A base of Tokenizer."""

    # jieba's cache settings and its lock. fastseg has no use for them.
    tmp_dir: str | None = None
    cache_file: str | None = None
    lock = RLock()

    def _adopt(self, dictionary: LiveDictionary, path: str | None = None) -> None:
        self._live_dictionary = dictionary
        self._path = path
        self._frequencies = Frequencies(dictionary)
        # FREQ and total as assigned before first use. In jieba the first use overwrites them,
        # unless `initialized` is set before it.
        self._draft: dict[str, Any] = {}

    def set_dictionary(self, dictionary_path: WordList, *, encoding: str | None = None) -> None:
        """Replaces the main dictionary, and drops the words that were added to the old one."""
        self._restart(readers().read_main_dictionary(dictionary_path, encoding))
        self._path = _path_of(dictionary_path)

    def _restart(self, main: WordStore | None) -> None:
        self._live_dictionary.replace_main(main)
        self._live_dictionary.used = False
        self._draft = {}

    @property
    def dictionary(self) -> str | None:
        """The main dictionary's path, if it came from one. Assigning it is `set_dictionary`."""
        return self._path

    @dictionary.setter
    def dictionary(self, path: WordList | None) -> None:
        if path is None:
            self._restart(builtin.words())
            self._path = None
        else:
            self.set_dictionary(path)

    def initialize(self, dictionary: WordList | None = None) -> None:
        """Maps the model now instead of on first use, after setting `dictionary` if it is new."""
        if dictionary and (self._path is None or _path_of(dictionary) != self._path):
            self.set_dictionary(dictionary)
        self._live_dictionary.start()
        self._live_dictionary.used = True

    def check_initialized(self) -> None:
        if not self.initialized:
            self.initialize()

    @property
    def initialized(self) -> bool:
        """False until the first cut or added word. Setting it to False drops the added words."""
        return self._live_dictionary.used

    @initialized.setter
    def initialized(self, value: bool) -> None:
        if not value:
            self._restart(None)
        elif not self.initialized:
            self._live_dictionary.used = True
            for name, assigned in self._draft.items():
                setattr(self, name, assigned)

    @property
    def FREQ(self) -> MutableMapping[str, int]:
        """Each word's frequency, and 0 for what only starts a word. Edits leave `total` alone."""
        return self._frequencies if self.initialized else self._draft.get("FREQ", self._frequencies)

    @FREQ.setter
    def FREQ(self, frequencies: Mapping[str, int]) -> None:
        if frequencies is self.FREQ:
            return
        if not self.initialized:
            self._draft["FREQ"] = frequencies
            return
        # Whoever holds the old mapping keeps its content, and may assign it back.
        self._frequencies.dictionary = self._live_dictionary.copy()
        self._frequencies = Frequencies(self._live_dictionary)
        self._frequencies.replace(frequencies)

    @property
    def total(self) -> int:
        """The sum of the main dictionary's frequencies and of every one added since."""
        with self._live_dictionary.reading() as snapshot:
            return snapshot.total if self.initialized else self._draft.get("total", snapshot.total)

    @total.setter
    def total(self, total: int) -> None:
        if not self.initialized and (self._draft or total == 0):
            self._draft["total"] = total
        else:
            self._live_dictionary.set_total(whole_number(total))

    @property
    def user_word_tag_tab(self) -> MutableMapping[str, str]:
        """The tags that were given with user words."""
        return Tags(self._live_dictionary)

    @user_word_tag_tab.setter
    def user_word_tag_tab(self, tags: Mapping[str, str]) -> None:
        Tags(self._live_dictionary).replace(tags)

    def get_dict_file(self) -> BinaryIO:
        """The main dictionary as a file. One of your own is written out again, in memory."""
        with self._live_dictionary.reading() as snapshot:
            if snapshot.main is builtin.words():
                return open(BUILT_IN_TEXT, "rb")
            entries = [entry for entry in snapshot.main.entries() if entry[1] is not None]
        lines = (f"{word} {frequency} {tag or 'x'}\n" for word, frequency, tag in sorted(entries))
        return io.BytesIO("".join(lines).encode())

    @staticmethod
    def gen_pfdict(f: WordList) -> tuple[dict[str, int], int]:
        """The `FREQ` and `total` of a main dictionary. An open file is closed."""
        main = readers().read_main_dictionary(f)
        if isinstance(f, io.IOBase):
            f.close()
        return {word: frequency or 0 for word, frequency, _ in main.entries()}, main.total
