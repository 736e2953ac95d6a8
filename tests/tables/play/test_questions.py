"""Without JavaScript a question is a page of its own, to which Back can return."""


def test_a_question_is_asked_by_a_get_and_only_while_it_has_an_answer(sit, ann, bob):
    sit()
    [(asking, _)] = ann.play("remove").response.redirect_chain
    assert "Remove Bob?" in ann.get(asking).text
    assert not bob.get(asking).page.select(".question")
    ann.post(data=ann.form("remove"))
    assert not ann.get(asking).page.select(".question")
    assert not ann.get(f"{ann.url}?ask=hit").page.select(".question")
