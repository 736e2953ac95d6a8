"""The pages of a player's account."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts import services
from tables.accounts.forms import DeleteForm, LoginForm, PasswordForm, SignupForm
from tables.accounts.lockout import remembers_browser
from tables.common.http import PlayerRequest, attachment, error_page
from tables.common.limits import SIGNUPS, WRONG_CODES
from tables.common.transactions import writing
from tables.history import exports
from tables.history.selectors import career_of


@login_not_required
@remembers_browser
@sensitive_post_parameters()
def signup(request: HttpRequest) -> HttpResponse:
    """Make an account, log it in, and go on to wherever the visitor was heading."""
    if settings.SIGNUP == "closed":
        return error_page(403, "Sign-up is closed", "Ask the host to make you an account.")
    address = request.META["REMOTE_ADDR"]
    onward = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, request.get_host(), request.is_secure()):
        onward = ""
    form = SignupForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (
        WRONG_CODES.spent(address) or (form.is_valid() and not SIGNUPS.take(address))
    ):
        return error_page(429, "Too many sign-ups from here", "Try again in ten minutes.")
    if form.has_error("code"):
        WRONG_CODES.take(address)
    elif form.is_valid():
        player = form.save(commit=False)  # Hashes the password, outside the transaction.
        try:
            with writing():
                player.save()
        except IntegrityError:
            form.add_error("username", "That name is taken.")
        else:
            login(request, player, settings.AUTHENTICATION_BACKENDS[-1])
            return HttpResponseRedirect(onward or "/")
    return render(request, "accounts/signup.html", {"form": form, "next": onward})


log_in = remembers_browser(
    LoginView.as_view(template_name="accounts/login.html", form_class=LoginForm)
)


class ChangePassword(SuccessMessageMixin[Any], PasswordChangeView):
    """Changes a password, which logs out every other browser."""

    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."

    def get_form(self, form_class: Any = None) -> PasswordForm:
        """Return the form, which needs the request to count guesses."""
        return PasswordForm(self.request, **self.get_form_kwargs())


def account(request: PlayerRequest) -> HttpResponse:
    """Show the account, and save the choice to be in the standings or not."""
    if request.method == "POST":
        services.set_in_standings(request.user, "in_standings" in request.POST)
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"career": career_of(request.user)})


def download(request: PlayerRequest) -> StreamingHttpResponse:
    """Send everything that the site holds about the player."""
    return attachment(exports.as_json(request.user), "application/json", "blackjack-data.json")


@sensitive_post_parameters()
def delete(request: PlayerRequest) -> HttpResponse:
    """Delete the account, once its password is given."""
    form = DeleteForm(request)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    services.delete_account(request.user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("lobby")
