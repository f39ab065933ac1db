"""Python's and NumPy's errors in plain words, with the student's own line."""

import linecache
import re
import traceback
from collections.abc import Callable
from types import FrameType

import numpy as np

from lessons.exercises.report import Verbatim
from lessons.exercises.running import Outcome, namespace_of

# A pattern in the error's text, a name and an explanation. The first that matches is used.
# Each name claims no more than the error itself proves.
ERRORS = [
    (
        r"TookTooLong",
        "endless loop",
        "It showed no sign of finishing, so it was stopped. What ends the loop, and does "
        "anything inside the loop bring that end nearer?",
    ),
    (
        r"^RecursionError",
        "function calls itself",
        "The function calls itself without end. Inside it, its own name means the function you are writing.",
    ),
    (r"^SystemExit", "exit in place of return", "This tries to end Python. A function ends with `return`."),
    (
        r"nobody to ask",
        "input in place of an argument",
        "Everything the function needs arrives through its arguments, so it has no need for `input`.",
    ),
    (
        r"^UnboundLocalError",
        "name used before it is set",
        "The name gets a value only later in the function, or in a branch that did not run. A variable "
        "named after a function also hides that function.",
    ),
    (
        r"^NameError",
        "undefined name",
        "Python does not know this name. Check its spelling and capitals against the `def` line. A NumPy "
        "function needs `np.` in front, and one of your own needs its cell to have been run.",
    ),
    (
        r"^(ModuleNotFound|Import)Error",
        "failed import",
        "That import found nothing. NumPy and the imports above the `def` are all that this exercise needs.",
    ),
    (
        r"(arrays|array of size 1) can be converted to (a )?Python scalar|array element with a sequence",
        "array where one number is needed",
        "Something here takes a single number and was given a whole array. `float` and the functions in "
        "`math` are like that; NumPy's own, such as `np.exp` and `np.log`, work on every entry.",
    ),
    (
        r"truth value of an array",
        "array where one True or False is needed",
        "`if`, `and`, `or` and Python's own `max` need one True or False, but comparing an array gives one "
        "per entry. Use the comparison's result as an array, or reach for `np.where`, `&` or `np.maximum`. "
        "With `&`, each comparison needs its own brackets.",
    ),
    (
        r"^ValueError: .*(must (have (one row|shape)|be a single|be 0 or 1|be a whole)"
        r"|Each (row|column)|transposed)",
        "unsuitable argument in a call",
        "A function from `lessons` refused what it was given. Compare the order of the arguments with its "
        "`def` line, and check that each is the value you meant.",
    ),
    (
        r"matmul: Input operand|not aligned",
        "mismatched matrix product",
        "In `A @ B`, the last axis of `A` must be as long as the first axis of `B`. Write the shapes side "
        "by side: is the order right, and is a transpose missing, or one too many?",
    ),
    (
        r"could not (be )?broadcast|non-broadcastable",
        "shapes that do not broadcast",
        "`+`, `-`, `*` and `/` pair entries up, matching shapes from the right, and these shapes do not "
        "match. Did you mean a matrix product, or did a sum run along the other axis or drop one?",
    ),
    (
        r"bitwise_xor|for \^",
        "^ for a power",
        "In Python `^` is not a power. Powers are written `**`, and e to a power is `np.exp`.",
    ),
    (
        r"Cannot cast ufunc",
        "decimals in an integer array",
        "An update such as `/=` keeps the array's type, and an integer array cannot hold the result.",
    ),
    (
        r"values to unpack|cannot unpack",
        "wrong number of values unpacked",
        "The names to the left of `=` must be as many as the values on its right. "
        "What does that call return?",
    ),
    (
        r"required (positional )?argument|positional arguments? but|takes exactly"
        r"|unexpected keyword|multiple values for",
        "wrong arguments in a call",
        "This call does not fit the `def` line of the function it calls. "
        "Compare the two, argument by argument.",
    ),
    (
        r"object is not callable",
        "not a function",
        "Round brackets after a value try to call it. Is a `*` missing, should they be square brackets, "
        "or has a variable taken a function's name?",
    ),
    (
        r"'(builtin_function_or_method|function|method|numpy\.ufunc)'",
        "function not called",
        "A function is being used as if it were its result. It needs round brackets, with its arguments.",
    ),
    (
        r"'NoneType'",
        "None used as a value",
        "Something here is None. A function with no `return` gives None, and so does `.append`.",
    ),
    (
        r"AxisError|tuple index out of range|too many indices|invalid index to scalar|not subscriptable",
        "axis that does not exist",
        "This asks for an axis that the value does not have. A table has axes 0 and 1, a flat array has "
        "only axis 0, and a single number has none.",
    ),
    (
        r"out of bounds|index out of range",
        "index out of range",
        "An axis of length k has positions 0 to k - 1. Is the array as large as you meant, and does each "
        "index count along the right axis?",
    ),
    (
        r"valid indices|used as indices|indices must be|interpreted as an integer|to a scalar index",
        "not a whole number",
        "An index, a size or a `range` needs whole numbers, and this is something else.",
    ),
    (
        r"as a data type",
        "shape without its brackets",
        "A shape is one argument, a tuple, so it needs its own pair of brackets inside the call's.",
    ),
    (
        r"is not iterable|has no len\(\)|unsized object|iteration over a 0-d",
        "one number used as a sequence",
        "A single number has no length and nothing to loop over. To count up to it, use `range`; "
        "NumPy's arithmetic works on numbers and arrays alike, with no loop.",
    ),
    (
        r"(operand|multiply sequence|concatenate|not supported between).*('list'|list \(|'tuple'|non-int)",
        "arithmetic on a list or tuple",
        "Lists and tuples do not do arithmetic entry by entry. Unpack a tuple, or make a list an array.",
    ),
    (
        r"'(float|int|bool|list)' object has no attribute '(astype|sum|mean|max|shape|T|dot|reshape)'",
        "array method on a plain value",
        "A dot applies only to the thing just before it, and here that is a plain number or list, not an "
        "array. Are brackets missing round a longer expression, or does a list need `np.array`?",
    ),
    (
        r"^AttributeError",
        "no such attribute",
        "The thing before the dot has nothing by that name. Check the spelling, and that it is the kind "
        "of value you think: lists have `.append`, for example, and arrays have `.sum`.",
    ),
    (r"^ZeroDivisionError", "division by zero", "The divisor is 0 for this input. What should happen then?"),
    (
        r"^OverflowError|math domain error|expected a positive input",
        "overflow or log of zero",
        "An exponential grew too large for a float, or a logarithm was given a number that is not positive.",
    ),
]


def own_frames(function: Callable, error: BaseException) -> list[tuple[FrameType, int]]:
    """The steps of the traceback that are in the student's code, outermost first."""
    namespace = namespace_of(function)
    return [step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is namespace]


def explain(outcome: Outcome) -> tuple[str | None, str]:
    for pattern, name, explanation in ERRORS:
        if re.search(pattern, outcome.complaint):
            return name, explanation
    return None, (
        "Python stopped there, and the last line is its reason. Call the function on this input in a new "
        "cell, and print the values that the line uses."
    )


def show_error(function: Callable, outcome: Outcome) -> Verbatim:
    """The student's line and the one that called it, the shapes of the arrays in them, and the error."""
    assert outcome.error is not None
    lines = []
    steps = {(frame.f_code.co_filename, n): frame for frame, n in own_frames(function, outcome.error)}
    for (file, number), frame in list(steps.items())[-2:]:
        line = linecache.getline(file, number).strip()
        lines.append(f"{frame.f_code.co_qualname.split('.')[0]}, line {number}: {line}".removesuffix(": "))
        for name in dict.fromkeys(re.findall(r"(?<![.\w])\w+", line)):
            if isinstance(value := frame.f_locals.get(name), np.ndarray):
                lines.append(f"    {name} has shape {value.shape}")
    return Verbatim("\n".join([*lines, outcome.complaint[:400]]))
