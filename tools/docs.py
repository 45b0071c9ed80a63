"""Render the site into _docs/ from the notebooks' stored outputs. No cell is run."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml
from doc_hooks import PLOTLY_SCRIPT, Answer, ModuleLabel, OfflineOutputs, Title
from fastcore.nbio import write_nb
from nbdev import processors
from nbdev.process import NBProcessor
from plotly.offline import get_plotlyjs

ROOT = Path(__file__).resolve().parents[1]

# nbdev's own pipeline less show_doc, which runs cells and links to a hosted repository.
PROCESSORS = [
    ModuleLabel,
    Answer,
    processors.populate_language,
    processors.strip_ansi,
    processors.hide_line,
    processors.filter_stream_,
    processors.rm_export,
    processors.clean_magics,
    OfflineOutputs,
    Title,
]


def expand(contents: list, project: Path) -> list:
    """A sidebar's entries, with each pattern replaced by the notebooks it matches.

    Quarto's own expansion nests two patterns of one folder under that folder's name.
    """
    entries = []
    for entry in contents:
        if isinstance(entry, str):
            found = sorted(project.glob(entry))
            entries += [path.relative_to(project).as_posix() for path in found]
        elif "contents" not in entry:
            entries.append(entry)
        elif inner := expand(entry["contents"], project):
            entries.append(entry | {"contents": inner})
    return entries


def prepare(project: Path) -> None:
    """Lay out the published notebooks as a Quarto project."""
    shutil.copytree(
        ROOT / "nbs", project, ignore=shutil.ignore_patterns("checks", ".*")
    )
    config = yaml.safe_load((ROOT / "_quarto.yml").read_text("utf-8"))
    sidebar = config["website"]["sidebar"]
    sidebar["contents"] = expand(sidebar["contents"], project)
    (project / "_quarto.yml").write_text(yaml.dump(config), "utf-8")
    shutil.copy(ROOT / "tools" / "site.scss", project)
    (project / PLOTLY_SCRIPT).write_text(get_plotlyjs(), "utf-8")
    for path in project.rglob("*.ipynb"):
        page = NBProcessor(path, PROCESSORS, rm_directives="quarto", process=True)
        write_nb(page.nb, path)


def main() -> None:
    if not (quarto := shutil.which("quarto")):
        sys.exit("Quarto is not on PATH: see https://quarto.org/docs/get-started/")
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch) / "nbs"
        prepare(project)
        subprocess.run([quarto, "render"], cwd=project, check=True)
        shutil.rmtree(ROOT / "_docs", ignore_errors=True)
        shutil.copytree(project / "_docs", ROOT / "_docs")


if __name__ == "__main__":
    main()
