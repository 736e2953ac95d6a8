"""The lab, the coach and the history in Spanish."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from django.utils.translation import override

from gameplay import Action, BlackjackError, Rules
from gameplay.lab.index_text import Listed
from gameplay.lab.ramps import parse_ramp
from gameplay.odds.strategy import HARD_ROWS, PAIR_ROWS, SOFT_ROWS
from tables.common.refusals import sentence
from tables.lab.forms import LabForm, settings_of
from tests.factories import PlanFactory
from tests.support.grades import grade_all
from tests.support.guests import new_guest
from tests.tables.lab.conftest import simulate  # noqa: F401

SPANISH = {"Accept-Language": "es"}
TYPED = {
    "unit": "$10",
    "bankroll": "1.500 unidades",
    "hours": "1.000",
    "risk": "2,5 %",
    "ramp": "menos de 0: no apostar; +2 a +3: 4 unidades; +4 o más: 8 unidades",
    "indices": "list",
    "index_list": "Los 18 Ilustres\nSeguro +3\n16 contra 10: 0\n18 suave contra un as: +1 Plantarse"
    "\npar de 10 contra 5: +5 separar\n14 contra 10: +3 rendirse",
}
MEANT = (
    15_000,
    1000,
    2.5,
    "<0:0 0:1 +2:4 +4:8",
    "16 v T: 0 stand\nSoft 18 v A: +1 stand\nT,T v 5: +5 split\n14 v T: +3 surrender",
)


def read(query, language):
    with override(language):
        return LabForm.from_address(query)


def meaning(form):
    assert not form.errors
    plan = form.plan
    return plan.bankroll, form.cleaned_data["hours"], plan.risk, plan.ramp, plan.indices


@pytest.mark.parametrize("reader", ["en", "es"])
def test_settings_typed_in_spanish_mean_the_same_to_any_reader(reader):
    form = read(TYPED | {"typed_in": "es"}, reader)
    assert meaning(form) == MEANT
    with override(reader):
        link = form.settings
    assert (link["bankroll"], link["risk"]) == ("1,500 units", "2.5 %")
    assert meaning(read(link, "en")) == meaning(read(link, "es")) == MEANT


@pytest.mark.parametrize("more", [{}, {"typed_in": "../xx"}])
def test_an_address_that_names_no_language_of_the_site_is_english(more):
    english = {"bankroll": "10,000", "risk": "2.5", "max_bet": "1,000", "game": "house"}
    form = read(english | more | {"indices": "list", "index_list": "T,T v 5: +5 P"}, "es")
    assert (form.plan.bankroll, form.plan.risk, form.rules.max_bet) == (10_000, 2.5, 1000)
    assert form.plan.indices == "T,T v 5: +5 split"
    shown = [form[name].value() for name in ("bankroll", "risk", "index_list")]
    assert shown == ["10.000", "2,5", "T,T v 5: +5 separar"]


def test_an_index_for_any_hand_is_read_back_as_it_is_shown():
    rows = [*HARD_ROWS.values(), *SOFT_ROWS.values(), *PAIR_ROWS.values()]
    plays = [(Action.STAND, Action.HIT), (Action.DOUBLE, None), (Action.SURRENDER, Action.STAND)]
    listed = [Listed(row, n % 10 + 1, n - 20, *plays[n % 3]) for n, row in enumerate(rows)]
    english = "\n".join(map(str, listed))
    form = read({"indices": "list", "index_list": english}, "es")
    assert " suave v " in form["index_list"].value()
    assert form.plan.indices == english


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("bankroll", "10,000", "En 10,000, la coma podría marcar decimales o miles."),
        ("risk", "1.500", "En 1.500, el punto podría marcar decimales o miles. Escribe los"),
        ("bankroll", "unas unidades", "El capital «unas unidades» no es una cantidad entera"),
        ("index_list", "10,10 contra 5: +5 P", "La letra P no es la misma jugada"),
        ("index_list", "16 contra 10: 0 separar", "El índice «16 contra 10: 0 separar» separa"),
    ],
)
def test_what_is_unclear_in_spanish_is_refused_with_the_cause(field, text, cause):
    form = read(TYPED | {"typed_in": "es", field: text}, "es")
    assert form.errors[field][0].startswith(cause)


def test_a_saved_plan_has_one_address_and_shows_in_the_readers_marks(ann):
    plan = PlanFactory(player=ann.player, bankroll=12_500, risk=2.5)
    english = settings_of(plan)
    with override("es"):
        assert settings_of(plan) == english
    fields = ann.get("/lab/", headers=SPANISH).page.select("#lab form input[value]")
    sent = {field["name"]: field["value"] for field in fields}
    assert (sent["bankroll"], sent["risk"], sent["typed_in"]) == ("$12.500", "2,5%", "es")
    assert read(sent, "en").plan.bankroll == 12_500


def test_the_figures_follow_the_language_and_the_download_does_not(ann, simulate):  # noqa: F811
    ann.get("/lab/")
    simulate()
    link = ann.get("/lab/").page.select_one("#download")["href"]
    assert "Calculado con 2.000.000 rondas" in ann.get("/lab/", headers=SPANISH).text
    assert "Capital para un riesgo del 5 %" in " ".join(ann.text.split())
    assert ann.page.select_one("#download")["href"] == link
    assert dict(parse_qsl(urlsplit(link).query))["bankroll"] == "$20,000"
    assert ann.get(link, headers=SPANISH).body == ann.get(link).body


def test_a_plans_name_stays_text(ann):
    name = "<b>%(x)s{y}"
    plan = PlanFactory(player=ann.player, name=name)
    assert f"Este es tu plan actual, {name}." in ann.get("/lab/", headers=SPANISH).text
    link = ann.get(f"/lab/plans/{plan.pk}/").page.find("a", string="Delete…")["href"]
    assert f"«{name}» se eliminará" in ann.get(link, headers=SPANISH).text


def test_a_verdict_worked_out_for_one_reader_is_told_to_the_next_in_their_language(ann):
    ann.open("6 T 5 9").play("100 stand")
    grade_all()
    assert "Stand on hard 11 against 10 cost $" in ann.get("/history/1/").text
    assert "Plantarse con 11 duro contra 10 costó $" in ann.get("/history/1/", headers=SPANISH).text
    assert "Era mejor doblar." in ann.text


def test_a_guests_rounds_download_alike_in_both_languages(db):
    guest = new_guest()
    guest.open("6 T 5 9").play("100 stand")
    english = guest.get("/history/rounds.csv").body
    assert "Gus (guest)" in english
    assert guest.get("/history/rounds.csv", headers=SPANISH).body == english


@pytest.mark.parametrize(
    ("refused", "said"),
    [
        (lambda: Rules.named("house", decks=9), "El juego Casa usa de 1 a 8 barajas."),
        (lambda: parse_ramp("+2:2000"), "una apuesta es de 0 a 1.000 unidades."),
    ],
)
def test_the_figures_in_an_engines_refusal_are_spanish_too(refused, said):
    with pytest.raises(BlackjackError) as caught:
        refused()
    with override("es"):
        assert sentence(caught.value).endswith(said)
