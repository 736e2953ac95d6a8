"""What stands at the addresses of a contest that was deleted as a group's work."""

from django.http import HttpResponse

from tables.common.http import error_page
from tables.common.language import say


def work_is_deleted() -> HttpResponse:
    """Return the page that says so."""
    advice = say("Any rounds that you played in it are still in your history.")
    return error_page(404, say("This work has been deleted"), advice)
