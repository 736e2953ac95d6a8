"""What a hosting platform or a tunnel does to the site: its port, its headers and its disk."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from blackjack_site import environment
from blackjack_site.middleware import believe_proxies
from tables.common.limits import WRONG_CODES
from tables.hosting import server
from tables.models import SiteKey
from tests.support.networks import Funnel, QuickTunnel
from tests.support.remote import Remote


def sql(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def passes(done):
    assert done.returncode == 0, done.stdout + done.stderr


def guest_in_mid_hand(site):
    table = Remote(site).sign_up("Ann").open(seats=2, turn_seconds=120).table
    guest = Remote(site)
    assert guest.request(table, {"action": "join", "name": "Gus"}) == 302
    return guest.look(table).play("10")


def is_still_in(guest, site):
    returning = Remote(site)
    returning.cookies |= guest.cookies
    return returning.request("/accounts/data.json") == 200 and "Gus" in returning.page


@pytest.mark.parametrize(
    ("variable", "options", "port"),
    [("", [], 8000), (" 10000 ", [], 10000), ("10000", ["--port=9"], 9), ("x", ["--port=9"], 9)],
)
def test_the_port_is_the_platforms_unless_one_is_given(monkeypatch, variable, options, port):
    served = []
    monkeypatch.setattr(server, "serve", lambda host, port, workers: served.append((host, port)))
    monkeypatch.setenv("PORT", variable)
    call_command("serve", *options)
    assert served == [("127.0.0.1", port)]


def test_a_wrong_port_is_named(monkeypatch):
    monkeypatch.setenv("PORT", "$PORT")
    with pytest.raises(CommandError, match=r"^PORT: .*--port"):
        call_command("serve")


@pytest.mark.parametrize("host", ["healthcheck.example.net", "10.1.2.3:8000", "web_1", ""])
def test_health_alone_is_answered_under_any_host_with_no_redirect(db, settings, host):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_REDIRECT_EXEMPT = True, [r"^healthz$"]
    checker = Client(headers={"Host": host})
    assert checker.get("/healthz").text == "ok\n"
    assert checker.get("/accounts/login/", secure=True).status_code == 400


@pytest.mark.parametrize(
    ("setting", "forwarded", "seen", "scheme"),
    [
        ("", "203.0.113.1", "10.0.0.1", None),
        ("0", "203.0.113.1", "10.0.0.1", None),
        ("1", "203.0.113.1", "203.0.113.1", "https"),
        ("1", "192.0.2.66, 203.0.113.1", "203.0.113.1", "https"),
        ("1", "junk,2001:db8::1", "2001:db8::1", "https"),
        ("1", "", "10.0.0.1", "https"),
        ("2", "192.0.2.66, 203.0.113.1, 198.51.100.1", "203.0.113.1", "https"),
        ("10.0.0.0/8", "192.0.2.66, 203.0.113.1, 10.0.0.2", "203.0.113.1", "https"),
        ("127.0.0.1", "203.0.113.1", "10.0.0.1", None),
    ],
)
def test_only_what_the_proxies_added_is_believed(
    monkeypatch, settings, setting, forwarded, seen, scheme
):
    monkeypatch.setenv("BLACKJACK_PROXIES", setting)
    settings.PROXY_COUNT, settings.PROXIES = environment.proxies(default="")
    meta = {"REMOTE_ADDR": "10.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded}
    meta["HTTP_X_FORWARDED_PROTO"] = "https"
    believe_proxies(meta)
    assert (meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_PROTO")) == (seen, scheme)


def test_one_setting_is_enough_to_post_a_form_through_a_platforms_proxy(db, settings):
    settings.PROXY_COUNT = 1
    headers = {"Origin": "https://testserver", "X-Forwarded-Proto": "https"}
    client = Client(enforce_csrf_checks=True, headers=headers, HTTP_HOST="testserver")
    client.cookies["csrftoken"] = token = "t" * 32
    assert client.post("/accounts/login/", {"csrfmiddlewaretoken": token}).status_code == 200


@pytest.mark.parametrize("kind", [QuickTunnel, Funnel])
def test_friends_play_through_a_tunnel_and_are_limited_by_their_own_address(new_site, kind):
    url = f"https://{kind.host}"
    site = new_site(BLACKJACK_URL="https://overruled.example.org").start("--url", f"{url}/")
    with kind(site) as tunnel:
        ann = Remote(tunnel, Origin=url, From="203.0.113.1").sign_up("Ann").open(seats=2)
        assert (ann.request(ann.table), f"{url}/join/" in ann.page) == (200, True)
        assert ann.play("10").cards

        assert ann.request("/join/KWX4TM79/") == 200
        spend = "UPDATE tables_allowance SET used = ? WHERE key = 'join 203.0.113.1'"
        sql(site.database, spend, WRONG_CODES.times)
        claims = ("X-Forwarded-For", "Cf-Connecting-Ip", "X-Real-Ip")
        for visitor, claimed, status in [
            ("203.0.113.1", "203.0.113.2", 429),
            ("203.0.113.1", "127.0.0.1", 429),
            ("203.0.113.2", "203.0.113.1", 200),
        ]:
            browser = Remote(tunnel, From=visitor, **dict.fromkeys(claims, claimed))
            assert browser.request("/join/KWX4TM79/") == status


def test_a_wrong_address_is_named_as_it_was_given(new_site):
    refused = new_site().run("serve", "--url", "words.trycloudflare.com")
    assert refused.stderr.startswith("--url is 'words.trycloudflare.com'. Write the address")


def test_a_guest_outlasts_the_data_folder_and_then_a_backup(new_site, tmp_path):
    file = shutil.copy(new_site().prepare().database, tmp_path / "kept.sqlite3")
    site = new_site(DATABASE_URL=f"sqlite:///{file}").start()
    guest, key = guest_in_mid_hand(site), site.database.with_name("secret_key").read_text()
    site.stop()
    shutil.rmtree(site.database.parent)
    assert is_still_in(guest, site.start())
    assert key not in site.log.read_text()

    # The folder's new key is not the one that signed the login.
    passes(site.run("backup", backup := tmp_path / "backup.sqlite3"))
    passes((elsewhere := new_site()).run("restore", backup))
    assert is_still_in(guest, elsewhere.start())


def test_a_key_that_the_host_sets_is_used_and_never_stored(new_site):
    site = new_site(BLACKJACK_SECRET_KEY="0123456789" * 5).start()
    guest = guest_in_mid_hand(site)
    assert sql(site.database, "SELECT * FROM tables_sitekey") == []
    site.stop()
    sql(site.database, "INSERT INTO tables_sitekey VALUES (1, ?)", "abcdefghij" * 5)
    assert is_still_in(guest, site.start())


def test_no_admin_can_be_given_the_key(db):
    assert not admin.site.is_registered(SiteKey)
    assert not Permission.objects.filter(content_type__model="sitekey")
    assert "hunter2" not in repr(SiteKey(value="hunter2"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "way"), [(True, "in place"), (False, "in place"), (False, "by a backup")]
)
def test_a_guest_moves_to_postgresql_and_is_known_on_any_machine(new_site, postgres, stored, way):
    old, url = new_site().start(), postgres.new_database()
    guest = guest_in_mid_hand(old)
    old.stop()
    if not stored:  # As in 2.0.
        sql(old.database, "DELETE FROM tables_sitekey")
    new_site(DATABASE_URL=url).start().stop()  # A trial start leaves another key there.
    if way == "in place":
        passes(old.run("move_to_postgres", DATABASE_URL=url))
    else:
        passes(old.run("backup", backup := old.folder / "backup.sqlite3"))
        passes(new_site(DATABASE_URL=url).run("move_to_postgres", backup))
    assert is_still_in(guest, new_site(DATABASE_URL=url).start("--workers", 2))
