"""The address at which a language is chosen."""

from django.urls import path

from tables.languages import views

urlpatterns = [path("language/", views.choose, name="language")]
