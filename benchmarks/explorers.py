"""Time every slider of every lesson in real JupyterLab, beside three baselines. Prints Markdown tables.

python -m benchmarks.explorers [LESSON NUMBER ...]
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Locator, Page

from lessons.course import lesson_paths
from tools import browser

BASELINES = {"interact": "", "ipympl": "%matplotlib widget\n", "floor": ""}
# ipympl paints on a canvas, which fires no load event of its own.
CANVAS_LOADS = """
const drawImage = CanvasRenderingContext2D.prototype.drawImage
CanvasRenderingContext2D.prototype.drawImage = function (...args) {
  drawImage.apply(this, args)
  this.canvas.dispatchEvent(new Event('load'))
}"""


def position(handle: Locator) -> float:
    now, low, high = (float(handle.get_attribute(f"aria-value{end}") or 0) for end in ("now", "min", "max"))
    return (now - low) / (high - low)


def sweep(page: Page, handle: Locator) -> list[float]:
    """Milliseconds per key press, walking the slider from its left end through values it has not shown."""
    if position(handle) > 0:
        browser.press(page, handle, "Home")
    page.wait_for_timeout(300)
    times = [browser.press(page, handle, "ArrowRight")]
    key = "PageUp" if position(handle) < 1 / 50 else "ArrowRight"  # PageUp moves five notches
    while position(handle) < 1 and len(times) < 25:
        page.wait_for_timeout(100)
        times.append(browser.press(page, handle, key))
    return times


def lag_after_drag(page: Page, handle: Locator) -> float:
    """Milliseconds from releasing a half-second drag across the slider to its last picture."""
    handle.scroll_into_view_if_needed()
    knob, track = handle.bounding_box(), handle.locator("xpath=../..").bounding_box()
    assert knob and track
    page.evaluate(
        """() => {
          document.addEventListener('load', () => window.lastLoad = performance.now(), true)
          window.addEventListener('pointerup', () => window.released = performance.now(), true)
        }"""
    )
    start, y = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2
    end = track["x"] + (0 if position(handle) > 0.5 else track["width"])
    page.mouse.move(start, y)
    page.mouse.down()
    page.mouse.move(end, y, steps=30)  # one move per frame
    page.mouse.up()
    page.wait_for_timeout(700)
    return max(0, page.evaluate("lastLoad - released"))


def kernel_megabytes() -> float:
    (kernel,) = (p for p in psutil.Process().children(recursive=True) if "ipykernel_launcher" in p.cmdline())
    return kernel.memory_info().rss / 1e6


def time_baselines(page: Page, server: browser.Server, folder: Path) -> dict[str, float]:
    shutil.copy(Path(__file__).with_name("baselines.py"), folder)
    metadata, medians = nbformat.read(lesson_paths()[0], as_version=4).metadata, {}
    for name, magic in BASELINES.items():
        cell = nbformat.v4.new_code_cell(f"{magic}import baselines\nbaselines.{name}()")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), folder / f"{name}.ipynb")
        browser.open_notebook(page, server, f"{name}.ipynb")
        browser.command(page, "notebook:run-all-cells")
        page.wait_for_timeout(2000)
        medians[name] = statistics.median(sweep(page, page.locator(".noUi-handle")))
        leave(page, server)
    return medians


def leave(page: Page, server: browser.Server) -> None:
    page.goto("about:blank")
    server.stop_kernels()


def time_lesson(page: Page, server: browser.Server, lesson: Path, baselines: dict[str, float]) -> str:
    """Print a row for each slider, and return the lesson's own row."""
    browser.open_notebook(page, server, lesson.name)
    page.wait_for_timeout(2000)
    start = time.perf_counter()
    browser.run_all(page)
    seconds = time.perf_counter() - start
    page.wait_for_timeout(1500)
    for number, explorer in enumerate(browser.explorers(page), 1):
        for slider in explorer.locator(".widget-slider:visible").all():
            handle, label = slider.locator(".noUi-handle"), slider.locator(".widget-label").inner_text()
            times = sweep(page, handle)
            median = statistics.median(times)
            ratios = " | ".join(f"{baselines[name] / median:.1f}x" for name in ("interact", "ipympl"))
            name = f"{lesson.name[:2]}, explorer {number}: {label}"
            print(
                f"| {name} | {median:.0f} | {max(times):.0f} | {ratios} | {lag_after_drag(page, handle):.0f} |"
            )
    return f"| {lesson.stem} | {seconds:.1f} | {kernel_megabytes():.0f} |"


def memory_over_moves(page: Page) -> str:
    handle, readings = browser.explorers(page)[-1].locator(".noUi-handle").first, []
    browser.press(page, handle, "End" if position(handle) < 1 else "Home")
    for move in range(1200):
        if position(handle) in (0, 1):
            key = "ArrowLeft" if position(handle) else "ArrowRight"
        browser.press(page, handle, key)
        if move in (199, 1199):
            readings.append(kernel_megabytes())
    return f"Flagship's kernel: {readings[0]:.1f} MB after 200 moves, {readings[1]:.1f} MB after 1,000 more."


def main(numbers: list[str]) -> None:
    chosen = [lesson_paths()[int(number)] for number in numbers] or lesson_paths()
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.jupyterlab(folder) as server,
        browser.chromium() as page,
    ):
        page.add_init_script(CANVAS_LOADS)
        baselines = time_baselines(page, server, Path(folder))
        print(
            "Baselines, median ms:", ", ".join(f"{name} {median:.0f}" for name, median in baselines.items())
        )
        print(
            "\n| Slider | Median (ms) | Slowest | Against `interact` | Against ipympl | After a drag (ms) |"
        )
        print("|---|--:|--:|--:|--:|--:|")
        rows, memory = [], ""
        for lesson in chosen:
            rows.append(time_lesson(page, server, lesson, baselines))
            if lesson.name.startswith("04") and not numbers:
                memory = memory_over_moves(page)
            leave(page, server)
        print("\n| Lesson | Run All (s) | Kernel (MB) |\n|---|--:|--:|", *rows, "", memory, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
