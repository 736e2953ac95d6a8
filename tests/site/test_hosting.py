"""What a host's network, proxy and disk can do to the site, tried without starting a server."""

import logging
import logging.config
import socket
import sqlite3
from contextlib import closing
from ipaddress import ip_network
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest
from django.db import OperationalError
from django.test import Client

from blackjack_site import environment, errors
from blackjack_site.logs import Discreet
from tables.common import network
from tables.hosting import server
from tables.play import clock


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://Kärten.example:8443/", "https://xn--krten-gra.example:8443"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://cards.example.org:443", "https://cards.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("http://10.0.0.7:8000", "http://10.0.0.7:8000"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_send_it(monkeypatch, typed, sent):
    monkeypatch.setenv("BLACKJACK_URL", typed)
    assert environment.public_url().geturl() == sent


def test_a_proxy_is_known_by_its_address_on_a_server_that_listens_on_ipv6(settings):
    settings.PROXIES = [ip_network("127.0.0.1")]
    settings.SECURE_SSL_REDIRECT = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    client = Client(headers={"X-Forwarded-Proto": "https", "X-Forwarded-For": "::ffff:10.0.0.9"})
    proxied = client.get("/accounts/login/", REMOTE_ADDR="::ffff:127.0.0.1")
    assert (proxied.status_code, proxied.wsgi_request.META["REMOTE_ADDR"]) == (200, "10.0.0.9")
    assert client.get("/accounts/login/", REMOTE_ADDR="::ffff:10.0.0.8").status_code == 301


@pytest.mark.parametrize(
    ("site", "status"), [("same-origin", 200), ("same-site", 403), ("cross-site", 403), ("", 403)]
)
def test_a_form_whose_origin_is_hidden_is_taken_only_from_our_own_pages(db, site, status):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "null", "Sec-Fetch-Site": site})
    client.cookies["csrftoken"] = token = "t" * 32
    reply = client.post("/accounts/login/", {"csrfmiddlewaretoken": token})
    assert (reply.status_code, "Referrer-Policy" in reply.text) == (status, status == 403)


def test_a_script_that_is_imported_without_its_digest_is_never_stale(client):
    # With HEAD, since a file left open would fail whichever test was running when it was collected.
    assert client.head("/static/tables/live.js")["Cache-Control"] == "no-cache"
    assert "max-age=31536000" in client.head("/static/tables/live.js?v=1")["Cache-Control"]


def test_phones_are_given_the_address_on_the_wifi(monkeypatch, capsys):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "virbr0": "192.168.122.1",
        "unplugged": "192.168.0.9",
        "eth1": "169.254.3.4",
        "wlan0": "10.1.2.3",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()
    }
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert network.reachable("0.0.0.0") == ["10.1.2.3", "192.168.122.1", "172.17.0.1"]
    assert (network.reachable("127.0.0.1"), network.reachable("10.0.0.7")) == ([], ["10.0.0.7"])
    server.greet("0.0.0.0", 8000, ["http://10.1.2.3:8000"])
    assert "http://10.1.2.3:8000/ or scan this:\n█" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        (f"Internal Server Error: /contests/{'ab12' * 8}/events/", "ab12"),
        ("Internal Server Error: /join/KWX4TM/", "KWX4TM"),
        ("Internal Server Error: /join/back/MTI:1tXyZ-abc/", "MTI"),
        ("GET /accounts/login/?next=%2Fjoin%2FKWX4TM%2F", "KWX4TM"),
        ("GET /join/?code=kwx+4tm", "4tm"),
        ("DETAIL: Key (code)=(KWX4TM) already exists.", "KWX4TM"),
    ],
)
def test_no_way_in_is_logged(line, secret):
    logged = Discreet().format(logging.makeLogRecord({"msg": line}))
    assert (logged[:7], secret in logged) == (line[:7], False)


def test_settings_load_without_writing_to_the_data_folder(monkeypatch, tmp_path):
    def load():
        folder = environment.data_dir(tmp_path)
        return environment.secret_key(folder), environment.database(folder)

    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "")
    first = load()
    for writer in [(Path, "touch"), (Path, "write_text"), (environment, "FileLock")]:
        monkeypatch.setattr(*writer, Mock(side_effect=OSError(30, "Read-only file system")))
    assert load() == first


def locked(file):
    with closing(sqlite3.connect(file)) as one, closing(sqlite3.connect(file, 0)) as other:
        one.execute("BEGIN IMMEDIATE")
        other.execute("BEGIN IMMEDIATE")


def full(file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE cards (rank)")


def read_only(file):
    file.touch()
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
        database.execute("CREATE TABLE cards (rank)")


@pytest.mark.parametrize(
    ("trouble", "words"), [(locked, "is locked"), (full, "disk is full"), (read_only, "read-only")]
)
def test_a_503_names_its_cause_and_notes_an_outage(monkeypatch, rf, tmp_path, trouble, words):
    monkeypatch.setattr(clock, "note_outage", Mock())
    with pytest.raises(sqlite3.Error) as caught:
        trouble(tmp_path / "site.sqlite3")
    try:
        raise OperationalError from caught.value
    except OperationalError:
        reply = errors.server_error(rf.get("/"))
    assert (reply.status_code, words in reply.text, clock.note_outage.call_count) == (503, True, 1)


def test_a_500_notes_no_outage(monkeypatch, rf):
    monkeypatch.setattr(clock, "note_outage", Mock())
    try:
        raise ValueError
    except ValueError:
        assert errors.server_error(rf.get("/")).status_code == 500
    assert not clock.note_outage.called
