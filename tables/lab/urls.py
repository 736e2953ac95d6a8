"""The lab's addresses."""

from django.urls import path

from tables.lab import views

urlpatterns = [
    path("lab/", views.lab, name="lab"),
    path("lab/results.csv", views.download, name="lab_csv"),
]
