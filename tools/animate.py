"""Record the README's animation from the flagship, running in JupyterLab: python -m tools.animate"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tools import browser


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.jupyterlab(folder) as server,
        browser.chromium() as page,
    ):
        browser.open_notebook(page, server, "00_start_here.ipynb")
        browser.run_all(page)
        flagship = browser.explorers(page)[0]
        rate, frames = flagship.locator(".noUi-handle").first, []
        for _ in range(46):
            frames.append(Image.open(io.BytesIO(flagship.screenshot())).convert("RGB"))
            for _ in range(2):
                browser.press(page, rate, "ArrowRight")
    durations = [900, *[140] * (len(frames) - 2), 1500]
    # One palette for all frames, so that only changes are stored.
    palette = frames[len(frames) // 4].quantize(256, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        Path(__file__).parents[1] / "docs/flagship.gif",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
    )


if __name__ == "__main__":
    main()
