#!/usr/bin/env bash
# Cross-builds for x86-64, and runs tests on Debian's x86-64 Python under qemu-user.
# Usage: tools/test-x86-64.sh PYTHON [PYTEST ARGUMENT...]
set -euo pipefail
source tools/amd64.sh
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift
[ $# -gt 0 ] || set -- tests/parity tests/models
work=$PWD/build/x86-64
root=$work/root

compiler=$([ "$(uname -m)" = x86_64 ] && echo gcc || echo gcc-x86-64-linux-gnu libc6-dev-amd64-cross)
sh tools/ensure-packages.sh qemu-user $compiler

# Tests start sys.executable, so that must be a program which this machine can run.
write_launcher() {
    local loader
    loader=$(find "$root" -type f -name ld-linux-x86-64.so.2)
    cat >"$work/python" <<END
#!/bin/sh
exec qemu-x86_64 -E PYTHONHOME="$root/usr" "$loader" --argv0 "\$0" \\
    --library-path "$root/lib/x86_64-linux-gnu:$root/usr/lib/x86_64-linux-gnu" "$root/usr/bin/python3" "\$@"
END
    chmod +x "$work/python"
}

install_libraries() {
    local pip=("$python" -m pip install --quiet --disable-pip-version-check --target "$work/site")
    "${pip[@]}" --no-deps jieba==0.42.1 snownlp==0.12.3  # pure Python, with no wheels
    "${pip[@]}" --only-binary :all: --python-version "$version" \
        --platform manylinux2014_x86_64 --platform manylinux_2_28_x86_64 \
        --group cross chardet cloudpickle hypothesis numpy pytest rich
}

if [ ! -e "$work/ready" ]; then
    rm -rf "$work"
    unpack_amd64 "$root" python3 libpython3-dev libstdc++6
    write_launcher
fi
version=$("$work/python" -c 'import sysconfig; print(sysconfig.get_python_version())')
[ -e "$work/ready" ] || install_libraries
touch "$work/ready"

rm -rf "$work/source" "$work/lib"
bash tools/copy-source.sh "$work/source"
(
    cd "$work/source"
    "$python" setup.py --version >/dev/null  # Cython writes the C, which is slow under emulation
    PYTHONPATH=$work/site CC=x86_64-linux-gnu-gcc FASTSEG_CFLAGS="-idirafter $root/usr/include" \
        "$work/python" setup.py --quiet build --build-lib "$work/lib"
)

export PYTHONPATH=$work/lib:$work/site
"$work/python" -c 'import fastseg._core.sinks.words as core; assert "x86_64" in core.__file__'
"$work/python" -m pytest "$@"
