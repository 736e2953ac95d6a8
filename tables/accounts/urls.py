"""The addresses of a player's account."""

from django.urls import path
from django.views.generic import RedirectView

from tables.accounts import entering, members, views
from tables.groups.urls import under_group

urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/signup/", entering.signup, name="signup"),
    path("accounts/login/", entering.log_in, name="login"),
    path("accounts/logout/", entering.log_out, name="logout"),
    path("accounts/password_change/", entering.change_password, name="password_change"),
    path("accounts/data.json", views.download, name="account_data"),
    path("accounts/delete/", views.delete, name="account_delete"),
    under_group("people/delete/", members.delete, "group_delete_members"),
    # The admin's own form would put no limit on guessing the old password.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
]
