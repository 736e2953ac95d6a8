"""The stored values that no record can confirm, and why. The audit must notice any other change.

A column is written `Model.column`, and a field of a table's state as its path from `state`.
"""

MODELS = {
    "It is kept for minutes, to limit a rate or to know a form sent twice": "Allowance Receipt",
    "It is practice, which leaves no record and wins nothing": "Drill Memory PracticeDay",
    "It is a simulation, which has no part in any game": "LabRun",
    "A person chose it, and a round keeps what it is graded by": "Plan",
    "It is random, and only signs logins": "SiteKey",
    "Its people chose it, or it is random": "Group Member LoginCard",
}

COLUMNS = {
    "A person chose it": """
        Player.password Player.username Player.name_key Player.email Player.is_active
        Player.is_staff Player.is_superuser Player.is_guest Player.guest_name Player.language
        Career.in_standings Career.barred Career.coach_options
        Table.locked Table.listed Table.turn_seconds Table.lesson Table.host Table.neighbours
        Table.practice Result.counted_by Entrant.name Entrant.is_guest
        Contest.host Contest.locked Contest.minutes Contest.turn_seconds Contest.rematch
        Contest.closes_at Contest.zone
        Contest.rounds Contest.title Contest.race Contest.by_chips_alone
        Contest.betting Contest.final Contest.is_final Contest.discarded Entrant.through
        Entrant.logged_out
    """,
    "It is a time, and clocks can be set back": """
        Player.last_login Player.date_joined Table.active_at Table.deadline Round.finished_at
        Sitting.started_at Sitting.ended_at Player.seen_at Day.date Entrant.joined_at
        Contest.created_at Contest.started_at Contest.deadline Contest.ticked_at Contest.ended_at
        Contest.ranked_at Entrant.paused Result.away Result.cut_short
    """,
    "A host set it, or it is a time": """
        Work.created_at Work.title Work.due_at Work.zone Work.exercise Work.setup
        Attempt.finished_at
    """,
    "It only shows that a page is out of date": "Table.version Contest.version",
    "It is kept for a day, and only decides who waits": "Player.joined_from",
}

STATE = {
    "A person chose it": """
        occupants.name occupants.is_guest occupants.options occupants.sitting_out
        occupants.last_bet occupants.hinted_from departed.name departed.is_guest
        occupants.method occupants.bet_by occupants.dealt_by kit.options kit.method
    """,
    "It is a time, or follows from one": """
        occupants.away_since occupants.missed occupants.reacted_at occupants.awaited_since
    """,
    "It only shows that a form is out of date": "occupants.step occupants.stood_at",
    "It says how much of the shoe was stacked, which only the host knew": "engine.beneath",
}


def names(reasons):
    return set(" ".join(reasons.values()).split())
