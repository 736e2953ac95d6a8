"""Rules that every template, style sheet and script must keep."""

import dataclasses
import re
from enum import Enum

import pytest
from django.template import engines
from jinja2 import nodes

from tests.factories import PlayerFactory
from tests.support.activity import hold_contest
from tests.support.cases import ROOT
from tests.support.pages import Visitor

STEADY = {"static", "url", "wording", "plural", "card_of", "reactions", "loop", "range", "dict"}
STEADY |= {"chips_for", "running_totals", "_", "gettext", "pgettext"}
STEADY |= {"GAMES", "KEYS", "MOVES", "OUTCOMES"}
"""The globals that give one answer to all readers of a language, for as long as a process runs."""
UNSTEADY_FILTERS = {"when", "random"}


@pytest.fixture
def env():
    return engines["jinja2"].env


def tree(env, name):
    return env.parse(env.loader.get_source(env, name)[0])


def remembered(env):
    return [
        (name, call.args[0].name)
        for name in env.list_templates(extensions=["html"])
        if "remembered" in env.loader.get_source(env, name)[0]
        for call in tree(env, name).find_all(nodes.Call)
        if getattr(call.node, "name", "") == "remembered"
    ]


def reads(env, template, name):
    """What `name` in `template` takes from outside its arguments, through whatever it calls."""
    for node in tree(env, template).body:
        if isinstance(node, nodes.FromImport) and name in node.names:
            return reads(env, node.template.value, name)
        target = getattr(node, "target", node)
        if getattr(target, "name", None) == name:
            used = list(node.find_all(nodes.Name))
            own = {one.name for one in used if one.ctx != "load"} | {name}
            filters = {one.name for one in node.find_all(nodes.Filter)} & UNSTEADY_FILTERS
            return filters.union(*(reads(env, template, n) for n in {u.name for u in used} - own))
    return {name}


def immutable(value):
    if dataclasses.is_dataclass(value):
        fields = [getattr(value, field.name) for field in dataclasses.fields(value)]
        # Without its own equality, it would be known only by its address in memory.
        settings = value.__dataclass_params__
        return settings.frozen and settings.eq and all(map(immutable, fields))
    if isinstance(value, tuple | frozenset):
        return all(map(immutable, value))
    return value is None or isinstance(value, str | int | float | Enum)


def test_a_remembered_macro_reads_nothing_that_changes(env):
    macros = remembered(env)
    assert ("parts/cards.html", "hands") in macros
    assert {macro: reads(env, *macro) - STEADY for macro in macros} == {m: set() for m in macros}


def test_a_remembered_macro_is_given_only_immutable_values(env, db, monkeypatch):
    called = set()

    def checked(macro):
        def call(*args, **named):
            called.add(macro.name)
            assert all(map(immutable, (*args, *named.values()))), (macro.name, args)
            return macro(*args, **named)

        return call

    monkeypatch.setitem(env.globals, "remembered", checked)
    monkeypatch.setattr(env, "cache", {})
    ann, bob = Visitor(PlayerFactory()), Visitor(PlayerFactory())
    ann.open("8 T T 8 9 7 3 2", "house split", seats=3)
    bob.get(ann.url).play("join 10").choose(coach="first")
    ann.get().play("10 split stand stand")
    bob.get().play("stand").get("/history/1/")
    contest = hold_contest(ann.player, [ann.player, bob.player], "chips", played=1)
    ann.get(contest.tables.get().url)
    ann.get(hold_contest(ann.player, [bob.player], "skill", played=1).url)
    assert called == {name for _, name in remembered(env)}


TOO_NEW = {
    # Each needs more than Safari 17 or Firefox 125. Text for a screen reader needs a fallback.
    "css": r'(?<!"; )content: "[^"]*" /|light-dark\(|@starting-style|@scope|@property|anchor\('
    r"|field-sizing|(rgb|hsl|lch)\(from |(?<!-webkit-)(backdrop-filter|user-select)"
    r"|content-visibility",
    "js": r"checkVisibility|withResolvers|groupBy|AbortSignal\.any|\.(union|intersection)\("
    r"|requestIdleCallback|startViewTransition|URL\.parse|setHTMLUnsafe|scrollend",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_needs_a_newer_browser_than_the_docs_name(kind):
    files = list(ROOT.glob(f"tables/static/tables/*.{kind}"))
    assert files
    assert [
        (f.name, found[0]) for f in files if (found := re.search(TOO_NEW[kind], f.read_text()))
    ] == []


def test_no_line_of_a_template_is_too_long_to_read():
    long = [
        f"{file.relative_to(ROOT)}:{number}"
        for file in (ROOT / "templates").rglob("*.html")
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert long == []
