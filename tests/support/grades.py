"""What the background loop does for the coach."""

from tables.coach import grading


def grade_all():
    while grading.grade_backlog():
        pass
