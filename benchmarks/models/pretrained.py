"""Chronos-2 (`amazon/chronos-2`, 120 million parameters), without fine-tuning.

It takes the gaps as they are, reads no calendar, and its median is the forecast. It
runs twice: with its default context of 8,192 steps, and with 1,024, which costs far
less, so that a claim about speed need not rest on the slow setting. Cross-learning is
off, as by default: within a batch it would show one origin another's future. Batches
hold 32 series, not the default 256, which is a little slower on one CPU thread and
gives the same forecasts. The model may have met these public series in pretraining.
"""

import pandas as pd
from chronos import Chronos2Pipeline
from splits import Task

from models.batching import stacked, unstacked


class Chronos2:
    context = 8192

    def __init__(self, task: Task, seed: int) -> None:
        self.task = task
        self.pipeline = Chronos2Pipeline.from_pretrained(
            "amazon/chronos-2", device_map="cpu"
        )

    def fit(self, train: pd.DataFrame) -> None:
        """There is nothing to learn."""

    def predict(self, histories: list[pd.DataFrame]) -> pd.DataFrame:
        forecasts = self.pipeline.predict_df(
            stacked(histories, self.context),
            id_column="series",
            timestamp_column="time",
            target="y",
            freq=self.task.freq,
            prediction_length=self.task.horizon,
            quantile_levels=[0.5],
            batch_size=32,
        )
        return unstacked(forecasts.rename(columns={"0.5": "prediction"}))


class ShortChronos2(Chronos2):
    context = 1024
