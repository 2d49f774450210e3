"""A frozen program has no Python to start, so copies of itself read documents for it."""

import sys

# `fastseg._files.documents.workers` looks for this.
sys._fastseg_worker = [sys.executable, "--fastseg-worker"]  # type: ignore[attr-defined]
if sys.argv[1:] == ["--fastseg-worker"]:
    from fastseg._files.documents.workers import serve

    serve()
    sys.exit()
