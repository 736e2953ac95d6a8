"""Login cards: a code of sixteen letters, of which only a digest is stored.

The digest takes no key, so cards work wherever the database is restored. A code is worked out from
a cookie of the host's browser, which the site does not store. That browser can therefore show its
cards again, after a double click or a reload, until a log-in replaces the cookie. The cookie alone
gives nothing away: working out a code also takes the site's secret key and the card's row.
"""

from collections.abc import Iterable
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.models import LoginCard, Player
from tables.models.venues import CODE_LETTERS

CARD_LENGTH = 16
"""69 bits: out of reach of any rate of guessing that a server could answer."""


def printer(request: HttpRequest) -> str:
    """Return the secret from which the browser behind `request` makes cards."""
    return f"{request.user.pk} {request.COOKIES.get(settings.CSRF_COOKIE_NAME)}"


def issue(player_ids: Iterable[int], secret: str) -> None:
    """Replace the card of each player with one made from `secret`. Call it in a transaction."""
    cards = [LoginCard(player_id=key, issued_at=timezone.now()) for key in player_ids]
    LoginCard.objects.filter(player__in=[card.player_id for card in cards]).delete()
    for card in cards:
        card.digest = f"pending {card.player_id}"
    LoginCard.objects.bulk_create(cards)
    for card in cards:  # Only now has it the key that makes its code unlike the last one's.
        card.digest = _digest(_code(card, secret))
    LoginCard.objects.bulk_update(cards, ["digest"])


def code_on(card: LoginCard, secret: str) -> str | None:
    """Return the code of `card`, if it was made from `secret`."""
    code = _code(card, secret)
    return code if _digest(code) == card.digest else None


def holder(code: str) -> Player | None:
    """Return the guest whose card has `code`."""
    return Player.objects.filter(login_card__digest=_digest(code), is_guest=True).first()


def _code(card: LoginCard, secret: str) -> str:
    about = f"{secret} {card.pk} {card.player_id} {card.issued_at.timestamp()}"
    number = int.from_bytes(salted_hmac(__name__, about, algorithm="sha256").digest())
    base = len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(CARD_LENGTH))


def _digest(code: str) -> str:
    return sha256(code.encode()).hexdigest()
