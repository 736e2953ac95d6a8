"""Computer neighbours: how they bet and play. They know no more than any player."""

from gameplay import Action, Rules, TableView
from gameplay.odds import Strategy, basic_strategy
from gameplay.odds.deals import essentials
from gameplay.seats import Seat

BET = 10

_charts: dict[Rules, Strategy] = {}


def know(rules: Rules) -> bool:
    """Return whether the chart for `rules` is at hand. It is never worked out under a lock."""
    return essentials(rules) in _charts


def study(rules: Rules) -> None:
    """Work out the chart for `rules`."""
    _charts[essentials(rules)] = basic_strategy(rules)


def bet(rules: Rules, seat: Seat) -> int:
    """Return the stake of the computer at `seat`: what a tie left, or else a flat bet."""
    most = min(BET, seat.chips, rules.max_bet or BET)
    return seat.stake or most - most % rules.bet_step


def decide(view: TableView) -> Action:
    """Return basic strategy's play for the viewer's turn in `view`."""
    assert view.turn
    chart = _charts[essentials(view.rules)]
    return chart.choose(view.turn.face_up, view.dealer.face_up[0].points, view.actions)
