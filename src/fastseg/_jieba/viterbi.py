"""jieba's two Viterbi functions, for programs that run them on its tables. The cut uses neither."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

Table: TypeAlias = Mapping[Any, Any]
Route: TypeAlias = tuple[float, list[Any]]
"""A log probability, and a state for each character."""

MIN_FLOAT = -3.14e100
MIN_INF = float("-inf")
PrevStatus = {"B": "ES", "M": "MB", "S": "SE", "E": "BM"}


def of_words(
    obs: str, states: Iterable[str], start_p: Table, trans_p: Table, emit_p: Table
) -> Route:
    """`finalseg.viterbi`, whose states are B, M, E and S."""

    def moves(scores: Table, _: str) -> Table:
        return {state: PrevStatus[state] for state in states}

    return _best_route(obs, states, "ES", moves, (start_p, trans_p, emit_p), MIN_FLOAT)


def viterbi(obs: str, states: Table, start_p: Table, trans_p: Table, emit_p: Table) -> Route:
    """`posseg.viterbi`, where `states` has those that each character was seen in."""

    def moves(scores: Table, character: str) -> Table:
        sources = [state for state in scores if trans_p[state]]
        reached = {target for source in sources for target in trans_p[source]}
        targets = reached.intersection(states.get(character, trans_p)) or reached or trans_p
        return dict.fromkeys(targets, sources)

    first = states.get(obs[0], trans_p)
    return _best_route(obs, first, None, moves, (start_p, trans_p, emit_p), MIN_INF)


def get_top_states(t_state_v: Table, K: int = 4) -> list[Any]:
    return sorted(t_state_v, key=lambda state: -t_state_v[state])[:K]


def _best_route(
    text: str,
    first: Iterable[Any],
    last: Iterable[Any] | None,
    moves: Callable[[Table, str], Table],
    tables: Sequence[Table],
    no_move: float,
) -> Route:
    """`moves` gives each state that a character may have, with those that may come before it."""
    start, move, emit = tables
    scores = {state: start[state] + emit[state].get(text[0], MIN_FLOAT) for state in first}
    trail = []
    for character in text[1:]:
        best = {}
        for state, sources in moves(scores, character).items():
            emitted = emit[state].get(character, MIN_FLOAT)
            best[state] = max(
                (scores[s] + move[s].get(state, no_move) + emitted, s) for s in sources
            )
        scores = {state: score for state, (score, _) in best.items()}
        trail.append(best)
    score, state = max((scores[state], state) for state in last or scores)
    route = [state]
    for best in reversed(trail):
        route.append(best[route[-1]][1])
    return score, route[::-1]
