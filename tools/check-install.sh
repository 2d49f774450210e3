#!/usr/bin/env bash
# Installs a wheel built from the sdist, and then the last commit by its URL. Each must count
# words outside the checkout, with neither jieba nor Cython present. Then packs the wheel for a
# cluster, and installs it beside current libraries and old ones.
set -euo pipefail
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

bash tools/copy-source.sh "$scratch/source"
cd "$scratch"
"$python" -m build --outdir dist source >log 2>&1 || { cat log; exit 1; }
export FASTSEG_CFLAGS=-O0  # the second build is there to show that Git has every file
echo 北京欢迎你，北京 >text.txt
for source in dist/*.whl "git+file://$checkout"; do
    "$python" -m venv --clear venv
    venv/bin/pip install --quiet --disable-pip-version-check "$source"
    venv/bin/python -c 'from importlib.util import find_spec as has; assert not has("jieba") and not has("Cython")'
    diff <(venv/bin/fastseg count text.txt --stop-words zh) <(printf '北京\t2\n欢迎\t1\n')
    venv/bin/python -c 'from fastseg import analyse; assert analyse.extract_tags("去北京", allowPOS=["ns"]) == ["北京"]'
    venv/bin/python -c 'import fastseg; assert fastseg.Analyzer(simplify=True, model="general")("電腦") == ["电脑"]'
    venv/bin/python -c 'import fastseg; fastseg.compare(["茶", "酒"], [1, 2], fdr=1).to_html("report.html")'
    echo "installed and ran: $source"
done

# The recipe of docs/clusters.md, with this Python and the wheel.
sed -n '/pip install --target packed --no-deps/,/^tar /p' "$checkout/docs/clusters.md" |
    sed "1s|^python3.11|venv/bin/python|; 1s| \. | dist/*.whl |" | PIP_QUIET=1 sh -e
mkdir -p worker/fastseg.tar.gz
tar -xzf fastseg.tar.gz -C worker/fastseg.tar.gz
if ls worker/fastseg.tar.gz | grep -E '^(numpy|pandas|pyarrow)'; then
    echo "the archive would shadow the workers' own libraries" >&2
    exit 1
fi
diff <("$python" -I -S worker/fastseg.tar.gz map --stop-words zh <text.txt) <(printf '北京\t2\n欢迎\t1\n')
echo "packed and ran: fastseg.tar.gz"

# Installs the libraries, then the wheel with its extras and any further arguments. The packages
# that match the pattern must keep their versions, and the environment must still work.
install_beside() {
    local libraries=$1 unchanged=$2
    local install=(venv/bin/pip install --quiet --disable-pip-version-check --no-compile)
    "$python" -m venv --clear venv
    "${install[@]}" $libraries
    venv/bin/pip freeze | grep -E "$unchanged" >before
    "${install[@]}" "$(echo dist/*.whl)[tables,plot,documents,sklearn,spark]" "${@:3}"
    diff before <(venv/bin/pip freeze | grep --fixed-strings --line-regexp --file before)
    venv/bin/python -c "import pandas; pandas.read_csv('$checkout/examples/jobs.csv').to_parquet('jobs.parquet')"
    venv/bin/fastseg compare jobs.parquet --column 描述 --by 岗位 --plot words.png -o words.xlsx
    rm words.png words.xlsx
    echo "works beside: $libraries"
}
install_beside "matplotlib scipy scikit-learn pandas pyarrow" .
# The README's advice for NumPy 1. pip may still move NumPy to a later 1.x.
install_beside "numpy==1.23.* pandas==1.5.* pyarrow==14.*" '^(pandas|pyarrow)=' "numpy<2" "pyarrow<26"
install_beside "numpy==1.26.* pandas==2.2.*" . "numpy<2" "pyarrow<26"
