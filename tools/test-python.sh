#!/usr/bin/env bash
# Builds for a Python from conda-forge, and runs the parity, thread and fork tests on it.
# Usage: tools/test-python.sh 3.14|3.14t [PYTEST ARGUMENT...]
set -euo pipefail
version=$1
shift
[ $# -gt 0 ] || set -- tests/parity tests/api/test_{threads,forking,live_dictionary}.py
work=$PWD/build/python-$version
python=$work/python/bin/python
package=$([[ $version = *t ]] && echo python-freethreading || echo python)

if [ ! -e "$work/ready" ]; then
    micromamba create --yes --quiet --prefix "$work/python" -c conda-forge "$package=${version%t}" "pip>=25.1"
    "$python" -m pip install --quiet --group core-test
    touch "$work/ready"
fi
rm -rf "$work/source"
bash tools/copy-source.sh "$work/source"
"$python" -m pip install --quiet "$work/source"
"$python" -m pytest "$@"
