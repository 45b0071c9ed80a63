"""LightGBM through mlforecast: 300 trees, one model for all series, used recursively.

mlforecast has no default inputs. These follow its README and the candidates of its
`AutoMLForecast`: the last 24 steps and the same time on each of the last seven days (or
the last twelve months), the last day's (or year's) mean, and the calendar. Each series
is standardized, then differenced once, and the loss is absolute error. Of the four
choices of differencing or not and absolute or squared error, that one had the lowest
geometric mean MASE on the spans before the test spans. LightGBM's other settings are
its defaults. Gaps are filled forward and have no weight in the loss.
"""

import pandas as pd
from lightgbm import LGBMRegressor
from mlforecast import MLForecast
from mlforecast.lag_transforms import RollingMean
from mlforecast.target_transforms import Differences
from splits import Task

from models.batching import filled, stacked, unstacked

# By frequency: the steps in a day or a year, the lags, and the calendar features.
INPUTS = {
    "10min": (
        144,
        [*range(1, 25), *range(144, 1009, 144)],
        ["minute", "hour", "weekday"],
    ),
    "h": (24, [*range(1, 24), *range(24, 169, 24)], ["hour", "weekday"]),
    "MS": (12, [*range(1, 13)], ["month"]),
}


class LightGBM:
    def __init__(self, task: Task, seed: int) -> None:
        self.task = task
        cycle, lags, calendar = INPUTS[task.freq]
        self.lookback = max(lags) + cycle
        trees = LGBMRegressor(
            objective="l1", n_estimators=300, random_state=seed, n_jobs=1, verbosity=-1
        )
        self.model = MLForecast(
            {"prediction": trees},
            freq=task.freq,
            lags=lags,
            lag_transforms={1: [RollingMean(cycle)]},
            date_features=calendar,
            target_transforms=[Differences([1])],
        )

    def scale(self, table: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
        return table["series"].map(self.mean), table["series"].map(self.deviation)

    def standardized(self, table: pd.DataFrame) -> pd.DataFrame:
        # Not LocalStandardScaler, which would be fitted again to each short history.
        mean, deviation = self.scale(table)
        return table.assign(y=(table["y"] - mean) / deviation)

    def fit(self, train: pd.DataFrame) -> None:
        values = train.groupby("series")["y"]
        self.mean, self.deviation = values.mean(), values.std()
        self.model.fit(
            self.standardized(filled(train)),
            id_col="series",
            time_col="time",
            weight_col="available_mask",
            static_features=[],
        )

    def predict(self, histories: list[pd.DataFrame]) -> pd.DataFrame:
        past = stacked([filled(history) for history in histories], self.lookback)
        past["y"] = self.standardized(unstacked(past))["y"]
        forecasts = unstacked(self.model.predict(self.task.horizon, new_df=past))
        mean, deviation = self.scale(forecasts)
        return forecasts.assign(prediction=forecasts["prediction"] * deviation + mean)
