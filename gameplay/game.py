"""The one game that every front end plays."""

from copy import deepcopy
from typing import Self

from gameplay.cards import Card
from gameplay.errors import IllegalMove, InvalidRules
from gameplay.hands import Hand, Outcome
from gameplay.integers import Whole, as_int
from gameplay.log import (
    DEALT,
    FACE_DOWN,
    SHUFFLE,
    TURNED_OVER,
    Action,
    Event,
    Forced,
    Shuffled,
    decided,
    placed,
)
from gameplay.rules import (
    BUST,
    DOUBLE,
    GAMES,
    HIT,
    SPLIT,
    STAND,
    STARTING_CHIPS,
    SURRENDER,
    SURRENDERED,
    TIE,
    Rules,
)
from gameplay.seats import Seat
from gameplay.shoe import Shoe
from gameplay.view import SHOWING, HandView, TableView


class BlackjackGame:
    """A table of one to seven seats. It holds hidden cards: show players only its `view`.

    >>> game = BlackjackGame(Rules(), Shoe.stacked("TS 9D 6H 8C 4S"))
    >>> seat = game.sit()
    >>> game.bet(10)
    >>> game.deal()
    >>> game.act("hit")
    >>> game.act("stand")
    >>> game.hands, game.dealer, seat.chips
    ([Hand([TS, 6H, 4S])], Hand([9D, 8C]), 1010)
    """

    def __init__(
        self,
        rules: Rules = GAMES["casino"],
        shoe: Shoe | None = None,
        seats: Whole = 1,
        button: bool = False,
    ) -> None:
        rules.check_seats(seats)
        if shoe is not None and shoe.decks != rules.decks:
            raise InvalidRules("wrong_shoe", option="decks", decks=rules.decks, found=shoe.decks)
        self.rules = rules
        """The rules in force."""
        self.shoe = Shoe(rules.decks) if shoe is None else shoe
        """The shoe and its hopper."""
        self.size = as_int(seats)
        """The number of seats, taken or free."""
        self.seats: dict[int, Seat] = {}
        """The taken seats by number, the lowest first."""
        self.button = 1 if button else None
        """The seat from which play goes round, if there is a `button`. It moves on each round."""
        self.round = 0
        """The number of rounds dealt."""
        self.dealer = Hand()
        """The dealer's hand, the face-down card included."""
        self.hands: list[Hand] = []
        """The players' hands in the order of play. They stay until the next deal."""
        self.turned_over = False
        """Whether the dealer has shown the face-down card."""
        self.turn: Hand | None = None
        """The hand to be played, or `None` between rounds."""
        self.log: list[Event] = []
        """What the table has seen of the latest round."""

    def sit(self, chips: Whole = STARTING_CHIPS, number: int | None = None) -> Seat:
        """Seat a player with `chips` at seat `number`, or the first free one; return the seat."""
        chips = as_int(chips)
        if type(chips) is not int or chips < self.rules.min_bet:
            raise IllegalMove("too_poor_to_sit", least=self.rules.min_bet)
        free = [n for n in range(1, self.size + 1) if n not in self.seats and number in (None, n)]
        if not free:
            raise IllegalMove("table_full" if number is None else "seat_taken")
        seat = Seat(free[0], chips)
        self.seats = dict(sorted((self.seats | {seat.number: seat}).items()))
        return seat

    def in_order(self) -> list[Seat]:
        """Return the taken seats in the order of play: from the button, or else from seat 1."""
        first = self.button or 1
        return sorted(self.seats.values(), key=lambda seat: seat.number < first)

    def bet(self, amount: Whole, seat: int = 1) -> None:
        """Make `amount` the whole stake of `seat` for the next deal."""
        player = self.seats.get(seat)
        if player is None:
            raise IllegalMove("seat_empty", seat=seat)
        if self.turn is not None:
            raise IllegalMove("bets_closed")
        if player.ready:
            raise IllegalMove("already_bet")
        if type(amount) is not int:
            amount = as_int(amount)
        self.rules.check_bet(amount, player.chips, player.stake)
        player.chips -= amount - player.stake
        player.riding, player.stake, player.ready = player.stake, amount, True

    def take_back(self, seat: int = 1) -> None:
        """Undo the bet of `seat` before the deal. What a tie left stays on the table."""
        player = self.seats.get(seat)
        if player is None or not player.ready:
            raise IllegalMove("nothing_to_take_back")
        player.chips += player.stake - player.riding
        player.riding, player.stake, player.ready = 0, player.riding, False

    def deal(self) -> None:
        """Deal a round to every seat that has bet. Blackjacks may end it at once."""
        if self.turn is not None:
            raise IllegalMove("already_dealt")
        hands: list[Hand] = []
        log: list[Event] = []
        for seat in self.in_order() if self.button else self.seats.values():
            if seat.ready:
                hands.append(Hand((), seat.number, seat.stake))
                log.append(placed(seat.number, seat.stake))
                seat.riding, seat.stake, seat.ready = 0, 0, False
        if not hands:
            raise IllegalMove("nobody_bet")
        rules, dealer = self.rules, Hand()
        self.hands, self.dealer, self.turned_over, self.log = hands, dealer, False, log
        self.round += 1
        if self.button:
            self.button = hands[0].seat
        if self.shoe.begin_round(self.round, rules.shuffle_each_deal):
            log.append(SHUFFLE)
        for face_down in (rules.first_card_down, not rules.first_card_down):
            for hand in hands:
                self._give(hand)
            self._give(dealer, face_down)

        ended = rules.ends_at_deal(dealer)
        for hand in hands:
            if ended or rules.pays_at_once(hand):
                self._settle(hand, rules.outcome(hand, dealer))
        self._pass_turn(0)

    def legal_actions(self, seat: int | None = 1) -> tuple[Action, ...]:
        """Return the decisions open to `seat`: none unless it is that seat's turn."""
        hand = self.turn
        if hand is None or hand.seat != seat:
            return ()
        return self.rules.legal_actions(hand, self.seats[hand.seat].chips >= hand.stake)

    def act(self, action: Action | str, seat: int = 1, forced: Forced | None = None) -> None:
        """Play `action` for `seat`, and carry the round on to the next decision or to its end.

        `forced` says why, if the player did not choose it.
        """
        hand, legal = self.turn, self.legal_actions(seat)
        if hand is None:
            raise IllegalMove("not_bet_and_dealt")
        if not legal:
            raise IllegalMove("not_your_turn")
        if type(action) is not Action or action not in legal:
            if (name := str(action).strip().lower()) not in legal:
                is_word = isinstance(action, str) and name.isalpha()
                refused = f"You cannot {name:.30} now" if is_word else "That is not a decision"
                english = f"{refused}. You can {' or '.join(legal)}."
                raise IllegalMove("illegal_action", english, action=name, legal=legal)
            action = Action(name)
        self._play(hand, action, forced)

    def leave(self, seat: int = 1, play_bet: bool = False) -> Seat:
        """Let `seat` go, and return it. Its `chips` are final once it is gone from `seats`.

        A hand in play stands in its turn, and the seat is cashed out when the round ends.
        A bet that waits for the deal is handed back, unless it has to be played: `play_bet`.
        """
        player = self.seats.get(seat)
        if player is None:
            raise IllegalMove("seat_empty", seat=seat)
        player.leaving = True
        if play_bet and player.ready:
            return player
        if self.turn is None or all(hand.seat != seat for hand in self.hands):
            self._cash_out(player)
            if seat == self.button:
                self._move_button()
        elif self.turn.seat == seat:
            self._play(self.turn, STAND, Forced.LEAVING)
        return player

    def time_up(self) -> None:
        """Stand the hand whose turn it is, for a player who has taken too long."""
        if self.turn is None:
            raise IllegalMove("no_hand")
        self._play(self.turn, STAND, Forced.TIME_UP)

    def view(self, seat: int | None = 1) -> TableView:
        """Return the table as `seat` sees it, or as a watcher does for `None`."""
        # A simulation makes one for each decision, and each comprehension would cost it a call.
        rules, seats, hands, turn = self.rules, {}, [], None
        for player in self.seats.values():
            seats[player.number] = player.copy()
        for hand in self.hands:
            hands.append(HandView.of(hand, rules, hand is self.turn))
            if hand is self.turn:
                turn = hands[-1]
        if hands and not self.turned_over:
            down = rules.face_down
            dealer = SHOWING[down][self.dealer.cards[1 - down].code]
        else:
            dealer = HandView.of(self.dealer, rules)
        return tuple.__new__(TableView, (
            rules, self.round, seats, dealer, tuple(hands), turn, self.legal_actions(seat),
            len(self.shoe.cards), len(self.shoe.hopper), tuple(self.log),
        ))  # fmt: skip

    def copy(self) -> Self:
        """Return a game that plays on by itself from here, with the same cards to come.

        A seeded shuffler is copied too, so both games also shuffle alike.
        """
        return deepcopy(self)

    __copy__ = copy  # Two games that shared their hands and shoe would spoil each other.

    def all_cards(self) -> list[Card]:
        """Return the cards in the shoe, in the hopper and in play: always exactly the decks."""
        in_play = [self.dealer, *self.hands] if self.turn else []
        return self.shoe.cards + self.shoe.hopper + [c for hand in in_play for c in hand.cards]

    def _play(self, hand: Hand, action: Action, forced: Forced | None = None) -> None:
        """Play the legal `action` on `hand`, by its player's choice unless it is `forced`."""
        self.log.append(decided(hand.seat, hand.index, action, forced))
        if action is HIT:
            self._give(hand)
            if not self.rules.must_stand(hand):
                return
        elif action is DOUBLE:
            self.seats[hand.seat].chips -= hand.stake
            hand.stake *= 2
            self._give(hand)
        elif action is SPLIT:
            self._pass_turn(self._split(hand))
            return
        elif action is SURRENDER:
            self._settle(hand, SURRENDERED)
        if hand.bust:
            self._settle(hand, BUST)
        self._pass_turn(self.hands.index(hand) + 1)

    def _give(self, hand: Hand, face_down: bool = False) -> None:
        """Deal one card to `hand`, `face_down` or up, and log what the table sees."""
        shoe = self.shoe
        last = len(shoe.cards) == 1
        card = shoe.draw(hand is self.dealer)
        hand.add(card)
        self.log.append(FACE_DOWN if face_down else DEALT[hand.seat][hand.index][card.code])
        if last:
            self.log.append(SHUFFLE)

    def _split(self, pair: Hand) -> int:
        """Make two one-card hands of `pair`, and return the first one's place in `hands`."""
        self.seats[pair.seat].chips -= pair.stake
        halves = [Hand([card], pair.seat, pair.stake) for card in pair.cards]
        for index, half in enumerate(halves):
            half.split, half.index = True, index
        place = self.hands.index(pair)
        self.hands[place : place + 1] = halves
        return place

    def _pass_turn(self, place: int) -> None:
        """Give the turn to the first hand from `place` on that has a decision, or end the round."""
        for hand in self.hands[place:]:
            if hand.outcome is not None:
                continue
            if hand.split:
                self._give(hand)
                if self.rules.must_stand(hand):
                    continue
            self.turn = hand
            if self.seats[hand.seat].leaving:
                self._play(hand, STAND, Forced.LEAVING)
            return
        self.turn = None
        self._play_dealer()
        self._clear_table()

    def _play_dealer(self) -> None:
        """Turn the dealer's card over unless every hand is out, and settle those still waiting."""
        rules, dealer = self.rules, self.dealer
        for hand in self.hands:
            outcome = hand.outcome
            if outcome is BUST or outcome is SURRENDERED:
                continue
            if not self.turned_over:
                self.turned_over = True
                self.log.append(TURNED_OVER[dealer.cards[rules.face_down].code])
            if outcome is None:
                while rules.dealer_draws(dealer):
                    self._give(dealer)
                self._settle(hand, rules.outcome(hand, dealer))

    def _settle(self, hand: Hand, outcome: Outcome) -> None:
        """End `hand` with `outcome`, and pay its seat."""
        hand.outcome = outcome
        hand.payout = payout = self.rules.payout(outcome, hand.stake)
        if outcome is TIE and self.rules.tie_rides:
            self.seats[hand.seat].stake += payout
        else:
            self.seats[hand.seat].chips += payout

    def _clear_table(self) -> None:
        """Send the round's cards to the hopper, and cash out whoever is leaving or broke."""
        rules, shoe = self.rules, self.shoe
        cards = []
        for hand in self.hands:
            cards += hand.cards
            seat = self.seats.get(hand.seat)
            if seat and (seat.leaving or (seat.chips < rules.min_bet and not seat.stake)):
                self._cash_out(seat)
        if self.button:
            self._move_button()
        shoe.discard(cards + self.dealer.cards)
        # A shoe that ran out during the round has passed its cut card too.
        if rules.cut_card and (
            rules.past_cut_card(len(shoe.cards)) or Shuffled in map(type, self.log)
        ):
            shoe.shuffle()
            self.log.append(SHUFFLE)

    def _move_button(self) -> None:
        """Pass the button to the next seat that is taken."""
        later = (number for number in self.seats if number > (self.button or 0))
        self.button = next(later, min(self.seats, default=1))

    def _cash_out(self, seat: Seat) -> None:
        """Free `seat`, handing back any waiting stake."""
        seat.chips += seat.stake
        seat.riding, seat.stake, seat.ready = 0, 0, False
        del self.seats[seat.number]
