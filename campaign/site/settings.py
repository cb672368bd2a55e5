import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from campaign.core.datafolder import DATABASE_FILE, data_folder, secret_key

env = environ.Env()
DATA_DIR = data_folder()
# A wheel keeps templates and static files inside the package, and a checkout beside it.
_package = Path(__file__).resolve().parent.parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

# Lazy, so that loading the settings writes nothing.
SECRET_KEY = os.environ.get("RETINUE_SECRET_KEY") or lazy(secret_key, str)(DATA_DIR)
# The address that other devices reach the server at. `serve --lan` sets it.
PUBLIC_URL = env.str("RETINUE_URL", "").rstrip("/")
# Tracebacks hold secrets, so never where other devices can reach the server.
WANTS_DEBUG = env.bool("RETINUE_DEBUG", False)
DEBUG = WANTS_DEBUG and not PUBLIC_URL
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *filter(None, [urlsplit(PUBLIC_URL).hostname])]

# Retinue speaks plain http, so an https address means that a proxy stands in front.
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
# Whether HSTS covers subdomains, or is preloaded, is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "campaign.site",
    "combat",
    "loyalty.downtime",
    "loyalty",
    "npcs",
    "campaign.core",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "crispy_forms",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign.core.middleware.never_stored",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.core.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.core.redraws.carry_redraws",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.site.urls"
WSGI_APPLICATION = "campaign.site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "campaign.core.requests.campaign_context",
            ],
            "builtins": [
                "campaign.core.templatetags.retinue",
                "campaign.core.templatetags.widgets",
                "crispy_forms.templatetags.crispy_forms_tags",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FORM_RENDERER = "campaign.core.forms.rendering.Renderer"
CRISPY_TEMPLATE_PACK = "retinue"
CRISPY_ALLOWED_TEMPLATE_PACKS = [CRISPY_TEMPLATE_PACK]
CRISPY_FAIL_SILENTLY = False
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "campaign.site.storage.StaticFiles"}}

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db() | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / DATABASE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A transaction that starts as a reader cannot wait its turn to write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # A large week writes a page for each hireling: checkpoint after several weeks.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                    "PRAGMA wal_autocheckpoint=4000"
                ),
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# One order to 250 hirelings sends a key and a few dice for each.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

AUTH_USER_MODEL = "core.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "campaigns"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # tables meet weeks apart
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# By name and address together, so that a stranger cannot lock the GM out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaign.core.throttle.username"
AXES_CLIENT_IP_CALLABLE = "campaign.core.throttle.address"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "core/accounts/locked.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "dated"},
        "file": {
            "class": "logging.handlers.RotatingFileHandler",
            "filename": DATA_DIR / "errors.log",
            "maxBytes": 1_000_000,
            "backupCount": 2,
            "delay": True,
            "encoding": "utf-8",
            "level": "ERROR",
            "formatter": "dated",
        },
    },
    "root": {"handlers": ["console", "file"]},
}
