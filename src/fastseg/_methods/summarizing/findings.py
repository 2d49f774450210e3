"""The parts of a summary. A sample proposes the words, and every text is counted for them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import Any

from fastseg._core.pipeline.rows import Rows
from fastseg._display.private import is_private
from fastseg._display.text import number_of_texts
from fastseg._engine.spool import rows_of
from fastseg._methods.comparing import uses
from fastseg._methods.comparing.evidence import MIN_TEXTS
from fastseg._methods.comparing.one_cut import shares_cut
from fastseg._methods.comparing.study import Study
from fastseg._methods.summarizing import counting, pairs, subjects, trends
from fastseg._methods.summarizing.subjects import PERSON, SUBJECT
from fastseg.counts import count_rows

NAMES = {"people": PERSON, "places": "ns", "organizations": "nt"}
CANDIDATES = 2000  # of each kind, unless more are to be listed
MOST_PAIRED = 100  # subjects, and as many people
CLOUD = 100  # words
OPINIONS = 5  # of each subject
USUAL = 0.01  # of a subject's texts; most rarer opinions are mistakes


class Findings:
    """Reads the study's rows, which lose their labels.

    Attributes:
        parts: The rows of each part of a Summary.
        size: The number of texts.
        cloud: The best words of all kinds, with their scores.
        texts: How many have each word and each opinion of the parts and the cloud.
    """

    def __init__(
        self, study: Study, only: Collection[str] | None, top: int, opinions: bool, threads: int
    ) -> None:
        self._rows, self._threads, fit = study.rows, threads, study.fit
        self._analyzer, sizes = fit.analyzer, study.rows.sizes()
        has_opinions = opinions and fit.analyzer.options._uses_dictionary
        self._of_opinions = fit.for_opinions() if has_opinions else None
        self._lead = None
        if self._of_opinions and shares_cut(fit.analyzer):
            self._lead = counting.Lead(self._of_opinions._recipe)
        if not (size := sum(sizes.values())):
            raise ValueError("there is nothing to summarize: no row has any text")
        self.size, self.periods = size, trends.in_order(x for x in sizes if sizes[x])
        chosen = None if only is None else [*chain(*fit.analyzer.batch(only, 1))]
        found = subjects.candidates(fit, chosen, max(2 * top, CANDIDATES))

        def best(words: Iterable[str], kind: str, most: int) -> list[str]:
            return [word for word in words if found[word].kind == kind][:most]

        # The full count may reorder the sample's best, so twice as many are paired as are listed.
        most = min(2 * top, MOST_PAIRED)
        paired = best(found, SUBJECT, most) + best(found, PERSON, most)
        column = {word: at for at, word in enumerate(dict.fromkeys([*paired, *found]))}

        def count(
            rows: Iterable[Rows], periods: list[Any], lead: counting.Lead | None = None
        ) -> counting.Totals:
            recipe = fit.analyzer._recipe
            return counting.totals(recipe, rows, list(column), len(paired), periods, threads, lead)

        totals = count(study.rows, self.periods, self._lead)
        study.rows.forget_labels()
        texts = dict(zip(column, totals.texts.sum(0).tolist(), strict=False))
        used = dict(zip(column, totals.uses.sum(0).tolist(), strict=False))
        scores = {word: texts[word] * found[word].weight for word in found}
        ranked = sorted((x for x in found if scores[x] > 0), key=lambda x: (-scores[x], x))
        if not ranked:
            lack = "none of the words of `only=` is in any" if only is not None else ""
            lack = lack or f"no noun or name is in {MIN_TEXTS} different ones"
            copies = f" and {study.rows.copies:,} repeated" * bool(study.rows.copies)
            raise ValueError(
                f"there is too little to summarize: of {number_of_texts(size)}{copies}, {lack};"
                " count lists every word"
            )

        about, said = best(ranked, SUBJECT, top), self._opinions(texts)
        self.parts: dict[str, list[Any]] = {
            "subjects": [(word, texts[word], texts[word] / size, said[word]) for word in about]
        }
        for part, kind in NAMES.items():
            names = sorted(best(ranked, kind, top), key=lambda word: (-texts[word], -used[word]))
            self.parts[part] = [(word, used[word], texts[word]) for word in names]
        listed = about + best(ranked, PERSON, top)
        sampled = (count(rows_of(sample), []) for sample in (fit.sample, fit.originals))
        linked = {word: column[word] for word in listed if word in paired}
        self.parts["pairs"] = pairs.pairs(linked, size, totals, *sampled)
        tested = {word: column[word] for word in (found if only is None else about)}
        moving = trends.trends(tested, self.periods, totals)
        self.parts["rising"] = [row for row in moving if row[1] > 0][:top]
        self.parts["falling"] = [row for row in moving if row[1] < 0][:top]

        self.cloud = {word: scores[word] for word in (ranked if only is None else about)[:CLOUD]}
        shown = chain(self.cloud, (row[0] for rows in self.parts.values() for row in rows))
        self._words = {word: texts[word] for word in shown}
        self._said = {f"{word} {what}": n for word in about for what, n in said[word]}
        self.texts = self._words | self._said

    def _opinions(self, subjects: Mapping[str, int]) -> defaultdict[str, list[tuple[str, int]]]:
        """What is most often said of each of the `subjects`, which are in so many texts."""
        said: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        if self._of_opinions is not None:
            if self._lead:
                counts = self._lead.counts()
            else:
                counts = count_rows(self._of_opinions._recipe, self._rows, self._threads, True)
            for opinion, texts in counts.most_common():
                aspect, _, what = opinion.rpartition(" ")
                if texts < MIN_TEXTS:
                    break
                is_usual = aspect in subjects and texts >= USUAL * subjects[aspect]
                if is_usual and len(said[aspect]) < OPINIONS and not is_private(opinion):
                    said[aspect].append((what, texts))
        return said

    def uses(self, examples: int) -> dict[str, Any]:
        """The companions and excerpts of each of `texts`."""
        found: dict[str, Any] = {}
        for analyzer, texts in (self._analyzer, self._words), (self._of_opinions, self._said):
            if examples and analyzer and texts:
                groups = uses.gather(analyzer, self._rows, {None: texts}, examples, self._threads)
                found |= groups[None]
        return found

    def remarks(self) -> list[str]:
        """Why there is no trend, if periods were given."""
        if not self.periods or self.parts["rising"] or self.parts["falling"]:
            return []
        cause = "no word rises or falls steadily beyond chance"
        if len(self.periods) < trends.MIN_PERIODS:
            cause = f"a trend takes {trends.MIN_PERIODS} periods, not {len(self.periods)}"
        return [f"{cause}, but compare can show what sets each period apart"]
