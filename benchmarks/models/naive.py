"""Seasonal naive: the latest value observed at the same point in the season."""

import pandas as pd
from splits import Task


class SeasonalNaive:
    def __init__(self, task: Task, seed: int) -> None:
        self.task = task

    def fit(self, train: pd.DataFrame) -> None:
        """There is nothing to learn."""

    def predict(self, histories: list[pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(
            self.continued(rows)
            for history in histories
            for _, rows in history.groupby("series")
        )

    def continued(self, rows: pd.DataFrame) -> pd.DataFrame:
        season, horizon = self.task.season, self.task.horizon
        phases = pd.RangeIndex(-len(rows), horizon).to_numpy() % season
        latest = rows["y"].groupby(phases[:-horizon]).last()
        end = rows.iloc[-1]
        times = pd.date_range(end["time"], periods=horizon + 1, freq=self.task.freq)[1:]
        values = latest.reindex(phases[-horizon:]).to_numpy()
        return pd.DataFrame(
            {"series": end["series"], "time": times, "prediction": values}
        )
