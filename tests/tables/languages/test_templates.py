"""No template has a word outside a translated sentence, in any state that a page can be in."""

import re
from html.parser import HTMLParser

import pytest
from django.template import engines
from jinja2 import nodes

from tests.support.pseudo import NEVER_TRANSLATED, SPOKEN


class Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.within = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name in SPOKEN and value]
        if tag == "code" or ("translate", "no") in attributes:
            self.within = tag

    def handle_endtag(self, tag):
        self.within = None if tag == self.within else self.within

    def handle_data(self, text):
        if not self.within:
            self.found.append(text)


def bare_words(env, source):
    source = re.sub("{% block layout %}.*?{% endblock %}", "", source)  # Which holds classes.
    html = " ".join(node.data for node in env.parse(source).find_all(nodes.TemplateData))
    words = re.findall(r"\b[A-Za-z][a-z]+\b", " ".join(Words(html).found))
    return [word for word in words if word not in NEVER_TRANSLATED.split()]


@pytest.fixture
def env():
    return engines["jinja2"].env


def test_every_word_of_a_template_is_marked(env):
    names = env.list_templates(extensions=["html"])
    found = {name: bare_words(env, env.loader.get_source(env, name)[0]) for name in names}
    bare = [f"{name}: {' '.join(words)}" for name, words in found.items() if words]
    assert not bare, "\n".join(bare)


def test_an_unmarked_word_would_be_found(env):
    source = '<p title="Odd">{% trans %}Marked{% endtrans %} <code>typed</code> {{ n }} left</p>'
    assert bare_words(env, source) == ["Odd", "left"]
