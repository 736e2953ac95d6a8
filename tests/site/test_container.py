"""The Dockerfile, compose.yaml and Caddyfile still fit the project. No image is built here."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from django.core.management import CommandError, load_command_class

from tables.common import network
from tables.hosting import server
from tests.support.cases import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
COMPOSE = (ROOT / "compose.yaml").read_text()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def step(name):
    [rest] = re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)
    return rest


ENV = dict(pair.split("=") for pair in step("ENV").split())


def test_the_image_gets_all_that_the_package_is_made_of_and_nothing_else():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    rules = [line for line in lines if not line.startswith("#")]
    let_in = {rule[1:] for rule in rules if rule.startswith("!")}
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {"pyproject.toml", PROJECT["project"]["readme"], *wheel["packages"]}
    needed |= {*wheel["force-include"], *re.findall(r"-r /src/(\S+)", DOCKERFILE)}
    assert (rules[0], let_in) == ("*", needed)
    assert [name for name in let_in if not (ROOT / name).exists()] == []


def test_the_images_commands_take_their_options():
    [compile_simulator] = re.findall(r"^RUN (blackjack .*)", DOCKERFILE, re.MULTILINE)
    for program, name, *options in (json.loads(step("CMD")), shlex.split(compile_simulator)):
        assert program in PROJECT["project"]["scripts"]
        load_command_class("tables", name).create_parser(program, name).parse_args(options)


def test_every_setting_that_they_make_is_one_that_the_site_reads():
    sources = [*ROOT.glob("blackjack_site/**/*.py"), *ROOT.glob("tables/**/*.py")]
    read = set(re.findall(r'"(BLACKJACK_\w+)"', "".join(file.read_text() for file in sources)))
    assert set() < set(re.findall(r"BLACKJACK_\w+", DOCKERFILE + COMPOSE)) <= read


def test_they_agree_on_the_port_and_the_volume():
    assert f"reverse_proxy site:{ENV['PORT']} " in (ROOT / "Caddyfile").read_text()
    assert step("EXPOSE") == ENV["PORT"]
    assert "\nVOLUME" not in DOCKERFILE  # A throwaway one would pass for the host's.
    site = COMPOSE.partition("\n  site:\n")[2].partition("\n\n")[0]
    assert f"- data:{ENV['BLACKJACK_DATA_DIR']}\n" in site
    # It believes whoever connects, so only Caddy may.
    assert "ports:" not in site


def test_the_image_does_not_run_as_root():
    assert int(step("USER").partition(":")[0]) > 0


def test_the_health_check_passes_only_while_the_site_is_up(new_site):
    site = new_site().start()
    _, *options = json.loads(step("HEALTHCHECK").partition(" CMD ")[2])

    def check():
        env = site.env | {"PORT": str(site.port)}
        return subprocess.run([sys.executable, *options], env=env, capture_output=True).returncode

    assert check() == 0
    site.stop()
    assert check() == 1


def test_a_containers_own_address_is_given_to_nobody(monkeypatch, capsys):
    monkeypatch.setattr(network, "addresses", lambda: ["172.17.0.2"])
    monkeypatch.setenv("BLACKJACK_IN_CONTAINER", ENV["BLACKJACK_IN_CONTAINER"])
    assert network.reachable("0.0.0.0") == []
    server.greet("0.0.0.0", 8000, [])
    assert "set BLACKJACK_URL" in capsys.readouterr().out


def test_the_image_does_not_start_where_its_database_would_be_wiped(monkeypatch, settings):
    def mount(*folders):
        disks = [SimpleNamespace(mountpoint=folder) for folder in folders]
        monkeypatch.setattr(psutil, "disk_partitions", lambda all: disks)

    monkeypatch.setenv("BLACKJACK_IN_CONTAINER", ENV["BLACKJACK_IN_CONTAINER"])
    settings.DATA_DIR = Path(ENV["BLACKJACK_DATA_DIR"])
    mount("/", "/proc")
    with pytest.raises(CommandError, match="is not a volume"):
        server.serve("127.0.0.1", 8000, 1)
    mount("/", ENV["BLACKJACK_DATA_DIR"])
    server.check_volume()
    mount("/")
    monkeypatch.setattr(server, "connection", SimpleNamespace(vendor="postgresql"))
    server.check_volume()
