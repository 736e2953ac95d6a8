"""Letting a visitor in as a guest, in the same press that seats them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from gameplay import BlackjackError
from tables.common import repeats
from tables.common.limits import GUESTS, address_of
from tables.common.onward import ask_to_log_in
from tables.common.refusals import Refused, sentence
from tables.common.transactions import writing
from tables.joining import guests
from tables.joining.forms import GuestForm, needs_invitation
from tables.joining.sessions import is_suspended, let_in
from tables.models import Player


class Invitation(NamedTuple):
    """What a visitor is told about a table or contest before they give their name."""

    title: str
    """Such as `Casino table`."""
    host: str = ""
    details: str = ""
    """The rules, in a line."""
    refusal: str = ""
    """Why nobody can join just now, if they cannot."""
    links_back: bool = False
    """Whether the host can log a guest back in, as that of a contest can."""
    seats_guests: bool = False
    """Whether this is a table where a guest sits, who may be the visitor in a lost browser."""
    watch: str = ""
    """The address at which the visitor may look on without joining, if there is one."""
    screen: str = ""
    """The address that shows it on a TV, if that is on offer."""
    lasting: bool = False
    """Whether `refusal` holds for good, so that there is no use in trying again."""
    closes: str = ""
    """The date until which homework is open."""


def must_ask(request: HttpRequest, known: bool = False) -> bool:
    """Return whether the visitor behind `request` is to give a name, confirm it or correct it.

    A guest confirms theirs on opening an invitation, unless they are already `known` there.
    """
    player = request.user
    if not isinstance(player, Player):
        return True
    renaming = "name" in request.POST or "rename" in request.GET
    opening = request.method != "POST" and not request.htmx  # type: ignore[attr-defined]
    return player.is_guest and (renaming or not player.guest_name or (opening and not known))


def admit(
    request: HttpRequest,
    invitation: Invitation,
    enter: Callable[[Player], object],
    error: str = "",
) -> HttpResponse:
    """Show `invitation` and ask for a name, or `enter` the guest who has given one.

    `enter` refuses by raising `Refused`, and must do nothing for a guest who is already in.
    `error` is why a guest's present name will not do.
    """
    from_a_table = request.htmx and "name" not in request.POST  # type: ignore[attr-defined]
    if _must_log_in(request) or (from_a_table and not request.user.is_authenticated):
        return ask_to_log_in(request)
    if error:
        messages.error(request, error)
    if error or from_a_table:
        redirect = HttpResponseClientRedirect if from_a_table else HttpResponseRedirect
        return redirect(f"{request.path}?rename")

    def seat(guest: Player) -> str:
        enter(guest)
        return request.path

    form = GuestForm(request, sent=request.POST.get("action") == "join")
    context = {"invitation": invitation, "form": form}
    return _arrive(request, form, seat) or render(request, "joining/invitation.html", context)


def as_guest(
    request: HttpRequest, enter: Callable[[Player], str], page: str = "joining/start.html"
) -> HttpResponse:
    """Go to the address that `enter` gives for the visitor, who becomes a guest if a stranger.

    No name is asked. After a press, `page` shows only for an invitation code or a refusal.
    """
    if _must_log_in(request):
        return ask_to_log_in(request)
    unasked = needs_invitation(request) and "code" not in request.POST
    form = GuestForm(request, sent=request.method == "POST" and not unasked, named=False)
    return _arrive(request, form, enter) or render(request, page, {"form": form})


def as_onlooker(request: HttpRequest, address: str) -> HttpResponse:
    """Go to `address`, where nobody sits down. A stranger presses a button, and gives no name."""
    if request.user.is_authenticated:
        return HttpResponseRedirect(address)
    return as_guest(request, lambda guest: address, "joining/watch.html")


def as_named_guest(
    request: HttpRequest,
    enter: Callable[[Player], str],
    page: str,
    context: dict[str, Any],
    needs_name: bool = True,
) -> HttpResponse:
    """Do as `as_guest` does, but from a `page` with `context` whose `form` shows a guest's name.

    Unless it `needs_name`, that may be left empty.
    """
    if _must_log_in(request):
        return ask_to_log_in(request)
    has_account = isinstance(request.user, Player) and not request.user.is_guest
    named = not has_account and (needs_name or bool(request.POST.get("name", "").strip()))
    form = GuestForm(request, sent=request.method == "POST", named=named)
    return _arrive(request, form, enter) or render(request, page, context | {"form": form})


def _must_log_in(request: HttpRequest) -> bool:
    """Return whether the visitor is a stranger who cannot become a guest."""
    stranger = not request.user.is_authenticated
    return stranger and (settings.SIGNUP == "closed" or is_suspended(request))


def _arrive(
    request: HttpRequest, form: GuestForm, enter: Callable[[Player], str]
) -> HttpResponse | None:
    """Act on `form` and go where `enter` says, or return nothing and leave `form` to say why."""
    if not form.is_valid():
        return None
    name = form.cleaned_data.get("name", "")
    try:
        if isinstance(request.user, Player):
            return HttpResponseRedirect(_enter_known(request.user, name, enter))
        if not repeats.earlier(request):
            GUESTS.check(address_of(request))
        # A refused name leaves no guest behind, and so is not counted.
        with repeats.receipt(request) as receipt:
            if (guest := receipt.player) is None:
                receipt.make_out_to(guest := guests.new_guest(name))
                receipt.onward = enter(guest) if name else ""
                GUESTS.use(address_of(request))
        # With no name to refuse, `enter` may work out odds, which no lock must wait for.
        onward = receipt.onward or enter(guest)
    except (Refused, BlackjackError) as error:
        form.add_error(None, sentence(error))
        return None
    return let_in(request, guest, onward)


def _enter_known(player: Player, name: str, enter: Callable[[Player], str]) -> str:
    """Return what `enter` gives for `player`, who keeps a new `name` only if it is accepted."""
    if name in ("", player.guest_name):
        return enter(player)
    with writing():
        guests.rename(player, name)
        return enter(player)
