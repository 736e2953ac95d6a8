"""The page on which a seated player chooses their help."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.coach.options import Coach, CoachOptions, Counting
from tables.common.http import PlayerRequest
from tables.play import services
from tables.play.scene import Scene
from tables.play.views import look_at


class OptionsForm(forms.Form):
    """The help that a player gets at one table, and the host's listing of it."""

    coach = forms.ChoiceField(
        choices=[
            (Coach.OFF.value, "Off"),
            (Coach.AFTER.value, "Tell me afterwards"),
            (Coach.FIRST.value, "Show me first"),
        ]
    )
    counting = forms.ChoiceField(
        choices=[
            (Counting.OFF.value, "Hidden"),
            (Counting.SHOW.value, "Show the count"),
            (Counting.QUIZ.value, "Quiz me between rounds"),
        ]
    )
    perfect = forms.BooleanField(
        required=False,
        label="Grade me against perfect play for this shoe",
        help_text="Otherwise you are held to basic strategy.",
    )
    listed = forms.BooleanField(required=False, label="List this table in the lobby")


@require_http_methods(["GET", "HEAD", "POST"])
def options(request: PlayerRequest, token: str) -> HttpResponse:
    """Let a player seated at `token` choose their coach, and its host list it."""
    state = look_at(request, token)
    scene = Scene.of(state, request.user)
    if scene.me is None:
        return redirect(scene.url)
    initial = scene.me.options.write() | {
        "perfect": scene.me.options.perfect,
        "listed": state.table.listed,
    }
    form = OptionsForm(request.POST or None, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        yardstick = "perfect" if data["perfect"] else "basic"
        chosen = CoachOptions(data["coach"], data["counting"], yardstick)
        services.set_options(token, request.user, chosen, data["listed"])
        return redirect(scene.url)
    return render(request, "play/options.html", {"scene": scene, "form": form})
