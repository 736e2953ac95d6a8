"""The pages of a player's account."""

import logging

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts import selectors, services
from tables.accounts.forms import DeleteForm
from tables.common import repeats
from tables.common.http import PlayerRequest, attachment, error_page
from tables.common.lanes import DOWNLOADS, PASSWORDS, in_lane
from tables.common.language import say
from tables.common.onward import ask_to_log_in
from tables.groups.selectors import hosted_alone
from tables.history.selectors import career_of
from tables.models import Player
from tables.play.services import DamagedTable

log = logging.getLogger(__name__)


def account(request: PlayerRequest) -> HttpResponse:
    """Show the account, and save the choice to be in the standings or not."""
    if request.method == "POST":
        services.set_in_standings(request.user, "in_standings" in request.POST)
        messages.success(request, say("Saved."))
        return redirect("account")
    return render(request, "accounts/account.html", {"career": career_of(request.user)})


@in_lane(DOWNLOADS)
def download(request: PlayerRequest) -> StreamingHttpResponse:
    """Send everything that the site holds about the player."""
    data = selectors.everything(request.user)
    return attachment(data, "application/json", "blackjack-data.json")


@in_lane(PASSWORDS, only="POST")
@login_not_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    """Delete the account, once its password is given. A repeat has no account left to be in."""
    player = request.user
    if isinstance(player, Player) and player.is_managed:
        return error_page(403, say("Your login is managed"), say(services.MANAGED))
    form = DeleteForm(request, player) if isinstance(player, Player) else None
    if form and form.is_valid():
        try:
            _delete(request, form.player)
        except DamagedTable:
            log.exception("Player %s cannot be deleted.", player.pk)
            form.add_error(None, say("One of your tables is damaged. Ask whoever hosts this site."))
    if (receipt := repeats.earlier(request)) and receipt.player is None:
        logout(request)
        messages.success(request, say("Your account is deleted."))
        return redirect("lobby")
    if form is None:
        return ask_to_log_in(request)
    context = {"form": form, "hosted_alone": hosted_alone(form.player)}
    return render(request, "accounts/delete.html", context)


def _delete(request: HttpRequest, player: Player) -> None:
    """Delete `player`, leaving a receipt for `request` that loses its player as they go."""
    with repeats.receipt(request) as receipt:
        if Player.objects.filter(pk=player.pk).select_for_update(no_key=True):
            receipt.make_out_to(player)
    services.delete_account(player)
