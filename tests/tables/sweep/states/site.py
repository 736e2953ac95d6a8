"""The states in which the whole site is walked."""

from tests.tables.sweep.stage import OUTSIDERS, account, state


@state(*OUTSIDERS)
def first_visit(stage, variant):
    make, signup = OUTSIDERS[variant]
    stage.cast(variant, make(), signup=signup, everywhere=True, depth=1)


@state()
def regular(stage):
    """Has won, lost, made mistakes and been ranked."""
    me = account().open("T T 9 8  T 6 T T 5  T T 2 9", ranked=True).play("10 stand 10 hit 10 stand")
    stage.cast("account", me, everywhere=True, depth=1)
