"""Real servers and a real browser, each started once, by the first test that needs it."""

import contextlib

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from benchmarks import chromium
from benchmarks.processes import RedisServer, Site
from tests.support.apps import web_app

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    try:
        yield server.wait_ready()
    finally:
        server.kill()


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis, which no web server or worker is watching."""
    redis_server.client.flushall()
    return redis_server.url


@pytest.fixture
def new_app(redis_url):
    """Makes a Flask app in this process, with the arguments of `Settings`. All share a Redis."""
    with contextlib.ExitStack() as apps:
        yield lambda **settings: apps.enter_context(web_app(redis_url, **settings))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Two web servers and a worker, without pauses. It is shared: leave its processes be."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def start_site(tmp_path_factory):
    """Starts a site for this test alone, with the arguments of `Site`."""
    with contextlib.ExitStack() as sites:
        yield lambda **how: sites.enter_context(Site(tmp_path_factory.mktemp("site"), **how))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, chromium.LIGHTEST)


@pytest.fixture
def new_page(browser):
    """Opens a page for a new person, with the arguments of `Browser.new_context`."""
    with contextlib.ExitStack() as contexts:
        yield lambda **how: contexts.enter_context(browser.new_context(**how)).new_page()
