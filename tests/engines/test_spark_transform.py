import re
import sys

import pytest

import fastseg

TABS = r"ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'"
ONE_LINE = r"regexp_replace(description, '[\\t\\r\\n]', '  ')"


@pytest.fixture(scope="module", params=["in-memory", "hive"])
def spark(cluster, recipes, request):
    with cluster({"spark.sql.catalogImplementation": request.param}) as session:
        assert session.conf.get("spark.sql.catalogImplementation") == request.param
        for statement in recipes["TRANSFORM"][0].split(";")[:2]:
            session.sql(statement)
        yield session


def transform(spark, text, options, where="true"):
    return spark.sql(
        f"SELECT TRANSFORM (id, category, {text}) {TABS} "
        f"USING '{sys.executable} fastseg.tar.gz transform --column 3 {options}' "
        f"AS (id LONG, category STRING, words STRING) {TABS} FROM jobs WHERE {where}"
    )


def test_recipe(spark, recipes, expected):
    rows = spark.sql(recipes["TRANSFORM"][0].split(";")[2]).collect()
    assert {(category, word): n for category, word, n in rows} == expected


def test_saving_recipe(spark, recipes, analyzer, jobs):
    query = recipes["TRANSFORM"][1].removeprefix("CREATE TABLE job_words AS")
    cells = analyzer.column([text for *_, text in jobs])
    assert dict(spark.sql(query).collect()) == {
        number: [""] if words == [] else words for number, words in enumerate(cells)
    }


def test_joined_words_and_nulls(spark, jobs):
    df = transform(spark, ONE_LINE, "--pos n,v --join @@")
    rows = df.selectExpr("id", "category", "split(words, '@@')").collect()
    # A tag depends on the rest of its clause, so these must be the texts that the query sends.
    lines = [text and re.sub("[\t\r\n]", "  ", text) for *_, text in jobs]
    cells = fastseg.Analyzer(pos="n,v").column(lines)
    # Splitting an empty string gives one empty part.
    local = [(*row[:2], [""] if w == [] else w) for row, w in zip(jobs, cells, strict=True)]
    assert sorted(map(tuple, rows)) == local


def test_line_breaks_left_in_a_cell_fail_the_query(spark):
    # Few rows, so that Spark has sent them all and reports the script's message, not a broken pipe.
    with pytest.raises(Exception, match=r"line \d+: expected 3 tab-separated fields"):
        transform(spark, "description", "--explode", where="id < 40").collect()
