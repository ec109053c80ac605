import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, LeaveOneGroupOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import cogprint
from cogprint.sklearn import PatternScores

FORMS = {
    "corpus": lambda corpus: corpus,
    "frame": lambda corpus: corpus.to_frame(),
    "series": lambda corpus: corpus.to_frame()["sequence"],
    "texts": lambda corpus: ["".join(one) for one in corpus],
    "column of texts": lambda corpus: np.array([[str(one)] for one in corpus]),
    "lists": lambda corpus: [list(one) for one in corpus],
    "array": lambda corpus: np.array([one.symbols for one in corpus], dtype=int),
    "wide frame": lambda corpus: pd.DataFrame([one.symbols for one in corpus]).add_prefix("t"),
}


def pipeline():
    return make_pipeline(PatternScores(lengths=2), StandardScaler(), KNeighborsClassifier(1))


@pytest.mark.parametrize("form", FORMS)
def test_a_pipeline_under_cross_validation(corpus, form):
    frame = corpus.to_frame()
    folds = {"y": frame["author"], "groups": frame["session"], "cv": LeaveOneGroupOut()}
    accuracy = cross_val_score(pipeline(), FORMS[form](corpus), **folds)
    expected = cross_val_score(pipeline()[1:], cogprint.scores(corpus, lengths=2).values, **folds)
    np.testing.assert_array_equal(accuracy, expected)
    assert accuracy.mean() > 2 / 12


def test_a_search_over_its_parameters(corpus):
    frame = corpus.to_frame()
    grid = {"patternscores__lengths": [1, "2-3"], "patternscores__method": ["dls", "exact"]}
    search = GridSearchCV(pipeline(), grid, cv=3, error_score="raise").fit(frame, frame["author"])
    assert len(set(search.cv_results_["mean_test_score"])) > 1


def test_columns_are_named_and_keep_the_fitted_alphabet():
    fitted = PatternScores(lengths=1, method="exact").fit([[1, 2, 3, 3]])
    copy = pickle.loads(pickle.dumps(fitted)).set_output(transform="pandas")
    frame = copy.transform(np.array([[2, 2, 3, 2], [3, 3, np.nan, np.nan]]))
    assert frame.to_dict("list") == {"1": [0, 0], "2": [0.75, 0], "3": [0.25, 1]}
    with pytest.raises(NotFittedError):
        clone(fitted).transform([[1, 2]])


def test_beside_other_columns(corpus):
    columns = ColumnTransformer([("habits", PatternScores(pattern=["1 2", "9 8"]), "sequence")])
    values = columns.fit_transform(corpus.to_frame())
    np.testing.assert_array_equal(values, cogprint.scores(corpus, ["1 2", "9 8"]))
    assert list(columns.get_feature_names_out()) == ["habits__1 2", "habits__9 8"]


@pytest.mark.parametrize("bad", [[1, 2, 7], [], None])
def test_no_row_is_dropped(bad):
    fitted = PatternScores(alphabet="1-3").fit([[1, 2, 1]])
    with pytest.raises(cogprint.Error, match="record 2"):
        fitted.transform([[1, 2, 3], bad, [3, 2, 1]])
