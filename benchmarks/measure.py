"""Fit and time one model on one task. compare.py starts this in a process of its own.

The clocks cover `fit`, and `predict` for all origins, with whatever reshaping the model
needs. They leave out imports, loading pretrained weights and reading the table.
"""

import json
import pkgutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import splits


@contextmanager
def clock(stage: str, seconds: dict[str, float]) -> Iterator[None]:
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    seconds[f"{stage}_cpu_seconds"] = time.process_time() - cpu
    seconds[f"{stage}_wall_seconds"] = time.perf_counter() - wall


def measure(model_class: str, seed: int, folder: Path) -> None:
    task = splits.Task(**json.loads((folder / "task.json").read_text()))
    histories = splits.histories(task, splits.read(folder / "table.csv"))
    model = pkgutil.resolve_name(model_class)(task, seed)
    seconds: dict[str, float] = {}
    with clock("fit", seconds):
        model.fit(histories[0])
    with clock("predict", seconds):
        predictions = model.predict(histories)
    columns = ["series", "time", "prediction"]
    predictions[columns].to_csv(folder / "predictions.csv", index=False)
    (folder / "seconds.json").write_text(json.dumps(seconds))


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
