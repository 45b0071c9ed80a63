"""The models compared, one module for each library, with its settings and their source.

Each class is made from `(task, seed)`, and has `fit(train)` and `predict(histories)`,
which returns the columns `series`, `time` and `prediction`. All get the same columns:
the target's past and its timestamps. None gets weather or another series as an input.
"""
