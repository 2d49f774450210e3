"""The jobs behind `fastseg.spark`."""

from fastseg._base.extras import require

require("pyspark.sql", "spark")
require("pyarrow", "spark")
