"""What a page offers: its links and buttons, as the requests that a browser would make of them."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.conf import settings

FIGURES = re.compile(r"[0-9a-f]{32}|\d+")
TICKED = ("target",)
"""The boxes that someone ticks before pressing. The rest are left as the page has them."""


class Offer(NamedTuple):
    label: str
    method: str
    url: str
    fields: tuple = ()
    choice: str = ""
    """The name and value of the button."""
    htmx: bool = False
    confirms: bool = False
    in_header: bool = False
    """Or in the footer, which every page has too."""

    @property
    def kind(self):
        """What it shares with its like, such as the link to each other round of a list."""
        address = urlsplit(self.url)
        names = frozenset(name for name, _ in parse_qsl(address.query, keep_blank_values=True))
        figureless = (FIGURES.sub("#", text) for text in (address.path, self.choice))
        return self.method, *figureless, names, self.htmx, self.confirms

    def __str__(self):
        return f"[{self.label}]{' by htmx' if self.htmx else ''}"


def offers(page, here, typed):
    """Everything to press on `page`, at the address `here`. Empty fields are `typed` in by name.

    Whatever htmx takes over comes twice: as it is sent with scripts, and without.
    """
    for tag in page.find_all(True):
        if tag.name == "a" and tag.has_attr("href"):
            found = _link(tag, here, tag["href"])
        elif tag.name == "img":
            found = _link(tag, here, tag["src"])
        elif tag.name == "button":
            found = _button(tag, page, here, typed)
        else:
            found = ()
        yield from found
        if tag.has_attr("hx-get") and tag.name != "form":
            yield from (one._replace(htmx=True) for one in _link(tag, here, tag["hx-get"]))
        elif tag.has_attr("hx-get"):
            url = _with_query(urljoin(here, tag["hx-get"]), _fields(tag, page, typed))
            yield Offer("a change to the form", "GET", url, htmx=True)


def _link(tag, here, address):
    parts = urlsplit(address)
    if not (parts.scheme or parts.netloc or address.startswith(("#", settings.STATIC_URL))):
        url = urljoin(here, address).partition("#")[0]
        yield Offer(_label(tag), "GET", url, in_header=_in_header(tag))


def _button(tag, page, here, typed):
    form = _form_of(tag, page)
    if form is None or tag.get("type", "submit") != "submit" or _is_disabled(tag):
        return
    choice = [(tag["name"], tag.get("value", ""))] if tag.has_attr("name") else []
    fields = (*_fields(form, page, typed), *choice)
    method = tag.get("formmethod", form.get("method", "get")).upper()
    url = urljoin(here, tag.get("formaction", form.get("action", "")))
    offer = Offer(
        _label(tag),
        method,
        url if method == "POST" else _with_query(url, fields),
        fields if method == "POST" else (),
        urlencode(choice),
        confirms="confirmed" in dict(fields),
        in_header=_in_header(tag),
    )
    yield offer
    if address := tag.get("hx-post") or form.get("hx-post"):
        yield offer._replace(method="POST", url=urljoin(here, address), fields=fields, htmx=True)


def _fields(form, page, typed):
    for tag in page.find_all(("input", "select", "textarea"), attrs={"name": True}):
        if _form_of(tag, page) is not form or _is_disabled(tag):
            continue
        name = tag["name"]
        if tag.name == "select":
            for option in tag.find_all("option", selected=True) or tag.find_all("option", limit=1):
                yield name, option.get("value", option.text)
        elif tag.get("type") in ("checkbox", "radio"):
            if tag.has_attr("checked") or name in TICKED:
                yield name, tag.get("value", "on")
        else:
            value = tag.text.strip() if tag.name == "textarea" else tag.get("value", "")
            yield name, value or (typed(name, form) if tag.has_attr("required") else "")


def _form_of(tag, page):
    return page.find("form", id=tag["form"]) if tag.has_attr("form") else _within(tag, "form")


def _is_disabled(tag):
    return any(one.has_attr("disabled") for one in (tag, *tag.parents))


def _in_header(tag):
    return any(_within(tag, name) is not None for name in ("header", "footer"))


def _within(tag, name):
    return next((parent for parent in tag.parents if parent.name == name), None)


def _label(tag):
    return " ".join((tag.get("aria-label") or tag.get("alt") or tag.text).split())


def _with_query(url, fields):
    return f"{url.partition('?')[0]}?{urlencode(list(fields))}"
