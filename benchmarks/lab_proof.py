"""The engine and the compiled loop on the same shoes: each round, card for card."""

from tests.support.proof import prove, setups


def run(quick: bool = False) -> None:
    """Compare over a million rounds, and stop at the first that differs."""
    each, reshuffles = 200 if quick else 75_000, 0
    for seed, setup in enumerate(setups()):
        *_, reshuffled = prove(setup, each, seed)
        reshuffles += reshuffled
        print(
            f"{each:,} rounds agree, {reshuffled:>6,} with a reshuffle: {setup.write()}", flush=True
        )
    print(f"All {each * len(setups()):,} rounds agree. {reshuffles:,} had a mid-hand reshuffle.")
