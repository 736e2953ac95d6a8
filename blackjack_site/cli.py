"""The `blackjack` command. Whatever stops any command is told here, in one line."""

import os
import sys
from argparse import ArgumentParser

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from gameplay import __version__
from tables.common import platforms

# These need only the engine, so they start without settings, a data folder or a database.
ENGINE_COMMANDS = {"play", "simulate", "odds", "indices", "compare"}
HELP = """\
The site:
  serve              Serve the site (the default)
  createsuperuser    Make an admin
  changepassword     Replace a player's password
  audit              Check every round, balance and card against the records
  close_damaged      Cash everyone out of a table that fails the audit
  backup, restore    Copy a SQLite site to a file, and back
  migrate            Create or upgrade the database, as serve does by itself
  move_to_postgres   Move a SQLite site to PostgreSQL
  translate          Start a language, or bring its .po file up to date

With no site or database:
  play               Play in the terminal
  odds               Show what each move, or a whole round, is worth
  indices            Show the counts at which the best play changes
  simulate           Play many rounds, and report the gain and the risk
  compare            Rank strategy files on the same cards

Add --help to a command for its options. `help` lists Django's commands too."""
# As a shell reports a program that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main() -> None:
    """Run the management command named on the command line, or `serve` if none is."""
    # The odds use small arrays, for which a pool of BLAS threads is all cost.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    platforms.prepare_output()
    try:
        try:
            _run(sys.argv if sys.argv[1:] else [*sys.argv, "serve"])
        finally:
            print(end="", flush=True)  # Left to the exit, a failure here could not be caught.
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    except OSError as error:
        if "--traceback" in sys.argv:
            raise
        # Python would try again at the exit to write what it could not.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if platforms.is_closed_pipe(error):
            sys.exit(PIPE_CLOSED)
        cause = error.strerror or error
        sys.exit(f"{cause}: {error.filename}" if error.filename else f"{cause}.")


def _run(argv: list[str]) -> None:
    if argv[1] in ("-h", "--help"):
        print(HELP)
    elif argv[1] == "version" or "--version" in argv:
        print(__version__)
    elif argv[1] == "test":  # Django's runner would find none of them, and call that a pass.
        sys.exit("The tests use pytest. In a clone of the project, run ./run test.")
    elif argv[1] in ENGINE_COMMANDS:
        settings.configure(USE_I18N=False)
        load_command_class("tables", argv[1]).run_from_argv(argv)
    else:
        _run_on_site(argv)


def _run_on_site(argv: list[str]) -> None:
    from django.db import DatabaseError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    try:
        if argv[1] == "serve":
            _take_url(argv[2:])
        # Django would hold a bad setting back, and report the command as unknown instead.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        sys.exit(_explain(error))


def _take_url(options: list[str]) -> None:
    """Make `--url` stand for `BLACKJACK_URL`, before the settings that follow from it are read."""
    from blackjack_site.environment import read_url

    parser = ArgumentParser(add_help=False)
    parser.add_argument("--url", nargs="?")  # The command itself refuses one with no address.
    if (url := parser.parse_known_args(options)[0].url) is not None:
        os.environ["BLACKJACK_URL"] = read_url(url.strip(), "--url").geturl()


def _explain(error: Exception) -> str:
    """Return what the database's `error` means to a host."""
    from tables.common.outages import Cause, cause
    from tables.hosting import disks

    # Only the first line, since the rest may quote a row with hidden cards.
    words = str(error).partition("\n")[0].rstrip(".")
    why = cause(error)
    if why is not Cause.DAMAGED and (refusal := disks.database_refusal()):
        return f"The database cannot be written: {refusal}. See docs/data.md."
    if why is Cause.DAMAGED:
        return f"{why.value} Restore a backup: see docs/data.md. ({words})"
    if why is Cause.ABSENT and words.startswith("connection"):
        return f"{why.value} Check DATABASE_URL, and that its server is running. ({words})"
    return f"{why.value} ({words})" if why else f"Database error: {words}."
