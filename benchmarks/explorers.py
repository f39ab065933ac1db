"""Time every slider of every lesson in real JupyterLab, beside three baselines. Prints Markdown tables.

python -m benchmarks.explorers [LESSON NUMBER ...]
"""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
import numpy as np
import psutil

from benchmarks.tab import Tab, bare_chromium
from lessons.course import lesson_paths, without_outputs
from tools.browser import Server, jupyterlab

HERE = Path(__file__).parent
FLAGSHIP_LESSON, FLAGSHIP_RATE = 4, 1  # the lesson's number, and the slider's place in it
BASELINES = {"interact": "", "ipympl": "%matplotlib widget\n", "floor": ""}


def run_all(tab: Tab, server: Server, name: str) -> float:
    tab.open("about:blank")
    server.stop_kernels()
    tab.open(server.link(name))
    tab.evaluate((HERE / "stopwatch.js").read_text(encoding="utf-8"))
    return tab.evaluate("stopwatch.runAll()")


def kernel_megabytes() -> float:
    children = psutil.Process().children(recursive=True)
    (kernel,) = (
        child for child in children if child.status() != "zombie" and "ipykernel_launcher" in child.cmdline()
    )
    return kernel.memory_info().rss / 1e6


def time_baselines(tab: Tab, server: Server, folder: Path) -> dict[str, float]:
    """Each goes at the foot of the flagship's lesson, so that the browser has as much page to look after."""
    shutil.copy(HERE / "baselines.py", folder)
    print("\n| Baseline | Loaded (ms) | Next frame (ms) |\n|---|--:|--:|")
    medians = {}
    for name, magic in BASELINES.items():
        notebook = without_outputs(lesson_paths()[FLAGSHIP_LESSON])
        notebook.cells.append(nbformat.v4.new_code_cell(f"{magic}import baselines\nbaselines.{name}()"))
        nbformat.write(notebook, folder / f"{name}.ipynb")
        run_all(tab, server, f"{name}.ipynb")
        medians[name], framed = np.median(tab.evaluate("stopwatch.sweep(-1)"), axis=0)
        print(f"| {name} | {medians[name]:.0f} | {framed:.0f} |", flush=True)
    return medians


def time_sliders(tab: Tab, lesson: Path, baselines: dict[str, float]) -> None:
    for index, label in enumerate(tab.evaluate("stopwatch.labels()")):
        loaded, framed = np.median(tab.evaluate(f"stopwatch.sweep({index})"), axis=0)
        ratios = " | ".join(f"{baselines[name] / loaded:.1f}x" for name in ("interact", "ipympl"))
        lag = tab.evaluate(f"stopwatch.drag({index})")
        print(
            f"| {lesson.name[:2]}, {label} | {loaded:.0f} | {framed:.0f} | {ratios} | {lag:.0f} |", flush=True
        )


def memory_over_moves(tab: Tab) -> str:
    readings = []
    for moves in (240, 1000):
        tab.evaluate(f"stopwatch.toAndFro({FLAGSHIP_RATE}, {moves})")
        readings.append(kernel_megabytes())
    return (
        f"The flagship's kernel: {readings[0]:.1f} MB after 240 moves, {readings[1]:.1f} MB after 1,000 more."
    )


def main(numbers: list[int]) -> None:
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as server, bare_chromium() as tab:
        baselines = time_baselines(tab, server, Path(folder))
        print("\n| Slider | Loaded (ms) | Next frame (ms) | vs `interact` | vs ipympl | Drag (ms) |")
        print("|---|--:|--:|--:|--:|--:|")
        rows, memory = [], ""
        for number in numbers or range(len(lesson_paths())):
            lesson = lesson_paths()[number]
            seconds = run_all(tab, server, lesson.name)
            time_sliders(tab, lesson, baselines)
            rows.append(f"| {lesson.stem} | {seconds:.1f} | {kernel_megabytes():.0f} |")
            if number == FLAGSHIP_LESSON and not numbers:
                memory = memory_over_moves(tab)
        print("\n| Lesson | Run All (s) | Kernel (MB) |\n|---|--:|--:|", *rows, "", memory, sep="\n")


if __name__ == "__main__":
    main([int(number) for number in sys.argv[1:]])
