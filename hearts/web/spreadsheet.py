"""CSV that a spreadsheet shows as it was typed, and never runs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Where lists are separated by semicolons, a spreadsheet starts a new cell after one, quoted or not.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])""")


def to_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_harmless, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


@lru_cache(1024)
def _harmless(cell: str | int) -> str | int:
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
