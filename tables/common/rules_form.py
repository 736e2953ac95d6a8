"""Choosing a game and its options, on any page."""

from typing import Any, Self

from django import forms
from django.forms.renderers import Jinja2
from django.http import QueryDict
from django.utils.translation import gettext_lazy, pgettext_lazy

from gameplay import BlackjackError, Rules
from gameplay.bets import parse_bet
from gameplay.rules import CUT_CARD_RANGE, GAMES, HOUSE_MAX_BET, OPTIONS
from tables.common.fields import WholeNumberField
from tables.common.language import decimal_mark, say
from tables.common.refusals import sentence

MAX_DECKS = max(rules.max_decks for rules in GAMES.values())


def menu(labels: dict[Any, Any], **attrs: Any) -> forms.Select:
    """Return a menu of the values in `labels`."""
    return forms.Select(attrs, choices=list(labels.items()))


def _cuts(depths: list[int]) -> dict[Any, str]:
    cuts = {n: say("At a cut card, {depth:.0%} in", depth=n / 100) for n in sorted(depths)}
    return {"": say("After the last card")} | cuts


class RulesForm(forms.Form):
    """A game and its options. Whatever is left out has its default."""

    default_renderer = Jinja2()  # Django's own engine takes longer over a menu than the odds do.

    game = forms.ChoiceField(
        label=pgettext_lazy("kind of blackjack", "Game"),
        choices=[(name, pgettext_lazy("game", rules.title)) for name, rules in GAMES.items()],
        required=False,
        initial="casino",
    )
    decks = WholeNumberField(
        required=False,
        label=gettext_lazy("Decks"),
        initial=4,
        widget=menu(
            {n: n for n in range(1, MAX_DECKS + 1)},
            **{f"data-{name}": rules.max_decks for name, rules in GAMES.items()},
        ),
    )
    hit_soft_17 = forms.BooleanField(required=False, label=gettext_lazy("Dealer hits soft 17"))
    split = forms.BooleanField(required=False, label=gettext_lazy("Pairs may be split"))
    surrender = forms.BooleanField(required=False, label=gettext_lazy("Late surrender"))
    max_bet = forms.CharField(
        required=False,
        label=gettext_lazy("Maximum bet"),
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    cut_card = WholeNumberField(
        required=False, label=pgettext_lazy("when to shuffle", "Shuffle"), widget=forms.Select
    )

    rules = Rules()
    """The rules chosen, once the form is valid."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Make the form. An address may name a cut card that lies between the usual ones."""
        super().__init__(*args, **kwargs)
        self.notes: list[str] = []
        """What `from_query` had to change, a sentence each."""
        self.fields["max_bet"].help_text = say(
            "${usual} unless set, and ${most} at most.",
            usual=GAMES["house"].max_bet,
            most=HOUSE_MAX_BET,
        )
        chosen = str(self["cut_card"].value())
        depths = [n for n in CUT_CARD_RANGE if n % 5 == 0 or str(n) == chosen]
        self.fields["cut_card"].widget.choices = list(_cuts(depths).items())

    @classmethod
    def from_query(cls, query: QueryDict) -> Self:
        """Return a valid form that shows exactly its `rules`, whatever an address's `query` asks.

        An option that will not do, such as more decks than the game has, gets its usual value.
        """
        asked, notes = query.dict(), []
        while not (tried := RulesForm(asked)).is_valid():
            option, errors = next(iter(tried.errors.items()))
            label, refusal = tried[option].label, errors[0]
            notes.append(
                say("{label}: {refusal} The usual is shown instead.", label=label, refusal=refusal)
            )
            del asked[option]
        form = cls(asked | dict.fromkeys(RulesForm.base_fields) | tried.rules.options)
        form.is_valid()
        form.notes = notes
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
                typed = options["max_bet"]
                options["max_bet"] = parse_bet(typed, point=decimal_mark()) if typed else None
            self.rules = Rules.named(game, **options)
        except BlackjackError as error:
            self.add_error(getattr(error, "option", "max_bet"), sentence(error))
