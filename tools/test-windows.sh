#!/usr/bin/env bash
# Builds the core with MinGW, and runs tests on Windows' CPython under Wine, with code page 936.
# Everything stays in build/windows. A host that is not x86-64 runs Wine under qemu-user.
# Usage: tools/test-windows.sh PYTHON [PYTEST ARGUMENT...]
set -euo pipefail
source tools/amd64.sh
python=$(realpath -s "$1")
shift
work=$PWD/build/windows
root=$work/root
wine_bin=$root/usr/lib/wine
libraries=$root/usr/lib/x86_64-linux-gnu
compiler=x86_64-w64-mingw32-gcc-win32
emulator=$([ "$(uname -m)" = x86_64 ] || echo qemu-x86_64)

export WINEPREFIX=$work/prefix WINEDEBUG=-all
export WINELOADER=$wine_bin/wine64 WINESERVER=$wine_bin/wineserver
# No Mono, Gecko or debugger. Wine 8's C runtime lacks crealf, which NumPy needs, so use conda's.
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=;ucrtbase=n,b"
unset PYTHONDONTWRITEBYTECODE  # compiling each import again is very slow under emulation

# Wine takes the code page from the locale's name. Python needs its streams to be pipes.
wine() { env LOCPATH="$work/locale" LC_ALL=zh_CN.UTF-8 "$WINELOADER" "$@" </dev/null 2>&1 | cat; }

# Wine finds its files beside /proc/self/exe, and starts itself again by argv[0].
write_launcher() {
    cat >"$wine_bin/$1" <<END
#!/bin/sh
exec $emulator "$wine_bin/ld.so" --argv0 "\$0" --library-path \\
    "$root/lib/x86_64-linux-gnu:$libraries:$libraries/wine/x86_64-unix" "$wine_bin/$2" "\$@"
END
    chmod +x "$wine_bin/$1"
}

install_wine() {
    local zlib=$root/usr/x86_64-w64-mingw32/lib/zlib1.dll system=$WINEPREFIX/drive_c/windows/system32
    unpack_amd64 "$root" wine64
    cp "$root/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" "$wine_bin/ld.so"
    mv "$wine_bin/wine64" "$wine_bin/wine64.real"
    write_launcher wine64 wine64.real
    write_launcher wineserver wineserver64
    cp "$zlib" "$libraries/wine/x86_64-windows/"  # as Debian's installation script would
    # This makes the prefix, and then fails for want of zlib in it.
    "$WINELOADER" wineboot --init </dev/null >"$work/wineboot.log" 2>&1 || true
    cp "$zlib" "$system"
    mkdir -p "$work/locale"
    ln -sfn /usr/lib/locale/C.utf8 "$work/locale/zh_CN.UTF-8"
    wine reg add 'HKCU\Software\Wine' /v Version /d win10 /f
    # Wheels written in Rust take their random numbers from a library that Wine 8 lacks.
    $compiler -shared -xc - -ladvapi32 -o "$system/bcryptprimitives.dll" <<END
char SystemFunction036(void* buffer, long size);
int ProcessPrng(void* buffer, long long size) { return SystemFunction036(buffer, size); }
END
}

install_python() {
    local site=$work/python/Lib/site-packages
    local pip=("$python" -m pip install --quiet --disable-pip-version-check --no-compile --target "$site")
    micromamba create --yes --quiet --prefix "$work/python" --platform win-64 -c conda-forge python=3.12
    rm "$work/python/DLLs/_wmi.pyd"  # with it, platform.uname() aborts in Wine 8
    "${pip[@]}" --only-binary :all: --platform win_amd64 --python-version 3.12 --group windows
    "${pip[@]}" --no-deps jieba==0.42.1 snownlp==0.12.3 noto-cjk-sans-otc  # these have no wheels
    echo 'import _winapi; del _winapi.CopyFile2' >"$site/sitecustomize.py"  # nor has Wine 8 this
}

build_core() {
    rm -rf "$work/source"
    bash tools/copy-source.sh "$work/source"
    cd "$work/source"
    "$python" setup.py --version >/dev/null  # Cython writes the C
    find src -name '*.pyx' | sed 's/\.pyx$//' | xargs -P"$(nproc)" -I{} \
        $compiler -shared -s -O2 -ffp-contract=off -DNDEBUG -DMS_WIN64= -static-libgcc \
        -Werror=shift-count-overflow -I "$work/python/include" \
        build/cython/{}.c "$work/python/python312.dll" -o {}.pyd
    for tool in tools/compile_*.py; do wine "$work/python/python.exe" "$tool" src; done
}

sh tools/ensure-packages.sh gcc-mingw-w64-x86-64-win32 ${emulator:+qemu-user}
trap '"$WINESERVER" --kill || true' EXIT  # only this prefix's server
if [ ! -e "$work/ready" ]; then
    rm -rf "$work"
    install_wine
    install_python
    touch "$work/ready"
fi
export PYTHONPATH=Z:$work/source/src
(build_core)
wine "$work/python/python.exe" -m pytest -p no:cacheprovider "$@"
