import mpmath
import nbformat
import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime

import lessons
from lessons.course import lesson_paths
from lessons.explorers.gradient import Compass, Nudge
from lessons.flowers import standardized_lengths
from lessons.plots.gradient import partial_slopes, rival_curves, straight_walks
from tests.explorer_checks import assert_in_view, corners

X, y = standardized_lengths()


def cost_at(point):
    return lessons.cost(point[:1], point[1], X, y)


def on_screen(line):
    return line.axes.transData.transform(line.get_xydata())


def unit(vector):
    return vector / np.linalg.norm(vector)


def test_the_compass_shows_measured_slopes_and_stays_in_view():
    explorer = Compass()
    for values in corners(explorer):
        place = np.array([values["w"], values["b"]])
        gradient = approx_fprime(place, cost_at)
        tail, tip = explorer.downhill.get_xydata()[:2]
        assert_allclose(tail, place)
        assert_allclose(unit(tip - tail), -unit(gradient), atol=1e-5)
        for heading, slope in explorer.wave.get_xydata()[::40]:
            step = 1e-6 * np.array([np.cos(np.radians(heading)), np.sin(np.radians(heading))])
            assert slope == pytest.approx((cost_at(place + step) - cost_at(place)) / 1e-6, abs=1e-5)
        assert explorer.felt.get_ydata()[0] == explorer.wave.get_ydata()[values["heading"]]
        assert explorer.steepest.get_ydata()[0] == pytest.approx(explorer.wave.get_ydata().min(), abs=1e-4)
        for line in (explorer.downhill, explorer.facing, explorer.wave):
            assert_in_view(line)


@pytest.mark.parametrize(("w", "b"), [(0, 0), (12, 5), (-3, -1), (3, 2), (5, -3)])
def test_the_arrow_crosses_the_contour_squarely_on_screen(w, b):
    explorer = Compass()
    explorer.set(w=w, b=b)
    (tail, tip), contour = on_screen(explorer.downhill)[:2], on_screen(explorer.contour)
    distances = np.linalg.norm((contour[:-1] + contour[1:]) / 2 - tail, axis=1)
    nearest = np.nanargmin(distances)
    assert distances[nearest] < 5
    assert abs(unit(tip - tail) @ unit(contour[nearest + 1] - contour[nearest])) < np.sin(np.radians(3))


def test_the_arrow_finds_the_bottom_from_zeros_but_not_from_the_wall():
    explorer, misses = Compass(), {}
    for name, values in explorer.presets.items():
        explorer.set(**values)
        tail, tip = explorer.downhill.get_xydata()[:2]
        misses[name] = np.degrees(np.arccos(unit(tip - tail) @ unit([7.3946, 0.3829] - tail)))
        assert_in_view(explorer.wave)
        assert (np.ptp(explorer.wave.get_ydata()) < 0.01) == (name == "Near the bottom")
    assert misses["All zeros"] < 4 and misses["On the valley wall"] > 50


def test_finite_differences_improve_and_then_drown_in_rounding():
    def exact_cost(w):
        against = (1 - 2 * y) * X[:, 0]
        return mpmath.fsum(mpmath.log(1 + mpmath.exp(w * float(t))) for t in against) / len(y)

    explorer = Nudge()
    assert explorer.slope == pytest.approx(float(mpmath.diff(exact_cost, 1)), abs=1e-15)
    assert explorer.central_errors.get_xdata().min() > 1e-5  # the first state keeps the answer back
    for values in corners(explorer):
        assert explorer.central_errors.get_xdata()[-1] == pytest.approx(values["h"], abs=0)
        for line in (explorer.ground, explorer.central_line, explorer.central_errors):
            assert_in_view(line)
    assert_allclose(explorer.central_line.get_ydata(), [float(exact_cost(w) - exact_cost(1)) for w in (0, 2)])

    explorer.set(**explorer.presets["Tiny"])
    nudges, central = explorer.central_errors.get_data()
    one_sided = explorer.one_sided_errors.get_ydata()
    assert_allclose(one_sided[4:16:4] / one_sided[8:20:4], 10, rtol=0.05)  # four notches make a factor of ten
    assert_allclose(central[4:16:4] / central[8:20:4], 100, rtol=0.05)
    assert 1e-7 < nudges[central.argmin()] < 1e-4
    assert central[20] < 1e-10 and central[-1] > 1e-3
    assert len(set(explorer.ground.get_ydata())) < 12  # a staircase


def test_the_lessons_derivatives():
    w, b, x, label, u, v, s, q = sympy.symbols("w b x y u v s q", real=True)
    p = 1 / (1 + sympy.exp(-((w + s * u) * x + b + s * v)))
    loss = -label * sympy.log(q) - (1 - label) * sympy.log(1 - q)
    for derivative, claimed in [
        (loss.diff(q), (q - label) / (q * (1 - q))),
        (loss.subs(q, p).diff(w), (p - label) * x),
        (loss.subs(q, p).diff(b), p - label),
        (loss.subs(q, p).diff(s), (p - label) * (u * x + v)),
        (((p - label) * (u * x + v)).diff(s), p * (1 - p) * (u * x + v) ** 2),
        (((p - label) ** 2).diff(b), 2 * (p - label) * p * (1 - p)),
    ]:
        assert sympy.cancel(derivative - claimed) == 0


def test_the_step_worked_by_hand():
    dw, db, _ = lessons.propagate([0, 0], 0, [[-1.1, -0.9], [0.2, 0.5], [1.1, 1.2]], [0, 1, 1])
    assert_allclose([*dw, db], [-0.400, -0.433, -0.167], atol=5e-4)


def test_the_still_figures_show_true_tangents_and_bends():
    _, *cuts = partial_slopes(-1, 2, X, y).figure.axes
    tangents = [np.polyfit(*ax.lines[1].get_data(), 1)[0] for ax in cuts]
    assert_allclose(tangents, approx_fprime([-1, 2], cost_at), atol=1e-6)

    _, entropy, squared = straight_walks([[(-5, 0), (15, 0)], [(-5, -5), (15, 7)]], X, y).figure.axes
    for convex, wavy in zip(entropy.lines, squared.lines, strict=True):
        assert np.diff(convex.get_ydata(), 2).min() > 0
        assert np.diff(wavy.get_ydata(), 2).min() < 0 < np.diff(wavy.get_ydata(), 2).max()


def test_rival_curves_are_named_and_told_apart_without_colour():
    curves = {"first": np.array([1.0, 0.5]), "second": np.array([1.0, -2.0]), "third": np.array([1.0, 3.0])}
    lines = rival_curves(curves).figure.axes[0].lines
    for line, (name, costs) in zip(lines, curves.items(), strict=True):
        assert line.get_label() == name
        assert_array_equal(line.get_ydata(), costs)
        assert_in_view(line)
    assert len({(line.get_linestyle(), line.get_linewidth()) for line in lines}) == 3


def test_the_diagnosis_fits_the_notebooks_suspects():
    (path,) = (path for path in lesson_paths() if path.stem == "03_gradient")
    cells, names = {cell.id: cell.source for cell in nbformat.read(path, as_version=4).cells}, {}
    for cell in ("setup", "data", "hunt-suspects", "hunt-curves"):
        exec(cells[cell], names)

    def slopes(function, w, b):
        return np.append(*function(np.array(w), b, names["X"], y)[:2])

    a, b, c = names["suspects"].values()
    right = slopes(lessons.propagate, [0.5, -1], 2)
    assert_allclose(slopes(a, [0.5, -1], 2) / right, [100, 100, 1])
    assert_allclose(slopes(b, [0.5, -1], 2) / right, [1, 1, -1])
    assert (abs(slopes(c, [0.5, -1], 2) - right) > 0.01).all()
    for suspect, w in [(b, [0, 0]), (c, [0, 0]), (c, [0.5, -1])]:
        assert_allclose(slopes(suspect, w, 0), slopes(lessons.propagate, w, 0), atol=1e-15)

    ours, curve_a, curve_b, curve_c = names["curves"].values()
    assert (curve_a[1:] < ours[1:]).all()
    assert 50 < curve_b.argmin() < 100 and curve_b[-1] > curve_b.min() + 0.1
    assert_allclose(curve_c, ours, atol=0.002)
