"""What pickles hold: a format version and plain content, never a path or native memory."""

from functools import lru_cache
from typing import Any

from fastseg._core.dictionary import builtin
from fastseg._core.dictionary.entries import Entries
from fastseg._core.dictionary.live_dictionary import LiveDictionary
from fastseg._core.dictionary.snapshot import Snapshot
from fastseg._core.dictionary.word_store import WordStore

FORMAT = 3

# A pool sends its function again with every chunk, so the latest few are kept, ready built.
RESTORED = 4


def state(**fields: Any) -> dict[str, Any]:
    return {"format": FORMAT, **fields}


def check_format(state: dict[str, Any]) -> None:
    """Refuses a later format. Each class fills in what its earlier ones lack."""
    if state["format"] not in range(1, FORMAT + 1):
        raise ValueError(
            f"this pickle has format {state['format']!r}, and this fastseg reads formats up to "
            f"{FORMAT}: upgrade fastseg"
        )


def dump(content: Any) -> bytes:
    import json

    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "surrogatepass")


def load(data: bytes) -> Any:
    import json

    return json.loads(data.decode("utf-8", "surrogatepass"))


def dump_main(main: WordStore) -> dict[str, Any] | None:
    if main.mapped is not None:
        return None
    return {"total": main.total, "entries": sorted(e for e in main.entries() if e[1] is not None)}


def load_main(content: dict[str, Any] | None) -> WordStore:
    if content is None:
        return builtin.words()
    main = WordStore()
    main.total = content["total"]
    main.put_all(Entries(content["entries"]))
    main.make_compact()
    return main


def dump_dictionary(dictionary: LiveDictionary) -> bytes:
    with dictionary.reading() as snapshot:
        if snapshot.pickled is None:
            content = {
                "main": dump_main(snapshot.main),
                "total": snapshot.total,
                "words": sorted((w, f) for w, f, _ in snapshot.user.entries() if f is not None),
                "tags": sorted((word, tag) for word, _, tag in snapshot.tagged.entries() if tag),
                "deleted": sorted(word for word, mark, _ in snapshot.deleted.entries() if mark),
            }
            snapshot.pickled = dump(content)
        return snapshot.pickled


def load_dictionary(data: bytes) -> LiveDictionary:
    return _restore(data).copy()


@lru_cache(RESTORED)
def _restore(data: bytes) -> LiveDictionary:
    content = load(data)
    snapshot = Snapshot(load_main(content["main"]))
    snapshot.set_total(content["total"])
    for word, frequency in content["words"]:
        snapshot.put(word, frequency)
    for word, tag in content["tags"]:
        snapshot.tagged.put(word, None, tag)
    for word in content["deleted"]:
        snapshot.deleted.put(word, 1, None)
    snapshot.pickled = data
    return LiveDictionary(snapshot)
