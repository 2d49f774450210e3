"""The sizes past which a document is refused. Each is read whole."""

MAX_SIZE = 256 << 20  # bytes of a file, of a Word file unpacked, and of a PDF's text
MAX_PAGES = 10_000


def check_size(size: int, what: str = "the document") -> None:
    if size > MAX_SIZE:
        raise ValueError(f"{what} is larger than the limit of {MAX_SIZE:,} bytes; split it")
