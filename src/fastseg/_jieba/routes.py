"""jieba's two steps toward a cut, for programs that look at them. The kernel needs neither."""

from collections.abc import Mapping
from math import log

from fastseg._jieba.state import DictionaryState
from fastseg._jieba.views import Frequencies


class RouteSteps(DictionaryState):
    """A base of Tokenizer."""

    def get_DAG(self, sentence: str) -> dict[int, list[int]]:
        """For each position, the last positions of the words that start there, or else itself."""
        self.check_initialized()
        frequencies = Frequencies(self._live_dictionary.copy())
        dag = {}
        for start in range(len(sentence)):
            ends = []
            for end in range(start, len(sentence)):
                frequency = frequencies.get(sentence[start : end + 1])
                if frequency is None:
                    break
                if frequency:
                    ends.append(end)
            dag[start] = ends or [start]
        return dag

    def calc(
        self, sentence: str, DAG: Mapping[int, list[int]], route: dict[int, tuple[float, int]]
    ) -> None:
        """Fills `route` with the best score from each position, and its first word's last one."""
        frequencies, log_total = self.FREQ, log(self.total)
        route[len(sentence)] = (0, 0)
        for start in reversed(range(len(sentence))):
            options = []
            for end in DAG[start]:
                weight = log(frequencies.get(sentence[start : end + 1]) or 1) - log_total
                options.append((weight + route[end + 1][0], end))
            route[start] = max(options)
