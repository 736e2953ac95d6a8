"""Running a table: moves and the passing of time become calls on the engine. No queries."""

from datetime import UTC, datetime, timedelta
from itertools import takewhile

from django.utils import translation
from django.utils.translation import gettext_noop

from gameplay import Action
from gameplay.log import decisions
from gameplay.seats import Seat
from gameplay.sight import Sight
from tables.coach import guide
from tables.coach.options import CoachOptions
from tables.common.language import ENGLISH, say
from tables.common.refusals import Refused
from tables.display import wording
from tables.models import Betting, Contest, Ending
from tables.models.venues import new_code
from tables.play import clock, neighbours
from tables.play.admission import NoSeat
from tables.play.occupants import REACTIONS, Occupant
from tables.play.state import MAX_MISSED, TableState

MIN_AWAY = timedelta(minutes=2)
"""A player is cashed out once they have been away for this long, and `MAX_MISSED` deals."""
LAST_CALL = timedelta(minutes=5)
"""Whoever stays at a table that is breaking up is away, if nobody presses anything for so long."""
REACTION_SECONDS = 1
SCORES_KEPT = 10
BETS_STAND = gettext_noop("In a tournament, no bet can be changed or taken back.")


class Croupier:
    """Decides who is waited for, when to deal and whose time is up. The rules are the engine's."""

    def __init__(self, state: TableState, contest: Contest | None = None) -> None:
        """Take over `state`, which is one of the tables of `contest` if that is given."""
        self.state, self.engine, self.table = state, state.engine, state.table
        self.contest = contest
        self._in_round = self.engine.turn is not None
        self._logged = len(self.engine.log)
        self._bettor = state.bettor
        self._winding_down = state.winding_down

    def find_seat(self) -> Seat:
        """Return a seat with fresh chips for a newcomer. A computer gives its up if need be."""
        state, engine = self.state, self.engine
        if not state.free_seats:
            raise Refused(NoSeat.FULL.sentence)
        if len(engine.seats) == engine.size:
            # Mid-round, the hand of a computer that has already gone may be what fills the seat.
            taken = {one.seat for one in state.seated}
            number = max(engine.seats.keys() - taken)
            for computer in state.computers:
                computer.gone = computer.seat == number
            if any(hand.seat == number for hand in engine.hands) and engine.turn:
                return Seat(number, self.table.starting_chips)
            engine.leave(number)
        return engine.sit(self.table.starting_chips)

    def welcome(self, person: Occupant, seat: Seat) -> None:
        """Put `person` in the `seat` that `find_seat` gave."""
        state = self.state
        person.waiting = self.engine.seats.get(seat.number) is not seat
        person.awaited_since = state.now.timestamp()
        state.occupants.append(person)
        state.give_seat(person, seat)
        state.departed = [score for score in state.departed if score.career_id != person.career_id]
        self.table.active_at, state.breaking_up = state.now, False
        if self.table.shared and not (self.table.code or self.contest):
            self.table.code = new_code()
        self._set_timer()

    def seat_computers(self) -> None:
        """Fill free seats with computers, up to the number that the table was opened with."""
        state, engine = self.state, self.engine
        while len(state.computers) < self.table.neighbours and len(engine.seats) < engine.size:
            seat = engine.sit(self.table.starting_chips)
            with translation.override(ENGLISH):  # The name is stored.
                state.occupants.append(Occupant(wording.computer(seat.number), seat.number))

    def bet(self, person: Occupant, amount: int) -> None:
        """Stake `amount` for `person`, and deal if nobody else is awaited."""
        riding = self.state.seat_of(person).stake
        if self.table.betting:
            self._check_turn_to_bet(person)
        self.engine.bet(amount, person.seat)
        # Every page is drawn from the occupants, so a sealed bet is noted only at the deal.
        if amount != riding and self.table.betting != Betting.SEALED:
            person.last_bet = amount
        person.sitting_out, person.bet_by = False, person.in_force
        self._moved(person)

    def take_back(self, person: Occupant) -> None:
        """Return the bet of `person`, before the deal."""
        if self.table.betting:
            raise Refused(say(BETS_STAND))
        self.engine.take_back(person.seat)
        self._moved(person)

    def sit_out(self, person: Occupant) -> None:
        """Let `person` miss the next deal, so that nobody waits. In practice, it comes at once."""
        if self.table.can_watch:
            self._watch(person)
            return
        if self.contest or not self.table.shared:
            raise Refused(say("Nobody sits out at this table."))
        if self.state.seat_of(person).ready:
            self.engine.take_back(person.seat)
        person.sitting_out = True
        self._moved(person)

    def come_back(self, person: Occupant) -> None:
        """Wait for `person` again."""
        person.sitting_out = False
        self._present(person)
        self._carry_on()

    def act(self, person: Occupant, action: Action) -> None:
        """Play `action` for `person`."""
        self.engine.act(action, person.seat)
        self._moved(person)

    def react(self, person: Occupant, reaction: str) -> None:
        """Show `reaction` from `person`, unless their last is a moment old."""
        if reaction not in REACTIONS:
            raise Refused(say("That is not a reaction. Use the buttons on the table."))
        now = self.state.now.timestamp()
        if abs(now - person.reacted_at) >= REACTION_SECONDS:
            person.reaction, person.reacted_at = reaction, now
        self._present(person)
        self._carry_on()

    def deal_now(self, host: Occupant) -> None:
        """Deal to those who have bet. The others miss the round, but are not away."""
        if not self.state.has_bets:
            raise Refused(say("Nobody has bet yet."))
        self._present(host)
        self._deal()
        self._moved(host)

    def change_code(self, host: Occupant) -> None:
        """Replace the join code."""
        self.table.code = new_code() if self.table.shared else None
        self._moved(host)

    def leave(self, person: Occupant, ending: Ending) -> None:
        """Cash `person` out for the reason `ending`, now or when their round ends."""
        self._release(person, ending, play_bet=bool(self.table.betting))
        self._moved(person)

    def close(self, ending: Ending) -> None:
        """Stand every hand, and cash everyone out for the reason `ending`."""
        for person in self.state.seated:
            self._release(person, ending)
        self._carry_on()

    def set_options(self, person: Occupant, options: CoachOptions) -> None:
        """Change the help that `person` gets. Any hint unranks the sitting for good."""
        person.options = options
        if kit := self.state.kit_of(person.player_id):
            self.state.kit = kit._replace(options=options)
        if options.hinted:
            person.ranked = False
            if person.hinted_from is None:
                person.hinted_from = len(decisions(self.engine.log, person.seat))

    def catch_up(self) -> None:
        """Do what has fallen due, given that `clock.is_due` says that something has."""
        state, table = self.state, self.table
        lost = state.deserted and all(map(self._is_lost, state.seated))
        if lost or clock.is_idle(table, state.now):
            self.close(Ending.IDLE)
            return
        if self.contest and clock.is_over(self.contest, state.now):
            self.close(Ending.FINISHED)  # Its turn to be closed has not come, but it deals no more.
            return
        assert table.deadline
        if state.winding_down:
            if clock.has_had(LAST_CALL, table.active_at, state.now):
                for person in state.seated:
                    person.away_since = person.away_since or state.now.timestamp()
                    person.missed = MAX_MISSED
        elif not clock.was_interrupted(table.deadline, table.turn_seconds, state.now):
            turn, bettor = self.engine.turn, state.bettor
            started = (table.deadline - timedelta(seconds=table.turn_seconds)).timestamp()
            had_time = [one for one in state.awaited if one.awaited_since <= started]
            late = [self._playing()] if turn else [bettor] if bettor else had_time
            for person in late:
                person.away_since = state.now.timestamp()
            if not (turn or state.bettor):
                self._deal()
        table.deadline = None
        self._carry_on()

    def _watch(self, person: Occupant) -> None:
        """Deal a round to the computers alone."""
        if self.engine.turn:
            raise Refused(say("Play this hand first."))
        if self.state.seat_of(person).stake:
            raise Refused(say("A tied stake has to be played before you can watch a round."))
        self._deal()
        self._moved(person)

    def _playing(self) -> Occupant:
        """Return whoever holds the hand that is to be played."""
        turn = self.engine.turn
        return next(
            one for one in self.state.occupants if one.dealt_in and turn and one.seat == turn.seat
        )

    def _is_lost(self, person: Occupant) -> bool:
        """Return whether `person` has been away long enough to be cashed out."""
        if person.away_since is None or person.missed < MAX_MISSED:
            return False
        since = datetime.fromtimestamp(person.away_since, UTC)
        return clock.has_had(MIN_AWAY, since, self.state.now)

    def _check_turn_to_bet(self, person: Occupant) -> None:
        """Refuse a second bet from `person` at a tournament's table, or one out of turn."""
        if self.state.seat_of(person).ready:
            late = say("Your time to bet had passed, so you bet the minimum.")
            raise Refused(late if person.away else say(BETS_STAND))
        if (bettor := self.state.bettor) and bettor is not person:
            raise Refused(say("It is not your turn to bet."))

    def _pass_the_absent(self) -> None:
        """Bet the minimum for whoever is away, and comes before the one whose turn it is to bet."""
        if bettor := self.state.bettor:
            for seat in takewhile(lambda seat: seat.number != bettor.seat, self.engine.in_order()):
                if not seat.ready:
                    self.engine.bet(self.engine.rules.min_bet, seat.number)

    def _release(self, person: Occupant, ending: Ending, play_bet: bool = False) -> None:
        """Tell the engine that `person` is going for the reason `ending`, after any `play_bet`."""
        person.ending = person.ending or ending.value
        if self.engine.seats.get(person.seat) is self.state.seat_of(person):
            self.engine.leave(person.seat, play_bet)

    def _present(self, person: Occupant) -> None:
        """Note that `person` has pressed something."""
        if person.away:
            person.awaited_since = self.state.now.timestamp()
        person.away_since, person.missed = None, 0
        self.table.active_at, self.state.breaking_up = self.state.now, False

    def _moved(self, person: Occupant) -> None:
        """Use up the form that `person` has just played, and see what follows."""
        person.step += 1
        self._present(person)
        self._carry_on()

    def _carry_on(self) -> None:
        """Go on until a person is awaited, notice who has gone, and set the timer."""
        state, engine = self.state, self.engine
        if state.has_bets and not state.awaited:
            self._deal()
        while engine.turn and ((player := self._playing()).computer or player.away):
            if player.computer:
                engine.act(neighbours.decide(engine.view(player.seat)), player.seat)
            else:
                player.stood_at, player.step = player.step, player.step + 1
                engine.time_up()
        state.round_ended = self._in_round and engine.turn is None
        self._see_off()
        if engine.turn is None:
            self._between_rounds()
            self._pass_the_absent()
        if not state.seated:
            self.table.code = None
        self._set_timer()

    def _deal(self) -> None:
        """Deal to those who have bet. At a contest, the others bet the minimum."""
        state, engine = self.state, self.engine
        if engine.log:
            state.sight = Sight.read(state.sight).after(engine.rules, engine.log).write()
        for one in state.occupants:
            one.dealt_in = False
            if one.gone or (one.ending and not state.seat_of(one).ready):
                continue
            seat = engine.seats[one.seat]
            if seat.ready and self.table.betting == Betting.SEALED:
                one.last_bet = seat.stake
            if one.computer:
                engine.bet(neighbours.bet(engine.rules, seat), one.seat)
            elif self.contest and not seat.ready:
                engine.bet(engine.rules.min_bet, one.seat)
            one.dealt_in, one.bankroll = seat.ready, seat.chips + seat.stake
            one.dealt_by, one.bet_by = (seat.ready and one.bet_by) or one.in_force, None
            one.hinted_from = 0 if one.options.hinted else None
            one.sitting_out = False
            if one.away and not seat.ready:
                one.missed += 1
                if self._is_lost(one):
                    self._release(one, Ending.IDLE)
        if self.table.lesson:
            guide.stack_next_hand(engine)
        engine.deal()
        self._in_round, self._logged = True, 0

    def _see_off(self) -> None:
        """Mark whoever has been cashed out as gone, and keep their score."""
        state = self.state
        for computer in state.computers:
            computer.gone = computer.seat not in self.engine.seats
        for one in state.seated:
            if one.ending if one.waiting else one.seat not in self.engine.seats:
                one.gone, one.ending = True, one.ending or Ending.BROKE.value
                state.departed = [*state.departed, state.score(one)][-SCORES_KEPT:]
                if not self.contest:
                    self._note_who_stays(one)

    def _note_who_stays(self, gone: Occupant) -> None:
        """Let the evening end after `gone`, even if the others have only closed their browsers."""
        state = self.state
        if all(one.away for one in state.seated):
            for one in state.seated:  # Nobody is left to deal the rounds that they would miss.
                one.missed = MAX_MISSED
        elif gone.ending in (Ending.LEFT, Ending.BROKE) and state.engine.round:
            state.breaking_up = len(state.departed) >= len(state.seated)

    def _between_rounds(self) -> None:
        """Hand over the seats that computers gave up, refill the rest, or end a contest's table."""
        state, engine = self.state, self.engine
        holders = {one.seat for one in state.computers + state.seated if not one.waiting}
        for number in engine.seats.keys() - holders:
            engine.leave(number)
        for one in state.seated:
            if one.waiting:
                state.give_seat(one, engine.sit(self.table.starting_chips, one.seat))
                one.waiting = False
        self.seat_computers()
        if self.contest and engine.round >= self.contest.rounds:
            for one in state.seated:
                self._release(one, Ending.FINISHED)
            self._see_off()

    def _set_timer(self) -> None:
        """Run the clock while anyone waits on another. A contest waits for no first bet."""
        state, table, engine = self.state, self.table, self.engine
        awaited = engine.turn or state.has_bets or (self.contest and state.seated)
        moved_on = len(engine.log) != self._logged or state.bettor is not self._bettor
        if not (table.shared and (awaited or state.winding_down)):
            table.deadline = None
        elif table.deadline is None or moved_on or (awaited and self._winding_down):
            table.deadline = state.now + timedelta(seconds=table.turn_seconds)
