"""Safe with no configuration. Importing this creates no files."""

import os
import re
import sqlite3
from importlib.resources import files
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from tournaments.site import data

DATA_FOLDER = data.data_folder()
SECRET_KEY = data.read(DATA_FOLDER / data.SECRET)
DEBUG = False

SITE_URL = os.environ.get("TRICKBOOK_URL", "").strip().rstrip("/").lower()
# `serve --lan` widens this: a laptop has many names, and no link is ever built from a request's host.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    _url = re.fullmatch(r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?", SITE_URL, re.ASCII)
    if _url is None:
        raise ImproperlyConfigured(
            f"TRICKBOOK_URL must be an address with no path, like https://cards.example.org, not {SITE_URL!r}"
        )
    ALLOWED_HOSTS.append(_url["host"])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _url["scheme"] == "https"

# Other SQLite versions can corrupt a write-ahead log that several processes share.
_version = sqlite3.sqlite_version_info
_wal_is_safe = _version >= (3, 51, 3) or (3, 50, 7) <= _version < (3, 51) or (3, 44, 6) <= _version < (3, 45)
_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / data.DATABASE,
    "OPTIONS": {
        # With deferred transactions, one of two concurrent moves fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": f"PRAGMA journal_mode={'WAL' if _wal_is_safe else 'TRUNCATE'}; PRAGMA synchronous=FULL; "
        # Otherwise an erased name would linger in the file's free pages.
        "PRAGMA secure_delete=ON",
    },
}
if os.environ.get("DATABASE_URL"):
    _database = {**environ.Env().db_url("DATABASE_URL"), "CONN_HEALTH_CHECKS": True}
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "games",
    "tournaments",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tournaments.web.middleware.refuse_oversized",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tournaments.web.middleware.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tournaments.web.middleware.no_store",
]
ROOT_URLCONF = "tournaments.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [str(files("templates"))],
        "OPTIONS": {"environment": "tournaments.web.jinja.environment"},
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 30 * 24 * 3600
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ar", "العربية"), ("pl", "Polski")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY, LANGUAGE_COOKIE_SAMESITE = True, "Lax"
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "tournaments.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "tournaments.web.errors.expired_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.api.authentication.TokenAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "tournaments.api.pagination.Pagination",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Trickbook API",
    "VERSION": "1",
    "DESCRIPTION": "Send `Authorization: Token …`. Organizers get a token from `/api/tokens/`, and players "
    "from `/api/devices/`. Every error has a stable `code` and a readable `detail`.",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/",
    "COMPONENT_SPLIT_REQUEST": True,
    # Many bodies have a `kind` or a `state`, each with values of its own, so they are listed in place.
    "POSTPROCESSING_HOOKS": [],
}

# Seconds that a bot waits before each move, so that people can follow the play.
_pause = os.environ.get("TRICKBOOK_BOT_PAUSE") or "0.7"
if not re.fullmatch(r"\d{0,3}\.?\d{1,3}", _pause):
    raise ImproperlyConfigured(f"TRICKBOOK_BOT_PAUSE must be a number of seconds, like 0.7, not {_pause!r}")
BOT_PAUSE = float(_pause)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Their warnings quote the path, which may be someone's personal link.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
