"""Room codes: making them, and reading them as people type them."""

import re
import secrets
import unicodedata

# No look-alikes (0 O Q, 1 I L, 2 Z, 5 S, 8 B, U V, G) and no vowels, so a code spells nothing.
ALPHABET = "CDFHJKMNPRTWXY34679"
LENGTH = 6

_CYRILLIC_AND_GREEK_TWINS = str.maketrans("СНКМРТХУΗΚΜΝΡΤΧΥ", "CHKMPTXYHKMNPTXY")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """The letters and digits meant by a typed code or a pasted link. They may be no valid code."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if in_links := re.findall(r"/T/([\w-]+)", text):
        text = in_links[-1]
    return re.sub(r"[\W_]", "", text).translate(_CYRILLIC_AND_GREEK_TWINS)


def is_code(text: str) -> bool:
    return len(text) == LENGTH and set(text) <= set(ALPHABET)
