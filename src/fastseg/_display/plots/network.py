"""Where each word of a network stands, so that linked words are near and no labels overlap."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastseg._base.extras import require

Link = tuple[int, int, float]  # two words by their numbers, and their strength

GRAVITY = 0.12  # pulls each word to the middle, or separate groups would fly apart
GAP = 0.2  # inches between labels, in which a link can be seen
STEP = 0.04  # inches between the places that a label may take
SMALLEST, SHAPE = 3.0, 1.25  # the least width in inches, and width over height
ROOM = 2.8  # times the labels' own area


def layout(
    sizes: NDArray[np.float64], links: Sequence[Link]
) -> tuple[NDArray[np.float64], list[int]]:
    """Each label's centre, given its width and height in inches, and its community's number."""
    nx = require("networkx", "plot")
    graph, words = nx.Graph(), range(len(sizes))
    graph.add_nodes_from(words)
    graph.add_weighted_edges_from(links)
    groups = sorted(
        nx.community.louvain_communities(graph, seed=0), key=lambda x: (-len(x), min(x))
    )
    community = [next(n for n, group in enumerate(groups) if word in group) for word in words]
    for first, second, link in graph.edges(data=True):
        link["weight"] = 1 if community[first] == community[second] else 0.4
    graph.add_weighted_edges_from((len(sizes), word, GRAVITY) for word in words)
    springs = nx.spring_layout(graph, iterations=300, seed=0)
    wanted = np.array([springs[word] for word in words])
    wanted = (wanted - wanted.min(0)) / np.maximum(np.ptp(wanted, axis=0), 1e-9)
    width = max(SMALLEST, sqrt(SHAPE * ROOM * (sizes + GAP).prod(1).sum()))
    return _apart(wanted * (width, width / SHAPE), sizes + GAP), community


def _apart(wanted: NDArray[np.float64], sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each label in turn takes the nearest place that is free."""
    placed: Any = np.zeros((0, 2))
    for centre, size in zip(wanted, sizes, strict=True):
        clear, reach = (sizes[: len(placed)] + size) / 2, 1
        free = placed[:0]
        while not len(free):
            steps = np.arange(-reach, reach + 1) * STEP
            places = centre + np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
            free = places[(abs(places[:, None] - placed) >= clear).any(2).all(1)]
            reach *= 2
        placed = np.vstack([placed, free[((free - centre) ** 2).sum(1).argmin()]])
    return np.asarray(placed)
