import pytest

from hearts.rooms import commands as c
from hearts.rooms.codes import is_code, new_code, read_code
from hearts.rooms.errors import Refused
from hearts.rooms.log import BURST_LINES, LINES_KEPT
from hearts.rooms.text import clean_chat, clean_name
from tests.support.rooms import Table


@pytest.mark.parametrize(
    "typed",
    [
        "ckm347",
        " CKM 347 ",
        "ckm-347.",
        "ＣＫＭ３４７",
        "СКМ347",
        "https://example.org/hearts/t/CKM347",
        "example.org/t/ckm347/?from=chat#top",
        "Join us at http://localhost:8000/t/CKM347. See you!",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "CKM347"


def test_codes_have_no_look_alikes():
    codes = [new_code() for _ in range(200)]
    assert all(map(is_code, codes))
    assert not set("".join(codes)) & set("0O1IL2Z5S8BUV")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAnn\x00", "Ann"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("👩\u200d🚀 李", "👩\u200d🚀 李"),
        ("\u200b ", "Player"),
    ],
)
def test_names_keep_their_script_and_lose_only_control_characters(typed, kept):
    assert clean_name(typed) == kept


def test_text_past_its_limit_is_refused_with_the_limit():
    with pytest.raises(Refused, match="24 characters"):
        clean_name("n" * 25)
    with pytest.raises(Refused, match="200 characters"):
        clean_chat("n" * 201)


def test_chat_is_limited_in_rate_and_in_how_much_is_kept():
    table = Table("Ann", "Bob")
    for number in range(BURST_LINES):
        table.send("Ann", c.Say(str(number)))
    with pytest.raises(Refused, match="Wait"):
        table.send("Ann", c.Say("more"))
    table.send("Bob", c.Say("hello"))
    with pytest.raises(Refused, match="just sent"):
        table.send("Bob", c.Say("hello"))
    for _ in range(2 * LINES_KEPT):
        table.wait(10)
        table.send("Ann", c.Say("hello"))
    assert len(table.room.log) == LINES_KEPT
