"""The address in a QR code is one that a phone on the network can reach."""

import json
import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.browser import CHROMIUM
from tests.support.cases import ROOT
from tests.support.home_network import ISOLATED, LAPTOP_ADDRESS

pytestmark = [pytest.mark.slow, pytest.mark.posix]


def test_a_phone_joins_by_scanning_a_table_a_tv_and_a_printed_card(tmp_path):
    env = os.environ | {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    tools = ("zbarimg", "ip", "unshare", "nsenter")
    if not (CHROMIUM and all(shutil.which(tool, path=env["PATH"]) for tool in tools)):
        pytest.skip(f"It needs Chromium, {', '.join(tools)}")
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("This system lets no user make namespaces")
    command = [*ISOLATED, sys.executable, "-m", "tests.support.home_network", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    found = json.loads(ran.stdout)
    assert {urlsplit(found[code]).hostname for code in ("table", "tv", "card")} == {LAPTOP_ADDRESS}
    assert (found["seated"], found["greeting"]) == (["Robin", "Wren"], "Hello, Jay Example")
