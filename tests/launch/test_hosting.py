"""The examples in docs/hosting.md, run as written but for their addresses and certificate."""

import contextlib
import re
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.client import seat_people
from benchmarks.processes import Process, free_port, wait_until
from tests.support.pages import HAND, button
from tests.support.processes import Serve
from tests.support.sockets import Tab


@pytest.fixture
def example(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/hosting.md").read_text()
    blocks = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    return lambda word: next(block for block in blocks if word in block)


def nginx(example, folder, port):
    server = example.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace("/etc/letsencrypt/live/example.org", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return (
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {server} }}"
    ), ["nginx", "-e", "stderr", "-c", folder / "proxy.conf"]


def caddy(example, folder, port):
    site = f"https://localhost:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    return ("{\nadmin off\nauto_https off\n}\n" + example.replace("example.org {", site)), [
        "caddy",
        "run",
        "--adapter",
        "caddyfile",
        "--config",
        "proxy.conf",
    ]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize(("configure", "word"), [(nginx, "proxy_pass"), (caddy, "reverse_proxy")])
def test_the_game_works_behind_a_proxy_with_tls_and_a_sub_path(
    tmp_path, example, start_site, new_page, configure, word
):
    if not shutil.which(configure.__name__):
        pytest.skip(f"{configure.__name__} is not installed")
    port = free_port()
    public = f"https://localhost:{port}/hearts"
    site = start_site(
        webs=1, env={"HEARTS_PUBLIC_URL": public, "HEARTS_TRUSTED_PROXIES": "127.0.0.1"}
    )
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*certify.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    text, command = configure(
        example(word).replace(":8000", f":{site.webs[0].port}"), tmp_path, port
    )
    (tmp_path / "proxy.conf").write_text(text)
    homes = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))

    with contextlib.ExitStack() as cleanup:
        proxy = Process(command, tmp_path / "proxy.log", homes)
        cleanup.callback(proxy.kill)
        wait_until(lambda: proxy.wait_ready() and is_listening(port))
        page, failed = new_page(ignore_https_errors=True), []
        page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
        page.goto(public)
        button(page, "Start a table").click()
        page.wait_for_url(f"{public}/t/*")
        assert page.url in page.locator("#table").inner_html()
        button(page, "Start game").click()
        expect(page.locator(HAND)).to_have_count(13)
        assert failed == []
        cookies = {(cookie["secure"], cookie["path"]) for cookie in page.context.cookies()}
        assert cookies == {(True, "/hearts")}


def test_a_backup_restores_the_seats_and_hands(tmp_path, example):
    with Serve(tmp_path) as first:
        code, [ann] = seat_people([first.url], 1)
        with Tab(ann, first.url, code) as tab:
            assert tab.refusal_of(tab.until(lambda page: page.decision).form()) == ""
            hand = tab.until(lambda page: page.phase == "play").hand
        for step in (example("--rdb"), example("mkdir")):
            subprocess.run(step, shell=True, cwd=first.data, check=True, capture_output=True)
    (tmp_path / "elsewhere").mkdir()
    (first.data / "restored").rename(tmp_path / "elsewhere/data")
    with Serve(tmp_path / "elsewhere") as second, Tab(ann, second.url, code) as tab:
        page = tab.until(lambda page: page.decision)
        assert (page.seat, page.hand) == (0, hand)
        assert tab.refusal_of(page.form()) == ""
