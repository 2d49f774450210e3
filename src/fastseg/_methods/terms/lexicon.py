"""The words of some clauses, as an analyzer's dictionary knows them."""

from collections.abc import Container
from itertools import compress, count

import numpy as np

from fastseg._core.dictionary.snapshot import Snapshot
from fastseg._core.terms.runs import Role
from fastseg._methods.terms import costs, grammar
from fastseg._methods.terms.candidates import Clauses
from fastseg._methods.terms.tags import Tags


class Lexicon:
    """Knows each word by its number. `forms` are the words as the dictionary would spell them."""

    def __init__(
        self, clauses: Clauses, forms: list[str], dictionary: Snapshot, tags: Tags, rejoins: bool
    ) -> None:
        self.forms, self._words = forms, clauses.words
        self._uses = np.bincount(clauses.tokens, minlength=len(forms))
        self._dictionary, self._rejoins = dictionary, rejoins
        self._tags = [
            tags.names[word].kind if word in tags.names else dictionary.main.tag(form) or ""
            for word, form in zip(clauses.words, forms, strict=True)
        ]
        self._described: dict[int, costs.Word] = {}

    def nouns(self) -> list[bool | None]:
        return list(map(grammar.is_noun, self.forms, self._tags))

    def roles(self, min_count: int, barred: Container[str]) -> bytes:
        """Each word's `Role`. No term holds a word whose lower case is `barred`."""
        roles = bytearray([Role.NEIGHBOUR]) * len(self.forms)
        for number in compress(count(), map(grammar.BOUNDARIES.__contains__, self.forms)):
            roles[number] = Role.BOUNDARY
        part = int(Role.PART)
        for number in np.flatnonzero(self._uses >= min_count).tolist():
            form = self.forms[number]
            is_closed = grammar.is_closed(form, self._tags[number], self._share)
            if not is_closed and grammar.may_be_part(form) and form.lower() not in barred:
                roles[number] = part
        return bytes(roles)

    def common(self, min_count: int) -> list[tuple[str, int]]:
        """The words with so many uses, as they were typed, and their uses."""
        numbers = np.flatnonzero(self._uses >= min_count).tolist()
        return [(self._words[number], self._uses.item(number)) for number in numbers]

    def word(self, number: int) -> costs.Word:
        if number not in self._described:
            form, tag = self.forms[number], self._tags[number]
            by_place = costs.by_place(form, tag, self._share(form))
            self._described[number] = costs.Word(form, tag, int(self._uses[number]), *by_place)
        return self._described[number]

    def has(self, form: str) -> bool:
        return bool(self._dictionary.frequency(form, 0))

    def may_add(self, numbers: tuple[int, ...]) -> bool:
        """Whether these words may make a term. The dictionary's own do only if it `rejoins`."""
        form = "".join(self.forms[number] for number in numbers)
        return (self._rejoins or not self.has(form)) and form not in self._dictionary.deleted

    def _share(self, form: str) -> float:
        return (self._dictionary.frequency(form, 0) or 0) / self._dictionary.total
