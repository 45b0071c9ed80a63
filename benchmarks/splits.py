"""What a task is and where it is cut. Both environments import this: pandas only.

A task's table has the columns `series`, `time` and `y`, one row per step, with NaN
where nothing was observed. The test span is the last `origins * horizon` steps of each
series. A model is fitted once on the steps before it, then forecasts `horizon` steps
from each origin without a refit. Origins are one horizon apart, so each test value is
predicted once, from a history that ends at its origin.
"""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True)
class Task:
    freq: str
    horizon: int
    origins: int
    season: int  # in steps, for seasonal naive and for the scale of MASE


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype={"series": str}, parse_dates=["time"])


def histories(task: Task, table: pd.DataFrame) -> list[pd.DataFrame]:
    """All that is known at each origin. The first of them is the training span."""
    to_end = table.groupby("series").cumcount(ascending=False)
    return [table[to_end >= n * task.horizon] for n in range(task.origins, 0, -1)]
