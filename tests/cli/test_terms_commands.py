"""`fastseg terms`."""

import pytest

import corpora

FRAMES = ["熟悉{}架构", "有{}开发经验", "负责公司的{}和网关", "了解{}、容器", "参与{}改造"]
TERMS = ["大数据", "Spring Boot", "C端"]
LINES = [frame.format(term) for term in TERMS for frame in FRAMES]


def rows(output):
    return [line.split("\t") for line in output.splitlines()]


def counts(output):
    return {word: int(count) for word, count, *_ in rows(output)}


@pytest.fixture
def postings(cli):
    cli.write("t.txt", "\n".join(LINES))
    others = ["管理数据，喜欢学习", "不喜欢加班", "庞大数据"]
    table = [f"甲,{line}" for line in LINES] + [f"乙,{line}" for line in others]
    cli.write("t.csv", "\n".join(["组,描述", *table]))


def test_terms_of_files_pipes_and_tables(cli, postings):
    output = cli("terms t.txt")
    assert counts(output) == dict.fromkeys(TERMS, 5)
    assert cli("terms", stdin="\n".join(LINES)) == output
    assert cli("terms t.txt --top 1") == output.splitlines(keepends=True)[0]
    assert counts(cli("terms t.csv --column 描述")) == counts(output)
    assert "Spring Boot" in cli("terms t.txt", terminal=True)


@pytest.mark.parametrize("name", ["out.txt", "out.tsv", "out.csv"])
@pytest.mark.parametrize("flag", ["--user-dict", "--keep"])
def test_the_output_loads_as_a_word_list(cli, postings, flag, name):
    cli(f"terms t.txt -o {name}")
    cli.write("more.txt", "\n".join([*LINES, "word count"]))
    counted = counts(cli(f"count more.txt {flag} {name}"))
    assert [counted[term] for term in [*TERMS, "word", "count"]] == [5, 5, 5, 1, 1]


def test_as_a_dictionary_the_output_gives_its_own_counts(cli):
    cli.write("reviews.txt", "\n".join(corpora.reviews()[::5]))
    cli("terms reviews.txt -o out.txt")
    found = counts(cli("terms reviews.txt"))
    counted = counts(cli("count reviews.txt --user-dict out.txt"))
    assert len(found) > 30
    assert {word: counted[word] for word in found} == found
    assert cli.run("terms reviews.txt --user-dict out.txt")[1].count("\n") < len(found) / 2


def test_no_terms_is_said(cli, postings):
    status, out, err = cli.run("terms t.txt --min-count 6")
    assert (status, out) == (0, "")
    assert "6 different clauses" in err


def test_terms_failures(cli, postings):
    assert "split must be" in cli.error("terms t.txt --split none")
    assert "also an input" in cli.error("terms t.txt -o t.txt")
    cli.write("bad.txt", "好\n".encode() * 3 + b"\xff")
    assert "bad.txt: line 4" in cli.error("terms t.txt bad.txt --encoding utf-8")


@pytest.fixture
def back_and_front(cli):
    frames = [
        "熟悉{}技术",
        "有{}经验",
        "负责公司的{}和网关",
        "了解{}、容器",
        "参与{}改造",
        "{}是重点",
    ]
    rows = [f"{word},{frame.format(word)}" for word in ["后端", "前端"] for frame in frames]
    cli.write("jobs.csv", "\n".join(["job,text", *rows]))
    return "jobs.csv --column text"


def test_terms_lists_those_of_compare_on_request(cli, back_and_front):
    assert cli.run(f"terms {back_and_front}")[1] == ""
    cli(f"terms {back_and_front} --compare -o terms.txt")
    found = cli(f"compare {back_and_front} --by job")
    assert found.startswith("后端\t后端\t")
    assert cli(f"compare {back_and_front} --by job --terms terms.txt") == found


def test_search_turns_the_default_negation_off(cli, back_and_front):
    assert cli(f"compare {back_and_front} --by job --search").startswith("后端\t后端\t")
