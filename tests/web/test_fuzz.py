"""Whatever is sent, nothing gives a 500, and nothing that is refused changes a room."""

import json
import typing
from urllib.parse import quote

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.client import seat_people
from benchmarks.processes import Site
from benchmarks.visitor import Visitor
from hearts.rooms.commands import AnyRequest
from hearts.rooms.options import Options
from hearts.rooms.store import Store
from hearts.rules.cards import CODES
from hearts.rules.house import HouseRules
from tests.support.apps import web_app
from tests.support.sockets import Tab

texts = st.text(max_size=20) | st.sampled_from(
    [*CODES[::5], "1.p", "1.0", "0", "3", "-1", "true", "9" * 30, "1e999", "nan", "\0", "%s{0}"]
)
settings_named = st.sampled_from([*Options.__struct_fields__, *HouseRules._fields, "__class__"])
form_values = texts | settings_named | st.lists(texts, max_size=4)
json_values = form_values | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)


def requests(values):
    """Every kind of request that there is, with any of its fields filled with anything."""
    return st.one_of(
        st.fixed_dictionaries(
            {"do": st.just(kind.__name__.lower())} | dict.fromkeys(kind.__struct_fields__, values)
        )
        for kind in typing.get_args(AnyRequest.__value__)
    ) | st.dictionaries(st.sampled_from(["do", "card", "seat", "name"]) | texts, values, max_size=3)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With no worker, only what a test sends can change a room."""
    with Site(tmp_path_factory.mktemp("fuzz"), webs=1, workers=0) as site:
        yield site
        assert "Traceback" not in site.output()


def new_table(site, started):
    site.redis.client.delete("hearts:limit:tables:127.0.0.1", "hearts:limit:codes:127.0.0.1")
    if started:
        code, (ann, _) = seat_people(site.urls, 2)
        return code, ann
    ann = Visitor("Ann")
    return ann.start_table(site.url), ann


def room(site, code):
    return msgspec.structs.replace(Store(site.redis.client).load(code).room, visitors=())


nonsense = st.binary(max_size=30) | texts | json_values.map(json.dumps)


@settings(max_examples=40)
@given(st.booleans(), st.lists(requests(json_values) | nonsense, min_size=15, max_size=25))
@example(True, ["[" * 2000, '{"do":' * 500, '{"do": "say", "text": "\\ud800"}', b"\xff", ""])
@example(True, ['{"do": "ready", "deal": 1e400}', '{"do": "sit", "seat": %s}' % ("9" * 900)])
def test_any_message(site, started, messages):
    code, ann = new_table(site, started)
    with Tab(ann, site.url, code) as tab:
        tab.read()
        for message in messages:
            before = room(site, code)
            if tab.refusal_of(message):
                assert room(site, code) == before
            else:
                assert isinstance(message, dict), "nonsense was taken"


@settings(max_examples=30)
@given(st.booleans(), st.lists(requests(form_values) | st.binary(), min_size=10, max_size=15))
def test_any_form(site, started, forms):
    code, ann = new_table(site, started)
    for form in forms:
        before = room(site, code)
        status = ann.request(f"{site.url}/t/{code}", form).status
        assert status == 303 or (status == 409 and room(site, code) == before)
        assert ann.request(f"{site.url}/", form).status in (303, 422)


@pytest.fixture(scope="module")
def routes(site):
    with web_app(site.redis.url) as app:
        return sorted(app.url_map.iter_rules(), key=str)


@settings(max_examples=250)
@given(data=st.data())
def test_any_address_of_any_route_with_any_headers(site, routes, data):
    code, ann = new_table(site, started=False)
    route = data.draw(st.sampled_from(routes))
    parts = [
        data.draw(st.sampled_from([code, "1"]) | texts) if part.startswith("<") else part
        for part in route.rule.split("/")
    ]
    query = (
        quote(data.draw(st.sampled_from(["code", "game", "deal"]))) + "=" + quote(data.draw(texts))
    )
    names = ["Cookie", "Host", "Origin", "Authorization", "Accept-Encoding", "Content-Type"]
    latin = st.text(st.characters(min_codepoint=33, max_codepoint=255), max_size=20)
    values = st.builds(
        str.__add__, st.sampled_from(["", "hearts_name=", "multipart/form-data;"]), latin
    )
    headers = data.draw(st.dictionaries(st.sampled_from(names), values, max_size=2))
    if route.websocket:
        headers |= {"Connection": "Upgrade", "Upgrade": "websocket"}
    form = data.draw(st.none() | st.binary(max_size=9))
    reply = ann.request(f"{site.url}{quote('/'.join(parts))}?{query}", form, **headers)
    assert reply.status < 500 or route.rule == "/healthz"
