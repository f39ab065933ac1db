"""The exercises: `check` marks an answer, and `hints` unfolds towards its `solution`.

Any module in this folder may define an `Exercise`, which is then found by its function's name.
"""

from lessons.exercises.checker import check
from lessons.exercises.solutions import hints, solution

__all__ = ["check", "hints", "solution"]
