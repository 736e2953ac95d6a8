"""A site on somebody's own computer: its launcher, its terminal and its changing network."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import launch
from blackjack_site import environment
from tables.common import network, platforms
from tables.joining.addresses import JoinCode, site_address
from tests.support.cases import ROOT
from tests.support.remote import Remote


@pytest.fixture
def launched(monkeypatch, tmp_path):
    """Runs the launcher, and returns the lock files that it installed and what it then ran."""
    monkeypatch.setattr(launch, "VENV", tmp_path)
    monkeypatch.setattr(launch, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(launch, "PIP", Path(sys.executable))
    monkeypatch.setattr(launch, "become", sys.exit)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.chdir(tmp_path)

    def run(*words, pip_status=0):
        locks = []
        monkeypatch.setattr(
            subprocess, "call", lambda pip, **_: locks.append(Path(pip[-1]).name) or pip_status
        )
        with pytest.raises(SystemExit) as ended:
            launch.main(list(words))
        return locks, ended.value.code

    return run


def test_each_command_installs_only_what_it_lacks(launched):
    manage = [sys.executable, str(ROOT / "manage.py")]
    assert launched() == (["requirements-serve.txt"], manage)
    assert launched("--port", "8001") == ([], [*manage, "serve", "--port", "8001"])
    assert launched("--version") == ([], [*manage, "--version"])
    locks, command = launched("test", "-x")
    assert (locks, command[2], command[-1]) == (["requirements.txt"], "pytest", "-x")
    assert launched("test")[0] == []


def test_an_install_that_failed_is_tried_again(launched):
    assert "Check the network" in launched(pip_status=1)[1]
    assert launched()[0] == ["requirements-serve.txt"]


def test_a_python_with_no_wheels_gives_way_to_one_that_has_them(monkeypatch):
    monkeypatch.delenv("PYTHON", raising=False)
    monkeypatch.setattr(launch.sysconfig, "get_python_version", lambda: "3.9")
    monkeypatch.setattr(launch, "answer", lambda python, _: python[-1].endswith("3.12"))
    assert launch.choose_python()[-1].endswith("3.12")
    monkeypatch.setattr(launch, "answer", lambda *_: "")
    with pytest.raises(SystemExit, match=r"needs a Python from 3\.11"):
        launch.choose_python()


def test_the_lock_files_agree_and_serving_needs_no_test_tools():
    serving, testing, everything = (
        {line.split()[0] for line in (ROOT / f"requirements{kind}.txt").read_text().splitlines()}
        for kind in ("-serve", "", "-dev")
    )
    assert serving < testing < everything
    assert {"pytest", "playwright"} <= {pin.partition("=")[0] for pin in testing - serving}


@pytest.mark.posix
def test_under_nohup_the_same_worker_outlives_the_terminal(new_site):
    site = new_site()
    site.command = ["nohup", *site.command]
    before = site.start().processes()
    os.killpg(site.process.pid, signal.SIGHUP)
    time.sleep(1)
    assert Remote(site).request("/healthz") == 200
    assert site.processes() == before


@pytest.mark.posix
def test_otherwise_closing_the_terminal_stops_the_site_cleanly(new_site):
    site = new_site()
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be under nohup.
    try:
        site.start()
    finally:
        signal.signal(signal.SIGHUP, inherited)
    assert site.stop(signal.SIGHUP) == 0
    assert not list(site.database.parent.glob("*-wal"))


def plug_in(monkeypatch, adapters):
    cards = {name: SimpleNamespace(isup=True) for name in adapters}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in adapters.items()}
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: cards)
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: found)


@pytest.mark.parametrize("real", ["Wi-Fi", "WLAN", "Ethernet"])
def test_windows_gives_out_the_real_adapters_address(monkeypatch, real):
    virtual = {
        "vEthernet (WSL)": "172.24.16.1",
        "Ethernet 2": "192.168.56.1",
        "VMware Network Adapter VMnet8": "192.168.80.7",
    }
    plug_in(monkeypatch, virtual | {real: "10.4.2.31"})
    assert network.addresses()[0] == "10.4.2.31"


def test_invitations_follow_a_laptop_to_its_next_network(monkeypatch, settings, rf):
    settings.ALLOWED_HOSTS, settings.NETWORK_URL = ["*"], "http://0.0.0.0:8000"
    request, pictures = rf.get("/", headers={"Host": "127.0.0.1:8000"}), set()
    for minute, ip in enumerate(["192.168.1.5", None, "10.4.2.31"]):
        monkeypatch.setattr(network, "time", SimpleNamespace(time=lambda at=60 * minute: at))
        plug_in(monkeypatch, {"wlan0": ip} if ip else {})
        assert site_address(request) == f"http://{ip or '127.0.0.1'}:8000"
        pictures.add(JoinCode("ABCDEF", site_address(request)).qr)
    assert len(pictures) == 3


def test_sqlite_is_told_to_flush_a_macs_drive(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = environment.database(tmp_path)
    with closing(sqlite3.connect(config["NAME"])) as database:
        database.executescript(config["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_wildcards_are_expanded_where_no_shell_does_it(monkeypatch, tmp_path):
    (folder := tmp_path / "Year 9 [b]").mkdir()
    for name in ("zoë.py", "al.py", "notes.txt"):
        (folder / name).touch()
    monkeypatch.setattr(platforms, "WINDOWS", True)
    found = platforms.expand_wildcards([folder / "*.py", folder / "lost.py"])
    assert [file.name for file in found] == ["al.py", "zoë.py", "lost.py"]


def test_a_name_that_the_terminal_cannot_show_stops_nothing(new_site, tmp_path):
    (file := tmp_path / "李.py").write_text("def decide(view): return 'stand'")
    done = subprocess.run(
        [*new_site().command, "compare", file, "--rounds", "10"],
        env=os.environ | {"PYTHONIOENCODING": "cp437"},
        capture_output=True,
    )
    assert (done.returncode, b"Against basic" in done.stdout) == (0, True), done.stderr
