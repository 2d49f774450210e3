"""Each command gives the rows of its Python call, whatever is read and however."""

import csv
import json
import random
from pathlib import Path

import pytest

import fastseg

pytest.importorskip("pyarrow")
pytestmark = pytest.mark.filterwarnings("ignore")
WORDS = ["绿茶", "红茶", "白酒", "好喝", "不好喝", "云主机", "Java", "。", "，", "\n"]
LABELS = {
    "shop": ["甲", "甲 ", "乙店", "丙店", ""],
    "day": ["2023-11-05", "2024/1/6", "1717198200", "2024-03-31T20:00:00Z", "未知"],
    "stars": ["1", "3", "5"],
}
TOPICS = {"茶": ["绿茶", "红茶"], "好": ["好喝"]}


def some_input(chance):
    """Writes files under d/, and gives the keywords to read them with."""

    def text():
        return "".join(chance.choices(WORDS, k=chance.randint(0, 12)))

    kind = chance.choice(["txt", "csv", "jsonl"])
    for firm, year in [("甲", 2020), ("甲", 2022), ("乙", 2020), ("乙", 2021)]:
        path = Path(f"d/{firm}/{year}年报.{kind}")
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = [
            {"a": text(), "b": text(), **{name: chance.choice(x) for name, x in LABELS.items()}}
            for _ in range(25)
        ]
        with path.open("w", encoding="utf-8", newline="") as file:
            if kind == "csv":
                csv.writer(file).writerows([rows[0], *map(dict.values, rows)])
            else:
                file.writelines(f"{json.dumps(x) if kind == 'jsonl' else x['a']}\n" for x in rows)

    options, columns = {"encoding": "utf-8"}, [] if kind == "txt" else ["shop", "stars"]
    if kind != "txt":
        options["column"] = chance.choice([["a"], ["a"], ["a", "b"]])
        options["where"] = chance.choice([[], ["stars!=3"], ["stars=1", "stars=5", "shop!=乙店"]])
    if chance.random() < 0.6:
        options["pattern"] = "{firm}/{year}年报*"
        options["where"] = options.get("where", []) + chance.choice([[], ["year!=2021"]])
        columns += ["firm", "year"]
    if chance.random() < 0.4:
        Path(f"d/乙/2023年报.{kind}").write_bytes(b"a\n\xff\n")
        options["skip_unreadable"] = True
    options["by"] = chance.sample(columns, chance.randint(0, min(len(columns), 2)))
    options["by_file"] = chance.random() < 0.2
    if "shop" in options["by"][-1:] and chance.random() < 0.5:
        options["groups"] = "groups.txt"
    elif kind != "txt" and chance.random() < 0.5:
        options["by"] += ["day"]
        options["period"] = chance.choice(["year", "quarter", "month"])
        options["timezone"] = chance.choice([None, "UTC"])
    elif kind == "txt" and not options["by"] and chance.random() < 0.5:
        options["period"] = "year"
    return options | {"unit": chance.choice([None, None, "paragraph", "sentence"])}


def flags(options):
    for name, value in options.items():
        for each in value if isinstance(value, list) else [value] * bool(value):
            yield f"--{name.replace('_', '-')}"
            yield from [] if each is True else [each]


@pytest.mark.parametrize("seed", range(30))
def test_each_command_gives_the_rows_of_its_call(cli, seed):
    options = some_input(random.Random(seed))
    cli.write("groups.txt", "南: 甲、乙\n北: 丁\n")
    cli.write("topics.txt", "茶: 绿茶、红茶\n好: 好喝\n")
    corpus = fastseg.read("d", **options)
    of_groups = ("by", "by_file", "period", "timezone", "groups")
    ungrouped = {name: value for name, value in options.items() if name not in of_groups}

    def command(line, options=options):
        status, _, err = cli.run(f"{line} d -o out.jsonl", *flags(options))
        assert status == 0, err
        rows = list(map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines()))
        assert rows
        return rows

    def rows_of(result):
        return result.to_arrow().to_pylist()

    assert command("count") == rows_of(fastseg.count(corpus))
    assert command("find 绿茶") == rows_of(fastseg.find("绿茶", corpus))
    tallied = rows_of(fastseg.tally(corpus, TOPICS))
    written = command("tally --categories topics.txt")
    assert [{name: row[name] for name in tallied[0]} for row in written] == tallied
    if corpus.names:
        assert command("compare --fdr 1") == rows_of(fastseg.compare(corpus, fdr=1))

    # The texts and labels that the corpus shows are the ones that are counted.
    *labels, texts = corpus.to_arrow().columns
    in_memory = fastseg.count(texts, labels or None, documents=True)
    from_files = fastseg.count(corpus, documents=True)
    if labels:
        in_memory, from_files = ({k: v for k, v in x.items() if v} for x in (in_memory, from_files))
    assert in_memory == from_files

    plain = fastseg.read("d", **ungrouped)
    terms = [term._asdict() for term in fastseg.find_terms(plain, min_count=2)]
    assert command("terms --min-count 2", ungrouped) == terms
    if len(options.get("column", "")) < 2:
        keywords = [pair for pairs in fastseg.find_keywords(plain) for pair in pairs]
        assert [(x["word"], x["weight"]) for x in command("keywords", ungrouped)] == keywords
        words = fastseg.Analyzer(punctuation=False).batch(plain)
        cut = [row["words"] for row in command("cut --no-punctuation", ungrouped)]
        assert list(filter(None, cut)) == list(filter(None, words))
