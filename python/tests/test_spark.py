import sys
from collections.abc import Iterator
from typing import Any

import pandas as pd
import pytest
from common import listed

import showtell
import showtell.spark

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def spark() -> Iterator[Any]:
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with builder.getOrCreate() as session:
            yield session


def test_a_job_gives_the_values_and_doubts_that_it_does_on_a_frame(spark: Any) -> None:
    # Only the last row, in a partition of its own, puts the first in doubt.
    days = ["03/04/2024", "13/02/2024", None, "soon", "04/23/2024"]
    frame = pd.DataFrame({"id": range(len(days)), "the.day": days})
    examples = {"13/02/2024": "2024-02-13", "25/12/2023": "2023-12-25"}
    first = showtell.fill(frame[:2], "ISO", examples=examples).program
    job = first.then(showtell.Program.parse('[id] + ":" + [ISO]', "Key", ["id", "ISO"]))
    rows = [(at, day, "mine" if at == 1 else None) for at, day in enumerate(days)]
    table = spark.createDataFrame(
        spark.sparkContext.parallelize(rows, len(rows) + 1),
        "id int, `the.day` string, Key string",
    )

    expected = job.apply(table.toPandas()).table_with_doubts
    filled: Any = showtell.spark.apply(job, table).toPandas()
    assert list(filled.columns) == list(expected.columns)
    for name in expected.columns:
        assert listed(filled, name) == listed(expected, name)
    assert listed(filled, "Key")[:2] == ["0:2024-04-03", "mine"]
    assert filled["ISO doubt"][0] == "day and month could be either way round"

    plain: Any = showtell.spark.apply(job, table, doubts=False).toPandas()
    assert plain.equals(filled[["id", "the.day", "Key", "ISO"]])
    with pytest.raises(showtell.Error, match="there is no column 'the.day'"):
        showtell.spark.apply(job, table.select("id"))


def test_a_timestamp_is_read_on_the_clock_of_the_session(spark: Any) -> None:
    spark.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
    table = spark.sql("SELECT TIMESTAMP '2024-03-01 00:30:00' AS At")
    copy = showtell.Program.parse("[At]", "Text", ["At"])
    assert showtell.spark.apply(copy, table).collect()[0].Text == "2024-03-01 00:30:00"
