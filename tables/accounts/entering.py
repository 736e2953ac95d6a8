"""Signing up, logging in and out, and changing a password. Each survives being sent twice."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.signals import user_logged_out
from django.db import IntegrityError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from tables.accounts import selectors, services
from tables.accounts.forms import LoginForm, PasswordForm, SignupForm
from tables.accounts.lockout import remembers_browser
from tables.common import repeats
from tables.common.http import error_page
from tables.common.lanes import PASSWORDS, in_lane
from tables.common.language import say
from tables.common.limits import SIGNUPS, address_of
from tables.common.onward import ask_to_log_in, next_page, not_a_page
from tables.common.refusals import Refused, sentence
from tables.joining.sessions import SUSPENDED, is_suspended, let_in
from tables.languages import choice
from tables.models import Player
from tables.models.players import NAME_TAKEN
from tables.push.logins import end_streams


@in_lane(PASSWORDS, only="POST")
@not_a_page
@login_not_required
@remembers_browser
@sensitive_post_parameters()
def signup(request: HttpRequest) -> HttpResponse:
    """Make an account, or make a guest one, and go on to wherever the visitor was heading."""
    guest = request.user if isinstance(request.user, Player) and request.user.is_guest else None
    if guest and guest.is_managed:
        return error_page(403, say("Your login is managed"), say(services.MANAGED))
    form, onward = SignupForm(request), next_page(request)
    allowed = guest or settings.SIGNUP != "closed"
    player = _done_for(request)
    if allowed and not player and form.is_valid():
        player = _create(request, form, guest)
    # A repeat that came at once may have found the name taken by the first.
    if player := player or _done_for(request):
        if guest:
            services.spread_name(player)
            messages.success(request, say("Your account is made, and everything is kept."))
        return let_in(request, player, onward or "/")
    if not allowed:
        return error_page(
            403, say("Sign-up is closed"), say("Ask the host to make you an account.")
        )
    return render(request, "accounts/signup.html", {"form": form, "next": onward, "guest": guest})


@in_lane(PASSWORDS, only="POST")
@not_a_page
@login_not_required
@remembers_browser
@sensitive_post_parameters()
def log_in(request: HttpRequest) -> HttpResponse:
    """Log an account in, and go on to wherever the visitor was heading."""
    form = LoginForm(request, request.POST if request.method == "POST" else None)
    onward = next_page(request)
    if form.is_valid():
        return let_in(request, form.get_user(), onward or "/")
    suspended = say(SUSPENDED) if not form.is_bound and is_suspended(request) else ""
    context = {"form": form, "next": onward, "suspended": suspended}
    return render(request, "accounts/login.html", context)


@not_a_page
@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def log_out(request: HttpRequest) -> HttpResponse:
    """Log out. A guest with no card cannot log in again, so is first shown what they lose."""
    player, onward, posted = request.user, next_page(request), request.method == "POST"
    asks = isinstance(player, Player) and player.is_guest and not (posted and player.has_card)
    if isinstance(player, Player) and asks and "confirmed" not in request.POST:
        if posted:  # To a page that Back can return to.
            return redirect(reverse("logout", query={"next": onward} if onward else None))
        context = {"held": selectors.holdings(player), "next": onward}
        return render(request, "accounts/logout.html", context)
    if posted:
        logout(request)
    return redirect(onward or "/")


@receiver(user_logged_out)
def _logged_out(user: Player | None, **_: object) -> None:
    """See `user` out, whether they pressed Log out or let someone else in on their browser."""
    if user:
        services.see_out(user)


@in_lane(PASSWORDS, only="POST")
@login_not_required
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    """Change a password, which logs out every other browser, and a repeat of this request too."""
    player, form = request.user, None
    if isinstance(player, Player) and not _done_for(request):
        if player.is_guest:
            return redirect("signup")
        form = PasswordForm(request, player)
        if form.is_valid():
            _replace_password(request, form, player)
    if changed := _done_for(request):
        messages.success(request, say("Your password is changed."))
        if player != changed:
            return let_in(request, changed, reverse("account"))
        request.user = changed
        update_session_auth_hash(request, changed)
        return redirect("account")
    if form is None or (form.is_bound and not form.errors):
        return ask_to_log_in(request)
    return render(request, "accounts/password.html", {"form": form})


def _create(request: HttpRequest, form: SignupForm, guest: Player | None) -> Player | None:
    """Store the account in the valid `form`, as `guest` if given. Failing that, tell `form` why."""
    if not guest:
        SIGNUPS.check(address_of(request))
    player = form.save(commit=False)  # Hashes the password, outside the transaction.
    try:
        with repeats.receipt(request) as receipt:
            if receipt.player is None:
                if guest:
                    services.promote(guest, player)
                else:
                    player.save()
                    SIGNUPS.use(address_of(request))
                choice.carry_over(request, guest or player)
                receipt.make_out_to(guest or player)
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
    except Refused as error:
        form.add_error(None, sentence(error))
    else:
        return receipt.player
    return None


def _replace_password(request: HttpRequest, form: PasswordForm, player: Player) -> None:
    """Store the password in the valid `form`, unless that of `player` has changed meanwhile."""
    unchanged = Player.objects.filter(pk=player.pk, password=player.password)
    form.save(commit=False)
    with repeats.receipt(request) as receipt:
        if unchanged.update(password=player.password):
            end_streams(player.pk)
            receipt.make_out_to(player)


def _done_for(request: HttpRequest) -> Player | None:
    """Return the player whom this very form, passwords and all, has just given a password."""
    receipt = repeats.earlier(request)
    return receipt.player if receipt else None
