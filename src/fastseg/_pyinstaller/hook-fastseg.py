"""PyInstaller sees neither lazy imports, nor those of compiled modules, nor data files."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# These bring large libraries, so they are frozen only into programs that import them.
ON_REQUEST = (
    "fastseg.__main__",
    "fastseg._engine.matrices",
    "fastseg._pyinstaller",
    "fastseg._spark",
    "fastseg.cli",
    "fastseg.sklearn",
    "fastseg.spark",
)

hiddenimports = collect_submodules("fastseg", lambda name: not name.startswith(ON_REQUEST))
datas = collect_data_files("fastseg", excludes=["**/*.pxd", "**/*.pyx", "**/*.pyi"])
# The extras, too, are frozen only into programs that import them themselves.
excludedimports = ["matplotlib", "networkx", "pandas", "polars", "pyarrow", "wordcloud"]
