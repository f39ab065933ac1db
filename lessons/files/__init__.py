"""The data files that come with the course. README.md credits their authors."""

from pathlib import Path

PENGUINS = Path(__file__).with_name("penguins.csv")
