"""The real server, started as a host would start it."""

import re
import signal
import socket
import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from tables.common import network
from tables.common.platforms import WINDOWS
from tests.support.remote import Remote
from tests.support.server import eventually


@pytest.mark.posix
def test_a_first_start_a_restart_and_a_clean_stop(new_site):
    site = new_site(stacked=True, blank=True).start("--host", "localhost")
    site.stack("TS 9D 6S 4H")
    ann = Remote(site).sign_up("Ann").open().play("10")
    ann.request("/")
    for file in re.findall(r'"(/static/[^"]+)"', ann.page):
        assert ann.request(file) == 200
    assert (ann.request("/nowhere/"), "URLconf" in ann.page) == (404, False)
    modes = {stat.S_IMODE(file.stat().st_mode) for file in site.database.parent.iterdir()}
    assert modes == {0o600, 0o700}  # The folder is that of the compiled catalogues.
    ann.hang_up()
    assert site.stop() == 0
    assert not list(site.database.parent.glob("*-wal"))
    assert site.log.read_text().splitlines()[0] == f"Blackjack is at {site.url}/"
    assert len(site.log.read_text().splitlines()) == 2
    site.start()
    assert ann.look().cards == "9D XX TS 6S"


def test_the_first_admin_can_be_made_before_the_first_start(new_site):
    site = new_site(blank=True)
    site.add_admin()
    assert Remote(site.start()).log_in("admin").request("/admin/") == 200


@pytest.mark.posix
@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM"])
def test_stopping_finishes_the_move_in_hand(new_site, how):
    site = new_site(stacked=True).start()
    site.stack("T T 9 8")
    ann = Remote(site).sign_up("Ann").open().play("10")
    with closing(sqlite3.connect(site.database)) as rival, ThreadPoolExecutor() as pool:
        rival.execute("BEGIN IMMEDIATE")  # The move has to wait for this.
        move = pool.submit(ann.play, "stand")
        time.sleep(1)
        pool.submit(site.stop if how == "Ctrl-C" else site.process.terminate)
        time.sleep(1.5)
        assert not move.done()
        rival.rollback()
        assert move.result().number("chips") == 1010
    assert site.process.wait(30) == 0
    assert "ERROR" not in site.log.read_text()


@pytest.mark.posix
def test_a_worker_stops_by_itself_however_often_it_is_told_to(new_site):
    site = new_site().start()
    worker = site.processes()[-1]
    site.process.terminate()
    with suppress(psutil.NoSuchProcess):
        for how in [signal.SIGINT, signal.SIGTERM] * 500:
            worker.send_signal(how)
    assert site.process.wait(10) == 0  # After 15 s it would be killed instead.


@pytest.mark.slow
def test_no_worker_outlives_a_killed_server(new_site):
    site = new_site().start()
    processes = site.processes()
    site.process.kill()
    site.process.wait()
    _, alive = psutil.wait_procs(processes, timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_busy_port_gets_one_line(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = new_site().run("serve", "--port", taken.getsockname()[1])
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, "Choose another --port" in line) == (1, True)
    assert WINDOWS or "already in use" in line


def test_two_servers_never_share_a_sqlite_file(new_site):
    site = new_site().start()
    assert "already using" in site.run("serve", "--port", new_site().port).stderr
    assert "needs PostgreSQL" in site.run("serve", "--workers", 2).stderr


def test_friends_may_know_the_machine_by_any_name(new_site):
    site = new_site().start("--host", "0.0.0.0")
    name = f"kitchen.local:{site.port}"
    assert Remote(site, Host=name, Origin=f"http://{name}").sign_up("Ann").open().play("10").cards
    # Invitations give the address that the terminal does. A machine on no network has none.
    printed = re.findall(r"Friends on this network open (\S+)/", site.log.read_text())
    assert printed == [f"http://{ip}:{site.port}" for ip in network.addresses()[:1]]
    [given] = printed or [site.url]
    assert f"{given}/join" in Remote(site).sign_up("Bob").open(seats=2).page


def test_the_servers_own_tracebacks_are_blanked_too(new_site, tmp_path):
    # Django catches what a view raises, but not what a download raises once it has begun.
    (tmp_path / "faulty.py").write_text(
        "from blackjack_site.settings import *\n"
        "MIDDLEWARE = ['faulty.failing']\n"
        "def failing(get_response):\n"
        "    from django.http import StreamingHttpResponse as Download\n"
        "    return lambda r: Download(map(int, r.GET)) if r.GET else get_response(r)\n"
    )
    site = new_site(PYTHONPATH=str(tmp_path), DJANGO_SETTINGS_MODULE="faulty").start()
    assert Remote(site).request("/?QD") == 500
    eventually(lambda: "with base 10: '**'" in site.log.read_text())
    assert "QD" not in site.log.read_text()


@pytest.mark.posix
def test_the_server_takes_more_files_than_the_usual_1024(new_site):
    site = new_site()
    site.command = ["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh", *site.command]
    soft, hard = site.start().processes()[-1].rlimit(psutil.RLIMIT_NOFILE)
    assert soft == min(hard, 32_768)


def test_an_https_address_sets_everything_up_for_a_proxy(new_site):
    site = new_site(BLACKJACK_URL="https://Cards.example.org/").start()
    assert site.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    proxied = {"Host": "cards.example.org", "Origin": "https://cards.example.org"}
    assert Remote(site, **proxied).request("/") == 301
    reply = Remote(site, **proxied, **{"X-Forwarded-Proto": "https"}).sign_up("Ann").reply
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    assert all("Secure" in cookie for cookie in reply.headers.get_all("Set-Cookie"))


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("BLACKJACK_URL", "cards.example.org", "such as https://"),
        ("BLACKJACK_URL", "http://my_pc:8000", "only letters, digits"),
        ("BLACKJACK_SECRET_KEY", "hunter2", "random characters"),
        ("BLACKJACK_SIGNUP", "maybe", "open, code, closed"),
        ("BLACKJACK_SIGNUP", "code", "BLACKJACK_INVITATION_CODE"),
        ("BLACKJACK_PROXIES", "nginx", "List addresses"),
        ("BLACKJACK_TIME_ZONE", "Mars", "Europe/Paris"),
        ("BLACKJACK_DATA_DIR", f"{__file__}/data", "a folder that this user owns"),
        ("BLACKJACK_STACKED_DECK", "nowhere.txt", "No such file"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/cards", "postgres://USER"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_its_name_and_the_cure(new_site, name, value, cure):
    site = new_site(**{name: value})
    refused = site.run("serve", "--port", site.port)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, name in line, cure in line) == (1, True, True)
    assert "hunter2" not in line


def test_an_absent_postgresql_stops_the_start_in_one_line(new_site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        site = new_site(DATABASE_URL=f"postgres://a:hunter2@127.0.0.1:{deaf.getsockname()[1]}/b")
        [line] = site.run("serve", "--port", site.port).stderr.splitlines()
    assert ("Check DATABASE_URL" in line, "hunter2" in line) == (True, False)


@pytest.mark.posix
def test_a_full_disk_asks_to_try_again_and_stores_no_half_move(new_site):
    site = new_site(stacked=True).start()
    site.stack("T T 9 8")
    ann = Remote(site).sign_up("Ann").open().play("10")
    stand = ann.form("stand")

    def limit_files(size):
        for process in site.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    # Room for part of the move's pages, and no more.
    limit_files(site.database.with_name("blackjack.sqlite3-wal").stat().st_size + 6000)
    assert (ann.request(ann.table, stand), "disk is full" in ann.page) == (503, True)
    limit_files(psutil.RLIM_INFINITY)
    assert ann.look().number("stake") == 10
    assert ann.play("stand").number("chips") == 1010
    site.kill()
    assert site.run("audit").returncode == 0


def test_the_command_test_points_to_pytest_instead_of_passing_with_none_found(new_site):
    refused = new_site().run("test")
    assert (refused.returncode, "./run test" in refused.stderr) == (1, True)
