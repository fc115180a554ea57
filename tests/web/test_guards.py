"""Other sites get nothing, and proxies are believed only when we were told of them."""

from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.visitor import Visitor
from hearts.web import limits
from tests.support.sockets import Tab

PROXIES = (ip_network("127.0.0.1"), ip_network("10.0.0.0/8"))
STRANGERS = ["https://evil.example", "null", "{site}.evil.example", "{site}0", "http://127.0.0.1"]


@pytest.mark.parametrize("origin", [*STRANGERS, ""])
def test_a_socket_needs_exactly_our_origin(site, origin):
    ann = Visitor("Ann")
    code = ann.start_table(site.url)
    with pytest.raises(InvalidStatus, match="403"):
        Tab(ann, site.url, code, Origin=origin.format(site=site.url))


def test_a_socket_opens_through_a_tunnel_that_changes_the_host(start_site):
    site = start_site(webs=1, workers=0, env={"HEARTS_PUBLIC_URL": "http://hearts.example"})
    ann = Visitor("Ann")
    code = ann.start_table(site.url)
    with Tab(ann, site.url, code, Origin="http://hearts.example") as tab:
        assert tab.until(lambda page: page.phase).phase == "lobby"


@pytest.mark.parametrize("origin", STRANGERS)
def test_a_form_from_another_site_changes_nothing(site, origin):
    ann = Visitor("Ann")
    code = ann.start_table(site.url)
    table = f"{site.url}/t/{code}"
    assert ann.request(table, {"do": "start"}, Origin=origin.format(site=site.url)).status == 403
    assert 'data-phase="lobby"' in ann.request(table).text


def test_cookies_are_hidden_from_scripts_and_other_sites_and_last_a_year(new_app):
    client = new_app().test_client()
    client.get("/")
    cookie = client.get_cookie("hearts_player")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert cookie.max_age == 365 * 86_400


@pytest.mark.parametrize("path", ["/", "/rules", "/t/CDFHJK", "/nowhere"])
def test_every_page_has_the_security_headers(new_app, path):
    headers = new_app().test_client().get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    ("settings", "headers", "secure"),
    [
        ({}, {"X-Forwarded-Proto": "https"}, False),
        ({"trusted_proxies": PROXIES}, {"X-Forwarded-Proto": "https"}, True),
        ({"public_url": "https://example.org"}, {"Host": "example.org"}, True),
        ({"public_url": "https://example.org"}, {"Host": "127.0.0.1:8000"}, True),
        ({"public_url": "https://example.org"}, {"Host": "192.168.1.20:8000"}, False),
    ],
)
def test_cookies_are_secure_just_when_the_browser_uses_https(new_app, settings, headers, secure):
    response = new_app(**settings).test_client().get("/", headers=headers)
    assert ("Secure" in response.headers["Set-Cookie"]) is secure
    assert ("Strict-Transport-Security" in response.headers) is secure


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client"),
    [
        ((), "127.0.0.1", "203.0.113.9", "127.0.0.1"),
        (PROXIES, "198.51.100.1", "203.0.113.9", "198.51.100.1"),
        (PROXIES, "127.0.0.1", "203.0.113.9", "203.0.113.9"),
        (PROXIES, "::ffff:127.0.0.1", "192.0.2.66, 203.0.113.9, 10.1.2.3", "203.0.113.9"),
        (PROXIES, "127.0.0.1", "192.0.2.66, nonsense", "127.0.0.1"),
        (PROXIES, "127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ((), "::1", "", "::/64"),
    ],
)
def test_the_client_is_the_last_address_that_is_not_our_proxy(
    new_app, proxies, peer, forwarded, client
):
    app = new_app(trusted_proxies=proxies)
    app.add_url_rule("/who", view_func=limits.client)
    how = {"headers": {"X-Forwarded-For": forwarded}, "environ_base": {"REMOTE_ADDR": peer}}
    assert app.test_client().get("/who", **how).text == client


@pytest.mark.parametrize("seen_as", ["/games/hearts", ""], ids=["kept", "stripped"])
def test_under_a_sub_path_links_stay_inside_it_and_invitations_are_public(new_app, seen_as):
    client = new_app(public_url="https://example.org/games/hearts").test_client()
    created = client.post(f"{seen_as}/", headers={"Origin": "https://example.org"})
    assert "Path=/games/hearts;" in created.headers["Set-Cookie"]
    assert created.location.startswith("/games/hearts/t/")
    code = created.location.rpartition("/")[2]
    page = client.get(f"{seen_as}/t/{code}").text
    assert f'"/games/hearts/t/{code}/socket"' in page
    assert f"https://example.org/games/hearts/t/{code}" in page
    assert page.count('="/') == page.count('="/games/hearts/')
