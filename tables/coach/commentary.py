"""What the coach shows at the table. With the coach off, nothing here is worked out."""

from dataclasses import replace
from typing import NamedTuple, Protocol

from gameplay import TableView
from gameplay.log import bets
from gameplay.sight import Sight
from tables.coach import counts, study
from tables.coach.bets import BetVerdict, judge_bet, others_dealt, riding_into
from tables.coach.methods import Method
from tables.coach.options import Coach, CoachOptions, Counting, Yardstick
from tables.coach.verdicts import Position, Verdict, hint_at, judge, judge_round


class Pupil(Protocol):
    """What the coach needs to know of someone at a table."""

    sitting_id: int
    player_id: int | None
    seat: int
    bankroll: int
    dealt_in: bool
    gone: bool
    options: CoachOptions
    method: Method
    dealt_by: Method


class Commentary(NamedTuple):
    """The coach's part of one player's page."""

    options: CoachOptions
    hint: Verdict | None
    """For the decision in hand."""
    verdicts: list[Verdict]
    """On the decisions made in the round on show."""
    bet: BetVerdict | None
    """On the bet of the round on show, which is 0 if they chose to watch it."""
    next_bet: BetVerdict | None
    """What the ramp calls for now."""
    reading: counts.Reading | None
    shuffle: str
    """What a shuffle has just done to the count."""
    quiz: bool
    """Whether to ask for the running count."""
    studying: bool
    """Whether hints and verdicts wait for the player's indices or ramp to be worked out."""

    @classmethod
    def of(cls, me: Pupil, view: TableView, sight: str, may_watch: bool) -> "Commentary | None":
        """Return what `me` asked to see of `view`, given the `sight` before its round."""
        options, rules, log = me.options, view.rules, view.log
        if options.coach == Coach.OFF and options.counting == Counting.OFF:
            return None
        between, coached = view.turn is None, options.coach != Coach.OFF
        # The round on show keeps its own method. The next bet, and its count, have the latest.
        theirs = me.dealt_by if me.dealt_in or (may_watch and log) else me.method
        system = (me.method if between else theirs).system
        knows_next = coached and study.is_prepared(rules, options, me.method, me.player_id)
        speaks = coached and study.is_prepared(rules, options, theirs, me.player_id)
        plays = theirs if options.yardstick == Yardstick.INDICES else replace(theirs, indices="")
        position = Position(rules, sight, log, me.seat, me.bankroll, plays)
        first, told = options.coach == Coach.FIRST, speaks and me.dealt_in
        watched = may_watch and me.bankroll > 0  # Someone who has just sat down has none.
        tells_bet = speaks and options.tells_bets and theirs.ramp and (me.dealt_in or watched)
        counting = Counting.OFF if me.gone else options.counting
        betting = between and not me.gone and not view.seats[me.seat].ready
        quiz = betting and counting == Counting.QUIZ
        quiz = quiz and counts.is_asked(rules, me.sitting_id, view.round)
        shown, counted = counting == Counting.SHOW, counting != Counting.OFF
        # The ramp's bet would give the quiz's answer away.
        advises_bet = first and betting and me.method.ramp and not quiz
        return cls(
            options,
            hint=judge(hint_at(position), None, options.yardstick)
            if first and speaks and view.actions
            else None,
            verdicts=judge_round(position, options.yardstick) if told else [],
            bet=_last_bet(me, view, sight, may_watch) if tells_bet else None,
            next_bet=_next_bet(me, view, sight, may_watch) if advises_bet and knows_next else None,
            reading=counts.reading(rules, sight, log, system, between) if shown else None,
            shuffle=counts.shuffle_note(rules, log, system, between) if counted else "",
            quiz=quiz,
            studying=coached and (not speaks or bool(advises_bet and not knows_next)),
        )

    @property
    def mistakes(self) -> list[Verdict]:
        """The verdicts that cost something."""
        return [verdict for verdict in self.verdicts if verdict.cost]


def _last_bet(me: Pupil, view: TableView, sight: str, may_watch: bool) -> BetVerdict:
    rules, before, method = view.rules, Sight.read(sight), me.dealt_by
    if not me.dealt_in:
        return judge_bet(rules, before, method, 0, me.bankroll, may_watch=may_watch)
    riding = riding_into(rules, me.sitting_id, view.round)
    bet, others = bets(view.log)[me.seat], others_dealt(view.log, me.seat)
    return judge_bet(rules, before, method, bet, me.bankroll, riding, others, may_watch)


def _next_bet(me: Pupil, view: TableView, sight: str, may_watch: bool) -> BetVerdict:
    seat, now = view.seats[me.seat], Sight.read(sight).after(view.rules, view.log)
    chips = seat.chips + seat.stake
    return judge_bet(view.rules, now, me.method, 0, chips, seat.stake, may_watch=may_watch)
