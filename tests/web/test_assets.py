import gzip
import re
from urllib.parse import urljoin

import pytest


@pytest.fixture
def client(new_app):
    return new_app().test_client()


@pytest.fixture
def sheet(client):
    return re.search(r'href="(.*?all\.css)"', client.get("/rules").text)[1]


def test_a_static_file_is_compressed_and_kept_for_good(client, sheet):
    response = client.get(sheet, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.data) == client.get(sheet).data
    assert response.cache_control.immutable
    assert "Set-Cookie" not in response.headers


def test_a_file_asked_for_under_another_versions_digest_is_not_kept(client):
    assert client.get("/assets/0123456789/css/all.css").cache_control.no_store


def test_everything_that_the_style_sheet_names_is_there(client, sheet):
    named = set(re.findall(r'url\("(.*?)"\)', client.get(sheet).text))
    assert len(named) > 12
    assert [url for url in named if client.get(urljoin(sheet, url)).status_code != 200] == []


def test_nothing_outside_the_static_folder_is_served(client):
    assert client.get("/assets/x/..%2Fpyproject.toml").status_code == 404
