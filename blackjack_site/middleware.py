"""Guards that every request passes."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import Any, TypeAlias

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from blackjack_site.errors import too_large
from tables.common.http import ask_to_log_in

Handler: TypeAlias = Callable[[HttpRequest], HttpResponseBase]


def trust_proxies(get_response: Handler) -> Handler:
    """Believe `X-Forwarded-For` and `X-Forwarded-Proto` from a configured proxy alone."""

    def is_proxy(address: str) -> bool:
        return any(ip_address(address) in network for network in settings.PROXIES)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        if not is_proxy(meta["REMOTE_ADDR"]):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
        # Each proxy appends the address that it heard from, so read back to the first stranger.
        hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
        while hops and is_proxy(meta["REMOTE_ADDR"]):
            try:
                meta["REMOTE_ADDR"] = str(ip_address(hops.pop().strip()))
            except ValueError:
                break
        return get_response(request)

    return middleware


def keep_private(get_response: Handler) -> Handler:
    """Let no page be cached. Going back fetches the true table."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response["Cache-Control"] = "no-store, private"
        return response

    return middleware


def limit_size(get_response: Handler) -> Handler:
    """Refuse an oversized request before reading it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return too_large(request)
        return get_response(request)

    return middleware


class RequireLogin(LoginRequiredMiddleware):
    """Asks for a login on every page that does not opt out."""

    def process_view(self, request: HttpRequest, view_func: Any, *args: Any) -> Any:
        """Let an open page through before looking the player up, which Django would do first."""
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *args)
        return None

    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        """Send a stranger to log in, and then back to what they asked for."""
        if request.path.startswith(reverse("admin:index")):
            return super().handle_no_permission(request, view_func)
        return ask_to_log_in(request, request.get_full_path())
