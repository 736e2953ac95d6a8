"""Stored text and typed text, whole and mangled: a clear refusal, and never a crash."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict

import pytest

from gameplay import BlackjackError, BlackjackGame, DamagedData, Rules, Shoe
from gameplay.bets import parse_bet
from gameplay.cards import DECK
from gameplay.counting import HI_LO, parse_count
from gameplay.log import read_log, write_log
from gameplay.odds import evaluate
from gameplay.replay import final_view, replay
from gameplay.saving import load, read_rules, save, write_rules
from gameplay.sight import Sight
from tests.support.cases import ROOT
from tests.support.games import deal, random_move, stacked

HOUSE = Rules.named("house", decks=2, split=True, surrender=True)
JUNK = [None, True, False, -1, 0, 1, 2, 9, 10**30, 1.5, "", "x", "AS", "win", [], [1], {}, {"a": 1}]
LETTERS = "0123456789 ,.:=+-#$\n\x00eAbDSTX²٣♠ßİ\ud800"
ONES = ",".join("1" * 10)
BURIED = ["not_ace=1", "not_ten=1", f"carried={ONES}"]
LOG = "1:10 1:QD D:8D 1:2D D:XX 1:hit 1:5S 1:timeout 1:stand D:turns D:9C"


def mangled(text, rng):
    """`text` with a few letters or words dropped, doubled, swapped or changed."""
    parts = rng.choice([list(text), re.split("( )", text)])
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(parts) + 1)
        new = rng.choice(["", rng.choice(LETTERS), rng.choice(parts or [""])])
        new = "9" * 5000 if rng.random() < 0.01 else new
        parts[at : at + rng.randint(0, 1)] = [new]
    return "".join(parts)


def games(rng, count):
    game = BlackjackGame(HOUSE, Shoe(2, rng), 3)
    for _ in range(count):
        random_move(game, rng)
        yield game


@pytest.mark.parametrize(
    ("read", "samples"),
    [
        (parse_bet, ["$1,000.00", "1 000", "+10"]),
        (parse_count, ["hi-opt-2", "-1 .5 1 1 1.5 1 .5 0 -.5 -1"]),
        (lambda text: Shoe.stacked(text, 1), ['"QD","8D" # top\nCA 10♥ AsKd9h T 6']),
        (lambda text: evaluate(HOUSE, text[:6], text[6:9], text[9:]), ["T 6h   Ks 5 5 K"]),
        (lambda text: write_log(read_log(text)), [LOG]),
        (lambda text: BlackjackGame(read_rules(text)).sit(), [write_rules(HOUSE)]),
        (
            lambda text: HI_LO.count(HOUSE, Sight.read(text), read_log(LOG)),
            ["unseen=1,1,3,3,1,0,3,1,1,8 shoe=9 not_ace=4 carried=0,0,0.5,0,1,0,0,1,0,2.5e-05"],
        ),
    ],
    ids=["bet", "tags", "deck", "hand", "log", "rules", "sight"],
)
def test_mangled_text_is_read_or_refused(read, samples):
    rng, fates = random.Random(1), Counter()
    for sample in samples:
        read(sample)
    for _ in range(600):
        try:
            read(mangled(rng.choice(samples), rng))
            fates["read"] += 1
        except BlackjackError as error:
            assert len(str(error)) < 250
            fates["refused"] += 1
    assert len(fates) == 2


def test_a_mangled_game_is_refused_or_can_be_played_on():
    rng, fates = random.Random(2), Counter()
    for game in games(rng, 2500):
        data = json.loads(json.dumps(save(game)))
        holder, key = data, rng.choice([*data, *["seats", "hands"] * 6])
        while isinstance(holder[key], list) and holder[key] and rng.random() < 0.9:
            holder, key = holder[key], rng.randrange(len(holder[key]))
        if rng.random() < 0.1:
            del holder[key]
        else:
            text = isinstance(holder[key], str) and rng.random() < 0.7
            holder[key] = mangled(holder[key], rng) if text else rng.choice(JUNK)
        try:
            loaded = load(data, HOUSE, rng)
        except DamagedData:
            fates["refused"] += 1
            continue
        fates["loaded"] += 1
        with suppress(BlackjackError):
            loaded.view()
            while loaded.turn:
                loaded.act(loaded.legal_actions(loaded.turn.seat)[-1], loaded.turn.seat)
            json.dumps(save(loaded))
    assert min(fates["refused"], fates["loaded"]) > 200


def test_a_mangled_log_replays_to_itself_or_is_refused():
    rng, refused = random.Random(3), 0
    for game in games(rng, 1000):
        try:
            log = read_log(mangled(write_log(game.log), rng))
            assert final_view(HOUSE, log) == list(replay(HOUSE, log))[-1][0]
        except DamagedData:
            refused += 1
    assert 500 < refused < 1000


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1:hit", "1:split", "cannot split"),
        ("1:10", "1:7", "is odd"),
        ("1:10 ", "", "Nobody has bet"),
        ("1:5S", "2:5S", "does not follow"),
        ("D:9C", "D:9C D:2C", "does not follow"),
        ("D:9C", "D:2C", "breaks the rules"),
        (" D:turns D:9C", "", "breaks the rules"),
        ("1:stand", "1:hit", "damaged at '1:timeout'"),
        ("1:10", "D:10", "damaged at 'D:10'"),
    ],
)
def test_a_log_that_the_engine_would_not_write_is_refused(old, new, cause):
    assert final_view(HOUSE, read_log(LOG)).hands[0].outcome == "tie"
    with pytest.raises(DamagedData, match=cause):
        final_view(HOUSE, read_log(LOG.replace(old, new)))


def test_only_replay_lets_a_log_stop_before_what_follows_by_itself():
    log = read_log("1:10 1:AD D:8D 1:KD D:XX")
    assert [view.hands[0].outcome for view, _ in replay(HOUSE, log)] == ["blackjack"]
    with pytest.raises(DamagedData):
        final_view(HOUSE, log)


@pytest.mark.parametrize(
    "text",
    ["", "junk", "unseen=4,4 shoe=8", *(f"unseen={ONES} shoe=10 {buried}" for buried in BURIED)],
)
def test_a_damaged_sight_is_refused(text):
    with pytest.raises(DamagedData, match="cards seen is damaged"):
        Sight.read(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "its format is 3, and this version reads 1 to 2"),
        ({"shoe": 5}, "int where a str belongs"),
        ({"hopper": "AS ZZ"}, "'ZZ' is not a card"),
        ({"round": -1}, "negative"),
        ({"round": 1.5}, "not whole"),
        ({"turn": None}, "turn does not fit"),
        ({"seats": []}, "turn does not fit"),
        ({"log": "D:turns D:8S"}, "turn does not fit"),
        ({"hands": [["TS 6S KS", 1, 10, False, 0, None, 0]]}, "turn does not fit"),
        ({"hands": [["TS", 1, 10, False, 0, None, 0]]}, "lacks its cards"),
        ({"hands": [["TS 6S", 1, 10, False, 1, None, 0]]}, "its other half"),
        ({"seats": [[2, 990, 0, False, False, 0]]}, "not at the table"),
        ({"seats": [[1, 990, 0, True, False, 0]]}, "bet does not fit"),
        ({"seats": [[1, 990, 2, True, False, 4]]}, "bet does not fit"),
        ({"dealer": "9S"}, "dealer has no hand"),
    ],
)
def test_a_damaged_game_names_the_cause(change, cause):
    with pytest.raises(DamagedData, match=cause):
        load(save(deal(stacked("T 9 6 8"))) | change, Rules())


@pytest.mark.parametrize("change", [{"decks": 4.0}, {"split": "no"}, {"bet_step": 0}, {"x": 1}])
def test_damaged_rules_are_refused(change):
    assert read_rules(write_rules(HOUSE)) == HOUSE
    with pytest.raises(DamagedData):
        read_rules(json.dumps(asdict(HOUSE) | change))


def test_the_games_saved_by_the_first_release_load_whole():
    dump = (ROOT / "fixtures/dumps/1.0.sql").read_text()
    tables = re.findall(r"""tables_table" VALUES\(\d+,'\w+','(\w+)',(\d).*?'(\{.*\})'""", dump)
    assert len(tables) > 2
    for name, decks, state in tables:
        data = json.loads(state)["game"]
        game = load(data, Rules.named(name, decks=int(decks)))
        assert Counter(game.all_cards()) == Counter(DECK * int(decks))
        assert [seat[:5] for seat in save(game)["seats"]] == data.pop("seats")
        assert save(game).items() >= data.items()
