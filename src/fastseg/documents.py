"""Reading a document as the commands do."""

import os
from contextlib import suppress

from fastseg._files.errors import NeedsSetting
from fastseg._files.reader import TextReader
from fastseg._files.sources import open_input
from fastseg._files.tables import Query, is_table, read_table
from fastseg._files.text import decoded_blocks


def read_document(
    path: str | os.PathLike[str], *, unwrap: bool | None = None, encoding: str | None = None
) -> str:
    """The text of a PDF, Word, HTML, Markdown or text file, with a line for each paragraph.

    The lines of a PDF are joined, and so are those of a text that is plainly hard-wrapped;
    `unwrap` overrides that. A file that is scanned, locked or damaged is a ValueError.
    A warning names unreadable pages, and counts the heads and watermarks that are left out.
    """
    reader = TextReader(encoding, unwrap, keep_lines=False, guard_markup=True)
    with open_input(os.fspath(path)) as source:
        if is_table(source):
            with suppress(NeedsSetting):  # any other error says what else the file is
                next(read_table(source, Query([])), None)
            raise ValueError("this is a table; read it with fastseg.read(path, column=...)")
        blocks = decoded_blocks(reader.blocks(source))
        text = "\n".join(line for lines in blocks for line in lines if line.strip())
    reader.warn_of_dropped()
    return text
