"""Libraries that import jieba give its results with `replace_jieba` and no jieba to be found."""

import json
import pickle
from importlib import import_module

import jieba.posseg
import pytest

import corpora
from fastseg._jieba.replacement import COUNTERPARTS

NO_JIEBA = """
import sys
class Uninstalled:
    def find_spec(name, path, target=None):
        if name.partition(".")[0] == "jieba":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
sys.meta_path.insert(0, Uninstalled)
"""
REPLACED = NO_JIEBA + "import fastseg; fastseg.replace_jieba()\n"
REAL = "import sys\n"


@pytest.mark.parametrize("start", [REPLACED, "import fastseg; fastseg.replace_jieba()\n"], ids=len)
def test_every_way_of_importing(run_python, start):
    code = """
from importlib import import_module, metadata, reload, resources
from importlib.util import find_spec
assert all(find_spec(name) for name in ("jieba", "jieba.posseg", "jieba.analyse.tfidf"))
assert metadata.version("jieba") == "0.42.1"
from jieba.analyse.tfidf import DEFAULT_IDF, TFIDF, IDFLoader
from jieba.analyse.textrank import TextRank
from jieba import finalseg, posseg, xrange
from jieba._compat import *
import jieba, jieba.analyse, jieba.finalseg, jieba.posseg as pseg
assert jieba is fastseg and pseg is posseg is fastseg.posseg and TFIDF is fastseg.analyse.TFIDF
assert import_module("jieba.finalseg") is finalseg is fastseg.finalseg
assert (pseg.__name__, pseg.__spec__.name) == ("fastseg.posseg",) * 2
assert (resources.files("jieba") / jieba.DEFAULT_DICT_NAME).is_file()
assert list(iteritems({1: strdecode(b"a")})) == [(1, "a")]
fastseg.replace_jieba()
jieba.setLogLevel(jieba.logging.INFO)
jieba.add_word("青柚冰茶", tag="n")
print(*jieba.analyse.tfidf("喝青柚冰茶"), *pseg.cut("青柚冰茶"), jieba.analyse.textrank("茶"))
print(reload(jieba) is fastseg, *jieba.cut("青柚冰茶", HMM=False))
"""
    assert run_python(start + code) == "青柚冰茶 青柚冰茶/n []\nTrue 青 柚 冰茶\n"


INTERNALS = """
import hashlib, os, re
from importlib import import_module
from jieba.analyse.tfidf import _get_abs_path, _get_module_path
from jieba.analyse.textrank import UndirectWeightedGraph
from jieba.finalseg.prob_emit import P
from jieba.posseg.viterbi import viterbi
import jieba
from jieba import finalseg, posseg
for module, names in json.load(open(sys.argv[1])).items():
    for name in names:
        value = getattr(import_module(module), name)
        if isinstance(value, re.Pattern):
            print(module, name, ascii(value.pattern))
        elif isinstance(value, str | float) and name != "DEFAULT_IDF" or name.endswith("_P"):
            print(module, name, hashlib.sha1(ascii(value).encode()).hexdigest())
print(_get_abs_path("a/../b.txt"), os.path.getsize(_get_module_path("idf.txt")))
print(P is finalseg.emit_P, viterbi is posseg.viterbi, jieba._lcut("去北京"))
graph = UndirectWeightedGraph()
print(dict(graph.rank()))
for text in "他来到了网易杭研大厦", "龘", "小明硕士毕业于鿕鿕计算所":
    print(finalseg.viterbi(text, "BMES", finalseg.start_P, finalseg.trans_P, P))
    print(viterbi(text, posseg.char_state_tab_P, posseg.start_P, posseg.trans_P, posseg.emit_P))
    for weight, pair in enumerate(zip(text, text[1:]), 1):
        graph.addEdge(*pair, weight)
print(dict(graph.rank()))
"""


def test_every_name_of_jiebas_modules(run_python, tmp_path):
    pytest.importorskip("whoosh")
    names = {
        module: [name for name in vars(import_module(module)) if not name.startswith("__")]
        for module in COUNTERPARTS
    }
    assert "_get_abs_path" in names["jieba"]
    (tmp_path / "names").write_text(json.dumps(names))
    expected = run_python(f"import json, sys{INTERNALS}", tmp_path / "names")
    assert run_python(f"{REPLACED}import json{INTERNALS}", tmp_path / "names") == expected


def test_it_is_refused_once_jieba_is_imported(run_python):
    code = """
        import fastseg, jieba
        try:
            fastseg.replace_jieba()
        except RuntimeError as error:
            print(error)
        import jieba.posseg
        assert jieba is not fastseg and jieba.posseg is not fastseg.posseg
        """
    assert "imported already" in run_python(code)


def test_pairs_that_jieba_pickled_open(run_python):
    data = pickle.dumps([jieba.posseg.pair("北京", "ns")])
    assert run_python(f"{REPLACED}import pickle; print(*pickle.loads({data!r}))") == "北京/ns\n"


def test_spawned_workers_replace_it_too(run_python, tmp_path):
    program = """
import jieba, multiprocessing
def cut(text):
    return jieba.__name__, jieba.lcut(text)
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*pool.map(cut, ["去北京"]))
"""
    (tmp_path / "main.py").write_text(REPLACED + program, "utf-8")
    code = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"
    assert run_python(code, tmp_path / "main.py") == "('fastseg', ['去', '北京'])\n"


def test_sphinx_builds_jiebas_search_index(run_python, tmp_path):
    pytest.importorskip("sphinx")
    # Sphinx loads the dictionary a second time. That doubles the total, which changes some cuts.
    lines = corpora.sample(1500)
    for page in range(3):
        text = "\n\n".join(["标题\n====", *(f"正文{line.strip()}" for line in lines[page::3])])
        (tmp_path / f"{page or 'index'}.rst").write_text(text, "utf-8")

    def index(start, folder):
        (tmp_path / "conf.py").write_text(start + "language = 'zh_CN'")
        code = "import sys, sphinx.cmd.build as b; sys.exit(b.main(['-Q', *sys.argv[1:]]))"
        run_python(code, tmp_path, tmp_path / folder)
        script = (tmp_path / folder / "searchindex.js").read_text("utf-8")
        return json.loads(script.removeprefix("Search.setIndex(").removesuffix(")"))

    ours = index(REPLACED, "ours")
    assert {"酒店", "北京"} <= ours["terms"].keys()
    assert ours == index(REAL, "theirs")


WHOOSH = """
import json, os
from jieba.analyse import ChineseAnalyzer
from whoosh import fields, index, qparser
lines, folder = json.load(open(sys.argv[1], encoding="utf-8")), sys.argv[2]
if not os.path.exists(folder):
    os.mkdir(folder)
    schema = fields.Schema(text=fields.TEXT(stored=True, analyzer=ChineseAnalyzer()))
    with index.create_in(folder, schema).writer() as writer:
        for line in lines:
            writer.add_document(text=line)
with index.open_dir(folder).searcher() as searcher:
    print([(term, searcher.frequency(*term)) for term in searcher.reader().all_terms()])
    for query in ("屏幕", "酒店 房间", '"服务态度"', "runs", "的", "北京 OR 上海"):
        hits = searcher.search(qparser.QueryParser("text", searcher.schema).parse(query))
        print(query, [(hit.docnum, hit.score, hit.highlights("text")) for hit in hits])
for token in ChineseAnalyzer(stoplist=None, minsize=2, stemfn=str.upper)(lines[0]):
    print(token.text, token.original, token.pos, token.startchar, token.endchar)
"""


def test_whoosh_indexes_and_finds_as_with_jieba(run_python, tmp_path):
    pytest.importorskip("whoosh")
    lines = ["The 屏幕显示 is Running，x 和 é 鿖 C++\r\n", *corpora.sample(150)]
    (tmp_path / "lines").write_text(json.dumps(lines))

    def search(start, folder):
        return run_python(start + WHOOSH, tmp_path / "lines", tmp_path / folder)

    expected = search(REAL, "theirs")
    assert '<b class="match term0">屏幕</b>显示' in expected
    assert search(REPLACED, "ours") == expected
    assert search(REPLACED, "theirs") == expected  # an index that jieba built
