from functools import partial

import pytest


@pytest.fixture
def new_page(new_page):
    """These stories use many browsers, and none is about motion, which costs the most."""
    return partial(new_page, reduced_motion="reduce")
