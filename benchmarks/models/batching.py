"""Let a peer forecast from every origin in one batched call."""

import pandas as pd


def filled(table: pd.DataFrame) -> pd.DataFrame:
    """Gaps filled forward, and `available_mask` 0 there, to keep them out of a loss."""
    return table.assign(
        y=table.groupby("series")["y"].ffill(),
        available_mask=table["y"].notna().astype(float),
    ).dropna()


def stacked(histories: list[pd.DataFrame], steps: int) -> pd.DataFrame:
    """The last `steps` of every history, as separate series named "origin/series"."""
    tails = [history.groupby("series").tail(steps) for history in histories]
    return pd.concat(
        [tail.assign(series=f"{n}/" + tail["series"]) for n, tail in enumerate(tails)],
        ignore_index=True,
    )


def unstacked(forecasts: pd.DataFrame) -> pd.DataFrame:
    return forecasts.assign(series=forecasts["series"].str.partition("/")[2])
