import pytest

from fastseg._files.cells import as_list
from fastseg._files.sources import open_input
from fastseg._files.tables import Query, read_table
from fastseg._reading.reading import label_values


def _read_rows(path, column, by=None, **options):
    """The texts of a table file, or with `by` its (label, text) pairs."""
    rows = []
    with open_input(str(path)) as source:
        for batch in read_table(source, Query([column], [by] if by else [], **options)):
            texts = [text or "" for text in as_list(*batch.texts())]
            rows += texts if by is None else zip(label_values(*batch.labels()), texts, strict=True)
    return rows


@pytest.fixture(scope="session")
def read_rows():
    return _read_rows
