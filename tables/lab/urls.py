"""The addresses of `lab`."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
