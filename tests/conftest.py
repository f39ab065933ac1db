import os

import pytest
from hypothesis import settings

from tools import browser

settings.register_profile("course", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("course")


@pytest.fixture
def page():
    """A Chromium page of a projector's size."""
    if browser.CHROMIUM is None:
        reason = (
            "Chromium was not found: install it, or set CHROMIUM to the path of a Chrome or Chromium program."
        )
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    with browser.chromium() as page:
        yield page
