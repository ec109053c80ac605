"""Bad input raises an ordinary exception, in the command line's words but with keywords."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import cogprint


def words(message):
    """Without the marks by which a keyword differs from a flag."""
    return " ".join(re.findall(r"[^\W_]+", message.replace("=True", "")))


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("alphabet", "1-5"),
        ("method", "dsl"),
        ("lengths", "9"),
        ("costs", "0,1,1,1"),
        ("between", "1,7"),
        ("author_column", "autor"),
        ("impostors_within", "age"),
        ("backend", "abacus"),
    ],
)
def test_the_message_is_the_commands(command, path, flag, value):
    with pytest.raises(cogprint.Error) as raised:
        cogprint.match(path, **{flag: value})
    printed = command("match", path, f"--{flag.replace('_', '-')}={value}", status=2)
    assert words(str(raised.value)) in words(printed)
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), ValueError)


@pytest.mark.parametrize("name", ["absent.csv", "absent", "absent/DATA"])
def test_a_missing_file_is_an_os_error(command, name):
    with pytest.raises(FileNotFoundError) as raised:
        cogprint.read(name)
    assert command("match", name, status=2) == f"error: {raised.value}\n"


@pytest.mark.parametrize(
    "data",
    [[], [[]], {}, np.empty((0, 5)), pd.DataFrame(), [[1, 2, 1], None], [[0.5, np.inf, 0.25]]],
    ids=repr,
)
def test_data_without_sequences_is_refused(data):
    with pytest.raises(cogprint.Error):
        cogprint.read(data, alphabet="1-9")


@pytest.mark.parametrize("data", [None, 3, object()], ids=type)
def test_other_types_are_refused(data):
    with pytest.raises(TypeError, match="Give a path, a list"):
        cogprint.read(data)


def test_labels_must_fit_the_rows():
    with pytest.raises(cogprint.Error, match="2 sequences and 3 authors"):
        cogprint.read([[1, 2, 1], [2, 1, 1]], authors=["a", "b", "c"])


def test_a_misspelt_keyword_is_named(corpus):
    with pytest.raises(TypeError, match=r'"alfabet"\. Did you mean "alphabet"'):
        cogprint.match(corpus, alfabet="1-9")


@pytest.mark.parametrize("given", [{"neighbours": -1}, {"halves": "no"}, {"threads": 1.5}])
def test_values_of_the_wrong_kind_are_named(corpus, given):
    with pytest.raises(cogprint.Error, match=f"^{next(iter(given))}=.*: give "):
        cogprint.match(corpus, **given)


def test_an_array_past_the_memory_limit_is_refused(corpus):
    with pytest.raises(cogprint.Error, match="an array of 36 × 337,041 needs about"):
        cogprint.scores(corpus, max_memory="50M")


def test_a_report_never_replaces_the_data(path, corpus):
    before = path.read_bytes()
    with pytest.raises(cogprint.Error, match="it is an input"):
        cogprint.indices(corpus, simulations=0).report(path)
    assert path.read_bytes() == before


def test_optional_packages_are_optional():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "dask", "distributed"]))
import cogprint
corpus = cogprint.simulate(authors=3)
result = cogprint.match(corpus, method="dls", lengths=1)
for call in result.to_frame, lambda: cogprint.sklearn, lambda: cogprint.distributed.match(corpus):
    try:
        call()
    except ImportError as error:
        print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    extras = [line.partition("pip install ")[2] for line in printed]
    assert extras == ['"cogprint[pandas]"', '"cogprint[sklearn]"', '"cogprint[distributed]"']
