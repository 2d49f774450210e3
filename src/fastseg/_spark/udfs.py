"""Runs a function of many texts as a UDF."""

from collections.abc import Callable
from typing import Any

from pyarrow import Array
from pyspark.sql import functions as F

from fastseg._base.extras import require
from fastseg._spark.partitions import explaining_invalid_text


def vectorized(function: Callable[[Any], Any], result_type: str) -> Any:
    """The function takes a list or an Arrow array, and may give Arrow for either."""
    require("pandas", "spark")
    # Spark reads the kind of UDF from the annotations.
    from pandas import Series

    def of_array(texts: Array) -> Array:
        with explaining_invalid_text():
            return function(texts)

    def of_series(texts: Series) -> Series:
        result = function(texts.tolist())
        return result.to_pandas() if isinstance(result, Array) else Series(result, dtype=object)

    is_recent = hasattr(F, "arrow_udf")  # from Spark 4.1
    task = of_array if is_recent else of_series
    task.__name__ = function.__name__  # which names the column
    return getattr(F, "arrow_udf" if is_recent else "pandas_udf")(task, result_type)
