"""Run notebooks top to bottom, each in a fresh kernel.

Cells marked `#| slow` run only with --refresh, which also stores the outputs.
"""

import argparse
import os
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

SLOW = re.compile(r"^#\| slow\b", re.MULTILINE)


def tidy(notebook: nbformat.NotebookNode) -> None:
    """Drop what differs from run to run, and progress bars, which need a kernel."""
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count = None
            cell.outputs = [
                output
                for output in cell.outputs
                if "application/vnd.jupyter.widget-view+json"
                not in output.get("data", {})
            ]
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = None


def execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    # Over Unix sockets: kernels that start together can pick the same TCP port.
    with TemporaryDirectory() as sockets:
        config = Config(KernelManager={"transport": "ipc", "ip": f"{sockets}/kernel"})
        NotebookClient(
            notebook, config=config, record_timing=False, coalesce_streams=True
        ).execute(cwd=str(folder))


def run(path: Path, refresh: bool) -> bool:
    """Run one notebook, and say whether it passed."""
    notebook = nbformat.read(path, as_version=4)
    if not refresh:
        notebook.cells = [c for c in notebook.cells if not SLOW.search(c.source)]
    start = time.perf_counter()
    try:
        execute(notebook, path.parent)
    except CellExecutionError as error:
        if error.ename == "DatasetUnavailable":
            print(f"skipped {path}: {error.evalue}", flush=True)
            return True
        print(f"FAILED  {path}\n{error}", flush=True)
        return False
    if refresh:
        tidy(notebook)
        nbformat.write(notebook, path)
    print(f"ok      {path} ({time.perf_counter() - start:.0f} s)", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path("nbs")])
    parser.add_argument("--refresh", action="store_true")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--skip", nargs="*", type=Path, default=[], metavar="FOLDER")
    args = parser.parse_args()
    paths = [
        found
        for path in args.paths
        for found in (sorted(path.rglob("*.ipynb")) if path.is_dir() else [path])
        if ".ipynb_checkpoints" not in found.parts and found.parent not in args.skip
    ]
    os.environ |= {"PLOTLY_RENDERER": "plotly_mimetype", "OMP_NUM_THREADS": "1"}
    with ProcessPoolExecutor(args.jobs) as pool:
        passed = list(pool.map(partial(run, refresh=args.refresh), paths))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
