"""The system's Chromium, for the tests and the benchmarks: Playwright's own is never downloaded."""

import shutil

from playwright.sync_api import Browser, Playwright

WHOLE = ("chromium", "chromium-browser")
# The headless shell opens a page for a sixth of the processor time that the whole browser takes.
LIGHTEST = ("chromium-headless-shell", *WHOLE)


def launch(playwright: Playwright, programs: tuple[str, ...] = WHOLE) -> Browser:
    program = next(filter(None, map(shutil.which, programs)), None)
    if not program:
        raise FileNotFoundError("Chromium is not on PATH. scripts/test installs it.")
    return playwright.chromium.launch(executable_path=program)
