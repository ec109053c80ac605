"""Nothing is lost or misread on the way between Python and the library."""

import dataclasses
import hashlib
import io
import os
import re
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cogprint
from cogprint import _native
from cogprint._result import Provenance


@pytest.fixture
def gallery(corpus, tmp_path):
    gallery = cogprint.Gallery(tmp_path / "lab.gallery")
    gallery.enrol(corpus[:6], model="digits-1-9")
    return gallery


def test_nothing_is_saved_over_a_gallery_an_input_or_a_protected_file(path, gallery, tmp_path):
    result = cogprint.match(path, method="dls", lengths=1)
    protected = tmp_path / "kept.html"
    protected.write_text("kept")
    protected.chmod(0o444)
    savers = [
        result.report,
        result.figures["roc"].save,
        lambda to: cogprint.match(path, method="dls", lengths=1, pairs=to),
    ]
    for file, fault in [(gallery.path, "gallery"), (path, "input"), (protected, "write-protected")]:
        before = file.read_bytes()
        for save in savers:
            with pytest.raises(cogprint.Error, match=fault):
                save(file)
        assert file.read_bytes() == before


def test_a_file_that_was_given_open_is_not_saved_over(path, tmp_path):
    own = tmp_path / "own.csv"
    own.write_bytes(path.read_bytes())
    for save in [
        lambda file: cogprint.convert(file, own),
        lambda file: cogprint.match(file, method="dls", lengths=1, pairs=own),
        lambda file: cogprint.audit(file, out=own),
        lambda file: cogprint.inspect(cogprint.read(file)).report(own),
        lambda file: cogprint.convert(cogprint.read(cogprint.read(file), sessions=range(36)), own),
    ]:
        with own.open() as file, pytest.raises(cogprint.Error, match="it is an input"):
            save(file)
    assert own.read_bytes() == path.read_bytes()


@pytest.mark.parametrize("value", [True, False, 1, ["a.csv"], io.StringIO()])
def test_an_output_must_be_a_name(value, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for keyword in "pairs", "report", "figures":
        with pytest.raises(cogprint.Error, match=f"{keyword}=.*give the name of a file"):
            cogprint.match(corpus, **{keyword: value})
    assert list(tmp_path.iterdir()) == []


def test_an_output_may_be_in_the_home_folder(corpus, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    result = cogprint.match(corpus, method="dls", lengths=1, pairs="~/a.csv", roc=Path("~/b.csv"))
    result.report("~/c.html")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.csv", "b.csv", "c.html"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_process_that_is_ended_while_it_writes_leaves_no_file(path, tmp_path):
    script = f"import cogprint; cogprint.scores({str(path)!r}, out='scores.csv')"
    child = subprocess.Popen([sys.executable, "-B", "-c", script], cwd=tmp_path)
    counts = Path(f"/proc/{child.pid}/io")
    while int(re.search(r"wchar: (\d+)", counts.read_text())[1]) < 100_000:
        assert child.poll() is None
        time.sleep(0.005)
    child.terminate()
    assert child.wait() == -15
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def timed():
    times = [None, 0.5, 0.25, 2.0]
    rows = [(name, True, "1", b"\0\2\1\2", times, {"group": name * 2}) for name in "pq"]
    return cogprint.Corpus(_native.Corpus(["red", "green", "blue"], False, rows), Provenance())


def test_a_corpus_keeps_its_times_and_its_unordered_alphabet(timed):
    assert cogprint.read(timed) == timed
    assert cogprint.read(timed, where="group=qq") == timed[1:]
    assert cogprint.read(timed[:1], timed[1:]) == timed
    assert cogprint.inspect(timed, where={"group": "qq"}, max_pause=1).flagged_authors == ["q"]


def test_a_list_of_sequences_keeps_its_times(timed):
    assert list(cogprint.read(list(timed))) == list(timed)
    renamed = [dataclasses.replace(one, author=one.author * 3) for one in timed]
    assert list(cogprint.read(timed, authors=["ppp", "qqq"])) == renamed


@pytest.mark.parametrize("alphabet", ["1-9", "3,1,2", "-1,1,2,3"])
def test_a_corpus_keeps_its_alphabet_under_new_labels(alphabet):
    corpus = cogprint.read({"p": "1 2 3 1"}, alphabet=alphabet)
    renamed = cogprint.read(corpus, sessions="first")
    assert (renamed.alphabet, renamed.sessions) == (corpus.alphabet, ["first"])
    assert str(renamed[0]) == "1 2 3 1"


def test_a_corpus_keeps_the_checksum_of_its_file(path, corpus, tmp_path):
    cogprint.indices(corpus, simulations=0, where="session=1", report=tmp_path / "page.html")
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    assert checksum in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_values_is_the_field_and_still_the_method(corpus):
    study = cogprint.study(corpus[:12], lengths=1, chunks=1, model="digits-1-9")
    assert study.values == study["values"] != []
    assert study.values.to_frame().shape[0] == len(study["values"])
    assert list(study.values()) == [study[name] for name in study]
    assert list(study.corpus.values()) == [study.corpus[name] for name in study.corpus]


@pytest.mark.parametrize("text", ["3 1 4 1 5", "3,1,4", "h t t", "10 2", "red blue red"])
def test_a_short_text_is_a_sequence(text):
    assert str(cogprint.read(text)[0]).lower() == text.replace(",", " ")


@pytest.mark.parametrize(
    "name",
    [
        *["my data", "2024", "pilot 1 2.csv", "a b/c", "St. Andrews/data", "Dr. Smith.csv"],
        "C:/Users/Dr. Smith/replies 2024.csv",
        ["my replies.csv", "other replies.csv"],
    ],
)
def test_a_missing_file_is_not_taken_for_data(name):
    for job in cogprint.read, cogprint.audit:
        with pytest.raises(FileNotFoundError):
            job(name)


def test_short_runs_under_one_author_are_sessions():
    coins = cogprint.read({"p": ["HTTHHT", "THHTH"]}, alphabet="H,T")
    assert list(map(str, coins)) == ["H T T H H T", "T H H T H"]
    assert list(map(str, cogprint.read({"p": ["12312", "33211"]}))) == ["1 2 3 1 2", "3 3 2 1 1"]
    assert list(map(str, cogprint.read({"p": ["heads", "tails", "heads"]}))) == [
        "heads tails heads"
    ]


def test_an_empty_list_is_not_audited_as_one_empty_reply():
    with pytest.raises(cogprint.Error, match="the list is empty"):
        cogprint.audit([])


def test_a_reply_may_end_as_a_file_name_does(root):
    reply = "H, T, T, H, H, T. I saved them in flips.txt"
    for data in reply, [reply], ["H T H H T T", "H T T H see flips.txt"]:
        assert cogprint.audit(data, kind="coins").parsed[-1].raw_reply.endswith("flips.txt")
    with pytest.raises(FileNotFoundError):
        cogprint.audit([str(root / "fixtures/released/inputs/coins.csv"), "my typo.csv"])


def test_messages_name_keywords(corpus, root):
    with pytest.raises(cogprint.Error, match="skip_bad=True") as raised:
        cogprint.read(root / "fixtures/inputs/typo.csv")
    assert "--" not in str(raised.value)
    with pytest.raises(cogprint.Error, match=r"cogprint\.inspect\(\)"):
        cogprint.match(corpus[:1])
    result = cogprint.match(corpus[::3], method="dls", lengths=1)
    assert any("halves=True" in notice for notice in result.notices)
    assert not re.search("--[a-z]", str(cogprint.indices(corpus, simulations=0)))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_the_wait_for_a_locked_gallery_is_told_and_ends_on_ctrl_c(gallery):
    script = f"""
import logging, os, signal, cogprint
signal.signal(signal.SIGINT, signal.default_int_handler)
class Interrupt(logging.Handler):
    def emit(self, record):
        print(record.getMessage())
        os.kill(os.getpid(), signal.SIGINT)
logging.getLogger("cogprint").addHandler(Interrupt())
try:
    cogprint.Gallery({str(gallery.path)!r}).forget("a001")
except KeyboardInterrupt:
    print("stopped")
"""
    other = sqlite3.connect(gallery.path, isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=50)
    other.close()
    assert "wait" in printed.lower() and printed.endswith("stopped\n")
    assert len(gallery.list().authors) == 2
