"""The addresses of `accounts`."""

from django.contrib.auth import views as auth
from django.urls import URLPattern, path

from tables.accounts import views

urlpatterns: list[URLPattern] = [
    path("accounts/", views.account, name="account"),
    path("accounts/signup/", views.signup, name="signup"),
    path("accounts/login/", views.log_in, name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password_change/", views.ChangePassword.as_view(), name="password_change"),
    path("accounts/data.json", views.download, name="account_data"),
    path("accounts/delete/", views.delete, name="account_delete"),
]
