"""The one game that every front end plays."""

from gameplay.errors import IllegalMove, InvalidRules
from gameplay.hands import Hand, Outcome
from gameplay.log import FACE_DOWN, SHUFFLE, Action, Bet, Dealt, Decided, Event, Forced, TurnedOver
from gameplay.rules import GAMES, STARTING_CHIPS, Rules
from gameplay.seats import Seat
from gameplay.shoe import Shoe
from gameplay.view import HandView, TableView

# Looking a member up on its enum costs as much as dealing a card.
HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
BLACKJACK, WIN, TIE, LOSE, BUST, SURRENDERED = Outcome


class BlackjackGame:
    """A table of one to seven seats. It holds hidden cards: show players only its `view`."""

    def __init__(
        self, rules: Rules = GAMES["casino"], shoe: Shoe | None = None, seats: int = 1
    ) -> None:
        """Open a table of `seats` empty seats that plays by `rules` from `shoe`, or a new one."""
        rules.check_seats(seats)
        if shoe is not None and shoe.decks != rules.decks:
            raise InvalidRules(
                f"The rules have decks={rules.decks}, but the shoe has decks={shoe.decks}.", "decks"
            )
        self.rules = rules
        """The rules in force."""
        self.shoe = Shoe(rules.decks) if shoe is None else shoe
        """The shoe and its hopper."""
        self.size = seats
        """The number of seats, taken or free."""
        self.seats: dict[int, Seat] = {}
        """The taken seats by number, in the order of play."""
        self.round = 0
        """The number of rounds dealt."""
        self.dealer = Hand()
        """The dealer's hand, the face-down card included."""
        self.hands: list[Hand] = []
        """The players' hands in the order of play. They stay until the next deal."""
        self.turn: Hand | None = None
        """The hand to be played, or `None` between rounds."""
        self.log: list[Event] = []
        """What the table has seen of the latest round."""

    def sit(self, chips: int = STARTING_CHIPS, number: int | None = None) -> Seat:
        """Seat a player with `chips` at seat `number`, or the first free one; return the seat."""
        if type(chips) is not int or chips < self.rules.min_bet:
            raise IllegalMove(f"A player needs whole chips worth ${self.rules.min_bet} to sit.")
        free = [n for n in range(1, self.size + 1) if n not in self.seats and number in (None, n)]
        if not free:
            raise IllegalMove(
                "Every seat is taken." if number is None else "That seat is not free."
            )
        seat = Seat(free[0], chips)
        self.seats = dict(sorted((self.seats | {seat.number: seat}).items()))
        return seat

    def bet(self, amount: int, seat: int = 1) -> None:
        """Make `amount` the whole stake of `seat` for the next deal."""
        player = self.seats.get(seat)
        if player is None:
            raise IllegalMove(f"Nobody is sitting at seat {seat}.")
        if self.turn is not None:
            raise IllegalMove("Bets are closed until this round ends.")
        if player.ready:
            raise IllegalMove("Your bet is already placed.")
        self.rules.check_bet(amount, player.chips, player.stake)
        player.chips -= amount - player.stake
        player.riding, player.stake, player.ready = player.stake, amount, True

    def take_back(self, seat: int = 1) -> None:
        """Undo the bet of `seat` before the deal. What a tie left stays on the table."""
        player = self.seats.get(seat)
        if player is None or not player.ready:
            raise IllegalMove("There is no bet to take back.")
        player.chips += player.stake - player.riding
        player.riding, player.stake, player.ready = 0, player.riding, False

    def deal(self) -> None:
        """Deal a round to every seat that has bet. Blackjacks may end it at once."""
        if self.turn is not None:
            raise IllegalMove("A round is already being played.")
        hands: list[Hand] = []
        log: list[Event] = []
        for seat in self.seats.values():
            if seat.ready:
                hands.append(Hand((), seat.number, seat.stake))
                log.append(Bet(seat.number, seat.stake))
                seat.riding, seat.stake, seat.ready = 0, 0, False
        if not hands:
            raise IllegalMove("Nobody has bet.")
        rules, dealer = self.rules, Hand()
        self.hands, self.dealer, self.log = hands, dealer, log
        self.round += 1
        if rules.shuffle_each_deal:
            self.shoe.shuffle(keep_stacked=True)
            log.append(SHUFFLE)
        for face_down in (rules.first_card_down, not rules.first_card_down):
            for hand in hands:
                self._give(hand)
            self._give(dealer, face_down)

        beaten = dealer.total == 21 and rules.dealer_checks and rules.is_blackjack(dealer)
        for hand in hands:
            blackjack = hand.total == 21 and rules.blackjack_bonus and rules.is_blackjack(hand)
            if beaten:
                self._settle(hand, TIE if blackjack else LOSE)
            elif blackjack:
                self._settle(hand, BLACKJACK)
        self._pass_turn(0)

    def legal_actions(self, seat: int | None = 1) -> tuple[Action, ...]:
        """Return the decisions open to `seat`: none unless it is that seat's turn."""
        hand = self.turn
        if hand is None or hand.seat != seat:
            return ()
        actions: tuple[Action, ...] = (HIT, STAND)
        cards = hand.cards
        if len(cards) == 2 and not hand.split:
            rules = self.rules
            if self.seats[hand.seat].chips >= hand.stake:
                if rules.double:
                    actions += (DOUBLE,)
                if rules.split and cards[0].points == cards[1].points:
                    actions += (SPLIT,)
            if rules.surrender:
                actions += (SURRENDER,)
        return actions

    def act(self, action: Action | str, seat: int = 1) -> None:
        """Play `action` for `seat`, and carry the round on to the next decision or to its end."""
        hand, legal = self.turn, self.legal_actions(seat)
        if hand is None:
            raise IllegalMove("There is no hand to play. Bet and deal first.")
        if not legal:
            raise IllegalMove("It is not your turn.")
        if action not in legal and (action := str(action).strip().lower()) not in legal:
            raise IllegalMove(f"You cannot {action} now. You can {' or '.join(legal)}.")
        self._play(hand, Action(action))

    def leave(self, seat: int = 1) -> Seat:
        """Let `seat` go, and return it. Its `chips` are final once it is gone from `seats`.

        A hand in play stands in its turn, and the seat is cashed out when the round ends.
        """
        player = self.seats.get(seat)
        if player is None:
            raise IllegalMove(f"Nobody is sitting at seat {seat}.")
        player.leaving = True
        if self.turn is None or all(hand.seat != seat for hand in self.hands):
            self._cash_out(player)
        elif self.turn.seat == seat:
            self._play(self.turn, STAND, Forced.LEAVING)
        return player

    def time_up(self) -> None:
        """Stand the hand whose turn it is, for a player who has taken too long."""
        if self.turn is None:
            raise IllegalMove("There is no hand to play.")
        self._play(self.turn, STAND, Forced.TIME_UP)

    def view(self, seat: int | None = 1) -> TableView:
        """Return the table as `seat` sees it, or as a watcher does for `None`."""
        rules = self.rules
        hands = tuple([HandView.of(hand, rules, hand is self.turn) for hand in self.hands])
        shown = any(isinstance(event, TurnedOver) for event in self.log)
        hidden = rules.face_down if self.hands and not shown else None
        return TableView(
            rules,
            self.round,
            {number: seat.copy() for number, seat in self.seats.items()},
            HandView.of(self.dealer, rules, hidden=hidden),
            hands,
            next((hand for hand in hands if hand.active), None),
            self.legal_actions(seat),
            len(self.shoe),
            len(self.shoe.hopper),
            tuple(self.log),
        )

    def _play(self, hand: Hand, action: Action, forced: Forced | None = None) -> None:
        """Play the legal `action` on `hand`, by its player's choice unless it is `forced`."""
        self.log.append(Decided(hand.seat, hand.index, action, forced))
        if action is HIT:
            self._give(hand)
            if hand.total < 21 or (hand.total == 21 and not self.rules.stands_on_21):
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
        if hand.total > 21:
            self._settle(hand, BUST)
        self._pass_turn(self.hands.index(hand) + 1)

    def _give(self, hand: Hand, face_down: bool = False) -> None:
        """Deal one card to `hand`, `face_down` or up, and log what the table sees."""
        last = len(self.shoe) == 1
        card = self.shoe.draw()
        hand.add(card)
        self.log.append(FACE_DOWN if face_down else Dealt(hand.seat, hand.index, card))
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
                if hand.cards[0].points == 1 or (hand.total == 21 and self.rules.stands_on_21):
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
        dealer, shown = self.dealer, False
        for hand in self.hands:
            outcome = hand.outcome
            if outcome is BUST or outcome is SURRENDERED:
                continue
            if not shown:
                shown = True
                self.log.append(TurnedOver(dealer.cards[self.rules.face_down]))
            if outcome is None:
                while self.rules.dealer_draws(dealer):
                    self._give(dealer)
                if dealer.total > 21 or hand.total > dealer.total:
                    self._settle(hand, WIN)
                else:
                    self._settle(hand, TIE if hand.total == dealer.total else LOSE)

    def _settle(self, hand: Hand, outcome: Outcome) -> None:
        """End `hand` with `outcome`, and pay its seat."""
        hand.outcome = outcome
        hand.payout = payout = hand.stake * HALVES_PAID[outcome] // 2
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
        shoe.discard(cards + self.dealer.cards)
        # A shoe that ran out during the round has passed its cut card too.
        if rules.cut_card and (
            len(shoe) * 100 <= rules.cards * (100 - rules.cut_card) or SHUFFLE in self.log
        ):
            shoe.shuffle()
            self.log.append(SHUFFLE)

    def _cash_out(self, seat: Seat) -> None:
        """Free `seat`, handing back any waiting stake."""
        seat.chips += seat.stake
        seat.riding, seat.stake, seat.ready = 0, 0, False
        del self.seats[seat.number]


HALVES_PAID = {BLACKJACK: 5, WIN: 4, TIE: 2, SURRENDERED: 1, LOSE: 0, BUST: 0}
"""What comes back for each outcome, in halves of the stake."""
