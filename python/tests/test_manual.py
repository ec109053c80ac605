"""Runs the ```python examples of the README and the manual, page by page."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import cogprint

ROOT = Path(__file__).resolve().parents[2]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if examples(page)]


def run(code, folder, *first_on_path):
    """As a notebook would: not from a file, which worker processes would import and run again."""
    shutil.copytree(ROOT / "fixtures", folder / "fixtures")
    path = [*map(str, first_on_path), sysconfig.get_path("scripts"), os.environ["PATH"]]
    environment = os.environ | {"PATH": os.pathsep.join(path)}
    subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, timeout=600, check=True
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    run("\n".join(code for code in examples(page) if "SLURMCluster" not in code), tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_the_slurm_example_runs_with_stand_ins_for_slurm(tmp_path):
    """`sbatch` here starts the real job script on this machine, on its loopback interface."""
    (example,) = [code for code in examples(ROOT / "docs/python.md") if "SLURMCluster" in code]
    for shown, here in [('"ib0"', '"lo"'), ("jobs=16", "jobs=1"), ("cores=16", "cores=1")]:
        assert shown in example
        example = example.replace(shown, here)
    stand_ins = {
        "sbatch": 'cp "$1" job.sh; setsid bash job.sh > job.log 2>&1 & echo Submitted batch job $!',
        "scancel": 'kill -TERM "-$1"',
    }
    for name, script in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    cogprint.simulate(authors=4, length=40).to_frame().to_csv(tmp_path / "corpus.csv", index=False)
    run(example, tmp_path, tmp_path)
    assert "#SBATCH --cpus-per-task=1" in (tmp_path / "job.sh").read_text()
    assert len((tmp_path / "neighbours.csv").read_text().splitlines()) == 1 + 8 * 5
