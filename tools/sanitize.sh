#!/usr/bin/env bash
# Runs tests on a build with GCC's sanitizers and Cython's bounds checks, in a scratch folder.
# Usage: [SANITIZERS=thread] tools/sanitize.sh PYTHON [PYTEST ARGUMENT...]
set -euo pipefail
python=$1
shift
sanitizers=${SANITIZERS:-address,undefined}
runtime=$([ "$sanitizers" = thread ] && echo tsan || echo asan)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

bash tools/copy-source.sh "$scratch/source"
# The interpreter has no sanitizer, so the runtime is preloaded, and libstdc++ for its exceptions.
preload="$(gcc -print-file-name="lib$runtime.so") $(gcc -print-file-name=libstdc++.so.6)"
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 TSAN_OPTIONS=halt_on_error=1
export UBSAN_OPTIONS=print_stacktrace=1

FASTSEG_BOUNDSCHECK=1 FASTSEG_PRELOAD=$preload LDFLAGS="-fsanitize=$sanitizers" \
    FASTSEG_CFLAGS="-O1 -g -fno-wrapv -fsanitize=$sanitizers -fno-sanitize-recover=all" \
    "$python" -m pip install --quiet --disable-pip-version-check --no-deps \
    --target "$scratch/site" "$scratch/source"

export PYTHONPATH=$scratch/site PYTHONMALLOC=malloc
LD_PRELOAD=$preload "$python" -c "import fastseg; assert fastseg.__file__.startswith('$scratch')"
LD_PRELOAD=$preload "$python" -m pytest --capture=sys -m "not memory" --ignore=tests/test_typing.py "$@"
