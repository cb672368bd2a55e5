from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from .forms.accounts import NewPasswordForm, SignInForm
from .views import links, members

account_patterns = [
    path(
        "sign-in/",
        auth.LoginView.as_view(template_name="core/accounts/sign_in.html", form_class=SignInForm),
        name="login",
    ),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(
            template_name="core/accounts/password.html",
            form_class=NewPasswordForm,
            success_url=reverse_lazy("campaigns"),
        ),
        name="password",
    ),
    path("setup/<str:token>/", links.setup, name="setup"),
    path("join/<str:token>/", links.invitation, name="invitation"),
    path("enter/<str:token>/", links.sign_in, name="sign-in"),
]

campaign_patterns = [
    path("invitations/new/", members.invite, name="invite"),
    path("invitations/<uuid:link_id>/revoke/", members.revoke, name="revoke"),
    path("members/<uuid:member_id>/remove/", members.remove, name="remove-member"),
]
