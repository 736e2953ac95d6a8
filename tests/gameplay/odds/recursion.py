"""The odds by a plain memoised recursion, for a shoe that lasts. It shares no code with them."""

from functools import cache

from gameplay import Action

BUST = 22


def total(hard, ace):
    """Return the best total of a hand."""
    return hard + 10 if ace and hard <= 11 else hard


def dealer_stands(rules, hard, ace):
    """Return whether the dealer stands on a hand."""
    best = total(hard, ace)
    return best >= rules.dealer_stands_on and not (rules.hit_soft_17 and hard == 7 and ace)


def without(counts, rank):
    """Return `counts` less one card of `rank`, from 1 to 10."""
    return (*counts[: rank - 1], counts[rank - 1] - 1, *counts[rank:])


def gain(player, dealer):
    """Return the stakes that one total gains against another."""
    if player > 21:
        return -1
    return 1 if dealer > 21 else (player > dealer) - (player < dealer)


def solve(rules, unseen, ranks, up, actions):
    """Return the value of each of `actions` on `ranks` against `up`, and the two bust chances."""
    barred = {1: 10, 10: 1}.get(up) if rules.dealer_checks else None
    lowest = rules.dealer_stands_on
    # Where each dealer's hand ends, as a place in a list of chances, or None if it draws.
    place = {
        (hard, ace): min(total(hard, ace), BUST) - lowest
        if dealer_stands(rules, hard, ace)
        else None
        for hard in range(32)
        for ace in (False, True)
    }

    @cache
    def dealer(hard, ace, counts, barred=None):
        ends = [0.0] * (BUST + 1 - lowest)
        cards = sum(counts) - (counts[barred - 1] if barred else 0)
        for rank, count in enumerate(counts, 1):
            if count and rank != barred:
                chance, hand = count / cards, (hard + rank, ace or rank == 1)
                if (end := place[hand]) is not None:
                    ends[end] += chance
                else:
                    for end, later in enumerate(dealer(*hand, without(counts, rank))):
                        ends[end] += chance * later
        return ends

    def next_cards(counts):
        cards = sum(counts)
        holes = cards - (counts[barred - 1] if barred else 0)
        for rank, count in enumerate(counts, 1):
            in_hole = 0 if rank == barred else count / holes
            if count > in_hole:
                yield rank, (count - in_hole) / (cards - 1)

    def stand(hard, ace, counts):
        ends, held = dealer(up, up == 1, counts, barred), total(hard, ace)
        return sum(chance * gain(held, end) for end, chance in enumerate(ends, lowest))

    def draw(hard, ace, counts, then):
        return sum(
            chance * (then(hard + rank, ace or rank == 1, without(counts, rank)) if fits else -1)
            for rank, chance in next_cards(counts)
            for fits in [hard + rank <= 21]
        )

    @cache
    def best(hard, ace, counts):
        if total(hard, ace) == 21:
            return stand(hard, ace, counts)
        return max(stand(hard, ace, counts), draw(hard, ace, counts, best))

    hand = sum(ranks), 1 in ranks, tuple(unseen)
    pair = ranks[0]
    worth = {
        Action.STAND: lambda: stand(*hand),
        Action.HIT: lambda: draw(*hand, best),
        Action.DOUBLE: lambda: 2 * draw(*hand, stand),
        Action.SPLIT: lambda: 2 * draw(pair, pair == 1, hand[2], stand if pair == 1 else best),
        Action.SURRENDER: lambda: -0.5,
    }
    return (
        {action: worth[action]() for action in actions},
        sum(chance for rank, chance in next_cards(hand[2]) if hand[0] + rank > 21),
        dealer(up, up == 1, hand[2], barred)[-1],
    )
