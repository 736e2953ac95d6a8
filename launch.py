"""What `./run` and `run.cmd` do: make .venv, install what a command needs, and run it there.

Its own words are test, bench, docs and pictures, and any other X is `manage.py X`. It starts before
anything is installed, on whichever Python 3 is at hand, so it keeps to the standard library.
"""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PIP = VENV / ("Scripts/pip.exe" if WINDOWS else "bin/pip")

# The versions for which the lock files have wheels, as .ci/lock checks.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
INTEL_MAC_PYTHONS = PYTHONS[:3]

SERVING = "requirements-serve.txt"
TOOLS = {
    "test": (["requirements.txt"], ["pytest", "--numprocesses", "auto"]),
    "bench": (["requirements.txt", "benchmarks/peer.txt"], ["benchmarks"]),
    "docs": (["requirements-dev.txt"], ["docs.tools.reference"]),
    "pictures": (["requirements.txt"], ["docs.tools.pictures"]),
}
"""The launcher's own words, each with its further lock files and the module that it runs."""
HELP = """\
In a clone:
  test, bench        Run the tests, or the benchmarks
  docs, pictures     Make the class reference, or the guide's pictures
"""
INTERRUPTED = 130


def main(words: "list[str]") -> None:
    """Run the command in `words`, having installed what it needs."""
    word = words[0] if words else ""
    locks, module = TOOLS.get(word, ([], []))
    if not (PIP.exists() and answer([str(PYTHON)], "print('works')")):
        make_venv()
    for lock in [SERVING, *locks]:
        install(lock)
    if module:
        os.chdir(ROOT)
        os.environ["PYTHONUTF8"] = "1"  # The tools read the project's own files.
        # They start Python many times over, and each start would compile the whole project again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        become([str(PYTHON), "-m", *module, *words[1:]])
    if word in ("-h", "--help"):
        print(HELP, flush=True)
    elif word.startswith("-") and word != "--version":
        words = ["serve", *words]
    become([str(PYTHON), str(ROOT / "manage.py"), *words])


def answer(python: "list[str]", code: str) -> str:
    """Return what `python` prints for `code`, or nothing if there is no such Python."""
    try:
        done = subprocess.run([*python, "-c", code], stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return ""
    return done.stdout.decode().strip() if done.returncode == 0 else ""


def choose_python() -> "list[str]":
    """Return the command for the Python that $PYTHON names, or else for one that has wheels."""
    if os.environ.get("PYTHON"):
        named = [os.environ["PYTHON"]]
        if answer(named, "import sys; print(sys.version_info >= (3, 11))") != "True":
            sys.exit("PYTHON does not name a Python of version 3.11 or newer.")
        return named
    on_intel_mac = sys.platform == "darwin" and os.uname().machine == "x86_64"
    versions = INTEL_MAC_PYTHONS if on_intel_mac else PYTHONS
    if sysconfig.get_python_version() in versions:
        return [sys.executable]
    for version in reversed(versions):
        python = ["py", "-" + version] if WINDOWS else ["python" + version]
        if answer(python, "print('works')"):
            return python
    sys.exit(
        f"This computer needs a Python from {versions[0]} to {versions[-1]}. "
        "Install one from python.org, and run this again."
    )


def make_venv() -> None:
    """Make .venv, or make it afresh if the Python that it was made with has gone."""
    python = choose_python()
    afresh = [] if answer([str(PYTHON)], "print('works')") else ["--clear"]
    print("Making .venv, for the libraries that the site uses ...", file=sys.stderr, flush=True)
    if subprocess.call([*python, "-m", "venv", *afresh, str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")


def install(name: str) -> None:
    """Install the lock file `name`, unless the copy kept in .venv says that it is there."""
    lock = ROOT / name
    installed = VENV / (lock.name + ".installed")
    if installed.exists() and installed.read_bytes() == lock.read_bytes():
        return
    print(f"Installing {name} into .venv. This happens once.", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-deps"]
    # Its progress goes to stderr, so that a first `./run odds --json` prints only JSON.
    if subprocess.call([*pip, "-r", str(lock)], stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(
            "The libraries could not be installed. Check the network, and run this again. "
            "docs/hosting.md lists the systems that they are built for."
        )
    shutil.copyfile(lock, installed)


def become(command: "list[str]") -> None:
    """Give this process over to `command`, and never return."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. Its console tells the command of Ctrl-C too, so only wait.
    for key in ("SIGINT", "SIGBREAK"):
        signal.signal(getattr(signal, key), lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(INTERRUPTED)
