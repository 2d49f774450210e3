"""Fits a table of rows: learns all features, keeps the best for each row, and learns again."""

from dataclasses import dataclass

import numpy as np
from learning import Learner

UNITS = 12  # stored steps of weight in one unit of log-odds
PASSES = 4


@dataclass(frozen=True)
class Task:
    labels: np.ndarray  # for each example, a bit for each answer that may be right
    runs: np.ndarray  # the start and the end of each run of examples that are learnt together
    answers: int
    is_chained: bool = False
    rate: float = 0.1


class Table:
    """`keys` has a row for each example, and `dropout` a chance for each of its columns."""

    def __init__(
        self, keys: np.ndarray, dropout: list[float], bits: int, tasks: list[Task]
    ) -> None:
        self.bits, self.dropout = bits, np.array(dropout)
        self.keys, self.features = _numbered(keys)
        rough = [self._learnt(task, 1) for task in tasks]
        self._keep_best(sum(map(self._worth, tasks, rough)))
        self.weights = [self._learnt(task, PASSES) for task in tasks]

    def _learnt(self, task: Task, passes: int) -> np.ndarray:
        learner = Learner(len(self.keys), task.answers, task.is_chained)
        random = np.random.RandomState(0)  # whose numbers NumPy promises never to change
        for _ in range(passes):
            runs = task.runs[random.permutation(len(task.runs))]
            learner.learn(self.features, task.labels, runs, task.rate, self.dropout)
        return learner.weights

    @staticmethod
    def _worth(task: Task, weights: np.ndarray) -> np.ndarray:
        """How far each feature moves the answer. A higher rate makes all weights larger."""
        return (weights.max(axis=1) - weights.min(axis=1)) / np.float32(task.rate)

    def _keep_best(self, worth: np.ndarray) -> None:
        uses = np.bincount(self.features.ravel(), minlength=len(self.keys))
        ranked = np.argsort(-worth * np.sqrt(np.sqrt(uses)), kind="stable")
        ranked = ranked[(worth[ranked] > 0) & (ranked > 0)]
        kept = ranked[np.unique(self._places(self.keys[ranked]), return_index=True)[1]]
        numbers = np.zeros(len(self.keys), np.int32)
        numbers[kept] = np.arange(1, len(kept) + 1)
        self.keys, self.features = self.keys[[0, *kept]], numbers[self.features]

    def _places(self, keys: np.ndarray) -> np.ndarray:
        return keys >> np.uint64(64 - self.bits)

    def scores(self, rounded: np.ndarray) -> np.ndarray:
        """Each example's total of one weight for each feature."""
        return rounded[self.features].sum(axis=1)

    def rows(self, rounded: np.ndarray) -> bytes:
        """As the kernel reads them: the weights, and the check."""
        rows = np.zeros(1 << self.bits, [("weights", "i1", rounded.shape[1]), ("check", "<u4")])
        places = self._places(self.keys[1:])
        rows["weights"][places] = rounded[1:]
        rows["check"][places] = (self.keys[1:] >> np.uint64(15)).astype(np.uint32)
        return rows.tobytes()


def rounded(log_odds: np.ndarray) -> np.ndarray:
    return np.clip(np.rint(log_odds * np.float32(UNITS)), -127, 127).astype(np.int8)


def _numbered(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys, after one that stands for no feature, and each key's number."""
    distinct, numbers = [np.zeros(1, np.uint64)], np.zeros(keys.shape, np.int32)
    for column in range(keys.shape[1]):
        found, inverse = np.unique(keys[:, column], return_inverse=True)
        numbers[:, column] = inverse + sum(map(len, distinct))
        distinct.append(found)
    return np.concatenate(distinct), numbers
