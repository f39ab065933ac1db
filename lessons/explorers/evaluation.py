"""Lesson 07: what the threshold trades."""

import numpy as np
from matplotlib.axes import Axes

from lessons.explorers import controls
from lessons.explorers.live import Explorer
from lessons.metrics import confusion_matrix, precision_recall, roc_curve
from lessons.notation import Array
from lessons.plots.confusion import ConfusionGrid
from lessons.plots.evaluation import DIAGNOSES, DIAGNOSIS_COLOURS
from lessons.plots.parts import legend_below
from lessons.plots.style import GREY, INK, RED


class Threshold(Explorer):
    """y holds each patient's diagnosis, and p their probability of being malignant."""

    description = "Explorer: a threshold moves the confusion matrix, and a point along the ROC curve."
    presets = {
        "Miss none": {"threshold": 0.01},
        "Cautious": {"threshold": 0.1},
        "Even": {"threshold": 0.5},
        "No false alarms": {"threshold": 0.9},
    }
    height = 320

    def __init__(self, y: Array, p: Array) -> None:
        self.y, self.p = y, p
        super().__init__({"threshold": controls.slider("Threshold", 0.5, 0, 1, 0.01)})

    def stage(self) -> None:
        patients, matrix, roc = self.figure.subplots(1, 3, width_ratios=[1.35, 1, 1.1])
        self._plot_patients(patients)
        self.line = self.moving(patients.axvline(0.5, color=RED, linestyle="--", label="threshold", zorder=4))

        matrix.set_title("Confusion matrix")
        self.grid = ConfusionGrid(matrix, DIAGNOSES)
        for label in matrix.get_yticklabels():
            label.set(rotation=90, verticalalignment="center")
        self.all_moving(self.grid.artists)

        roc.set(title="ROC curve", xlabel="false-alarm rate", ylabel="recall")
        roc.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        roc.plot(*roc_curve(self.y, self.p), color=INK, linewidth=1.4, label="every threshold")
        self.point = self.moving(roc.plot([], [], "D", color=RED, markersize=7, label="this threshold")[0])
        roc.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2, label="guessing")
        legend_below(self.figure)

    def _plot_patients(self, ax: Axes) -> None:
        scatter = np.random.default_rng(0).uniform(-0.4, 0.4, len(self.y))  # so that the marks do not pile up
        for k, marker in enumerate("o^"):
            rows = self.y == k
            ax.plot(self.p[rows], k + scatter[rows], marker, color=DIAGNOSIS_COLOURS[k], ms=3.5, mew=0)
        ax.set_yticks([0, 1], DIAGNOSES, rotation=90, verticalalignment="center")
        ax.set(
            title="Flagged if right of the line", xlabel="probability of malignant $p$", ylabel="true class"
        )
        ax.set(xlim=(-0.03, 1.03), ylim=(1.5, -0.5))

    def draw(self, threshold: float) -> str:
        flagged = (self.p > threshold).astype(int)
        counts = confusion_matrix(self.y, flagged)
        (cleared, false_alarms), (missed, found) = counts
        precision, recall = precision_recall(self.y, flagged)
        false_alarm_rate = false_alarms / (cleared + false_alarms)

        self.line.set_xdata([threshold, threshold])
        self.grid.update(counts)
        self.point.set_data([false_alarm_rate], [recall])
        share = f"{precision:.1%}" if flagged.any() else "undefined (nobody is flagged)"
        return (
            f"<b>Cancers missed: {missed} of {missed + found}. "
            f"False alarms: {false_alarms} of {cleared + false_alarms} benign tumours.</b><br>"
            f"Recall {recall:.1%}, false-alarm rate {false_alarm_rate:.1%}, precision {share}, "
            f"accuracy {(cleared + found) / len(self.y):.1%}."
        )
