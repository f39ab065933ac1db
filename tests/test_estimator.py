import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets, linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import lessons
from lessons import LogisticRegression, iris
from lessons.estimator import SeparationWarning, classifier
from lessons.flowers import HARD_PAIR, PETALS

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

# Newton's method with two classes and with more, then L-BFGS from zeros, then L-BFGS from a sample's answer.
SIZES = [(300, 4, 2), (300, 4, 3), (1500, 12, 10), (30_000, 30, 2), (20_000, 9, 4)]


def noisy(m, n, K, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    return X, np.argmax(X @ rng.normal(size=(n, K)) / np.sqrt(n) + rng.gumbel(size=(m, K)), axis=1)


def reference(X, y, C=1.0):
    return linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-11).fit(X, y)


def gap(ours, X, theirs, X_theirs=None):
    return np.abs(ours.predict_proba(X) - theirs.predict_proba(X if X_theirs is None else X_theirs)).max()


@parametrize_with_checks([LogisticRegression()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_defaults_match_scikit_learn_on_raw_data(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    ours, theirs = LogisticRegression().fit(X, y), reference(X, y)
    assert gap(ours, X, theirs) < 1e-6
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-5, strict=True)
    assert ours.intercept_.shape == theirs.intercept_.shape
    assert np.diff(ours.costs_).max() <= 1e-12
    assert len(ours.costs_) == ours.n_iter_ + 1


@given(st.integers(0, 10**6), st.integers(2, 4), st.integers(-6, 3))
def test_any_penalty_matches_scikit_learn(seed, K, power):
    X, y = noisy(60, 3, K, seed)
    assert gap(LogisticRegression(C=10.0**power).fit(X, y), X, reference(X, y, 10.0**power)) < 1e-6


@pytest.mark.parametrize("size", SIZES)
def test_every_route_reaches_the_minimum(size):
    X, y = noisy(*size)
    assert gap(LogisticRegression().fit(X, y), X, reference(X, y)) < 1e-4


def test_unpenalised_weights_match_statsmodels():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    for X_raw, labels in [(X[:, :10], y), iris(HARD_PAIR), noisy(30_000, 30, 2)]:
        ours = LogisticRegression(C=np.inf).fit(X_raw, labels)
        theirs = sm.Logit(labels, sm.add_constant(X_raw)).fit(disp=False)
        np.testing.assert_allclose(np.append(ours.intercept_, ours.coef_), theirs.params, 1e-7, 1e-8)


def test_unpenalised_softmax_matches_statsmodels():
    X, y = noisy(300, 4, 3)
    ours = LogisticRegression(C=np.inf).fit(X, y)
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    np.testing.assert_allclose(ours.coef_[1:] - ours.coef_[0], theirs.params[1:].T, rtol=1e-7)
    np.testing.assert_allclose(ours.coef_.sum(axis=0), 0, atol=1e-12)


@pytest.mark.parametrize("size", SIZES)
class TestAwkwardColumns:
    def test_constant_and_repeated(self, size):
        X, y = noisy(*size)
        padded = np.column_stack([X, X[:, 0], np.full(len(y), 0.1), np.zeros(len(y))])
        assert gap(LogisticRegression().fit(padded, y), padded, reference(padded, y)) < 1e-4
        free = LogisticRegression(C=np.inf).fit(padded, y)
        assert gap(free, padded, reference(X, y, np.inf), X) < 1e-6
        np.testing.assert_allclose(free.coef_[:, 0], free.coef_[:, -3], atol=1e-10)
        assert not free.coef_[:, -2:].any()

    @pytest.mark.parametrize("power", [6, 200])
    def test_units_far_apart(self, size, power):
        X, y = noisy(*size)
        scaled = X * np.logspace(-power, power, X.shape[1])
        assert gap(LogisticRegression(C=np.inf).fit(scaled, y), scaled, reference(X, y, np.inf), X) < 1e-6

    def test_timestamps(self, size):
        X, y = noisy(*size)
        X = np.round(1000 * X)
        assert gap(LogisticRegression().fit(X + 1.7e12, y), X + 1.7e12, reference(X, y), X) < 1e-4

    def test_signal_in_the_gap_between_two_timestamps(self, size):
        X, y = noisy(*size)
        X[:, 0] = np.round(1000 * X[:, 0])
        start = np.random.default_rng(1).integers(0, 10**11, len(y))
        plain = np.column_stack([start / 1e11, X])
        stamped = np.column_stack([start + 1.6e12, start + 1.6e12 + X[:, 0], X[:, 1:]])
        ours = LogisticRegression(C=np.inf).fit(stamped, y)
        assert gap(ours, stamped, reference(plain, y, np.inf), plain) < 1e-4

    @pytest.mark.parametrize("sign", [-1, 1])
    def test_one_wild_value(self, size, sign):
        X, y = noisy(*size)
        X[7, 0], y[7] = sign * 1e5, y.max()
        mild = LogisticRegression(C=np.inf).fit(X, y)
        X[7, 0] = sign * 1e10
        assert LogisticRegression(C=np.inf).fit(X, y).costs_[-1] == pytest.approx(mild.costs_[-1], abs=1e-4)

    def test_rare_feature(self, size):
        X, y = noisy(*size)
        rare = np.zeros(len(y))
        rare[np.unique(y, return_index=True)[1]] = 1000
        X = np.column_stack([X, rare])
        assert gap(LogisticRegression().fit(X, y), X, reference(X, y)) < 1e-4


@pytest.mark.parametrize("size", SIZES)
def test_a_value_too_wild_for_floats_gives_the_minimum_or_a_warning(size, recwarn):
    X, y = noisy(*size)
    costs = []
    for wild in (1e6, 1e30):
        X[7, 0] = wild * np.sign(reference(X[8:], y[8:]).coef_[-1, 0])
        y[7] = y.max()
        costs.append(LogisticRegression().fit(X, y).costs_[-1])
    assert costs[1] == pytest.approx(costs[0], abs=1e-5) or "1e11 times" in str(recwarn.pop().message)


@pytest.mark.parametrize("K", [2, 3])
def test_more_columns_than_rows(K):
    X, y = noisy(20, 150, K)
    np.testing.assert_allclose(LogisticRegression().fit(X, y).coef_, reference(X, y).coef_, atol=1e-8)


def test_extreme_penalties():
    X, y = iris(HARD_PAIR)
    X, y = X[20:], y[20:]
    crushed = LogisticRegression(C=1e-300).fit(X, y)
    np.testing.assert_allclose(crushed.predict_proba(X)[:, 1], y.mean())
    assert gap(LogisticRegression(C=1e300).fit(X, y), X, reference(X, y, np.inf)) < 1e-8


@pytest.mark.parametrize("name", ["wine", "breast_cancer", "digits"])
def test_separable_data_stop_promptly_with_right_predictions(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    with pytest.warns(SeparationWarning, match="no finite best weights") as caught:
        model = LogisticRegression(C=np.inf).fit(X, y)
    assert model.score(X, y) == 1
    assert model.n_iter_ < 25
    assert [warning.filename for warning in caught] == [__file__]


def test_one_class_apart_still_fits_the_others():
    X, y = iris()
    with pytest.warns(SeparationWarning):
        model = LogisticRegression(C=np.inf).fit(X, y)
    pair = reference(*iris(HARD_PAIR), np.inf)
    np.testing.assert_allclose(model.predict_proba(X[50:])[:, 1:], pair.predict_proba(X[50:]), atol=1e-8)


def test_gd_gives_the_softmax_experiment():
    X, X_test, y, y_test = train_test_split(*iris(), test_size=0.3, random_state=215275)
    with pytest.warns(ConvergenceWarning, match="Not converged"), pytest.warns(SeparationWarning):
        model = LogisticRegression(np.inf, "gd", learning_rate=0.01, num_iterations=1000).fit(X, y)
    np.testing.assert_allclose(model.intercept_, [0.1706062531, 0.0840120196, -0.2546182727], atol=1e-10)
    np.testing.assert_allclose(model.coef_[:, 0], [0.3261986490, 0.1429854610, -0.4691841100], atol=1e-10)
    assert model.score(X_test, y_test) == 42 / 45


def test_gd_is_the_course_optimize_and_is_quiet_only_once_settled():
    X, y = iris(HARD_PAIR, PETALS)
    X = lessons.standardize(X, X)[0]
    model = LogisticRegression(np.inf, "gd", 10, 500).fit(X, y)
    np.testing.assert_array_equal(model.costs_, lessons.optimize([0, 0], 0, X, y, 500, 10)[2])
    assert gap(LogisticRegression(solver="gd", learning_rate=2).fit(X, y), X, reference(X, y)) < 1e-8
    for rate in (0.01, 300):
        with pytest.warns(ConvergenceWarning, match="could be 0.102818"):
            LogisticRegression(np.inf, "gd", rate, 500).fit(X, y)


@pytest.mark.parametrize("steps", [0, 2])
def test_newton_cut_short_says_so(steps):
    with pytest.warns(ConvergenceWarning, match=f"Not converged after {steps} steps"):
        assert LogisticRegression(num_iterations=steps).fit(*iris()).n_iter_ == steps


@pytest.mark.parametrize("labels", [("no", "yes"), (1, 2), (-1, 1), (False, True), (2.0, 4.0)])
def test_any_labels_and_data_frames(labels):
    X, y = iris(HARD_PAIR, PETALS)
    table = pd.DataFrame(X, columns=PETALS)
    model = LogisticRegression().fit(table, pd.Series([labels[k] for k in y]))
    assert tuple(model.classes_) == labels
    assert tuple(model.feature_names_in_) == PETALS
    assert list(model.predict(table)) == [labels[k] for k in reference(X, y).predict(X)]


def test_pipeline_search_and_pickle():
    X, y = iris()
    ours = make_pipeline(StandardScaler(), LogisticRegression())
    theirs = make_pipeline(StandardScaler(), linear_model.LogisticRegression(tol=1e-10))
    np.testing.assert_array_equal(cross_val_score(ours, X, y), cross_val_score(theirs, X, y))
    search = GridSearchCV(ours, {"logisticregression__C": [0.001, 10]}).fit(X, y)
    assert search.best_params_ == {"logisticregression__C": 10}
    assert gap(pickle.loads(pickle.dumps(search)), X, search) == 0


@pytest.mark.parametrize(
    "setting",
    [{"C": 0}, {"C": np.nan}, {"C": "1"}, {"solver": "adam"}, {"learning_rate": -1}, {"num_iterations": 2.5}],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} must"):
        LogisticRegression(**setting).fit(*iris())


def test_bad_data_are_named():
    X, y = iris()
    with pytest.raises(ValueError, match="only one class"):
        LogisticRegression().fit(X[:50], y[:50])
    with pytest.raises(ValueError, match="lower the learning rate"):
        LogisticRegression(C=1e-6, solver="gd").fit(X, y)


@pytest.mark.parametrize("solver", ["newton", "gd"])
def test_only_slow_training_shows_progress(solver, monkeypatch, capsys):
    X, y = noisy(100, 2, 2)
    for wait, shown in ((np.inf, False), (0, True)):
        monkeypatch.setattr(classifier, "SECONDS_BETWEEN_REPORTS", wait)
        model = LogisticRegression(solver=solver, learning_rate=1).fit(X, y)
        assert (f"cost {model.costs_[-1]:.6f}" in capsys.readouterr().err) == shown


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize(("K", "offset"), [(2, 0), (2, 1e9), (10, 0)])
def test_peak_memory_and_the_callers_data(K, offset, C):
    X, y = noisy(50_000, 50, K)
    X += offset
    X.flags.writeable = False
    tracemalloc.start()
    LogisticRegression(C=C).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.nbytes + peak < 3 * X.nbytes
