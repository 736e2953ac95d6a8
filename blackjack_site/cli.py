"""The `blackjack` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from blackjack_site import __version__

# These need only the engine, so they start without settings, a data folder or a database.
ENGINE_COMMANDS = {"play", "simulate", "odds"}
HELP = """\
serve              Serve the site (the default)
createsuperuser    Make an admin
changepassword     Replace a player's password
audit              Check every balance and every table's cards
backup, restore    Copy a SQLite site to a file, and back
play               Play in the terminal
simulate           Play many rounds, and report the gain
odds               Show what each move, or a whole round, is worth

Add --help to a command for its options. `help` lists Django's commands too."""


def main() -> None:
    """Run the management command named on the command line, or `serve` if none is."""
    # The odds use small arrays, for which a pool of BLAS threads is all cost.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    argv = sys.argv if sys.argv[1:] else [*sys.argv, "serve"]
    if argv[1] in ("-h", "--help"):
        print(HELP)
        return
    if argv[1] in ("--version", "version"):
        print(__version__)
        return
    if argv[1] == "test":  # Django's runner would find none of them, and call that a pass.
        sys.exit("The tests use pytest. In a clone of the project, run ./run test.")
    if argv[1] in ENGINE_COMMANDS:
        load_command_class("tables", argv[1]).run_from_argv(argv)
        return

    from django.conf import settings
    from django.db import OperationalError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    try:
        # Django would hold a bad setting back, and report the command as unknown instead.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        cure = (
            "Check DATABASE_URL, and that the server is running."
            if os.environ.get("DATABASE_URL")
            else "On a new site, run the command `migrate` first."
        )
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}. {cure}")
