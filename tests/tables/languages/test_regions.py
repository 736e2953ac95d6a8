"""Numbers follow the browser's region, and nobody is handed another region's."""

import re

import pytest
from django.conf import settings
from django.utils.translation import override

from tables.common.language import figure
from tables.lab.forms import LabForm
from tables.languages import catalogues, regions
from tests.factories import PlanFactory

MEXICO, SPAIN = {"Accept-Language": "es-MX,es;q=0.9"}, {"Accept-Language": "es-ES,es;q=0.9"}


@pytest.mark.parametrize(
    ("language", "accepted", "written"),
    [
        *(("es", tag, "12,345.6") for tag in ("es-MX", "es-419,es;q=0.9", "es-US", "es, ES-pe")),
        *(("es", tag, "12.345,6") for tag in ("es", "es-ES", "es-AR,es-419", "es-XX", ";,-", "")),
        ("es", "es,en-US;q=0.7", "12.345,6"),
        ("es", "en-US,en;q=0.9", "12,345.6"),
        ("es", "ca-ES", "12.345,6"),
        ("en", "en-DE", "12,345.6"),
        ("en", "es-ES", "12,345.6"),
    ],
)
def test_the_marks_are_those_of_the_browsers_region(language, accepted, written):
    with override(regions.variant(language, accepted)):
        assert figure(12345.6, ",.1f") == written


def test_regions_that_write_alike_share_one_set_of_templates():
    tags = ["es-MX", "es-US", "es-PE", "es-GT", "es-AR", "es-CO", "es-CR", "es-ES"]
    assert {regions.variant("es", tag) for tag in tags} == {"es", "es-419"}
    spoken = [
        code for code in ("en", "es", "es-419", "es-mx", "es-", "fr") if regions.is_spoken(code)
    ]
    assert spoken == ["en", "es", "es-419"]


def test_readers_in_turn_each_get_their_own_marks_in_the_same_spanish(ann):
    for headers, written in [(MEXICO, "+2.8"), (SPAIN, "+2,8"), (MEXICO, "+2.8")]:
        ann.get("/learn/true-count/", headers=headers)
        assert f"{written} queda en +2" in ann.text
        assert ann.page.html["lang"] == ann.response["Content-Language"] == "es"
        assert ann.read("footer") == "English"


@pytest.mark.parametrize(
    ("headers", "thousand", "unclear"), [(MEXICO, "1,000", "1.000"), (SPAIN, "1.000", "1,000")]
)
def test_a_thousand_is_read_as_the_region_writes_it(ann, headers, thousand, unclear):
    form = {"game": "house", "decks": 4, "seats": 1}
    ann.post("/tables/new/", form | {"max_bet": unclear}, headers=headers)
    assert f"En {unclear}, " in ann.read("[role=alert]")
    ann.post("/tables/new/", form | {"max_bet": thousand}, headers=headers)
    assert ann.player.career.sittings.get().table.rules.max_bet == 1000


@pytest.mark.parametrize("reader", ["en", "es", "es-419"])
def test_the_labs_settings_from_mexico_mean_the_same_to_any_reader(ann, reader):
    PlanFactory(player=ann.player, bankroll=12_500, risk=2.5)
    fields = ann.get("/lab/", headers=MEXICO).page.select("#lab form input[value]")
    sent = {field["name"]: field["value"] for field in fields}
    assert (sent["bankroll"], sent["risk"]) == ("$12,500", "2.5%")
    with override(reader):
        plan = LabForm.from_address(sent | {"bankroll": "1,500 unidades"}).plan
    assert (plan.bankroll, plan.risk) == (1500 * plan.unit, 2.5)


def test_no_spanish_sentence_has_thousands_that_a_region_would_read_as_decimals():
    texts = [message.string for message in catalogues.read(settings.CATALOGUES["es"][0])]
    assert [text for text in texts if re.search(r"\d[.,]\d{3}\b", str(text))] == []
