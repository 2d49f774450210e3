"""Which words share texts by more than chance would.

Any two words meet more often in long texts, so what chance gives is summed over classes of length.
The test is Fisher's, at a false discovery rate, with each copied passage counted once.
"""

from collections.abc import Mapping
from itertools import combinations

from fastseg._core.counting.significance import p_value
from fastseg._methods.comparing.evidence import MIN_TEXTS, cutoff
from fastseg._methods.comparing.passages import counted_once
from fastseg._methods.comparing.settings import FDR
from fastseg._methods.summarizing.counting import Totals


def pairs(
    columns: Mapping[str, int], size: int, totals: Totals, sample: Totals, originals: Totals
) -> list[tuple[str, str, int, float]]:
    """Two words, their texts, and Jaccard's index, strongest first.

    `size` is the number of texts. A `sample` and its `originals` show what copied passages add.
    """
    texts, tested = totals.texts.sum(0).tolist(), []
    shares = totals.texts / totals.sizes.clip(1)[:, None]
    for (first, i), (second, j) in combinations(columns.items(), 2):
        both, *sampled = (each.together.item(i, j) for each in (totals, sample, originals))
        if (own := counted_once(both, *sampled)) >= MIN_TEXTS:
            expected, copied = float(shares[:, i] @ totals.texts[:, j]), both - own
            # Among so many texts of one length, the two would meet as often by chance.
            alike = min(texts[i] * texts[j] / expected, size)
            p = p_value(own, texts[i] - copied, texts[j] - copied, alike - copied)
            tested.append((p, (first, second, both, both / (texts[i] + texts[j] - both))))
    limit = cutoff((p for p, _ in tested), len(columns) * (len(columns) - 1) // 2, FDR)
    return sorted((pair for p, pair in tested if p <= limit), key=lambda x: (-x[3], -x[2], x))
