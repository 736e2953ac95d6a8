"""Every page and reply that the sweep reaches, in the made-up language, has no word of English."""

from pprint import pformat

import pytest
from django.apps import apps
from django.conf import settings

from tests.support import pseudo
from tests.tables.sweep import stage
from tests.tables.sweep.stage import STATES
from tests.tables.sweep.test_sweep import simulate, sweep  # noqa: F401
from tests.tables.sweep.walk import Walk

NAMES = ("username", "guest_name", "name", "title")
"""The columns that hold what people have typed."""


def typed_so_far():
    return " ".join(
        text
        for model in apps.get_app_config("tables").get_models()
        for field in model._meta.concrete_fields
        if field.name in NAMES
        for text in model.objects.values_list(field.name, flat=True)
    )


@pytest.mark.slow
@pytest.mark.parametrize("state", STATES)
def test_nothing_is_left_in_english(sweep, made_up_language, monkeypatch, state):  # noqa: F811
    found, read = {}, []

    class Reader(Walk):
        def start(self, *addresses):
            self.client.cookies[settings.LANGUAGE_COOKIE_NAME] = pseudo.CODE
            self.names = typed_so_far()
            return super().start(*addresses)

        def _fault(self, page):
            if page.is_html and not page.path.startswith("/admin/"):
                read.append(page.path)
                typed = " ".join(value for _, value in page.offer.fields if value[:1].isupper())
                self.names += f" {typed}"
                for text in pseudo.untranslated(page.soup, self.names):
                    found.setdefault(text, page.path)
            return page.status >= 500

    monkeypatch.setattr(stage, "Walk", Reader)
    walks = sweep(state)
    assert read
    assert not found, pformat(found, width=200)
    assert [fault for walk in walks.values() for fault in walk.faults] == []
