"""The pages of a player's account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts import selectors, services
from tables.accounts.forms import DeleteForm, RenameForm
from tables.common import repeats
from tables.common.http import PlayerRequest, attachment
from tables.common.onward import ask_to_log_in
from tables.common.transactions import writing
from tables.history.selectors import career_of
from tables.joining import guests
from tables.models import Player


def account(request: PlayerRequest) -> HttpResponse:
    """Show the account, and save a guest's name or the choice to be in the standings."""
    player, posted = request.user, request.method == "POST"
    form = RenameForm(request.POST if posted else None, initial={"name": player.guest_name})
    if posted and not player.is_guest:
        services.set_in_standings(player, "in_standings" in request.POST)
    elif form.is_valid():
        guests.rename(player, form.cleaned_data["name"])
    else:
        return render(request, "accounts/account.html", {"career": career_of(player), "form": form})
    messages.success(request, "Saved.")
    return redirect("account")


def download(request: PlayerRequest) -> StreamingHttpResponse:
    """Send everything that the site holds about the player."""
    data = selectors.everything(request.user)
    return attachment(data, "application/json", "blackjack-data.json")


@login_not_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    """Delete the account, once its password is given. A repeat has no account left to be in."""
    player = request.user
    form = DeleteForm(request, player) if isinstance(player, Player) else None
    if isinstance(player, Player) and form and form.is_valid():
        with writing():
            if Player.objects.filter(pk=player.pk).select_for_update(no_key=True):
                repeats.keep_receipt(request, player)
        services.delete_account(player)
    elif not ((receipt := repeats.receipt_for(request)) and receipt.player is None):
        if form is None:
            return ask_to_log_in(request)
        return render(request, "accounts/delete.html", {"form": form})
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("lobby")
