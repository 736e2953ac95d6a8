"""The `translate` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from tables.languages import catalogues, extraction


class Command(BaseCommand):
    """Starts a catalogue, or gives those that exist the site's present sentences."""

    help = "Start a language's .po file, or bring it up to date with the site's English."

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Add the options to `parser`."""
        parser.add_argument(
            "files",
            nargs="*",
            type=Path,
            metavar="FILE",
            help="such as data/languages/fr.po; every catalogue of the site unless given",
        )

    def handle(self, files: list[Path], **options: Any) -> None:
        """Update each of `files`, and say what is left to do in it."""
        messages, faults = extraction.english(), []
        for file in files or [files[0] for files in settings.CATALOGUES.values()]:
            try:
                catalogue = extraction.update(file, messages)
            except ImproperlyConfigured as error:
                raise CommandError(error) from None
            left = len(catalogue) - sum(map(catalogues.is_translated, catalogue))
            self.stdout.write(f"{file}: {left} of {len(catalogue)} messages left to translate.")
            faults += [f"{file}, {fault}." for fault in catalogues.faults(catalogues.read(file))]
        if faults:
            raise CommandError("\n".join(faults))
