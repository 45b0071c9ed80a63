"""lstm_ts with default settings, called once per origin with the whole history.

It takes the gaps as they are and makes its own calendar inputs. Its times include its
90% intervals, which are not scored here.
"""

import pandas as pd

# torch imports this at the first optimizer. The peers load it before the clock starts.
import torch._dynamo  # noqa: F401
from splits import Task

import lstm_ts as lt


class Forecaster:
    def __init__(self, task: Task, seed: int) -> None:
        self.model = lt.Forecaster(
            target="y", horizon=task.horizon, series="series", seed=seed, device="cpu"
        )

    def fit(self, train: pd.DataFrame) -> None:
        self.model.fit(train.set_index("time"))

    def predict(self, histories: list[pd.DataFrame]) -> pd.DataFrame:
        parts = [self.model.predict(history.set_index("time")) for history in histories]
        return pd.concat(parts).rename_axis("time").reset_index()
