"""Choosing a game and its options."""

from typing import Any

from django import forms
from django.forms.renderers import Jinja2
from django.http import QueryDict

from gameplay import BlackjackError, Rules
from gameplay.bets import parse_bet
from gameplay.rules import CUT_CARD_RANGE, GAMES, HOUSE_MAX_BET, OPTIONS

MAX_DECKS = max(rules.max_decks for rules in GAMES.values())


def menu(labels: dict[Any, Any]) -> forms.Select:
    """Return a menu of `labels`, by value."""
    return forms.Select(choices=list(labels.items()))


class RulesForm(forms.Form):
    """A game and its options. Whatever is left out has its default."""

    default_renderer = Jinja2()  # Django's own engine takes longer over a menu than the odds do.

    game = forms.ChoiceField(
        choices=[(name, rules.title) for name, rules in GAMES.items()],
        required=False,
        initial="casino",
    )
    decks = forms.IntegerField(
        required=False, initial=4, widget=menu({n: n for n in range(1, MAX_DECKS + 1)})
    )
    hit_soft_17 = forms.BooleanField(required=False, label="Dealer hits soft 17")
    split = forms.BooleanField(required=False, label="Pairs may be split")
    surrender = forms.BooleanField(required=False, label="Late surrender")
    max_bet = forms.CharField(
        required=False,
        label="Maximum bet",
        help_text=f"${GAMES['house'].max_bet} unless set, and ${HOUSE_MAX_BET} at most.",
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    cut_card = forms.IntegerField(
        required=False,
        label="Shuffle",
        widget=menu(
            {"": "After the last card"}
            | {n: f"At a cut card, {n}% in" for n in CUT_CARD_RANGE[::5]}
        ),
    )

    rules = Rules()
    """The rules chosen, once the form is valid."""

    @classmethod
    def from_query(cls, query: QueryDict) -> "RulesForm":
        """Return the form for an address's `query`, validated, with defaults filled in."""
        form = cls({"game": "casino", "decks": "4"} | query.dict())
        form.is_valid()
        return form

    def clean(self) -> None:
        """Make the rules. Another game's options are hidden but still sent, and are ignored."""
        data = self.cleaned_data
        game = data.get("game") or "casino"
        for option in set(OPTIONS["house"]) - set(OPTIONS[game]):
            self.errors.pop(option, None)
        options = {option: data.get(option) for option in OPTIONS[game]}
        try:
            if "max_bet" in options:
                options["max_bet"] = parse_bet(options["max_bet"]) if options["max_bet"] else None
            self.rules = Rules.named(game, **options)
        except BlackjackError as error:
            self.add_error(getattr(error, "option", "max_bet"), str(error))
