"""The addresses of `learn`."""

from django.urls import URLPattern, path

from tables.learn import views

urlpatterns: list[URLPattern] = [
    path("coach/chart/", views.chart, name="chart"),
    path("coach/drill/", views.drill, name="drill"),
    path("coach/calculator/", views.calculator, name="calculator"),
]
