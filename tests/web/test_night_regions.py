import re

import pytest

from hearts.rooms import commands as c
from hearts.rooms.options import Options
from hearts.rooms.views import Phase
from hearts.rules.house import HouseRules
from hearts.web.screen import Screen
from hearts.web.screen.options import HOUSE_RULES, TABLE_SETTINGS, departures
from hearts.web.screen.regions import REGIONS
from tests.support.rooms import Table

NIGHT = {id_ for id_, region in REGIONS.items() if ".night." in region.key_of.__module__}


def test_every_setting_has_words_and_each_choice_is_accepted():
    settings = (*HOUSE_RULES, *TABLE_SETTINGS)
    fields = {*HouseRules._fields, *Options.__struct_fields__} - {"rules"}
    assert {setting.name for setting in settings} == fields
    for setting in settings:
        for value in [str(choice.value) for choice in setting.choices] or ("true", "false"):
            options = Options().changed(setting.name, value)
            sentences = departures(options)
            assert len(sentences) == (options != Options())
            assert all(sentence.endswith(".") for sentence in sentences)


@pytest.mark.parametrize("viewer", ["Ann", "a watcher"])
def test_no_pass_or_play_sends_the_lobby_menu_or_chat_again(new_app, viewer):
    table = Table("Ann", "Bob").started()
    table.send("Bob", c.Say("Hello"))
    table.send("Bob", c.ToLobby())
    with new_app().test_request_context(f"/t/{table.room.code}"):
        screen = Screen()

    def sent():
        return NIGHT & set(re.findall(r'id="([\w-]+)"', screen.update(table.view(viewer))))

    assert sent() == NIGHT != set()
    while table.room.phase is not Phase.SCORE:
        assert sent() == set()
        table.step()
