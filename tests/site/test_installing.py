"""The package, installed as users install it and run from another folder."""

import re
import subprocess
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.cases import ROOT
from tests.support.remote import Remote
from tests.support.server import eventually


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.posix
def test_the_installed_command_serves_the_whole_site(new_site, tmp_path, source):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("This copy is not a git clone")
    # The new environment borrows this one's libraries, so that nothing is downloaded.
    venv.create(env := tmp_path / "env")
    libraries = Path(sysconfig.get_path("purelib", vars={"base": env}))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [env / "bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", *offline, package], check=True)

    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "BLACKJACK_DATA_DIR": ""}
    site = new_site(command=[env / "bin/blackjack"], **home).start()
    ann = Remote(site).sign_up("Ann").open().play("10")
    ann.open(seats=2)
    with closing(Remote(site).sign_up("Bob").look(ann.table).follow()) as stream:
        assert stream.until(ann.play("10").data("version")).cards == ann.cards
    eventually(lambda: ann.request("/lab/", htmx=True) == 200 and "verdict" in ann.page, 180)
    files = set()
    for page in (ann.table, "/learn/chart/", "/admin/login/"):
        assert ann.request(page) == 200
        files.update(re.findall(r'"(/static/[^"#]+)', ann.page))
    assert {ann.request(file) for file in files} == {200}
    assert len(list(tmp_path.glob("*/*/blackjack/blackjack.sqlite3"))) == 1
    assert site.run("odds", "--json").stdout.startswith("{")
    [installed] = libraries.glob("blackjack_site-*.dist-info")
    assert installed.name == f"blackjack_site-{site.run('--version').stdout.strip()}.dist-info"
