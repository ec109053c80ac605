"""A program written against 0.1.0 keeps working. Additions pass; a failure is a broken promise."""

import importlib
import inspect
import io
import json
import logging
import operator
import pickle
import subprocess
import sys
from collections.abc import Mapping
from inspect import Parameter
from pathlib import Path

import dask
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import cogprint

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
INPUTS = FIXTURES / "released" / "inputs"
FEW, PEOPLE, TOSSERS = (INPUTS / f"{name}.csv" for name in ("few", "people", "tossers"))
COIN_MODEL = FIXTURES / "formats" / "model-1-coins.model"
ROWS = [[1, 2, 3, 1, 3, 2, 2, 1], [3, 1, 2, 2, 3, 1, 1, 3]]

# Constructors that take the extension module's values are not here: no program can call them.
SIGNATURES = {
    "read": lambda data, *more, authors=None, sessions=None: 0,
    "simulate": lambda *, authors=115, sessions=2, length=300, alphabet="1-9", source=None,
        lcg=None: 0,
    "match": lambda data, *, method=None, lengths=None, repeats="auto", costs=None, halves=False,
        between=None, impostors_within=None, jackknife="fixed", neighbours=0, model=None: 0,
    "study": lambda data, *, retest=None, familiar=None, halves=False, bands=None, chunks=None,
        lengths=None, repeats="auto", costs=None, model=None: 0,
    "indices": lambda data, *, summary=False, by=None, halves=False, simulations=None: 0,
    "audit": lambda data, *more, kind=None, by=None, reply_column=None, split=None, flips=None,
        p=0.5, range=None, range_columns=None, draws=None, bins=None, alpha=0.05: 0,
    "scores": lambda data, pattern=None, *, method="dls", lengths=None, repeats="auto",
        costs=None: 0,
    "distances": lambda data, *, method="dls", length=6, repeats="auto", costs=None, model=None: 0,
    "train": lambda data, out=None, *, impostors_within=None: 0,
    "distributed.match": lambda data, client=None, *, method=None, lengths=None, repeats="auto",
        costs=None, halves=False, between=None, impostors_within=None, neighbours=5, tile=None: 0,
    "sklearn.PatternScores": lambda lengths="1-3", *, pattern=None, method="dls", repeats="auto",
        costs=None, alphabet=None, threads=None: 0,
    "PatternScores.fit": lambda self, X, y=None: 0,
    "PatternScores.transform": lambda self, X: 0,
    "PatternScores.get_feature_names_out": lambda self, input_features=None: 0,
    "Gallery": lambda path=None: 0,
    "Gallery.enrol Gallery.enroll": lambda self, data, *, author=None, session=None, replace=False,
        model=None: 0,
    "Gallery.identify": lambda self, data, *, top=5, fpir=0.01, prior=None, pool=False,
        pool_by=None, method="lr", length=None: 0,
    "Gallery.verify": lambda self, data, claim=None, *, fmr=0.01, pool=False, pool_by=None,
        method="lr", length=None: 0,
    "Gallery.forget": lambda self, authors, *, session=None: 0,
    "Gallery.refit": lambda self, model=None: 0,
    "Gallery.list Gallery.export Gallery.check Corpus.halves Corpus.to_frame Scores.to_frame "
    "Distances.to_frame Record.to_dict Records.to_frame Result.to_dict Result.to_frame "
    "Result.to_json": lambda self: 0,
    "Corpus.filter": lambda self, keep: 0,
    "Result.report Training.save Figure.save": lambda self, path: 0,
    "Figure": lambda svg: 0,
    "Record": lambda fields: 0,
    "Sequence": lambda author, session, symbols, labelled=True, intervals=None, attributes=...: 0,
}  # fmt: skip

# Added in 0.2.0.
SIGNATURES |= {
    "link": lambda data, *, between=None, timing=False, model=None: 0,
    "plan": lambda data=None, *, authors=None, length=None, halves=False, model=None: 0,
    "inspect": lambda data: 0,
    "explain": lambda data, author=None, *, pattern=None, against=None, top=6, timing=False,
        model=None: 0,
    "predict": lambda data, *, method=None, halves=False, model=None: 0,
    "convert": lambda data, out, *, attributes=False: 0,
    "collect": lambda out, *, alphabet="1-9", length=300, pace=1, practice=10, keys=None,
        submit=None, redirect=None, instructions=None: 0,
}  # fmt: skip

NAMES = """Accuracy Audit Corpus Distances Error Figure Gallery Matching Record Records Result
    Scores Sequence Training audit distances indices match read scores simulate study train"""

RUNNING = {"seed": 1, "threads": 1, "max_memory": "1G", "backend": "scalar"}
LONG = {
    **RUNNING, "alphabet": "1-9", "layout": "long", "author_column": "who",
    "session_column": ["day", "part"], "symbol_column": "key", "time_column": "wait",
    "time_kind": "interval", "time_unit": "s", "ignore_columns": ["junk"], "where": {"part": "p"},
    "encoding": "utf-8", "missing": [-1, "x"], "skip_bad": True,
}  # fmt: skip
BARE = {
    "no_header": True, "author_column": 1, "sequence_column": [2, 3], "sheet": 1,
    "name_pattern": "(?<site>bare)",
}  # fmt: skip


def same(job, data, keyword, *forms, **others):
    """The one result that all forms of a keyword's value give."""
    first, *rest = (job(data, **others, **{keyword: form}) for form in forms)
    for other in rest:
        np.testing.assert_equal(plain(other), plain(first))
    return first


def plain(result):
    return result.values if isinstance(result, cogprint.Scores | cogprint.Distances) else result


def assert_has(value, names):
    assert [name for name in names.split() if not hasattr(value, name)] == []


def distributed_match(data, **keywords):
    """A client is only asked to `get` a graph, which Dask can do without a cluster."""
    return cogprint.distributed.match(data, dask, **keywords)


@pytest.fixture
def gallery():
    gallery = cogprint.Gallery()
    gallery.enrol(FEW, model="digits-1-9")
    return gallery


def test_names():
    assert set(NAMES.split()) <= set(cogprint.__all__)
    assert_has(cogprint, f"{NAMES} PatternScores VERSION __version__ sklearn distributed")
    assert "PatternScores" in importlib.import_module("cogprint.sklearn").__all__
    assert "match" in importlib.import_module("cogprint.distributed").__all__
    assert cogprint.PatternScores is cogprint.sklearn.PatternScores
    for kind in (cogprint.Audit, cogprint.Matching, cogprint.Training):
        assert issubclass(kind, cogprint.Result)
    assert issubclass(cogprint.Result, cogprint.Record)
    assert issubclass(cogprint.Record, Mapping) and issubclass(cogprint.Records, list)
    version = subprocess.check_output([sys.executable, "-m", "cogprint", "--version"], text=True)
    assert cogprint.__version__ in version


@pytest.mark.parametrize("name", [name for names in SIGNATURES for name in names.split()])
def test_parameters(name):
    pinned = next(own for names, own in SIGNATURES.items() if name in names.split())
    then = inspect.signature(pinned).parameters
    now = inspect.signature(operator.attrgetter(name)(cogprint)).parameters
    for at, old in enumerate(then.values()):
        if old.kind is Parameter.KEYWORD_ONLY:
            new = now[old.name]
            assert new.kind in (old.kind, Parameter.POSITIONAL_OR_KEYWORD)
        else:
            new = list(now.values())[at]
            assert new.kind is old.kind
            assert new.name == old.name or old.kind is Parameter.VAR_POSITIONAL
        assert old.default in (Parameter.empty, ..., new.default), old.name
    variadic = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    added = [new for new in now.values() if new.name not in then and new.kind not in variadic]
    assert [new.name for new in added if new.default is Parameter.empty] == []


def test_errors_and_notes(caplog, tmp_path):
    assert issubclass(cogprint.Error, ValueError)
    with pytest.raises(cogprint.Error):
        cogprint.read(FIXTURES / "inputs" / "typo.csv")
    with pytest.raises(cogprint.Error):
        cogprint.match(FEW, method="nonsense")
    with pytest.raises(FileNotFoundError):
        cogprint.read(tmp_path / "absent.csv")
    with pytest.raises(TypeError):
        cogprint.match(FEW, nonsense=1)
    with caplog.at_level(logging.WARNING, "cogprint"):
        caplog.clear()
        cogprint.read(FIXTURES / "inputs" / "typo.csv", skip_bad=True)
    assert {record.name for record in caplog.records} == {"cogprint"}


def test_every_job_takes_the_keywords_of_read(gallery):
    jobs = [
        (cogprint.read, {}),
        (cogprint.match, {"method": "exact", "lengths": 1}),
        (distributed_match, {"method": "exact", "lengths": 1}),
        (cogprint.study, {"lengths": 1}),
        (cogprint.indices, {"simulations": 0}),
        (cogprint.scores, {"lengths": 1}),
        (cogprint.distances, {"length": 1}),
        (cogprint.train, {}),
        (gallery.identify, {}),
        (gallery.verify, {"claim": "a001"}),
        (gallery.enrol, {"replace": True}),
    ]
    for job, own in jobs:
        job(INPUTS / "trials.csv", **own, **LONG, screen=True, max_pause=60)
        job(INPUTS / "bare.csv", **own, **BARE)
    cogprint.audit(INPUTS / "trials.csv", **LONG)
    cogprint.audit(INPUTS / "bare.csv", **BARE)


def test_forms_of_data():
    read = cogprint.read
    few = read(FEW)
    with FEW.open() as file:
        forms = [str(FEW), [FEW], file, io.BytesIO(FEW.read_bytes()), few, few.to_frame()]
        assert all(read(form) == few for form in forms)
    assert len(read(FEW, INPUTS / "queries.csv")) == 10
    texts = [" ".join(map(str, row)) for row in ROWS]
    for form in [
        ROWS, texts, np.array(ROWS), np.array([ROWS]), pd.Series(texts), pd.DataFrame(ROWS),
        [[*ROWS[0], None], ROWS[1]], {"p": ROWS}, {"p": {1: ROWS[0], 2: ROWS[1]}},
        {"p": texts[0], "q": texts[1]}, [("p", 1, ROWS[0]), ("p", 2, ROWS[1])],
        [{"author": "p", "session": at, "sequence": row} for at, row in enumerate(ROWS)],
    ]:  # fmt: skip
        assert [str(one) for one in read(form)] == texts
    assert str(read(ROWS[0])[0]) == str(read(np.array(ROWS[0]))[0]) == texts[0]
    named = same(read, ROWS, "authors", "p", ["p", "p"], sessions=[1, "late"])
    assert (named.authors, named.sessions) == (["p"], ["1", "late"])


def test_forms_of_the_keywords_of_read():
    read, bare = cogprint.read, INPUTS / "bare.csv"
    assert same(read, FEW, "alphabet", "0-9", range(10), list("0123456789")).alphabet[0] == "0"
    chosen = ["group=x", ["group!=y"], {"group": "x"}, {"author": ["a001", "a003"]}]
    assert same(read, FEW, "where", *chosen).authors == ["a001", "a003"]
    assert len(same(read, FEW, "missing", "1,2", [1, 2]).alphabet) == 7
    assert same(read, FEW, "ignore_columns", "group", ["group"], 3)[0].attributes == {}
    same(read, FEW, "author_column", "author", 1)
    same(read, FEW, "session_column", "session", 2, ["session"])
    same(read, FEW, "max_memory", "1G", 1 << 30, None)
    assert len(same(read, bare, "sequence_column", "2,3", (2, 3), no_header=True)) == 8
    assert len(read(INPUTS / "careless.csv", screen=True)) < len(read(INPUTS / "careless.csv"))


def test_corpus():
    corpus = cogprint.read(FEW)
    assert isinstance(corpus, cogprint.Corpus) and isinstance(corpus.notices, list)
    assert (corpus.alphabet, corpus.sessions) == (list("123456789"), ["1", "2"])
    assert corpus.sequences == tuple(corpus) and corpus[:2].authors == ["a001"]
    assert len(corpus.halves()) == 16 and len(corpus.filter(lambda one: one.session == "1")) == 4
    assert list(corpus.to_frame())[:4] == ["author", "session", "sequence", "group"]
    assert pickle.loads(pickle.dumps(corpus)) == corpus
    one = corpus[0]
    assert one == cogprint.Sequence("a001", "1", tuple(one), True, None, {"group": "x"})
    assert_has(one, "author session symbols labelled intervals attributes")
    assert len(one) == 60 and one in {one} and cogprint.Sequence("p", "1", ()).attributes == {}


def test_simulate():
    def simulate(_, **keywords):
        return cogprint.simulate(authors=2, sessions=3, length=20, **RUNNING, **keywords)

    assert len(same(simulate, None, "source", None, "human")) == 6
    assert same(simulate, None, "alphabet", "H,T", ["H", "T"], source="uniform").alphabet[0] == "H"
    same(simulate, None, "lcg", "529,0,10002,10", (529, 0, 10002, 10), source="lcg")


@pytest.mark.parametrize(
    "job", [cogprint.match, distributed_match, cogprint.study, cogprint.scores]
)
def test_forms_of_lengths_and_costs(job):
    same(job, FEW, "lengths", "1-2", "1,2", [1, 2], range(1, 3), np.array([1, 2]))
    costs = ["1,1,2,1", (1, 1, 2, 1), "substitution=2", {"substitution": 2}]
    same(job, FEW, "costs", *costs, lengths=2, repeats="include")


@pytest.mark.parametrize(
    ("job", "own"), [(cogprint.match, {"jackknife": "full"}), (distributed_match, {"tile": 4})]
)
def test_match(job, own):
    own = {**own, "lengths": 2, "impostors_within": "group", "neighbours": 1}
    same(job, FEW, "between", "1,2", (1, 2), ["1", "2"], method="dls", **own)
    result = same(job, FEW, "method", "dls,exact", ["dls", "exact"], halves=True, **own)
    assert isinstance(result, cogprint.Matching) and result.settings.halves
    assert_has(result, "schema backend corpus settings results closest_pairs neighbours notices")
    fields = "method length auc auc_se eer rank1 rank5 cohens_d lr_gain lr_gain_se"
    assert_has(result.results[0], fields)
    assert set(fields.split()) <= set(inspect.get_annotations(cogprint.Accuracy))


def test_result(tmp_path):
    result = cogprint.match(FEW, method="dls", lengths="1-2")
    assert result["results"][0]["auc"] == result.results[0].auc == result.to_frame()["auc"][0]
    assert isinstance(result.results, cogprint.Records) and "auc" in result.results.to_frame()
    assert isinstance(result.corpus, cogprint.Record) and result.schema == 1
    assert json.loads(result.to_json()) == result.to_dict() and str(result) and result._repr_html_()
    assert pickle.loads(pickle.dumps(result)) == result
    figure = result.figures["roc"]
    assert isinstance(figure, cogprint.Figure) and figure._repr_svg_() == figure.svg
    figure.save(tmp_path / "roc.svg")
    result.report(str(tmp_path / "page.html"))
    assert {path.name for path in tmp_path.iterdir()} == {"roc.svg", "page.html"}


def test_study_and_indices():
    study, familiar = cogprint.study, INPUTS / "familiar.csv"
    own = {"lengths": "1-2", "where": "group=x", "model": "digits-1-9"}
    assert same(study, PEOPLE, "retest", 3, "3", [3], **own).stability
    assert study(PEOPLE, familiar=familiar, **own).familiar
    assert study(PEOPLE, familiar=pd.read_csv(familiar, dtype=str), **own).familiar
    assert same(study, FEW, "bands", "1-10,11-", ["1-10", "11-"], lengths=3).table2
    assert same(study, FEW, "chunks", "1,2", [1, 2], lengths=2, halves=True).corpus.halves
    result = cogprint.indices(FEW, summary=True, by="group", halves=True, simulations=2)
    assert (result.summary.by, len(result.sequences)) == ("group", 16)


def test_scores_and_distances():
    scores = same(cogprint.scores, FEW, "pattern", "2 1", 21, [2, 1], ["2 1"], [[2, 1]])
    assert isinstance(scores, cogprint.Scores) and scores.patterns == ["2 1"]
    assert_has(scores.scores[0], "author session pattern score")
    assert cogprint.scores(FEW, ["2 1", "9"], method="exact").shape == (8, 2)
    distances = cogprint.distances(FEW, method="dls", length=2, repeats="include", costs="1,1,2,1")
    assert isinstance(distances, cogprint.Distances) and distances.figure.svg
    for matrix in (scores, distances):
        assert isinstance(matrix.values, np.ndarray) and matrix.labels[0] == ("a001", "1")
        assert matrix.shape == np.asarray(matrix).shape == matrix.to_frame().shape
        assert len(matrix) == 8 and matrix[1, 0] == matrix.values[1, 0]


def test_forms_of_a_model(tmp_path):
    training = cogprint.train(TOSSERS, tmp_path / "a.model", impostors_within="group")
    assert isinstance(training, cogprint.Training) and training.authors == 12
    training.save(str(tmp_path / "b.model"))
    own = [training, tmp_path / "a.model", str(tmp_path / "b.model")]
    same(cogprint.distances, TOSSERS, "model", *own, method="lr")
    for model in [*own, COIN_MODEL, "two-symbols"]:
        assert cogprint.match(TOSSERS, method="lr", model=model).settings.model_given
        assert cogprint.study(TOSSERS, lengths=1, chunks=1, model=model).lr
        gallery = cogprint.Gallery()
        assert gallery.enrol(TOSSERS, model=model).model.origin == "given"
        assert gallery.refit(model, **RUNNING).model.origin == "given"


def test_gallery(gallery):
    queries, unnamed = INPUTS / "queries.csv", INPUTS / "unnamed.txt"
    assert isinstance(gallery.path, Path) and gallery.export() is not None
    assert cogprint.Gallery(str(gallery.path)).list() == pickle.loads(pickle.dumps(gallery)).list()
    found = gallery.identify(queries, top=2, fpir=1, prior=0.5, pool=True).queries
    assert len(found) == 1 and len(found[0].candidates) == 2 and found[0].match
    assert gallery.identify(queries, pool_by="group", method="dls", length=2).length == 2
    assert gallery.verify(queries, "a001", fmr=1, pool=True).queries[0].accepted
    assert gallery.verify(queries, "a001", pool_by="group", method="dls", length=2).length == 2
    assert gallery.enroll(unnamed, author=7, session=1, replace=True).added == 1
    assert gallery.forget(7, session=1, **RUNNING).removed == 1
    assert gallery.forget(["a001", "a002"]).removed == 4
    assert gallery.refit().authors == gallery.check(**RUNNING).authors == 2
    assert gallery.forget(["a003", "a004"]).authors == 0 and gallery.export() is None


def test_audit():
    audit, coins, integers = cogprint.audit, INPUTS / "coins.csv", INPUTS / "integers.csv"
    own = {"kind": "coins", "flips": 12, "p": 0.7, "alpha": 0.01, "draws": "list"}
    result = same(audit, coins, "by", "model,temperature", ["model", "temperature"], **own)
    assert isinstance(result, cogprint.Audit) and (result.p, result.alpha) == (0.7, 0.01)
    assert_has(result.parsed[0], "author session sequence length unusable raw_reply")
    assert result.groups[0].verdict.outcome and cogprint.read(result.parsed[:2])
    same(audit, coins, "reply_column", "again", 5)
    same(audit, integers, "range", "1..200", (1, 200), kind="integers", bins=4)
    same(audit, integers, "range_columns", "low,high", ("low", "high"), draws="separate")
    assert audit(INPUTS / "decimals.txt", kind="uniform", split="line").groups[0].replies == 6
    replies = ["HTTHHTHTTHHT", ["HTTH", "THHT"], [[True, False]]]
    for data in [pd.read_csv(coins), cogprint.read(TOSSERS), *replies]:
        assert audit(data).kind == "coins"
    assert audit(np.linspace(0.01, 0.99, 50)).kind == "uniform"
    assert len(audit(coins, INPUTS / "tosses.csv", by="file").groups) == 2


def test_pattern_scores():
    own = {"method": "exact", "repeats": "include", "costs": None, "alphabet": "1-3", "threads": 1}
    model = clone(cogprint.PatternScores([1, 2], **own))
    assert own.items() <= model.get_params().items()
    texts = [" ".join(map(str, row)) for row in ROWS]
    frame = pd.DataFrame({"sequence": texts})
    for data in [ROWS, texts, np.array(ROWS), frame, frame["sequence"], cogprint.read(ROWS)]:
        assert model.fit(data, [0, 1]).transform(data).shape == (2, 12)
    assert model.alphabet_ == ["1", "2", "3"]
    chosen = cogprint.PatternScores(pattern="1 2", costs=(1, 1, 2, 1))
    assert chosen.fit_transform(ROWS).shape == (2, 1)
    assert list(chosen.get_feature_names_out()) == ["1 2"]


@pytest.mark.parametrize(
    ("name", "keywords"),
    {
        "match": "timing precision pairs matrix roc",
        "distributed.match": "timing precision model",
        "study": "order impostors_within timing precision",
        "indices": "order only window step",
        "audit": "parsed",
        "simulate": "model",
        "train Gallery.enrol": "timing",
        "Gallery.refit": "timing no_timing",
        "Sequence": "items",
    }.items(),
)
def test_keywords_added_in_0_2_0(name, keywords):
    for job in name.split():
        now = inspect.signature(operator.attrgetter(job)(cogprint)).parameters
        assert set(keywords.split()) <= set(now)


def test_calls_added_in_0_2_0(tmp_path):
    written = {"out": "result.json", "report": "page.html", "figures": "figures"}
    written = {keyword: tmp_path / name for keyword, name in written.items()}
    reading = {"delimiter": ",", "participants": INPUTS / "ages.csv", "screen": True, "bots": True}
    same(cogprint.link, FEW, "between", "1,2", (1, 2), **reading, **written)
    assert all(path.exists() for path in written.values())
    assert same(cogprint.plan, FEW, "authors", 20, "20", [20], length=60).designs[0].authors == 20
    same(cogprint.indices, PEOPLE, "by", "group,session", ["group", "session"], only=["rng"])
    assert_has(cogprint.match(FEW, method="lr").results[0], "auc_ci eer_ci rank1_ci p_chance")
    answers = cogprint.read(FIXTURES / "formats" / "gallery-2.csv", item_column="item")
    assert set(answers[0].items) == {"number", "colour"}
