"""Draws the deck, as one SVG file of symbols named for their cards: `python -m art.draw_cards`."""

from pathlib import Path

from gameplay.cards import DECK, Card

TARGET = Path(__file__).parent.parent / "tables/static/tables/cards.svg"
RED, BLACK, GOLD, BLUE, SKIN, PAPER = (
    "#c0202e",
    "#181a20",
    "#e0ad3f",
    "#27508c",
    "#f7dfc2",
    "#fffdf6",
)

# Each suit is centred on the origin, and about 20 units across.
SUITS = {
    "S": "M0-11C3-6 10-3 10 3c0 5-6 7-9 3 0 2 1 4 3 5h-8c2-1 3-3 3-5-3 4-9 2-9-3 0-6 7-9 10-14z",
    "H": "M0 10C-3 5-10 1-10-4.5c0-7 8.5-7.5 10-1.5 1.5-6 10-5.5 10 1.5C10 1 3 5 0 10z",
    "D": "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z",
    "C": "M-2.5-1.5a5 5 0 1 1 5 0 5 5 0 1 1-1.5 6q.5 5 3 6.5h-8q2.5-1.5 3-6.5a5 5 0 1 1-1.5-6z",
}
# Ranks are strokes in a box of 14 by 21, so that they look the same with any fonts installed.
RANKS = {
    "A": "M0 21 7 0l7 21M2.5 14.5h9",
    "2": "M1 5.5C1-1.5 13-2 13 5.5 13 11 2 15 1 21h12.5",
    "3": "M1.5 0h11L6.5 8C16 8 15.5 21 7 21q-5 0-6.5-4",
    "4": "M10.5 21V0L0 15h14.5",
    "5": "M12.5 0h-10l-1 9.5C7 5 13.5 8 13.5 14c0 8-11 9-13 3",
    "6": "M11 0C4 1 .5 7 .5 14a6.5 7 0 0 0 13 0 6.5 6.5 0 0 0-13 0",
    "7": "M.5 0h13Q6 9 5 21",
    "8": "M7 9.5a5.3 4.8 0 1 1 .1 0 6.4 5.8 0 1 1-.1 0",
    "9": "M3 21c7-1 10.5-7 10.5-14a6.5 7 0 0 0-13 0 6.5 6.5 0 0 0 13 0",
    "T": "M-1 0v21M5.5 6a4.7 6 0 0 1 9.5 0v9a4.7 6 0 0 1-9.5 0z",
    "J": "M12 0v15c0 8-11 8-11 0",
    "Q": "M.5 7a6.5 7 0 0 1 13 0v7a6.5 7 0 0 1-13 0zM8 15l7 7.5",
    "K": "M1.5 0v21M13 0 1.5 13M6 8.5 13.5 21",
}


def _columns(*heights: int) -> list[tuple[int, int]]:
    return [(x, y) for y in heights for x in (37, 63)]


PIPS = {
    "2": [(50, 30), (50, 110)],
    "3": [(50, 30), (50, 70), (50, 110)],
    "4": _columns(30, 110),
    "5": [*_columns(30, 110), (50, 70)],
    "6": _columns(30, 70, 110),
    "7": [*_columns(30, 70, 110), (50, 50)],
    "8": [*_columns(30, 70, 110), (50, 50), (50, 90)],
    "9": [*_columns(24, 53, 87, 116), (50, 70)],
    "T": [*_columns(24, 55, 85, 116), (50, 39), (50, 101)],
}

ROBE = '<path d="M27 70V61q3-8 16-11h14q13 3 16 11v9z" fill="currentColor"/>'
FACE = (
    f'<path d="M42 29h16v11q0 10-8 11-8-1-8-11z" fill="{SKIN}"/>'
    '<path d="M44.5 36h3m5 0h3M50 37l-1 4.5h2M48 45q2 1 4 0" fill="none"/>'
)
# The upper half of each court figure. The card shows it again, upside down.
COURTS = {
    "K": f'<path d="M67 58V22l2-5 2 5v36z" fill="#d5dbe3"/>{ROBE}'
    f'<path d="M43 50l7 20 7-20 6 2-6 18H43l-6-18z" fill="{PAPER}"/>'
    f'<path d="M43 50l7 20 7-20z" fill="{BLUE}"/><path d="M64 52h10v3H64z" fill="{GOLD}"/>'
    f'<path d="M41 29q-5 9-3 18h24q2-9-3-18z" fill="#d5dbe3"/>{FACE}'
    '<path d="M42 41q2 5 8 2 6 3 8-2 1 12-8 17-9-5-8-17z" fill="#d5dbe3"/>'
    f'<path d="M40 30l-3-14 7 6 6-9 6 9 7-6-3 14z" fill="{GOLD}"/>'
    '<circle cx="50" cy="25" r="2" fill="currentColor"/>',
    "Q": f'<path d="M42 27q-7 10-5 18t-3 10h32q-5-2-3-10t-5-18z" fill="#9a5526"/>{ROBE}'
    f'<path d="M41 51l9 19 9-19z" fill="{GOLD}"/>'
    f'<path d="M46 47v4l-3 1q7 10 14 0l-3-1v-4z" fill="{SKIN}"/>{FACE}'
    '<path d="M41 37q7-2 9-7 2 5 9 7v-9H41z" fill="#9a5526"/>'
    f'<path d="M41 28l-2-9 6 4 5-7 5 7 6-4-2 9q-9-2-18 0z" fill="{GOLD}"/>'
    f'<path d="M68 66V48" fill="none"/><circle cx="68" cy="44" r="4" fill="{GOLD}"/>'
    '<circle cx="68" cy="44" r="1.5" fill="currentColor"/>'
    f'<circle cx="50" cy="15" r="1.8" fill="{PAPER}"/>',
    "J": f'<path d="M31 60V26l-2-3 2.5-8 2.5 8-2 3v34z" fill="#d5dbe3"/>{ROBE}'
    f'<path d="M43 50h14v20H43z" fill="{BLUE}"/><path d="M33 56l6-4 26 18H53z" fill="{GOLD}"/>'
    f'<path d="M41 29q-4 8-3 15 3 3 6 1h12q3 2 6-1 1-7-3-15z" fill="{GOLD}"/>'
    f'<path d="M42 48l8 3 8-3 1 4-9 4-9-4z" fill="{PAPER}"/>{FACE}'
    f'<path d="M55 25q3-12 16-11-3 10-14 13z" fill="{PAPER}"/>'
    '<path d="M39 31q-4-10 10-11 14 0 12 11z" fill="currentColor"/>'
    f'<path d="M39 28h22v3H39z" fill="{BLUE}"/>',
}
BACK = (
    '<rect x="6" y="6" width="88" height="128" rx="4" fill="#7c1622"/>'
    '<path d="{lattice}" stroke="#b4454d" stroke-width=".8"/>'
    f'<rect x="10" y="10" width="80" height="120" rx="2" fill="none" stroke="{GOLD}"/>'
    f'<path d="M50 42 72 70 50 98 28 70z" fill="#7c1622" stroke="{GOLD}" stroke-width="1.5"/>'
    f'<use href="#S" x="50" y="69" fill="{GOLD}"/>'
)
UPSIDE_DOWN = 'transform="rotate(180 50 70)"'


def pip(suit: str, x: float, y: float, size: float) -> str:
    """Return one pip. Those on the lower half of a card hang upside down."""
    turn = -1 if y > 70 else 1
    return f'<use href="#{suit}" transform="translate({x} {y})scale({turn * size:g})"/>'


def face(card: Card) -> str:
    """Return the symbol for `card`."""
    corner = f'<use href="#r{card.rank}" x="7.5" y="9"/>' + pip(card.suit, 14.5, 43, 0.78)
    if card.rank in COURTS:
        middle = f'<use href="#court{card.rank}"/>'
    elif card.rank == "A":
        middle = pip(card.suit, 50, 70, 2.4)
    else:
        size = 0.86 if card.rank in "9T" else 1
        middle = "".join(pip(card.suit, x, y, size) for x, y in PIPS[card.rank])
    colour = RED if card.suit in "DH" else BLACK
    return (
        f'<g id="{card}" color="{colour}" fill="currentColor"><use href="#blank"/>'
        f"{middle}{corner}<g {UPSIDE_DOWN}>{corner}</g></g>"
    )


def draw() -> str:
    """Return the whole file."""
    # Each row starts where the last one ended, so that all are the same text, which packs well.
    lattice = "M10 10" + ("l10 10m0-10-10 10m10-10" * 8 + "m-80 10") * 12
    parts = [
        f'<rect id="blank" x=".5" y=".5" width="99" height="139" rx="8" fill="{PAPER}" '
        'stroke="#a9a596"/>',
        *(f'<path id="{suit}" d="{path}"/>' for suit, path in SUITS.items()),
        *(
            f'<path id="r{rank}" d="{path}" fill="none" stroke="currentColor" stroke-width="3.4" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
            for rank, path in RANKS.items()
        ),
        *(
            f'<g id="court{rank}" stroke="{BLACK}" stroke-width=".7" stroke-linejoin="round">'
            f'<rect x="27" y="10" width="46" height="120" rx="2" fill="#f6ecd0" stroke="{GOLD}"/>'
            f'<g id="half{rank}">{half}</g><use href="#half{rank}" {UPSIDE_DOWN}/></g>'
            for rank, half in COURTS.items()
        ),
        f'<g id="XX"><use href="#blank"/>{BACK.format(lattice=lattice)}</g>',
        *map(face, sorted(DECK, key=lambda card: card.rank)),
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg"><defs>\n' + "\n".join(parts) + "\n</defs></svg>\n"
    )


if __name__ == "__main__":
    TARGET.write_text(draw())
