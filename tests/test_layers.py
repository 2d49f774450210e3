"""Imports and cimports run one way, through the layers that the architecture page draws."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "fastseg"
CYTHON_IMPORT = re.compile(r"^ *((?:from [\w.]+ )?c?import (?:\([^)]*\)|.*))", re.MULTILINE)


def module_of(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


def statements(path):
    """Every import, be it in a function or only for type checkers."""
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".pyx", ".pxd"):
        source = "\n".join(CYTHON_IMPORT.findall(source)).replace("cimport", "import")
    return ast.walk(ast.parse(source))


def imported(path, modules):
    for node in statements(path):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for top, *parts in (name.split(".") for name in names):
            if top == "fastseg":
                candidates = (parts, [*parts, "__init__"], parts[:-1], [*parts[:-1], "__init__"])
                yield next(name for name in map(tuple, candidates) if name in modules)


@pytest.fixture(scope="module")
def imports():
    """(importer, imported) pairs of modules, each as a tuple such as ("_core", "pair")."""
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".pyi", ".pyx", ".pxd")]
    modules = set(map(module_of, files))
    return {(module_of(path), other) for path in files for other in imported(path, modules)}


def drawn_layers():
    """Each top-level name's layer, from 0 at the top."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    rows = [line for line in page.split("\n## ")[0].splitlines() if line.startswith("| ")][1:]
    cells = (row.split("|")[2] for row in rows)
    return {name: i for i, cell in enumerate(cells) for name in re.findall(r"`(\w+)/?`", cell)}


def test_the_page_draws_every_module():
    present = {module_of(path)[0] for path in PACKAGE.rglob("*.py")}
    assert drawn_layers().keys() == present


def test_no_import_runs_upward(imports):
    layer = drawn_layers()
    assert len(imports) > 500
    assert [pair for pair in imports if layer[pair[0][0]] > layer[pair[1][0]]] == []


def test_no_modules_or_packages_import_each_other(imports):
    """Two modules are compared where their paths part, so a circle between packages shows too."""
    graph = TopologicalSorter()
    for importer, other in imports:
        if importer != other:
            depth = next(i for i, (a, b) in enumerate(zip(importer, other, strict=False)) if a != b)
            graph.add(importer[: depth + 1], other[: depth + 1])
    graph.prepare()  # raises CycleError, which names the circle


WRITERS = {("_files", name) for name in ("writers", "headings", "cells", "atomic")}
LINE_PROTOCOLS = {("cli", "streaming"), ("cli", "commands", "map")}


def test_commands_use_only_public_modules_and_the_writers(imports):
    def is_allowed(module):
        is_public = not module[0].startswith("_") or module == ("__init__",)
        return is_public or module in WRITERS or module[0] == "_display"

    of_commands = [pair for pair in imports if pair[0][0] == "cli"]
    assert {importer for importer, other in of_commands if not is_allowed(other)} == LINE_PROTOCOLS
    assert [pair for pair in of_commands if pair[1][0] in ("_core", "_kernel")] == []


def test_commands_use_no_private_member():
    private = [
        (path.name, name)
        for path in (PACKAGE / "cli").rglob("*.py")
        for node in statements(path)
        if isinstance(node, ast.Attribute | ast.alias)
        and re.match(r"_[a-z]", name := getattr(node, "attr", None) or node.name)
        and name not in ("_asdict", "_fields", "_replace")  # of named tuples
        and getattr(getattr(node, "value", None), "id", None) != "self"
    ]
    assert private == []
