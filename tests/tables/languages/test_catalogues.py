"""The catalogues are complete and sound, and a host can add one or correct one."""

from io import StringIO

import pytest
from babel.messages import Message
from django.conf import settings as site
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.utils import translation

from gameplay import Action
from tables.common.language import decimal_mark, figure, plural, say
from tables.display import names
from tables.languages import catalogues, extraction
from tables.languages.files import find, own_name
from tests.support.cases import ROOT

SHIPPED = [files[0] for files in site.CATALOGUES.values()]
RESHUFFLED = "The cards were reshuffled."


@pytest.fixture(scope="module")
def english():
    return extraction.english()


def test_spanish_is_shipped():
    assert ROOT / "tables/languages/es.po" in SHIPPED


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.name)
def test_a_catalogue_is_up_to_date_complete_and_sound(english, file):
    def said(catalogue):
        return {(m.context or "", *catalogues.forms(m.id)) for m in catalogue if m.id}

    catalogue = catalogues.read(file)
    assert said(catalogue) == said(english), "Run ./run translate, and translate what it adds."
    assert [m.id for m in catalogue if m.id and not catalogues.is_translated(m)] == []
    assert list(catalogues.faults(catalogue)) == []


@pytest.mark.parametrize("language", site.CATALOGUES)
def test_each_key_is_its_own_and_begins_its_move(language):
    with translation.override(language):
        assert len(set(names.KEYS.values())) == len(names.KEYS)
        assert [names.KEYS[move] for move in Action] == [names.MOVES[move][0] for move in Action]


@pytest.mark.parametrize(
    ("source", "texts", "fault"),
    [
        ("You win {amount}.", ["Ganas {amount}."], ""),
        ("You win {amount}.", [""], ""),
        ("You win {amount}.", ["Ganas."], "lacks {amount}"),
        ("You win {amount}.", ["{amount} {amount.__class__}"], "which the English has not"),
        ("From {n:,} rounds", ["De {n} rondas"], "lacks {n:,}"),
        ("Remove %(name)s?", ["¿Quitar a %(nombre)s?"], "lacks %(name)s"),
        ("<b>Broke.</b>", ["<b>Sin fichas."], "the same tags"),
        ("5%% of hands", ["El 5% de las manos"], "a loose %"),
        ("Press Hit", ['Pulsa "Carta"'], 'a loose "'),
        ("Press Hit", ["Pulsa {"], "a loose {"),
        (("{n} round", "{n} rounds"), ["una ronda", "{n} rondas"], ""),
        (("{n} round", "{n} rounds"), ["{n} ronda", "rondas"], "lacks {n}"),
        (("{who}: {n} round", "{who}: {n} rounds"), ["una", "{who}: {n}"], "lacks {who}"),
    ],
)
def test_a_translation_that_would_break_a_page_is_named(source, texts, fault):
    found = catalogues.fault(Message(source), texts)
    assert fault in found if fault else not found


@pytest.fixture
def restart(settings, tmp_path, monkeypatch, english):
    """Reads the languages afresh, with `tmp_path` as the host's folder of them."""
    monkeypatch.setattr(extraction, "english", lambda: english)

    def start():
        settings.CATALOGUES = find(ROOT / "tables/languages", tmp_path)
        # Python keeps a compiled catalogue by its path, for as long as it runs.
        settings.LOCALE_PATHS = [tmp_path / f"compiled-{len(list(tmp_path.iterdir()))}"]
        named = [(code, own_name(fs[0])) for code, fs in settings.CATALOGUES.items()]
        settings.LANGUAGES = [("en", "English"), *named]
        catalogues.compile_all.__wrapped__()

    return start


def test_a_host_corrects_one_message_as_the_manual_shows(restart, tmp_path):
    correction = (ROOT / "docs/languages.md").read_text("utf-8").split("```po")[1].split("```")[0]
    (tmp_path / "es.po").write_text(correction, "utf-8-sig", newline="\r\n")
    restart()
    with translation.override("es"):
        assert (say(RESHUFFLED), say("You hit.")) == ("Se mezclaron las cartas.", "Pides carta.")


def test_a_language_is_one_file(restart, tmp_path, stranger):
    file, output = tmp_path / "pt_BR.po", StringIO()
    call_command("translate", file, stdout=output)
    empty = 'msgid "Language"\nmsgstr ""'
    file.write_text(file.read_text("utf-8").replace(empty, f'{empty[:-1]}Língua"'), "utf-8")
    call_command("translate", file, stdout=output)
    before, after = (int(line.split(": ")[1].split()[0]) for line in output.getvalue().splitlines())
    assert after == before - 1
    restart()
    page = stranger.get("/language/", headers={"Accept-Language": "pt-BR"}).page
    assert (page.html["lang"], page.h1.text) == ("pt-br", "Língua")
    assert page.select_one("button[aria-current]").text == "Português (Brasil)"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("es.po", b'\nmsgid "You win {amount}."\nmsgstr "Ganas."', "line 2: 'Ganas.' lacks"),
        ("es.po", 'msgid "Blackjack!"\nmsgstr "¡Ole!"'.encode("cp1252"), "in UTF-8"),
        ("es.po", b"Hola", "cannot be read"),
        ("spanish.po", b"", "for its language"),
    ],
)
def test_a_faulty_file_stops_the_start_and_is_named(restart, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ImproperlyConfigured, match=f"{name}.*{cause}"):
        restart()


@pytest.mark.parametrize("name", ["fr", "french.po"])
def test_translate_takes_only_a_po_file_named_for_a_language(restart, tmp_path, name):
    with pytest.raises(CommandError, match="for its language"):
        call_command("translate", tmp_path / "new" / name)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["12,345.6", "-0.5%", ".", "1 deck", "1.5 decks", "0 decks"]),
        ("es", ["12.345,6", "-0,5\xa0%", ",", "1 baraja", "1,5 barajas", "0 barajas"]),
    ],
)
def test_numbers_and_plurals_follow_the_language(language, written):
    with translation.override(language):
        decks = [plural(n, "{n} deck", "{n} decks") for n in (1, 1.5, 0)]
        assert [figure(12345.6, ",.1f"), figure(-0.005, ".1%"), decimal_mark(), *decks] == written
