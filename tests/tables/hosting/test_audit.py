import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from tables.models import Career, Result, Round, Sitting, Table


def audit():
    call_command("audit", stdout=(out := io.StringIO()))
    return out.getvalue()


def edit_state(change):
    state = json.loads(Table.objects.get().state)
    change(state["engine"])
    Table.objects.update(state=json.dumps(state))


def bump(model, field):
    return lambda: model.objects.update(**{field: F(field) + 2})


def give_chips_everywhere():
    Sitting.objects.update(chips=F("chips") + 2)
    edit_state(lambda game: game["seats"][0].__setitem__(1, game["seats"][0][1] + 2))


def lose_a_round():
    Result.objects.filter(number=1)._raw_delete("default")
    Round.objects.filter(number=1)._raw_delete("default")


CORRUPTIONS = {
    "a game's chips": bump(Sitting, "chips"),
    "a game's stake": bump(Sitting, "stake"),
    "a game's wins": bump(Sitting, "wins"),
    "a game's standing": bump(Sitting, "ranked_net"),
    "a seat's chips": lambda: edit_state(lambda game: game["seats"][0].__setitem__(1, 5000)),
    "both": give_chips_everywhere,
    "a career's gain": bump(Career, "net"),
    "a career's standing": bump(Career, "ranked_net"),
    "a payout": bump(Result, "net"),
    "a round's balance": bump(Result, "chips"),
    "a round's cards": lambda: Result.objects.update(cards="AS KS"),
    "a round's log": lambda: Round.objects.update(log="1:10 1:2S"),
    "a missing round": lose_a_round,
    "a missing card": lambda: edit_state(lambda game: game.update(shoe=game["shoe"][3:])),
    "a changed card": lambda: edit_state(lambda g: g.update(hopper="AS" + g["hopper"][2:])),
    "a changed hole card": lambda: edit_state(lambda game: game.update(dealer="3S 6H")),
    "an unreadable table": lambda: Table.objects.update(state="{"),
}


@pytest.fixture
def in_mid_hand(ann, transactional_db):
    ann.open("T T 9 8  T T 6 9 K  2S 3S 4S 5H", ranked=True).play("10 stand 20 hit 30")


def test_sound_books_pass(in_mid_hand):
    assert audit() == "The audit is clean: 1 tables, 1 games, 2 rounds.\n"


@pytest.mark.parametrize("corrupt", CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_each_corruption_fails_and_no_hidden_card_is_named(in_mid_hand, corrupt):
    corrupt()
    with pytest.raises(CommandError, match="Mismatches") as failure:
        call_command("audit", stdout=(out := io.StringIO()))
    assert failure.value.returncode == 1
    assert "5H" not in out.getvalue()
