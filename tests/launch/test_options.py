from ipaddress import ip_network

import click
import pytest
from click.testing import CliRunner

from hearts.launch import options
from hearts.launch.errors import CannotStart
from hearts.launch.listener import likeliest_lan_address


def read(arguments, env=None):
    values = {}
    command = click.command()(options.for_web(lambda **given: values.update(given)))
    result = CliRunner().invoke(command, arguments, env=env, catch_exceptions=False)
    return values.get("settings"), result.output


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://Example.org/", "https://example.org"),
        (" HTTPS://example.org:443/games/hearts/ ", "https://example.org/games/hearts"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://cœur.example", "https://xn--cur-fya.example"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_it(typed, meant):
    assert options.read_public_url(typed) == meant


@pytest.mark.parametrize(
    ("option", "typed"),
    [
        ("--public-url", "example.org"),
        ("--public-url", "https://example.org:port"),
        ("--public-url", "https://example.org/a;b"),
        ("--pause-scale", "-1"),
        ("--pause-scale", "nan"),
        ("--trusted-proxies", "nginx"),
    ],
)
def test_a_bad_value_is_refused_by_name(option, typed):
    settings, output = read(["--redis", "redis://", option, typed])
    assert settings is None
    assert f"Invalid value for '{option}'" in output


def test_a_child_process_gets_the_same_settings_from_variables():
    settings, _ = read(
        "--redis redis://cache --public-url https://example.org/h --pause-scale 0.5 "
        "--trusted-proxies 10.0.0.0/8,::1 --metrics-token secret"
    )
    assert settings.trusted_proxies == (ip_network("10.0.0.0/8"), ip_network("::1"))
    assert read([], options.as_variables(settings))[0] == settings


def test_lan_invitations_prefer_the_home_network_to_containers_and_vpns():
    found = ["127.0.0.1", "172.17.0.1", "100.64.0.9", "10.8.0.2", "192.168.1.20"]
    assert likeliest_lan_address(found) == "192.168.1.20"
    assert likeliest_lan_address(found[:4]) == "10.8.0.2"
    with pytest.raises(CannotStart, match="no network"):
        likeliest_lan_address(["127.0.0.1", "169.254.3.3"])
