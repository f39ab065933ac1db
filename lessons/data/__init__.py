"""Read a user's own table: `tables` turns bytes into columns, and `loader` turns columns into X and y."""

from lessons.data.loader import Data, load_data

__all__ = ["Data", "load_data"]
