"""Error pages. They never touch the database, which may be at fault."""

import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tables.common import outages
from tables.common.http import error_page
from tables.common.lanes import Lane
from tables.common.language import say
from tables.play import clock


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request that is malformed, or made to an address that the site does not have."""
    return error_page(
        400,
        say("That request made no sense"),
        say(
            "Nothing was changed. If you host this site and every page says this, "
            "set BLACKJACK_URL to the address in the browser. A machine with _ in its name "
            "must be opened by its IP address."
        ),
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer someone who lacks a permission."""
    return error_page(403, say("That is not yours to do"), say("Nothing was changed."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a form whose CSRF token is missing or out of date, or that came from elsewhere."""
    if reason.startswith("Origin checking failed"):
        return error_page(
            403,
            say("That form did not come from this site"),
            say(
                "Nothing was changed. If you host this site and every form says this, set "
                "BLACKJACK_URL to the address in the browser, and have the proxy add no "
                "Referrer-Policy."
            ),
        )
    return error_page(
        403,
        say("That form has expired"),
        say("Nothing was changed. Load the page again and retry. This site needs cookies."),
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer for a page that does not exist, or is private to someone else."""
    return error_page(
        404, say("Nothing is dealt here"), say("The address is wrong, or the page is private.")
    )


def too_large() -> HttpResponse:
    """Answer a request over the size limit."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return error_page(
        413, say("That is too large"), say("A request can be {size} KB at most.", size=limit)
    )


def too_slow() -> HttpResponse:
    """Answer a request whose body did not arrive in time."""
    return error_page(
        408,
        say("That took too long to arrive"),
        say("The connection was too slow. Nothing was changed."),
    )


def busy(lane: Lane) -> HttpResponse:
    """Answer a request that has found the queue of `lane` full, or has waited too long there."""
    return _try_again(say(lane.refusal), say("Nothing was changed. Wait a moment and try again."))


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer an uncaught exception. A full disk or an absent database is worth a retry."""
    if not (cause := outages.cause(sys.exception())):
        return error_page(
            500,
            say("The dealer fumbled"),
            say("The server hit an error. Your chips are safe: try again."),
        )
    clock.note_outage()
    return _try_again(
        say(cause.value), say("Your chips and cards are safe. Wait a moment and try again.")
    )


def _try_again(cause: str, advice: str) -> HttpResponse:
    response = error_page(503, say("Please try again"), advice, cause)
    response["Retry-After"] = "2"
    return response
