from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

def encode_rows(
    recipe: Recipe, rows: Rows, separator: bytes | None = None, ending: bytes = b"\n"
) -> tuple[bytes, bytes, bytearray]: ...
