import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

import cogprint

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the real data in ../shared is missing")
    return folder


@pytest.fixture(scope="session")
def program():
    """The command that the package installed, unless COGPRINT names another."""
    return os.environ.get("COGPRINT") or str(Path(sysconfig.get_path("scripts"), "cogprint"))


@pytest.fixture(scope="session")
def command(program):
    def run(*arguments, status=0):
        done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status == 2 else done.stdout

    return run


@pytest.fixture(scope="session")
def command_json(command):
    return lambda *arguments, **more: json.loads(command(*arguments, "--format=json", **more))


@pytest.fixture(scope="session")
def path(command, tmp_path_factory):
    """A small simulated corpus, as a file."""
    path = tmp_path_factory.mktemp("corpus") / "simulated.csv"
    path.write_text(command("simulate", "--authors=12", "--sessions=3", "--length=120"))
    return path


@pytest.fixture(scope="session")
def corpus(path):
    return cogprint.read(path)
