"""Django settings, read from the environment and safe with no configuration. Importing this creates no files."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from tournaments.config import data


def _read_url(name: str, parse: Callable[[str], Any], schemes: Sequence[str], example: str) -> Any:
    """Parse the server address in this variable. A parser's own error may quote the password, so it is not shown."""
    with suppress(ValueError):
        parts = urlsplit(url := os.environ[name])
        # An @ after the host means that the rest of a password would be taken for a name, and logged.
        if parts.scheme in schemes and url.count("@") == parts.netloc.count("@"):
            return parse(url)
    raise ImproperlyConfigured(f"{name} must be like {example}. In a password, write / as %2F, ? as %3F and # as %23")


DATA_FOLDER = data.data_folder()
SECRET_KEY = os.environ.get("TRICKBOOK_SECRET") or data.read(DATA_FOLDER / data.SECRET)
if 0 < len(os.environ.get("TRICKBOOK_SECRET", "")) < 50:
    raise ImproperlyConfigured("TRICKBOOK_SECRET must be at least 50 random characters")
DEBUG = False

SITE_URL = os.environ.get("TRICKBOOK_URL", "").strip().rstrip("/").lower()
# `serve --lan` widens this.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    _url = re.fullmatch(r"https?://(?P<host>[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?", SITE_URL, re.ASCII)
    if _url is None:
        raise ImproperlyConfigured(
            f"TRICKBOOK_URL must be an address with no path, like https://cards.example.org, not {SITE_URL!r}"
        )
    ALLOWED_HOSTS.append(_url["host"])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # A club's other subdomains, and browsers' lists of preloaded sites, are not Trickbook's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / data.DATABASE,
    "OPTIONS": {
        # With deferred transactions, one of two concurrent moves fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Without secure_delete, an erased name would linger in the file's free pages.
        "init_command": "PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    },
}
if os.environ.get("DATABASE_URL"):
    _example = "postgres://user:password@host:5432/name"
    _database = _read_url("DATABASE_URL", environ.Env.db_url_config, ("postgres", "postgresql"), _example)
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL := os.environ.get("REDIS_URL", ""):
    _read_url("REDIS_URL", lambda url: urlsplit(url).port, ("redis", "rediss"), "redis://host:6379/0")
# Two sites can share one Redis.
REDIS_PREFIX = f"trickbook:{hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]}:"
REDIS_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
_caches = "django.core.cache.backends"
CACHES = {
    "default": {"BACKEND": f"{_caches}.locmem.LocMemCache"},
    "pictures": {
        "BACKEND": f"{_caches}.locmem.LocMemCache",
        "LOCATION": "pictures",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 50},
    },
    "pulses": (
        {
            "BACKEND": f"{_caches}.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
            "OPTIONS": REDIS_TIMEOUTS,
        }
        if REDIS_URL
        else {"BACKEND": f"{_caches}.filebased.FileBasedCache", "LOCATION": DATA_FOLDER / data.PULSES}
    ),
}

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
    # First, because even an error page asks whether htmx sent the request.
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournaments.common.web.cors.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tournaments.common.web.middleware.refuse_unread",
    "tournaments.common.web.sessions.SessionMiddleware",
    "tournaments.common.web.middleware.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tournaments.common.web.middleware.no_store",
    "tournaments.common.web.middleware.DatabaseOutage",
    "tournaments.common.web.trials.TrialLimits",
]
ROOT_URLCONF = "tournaments.ops.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [str(files("templates"))],
        "OPTIONS": {"environment": "tournaments.ops.jinja.environment"},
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
SESSION_ENGINE = "tournaments.common.web.sessions"
LOGIN_URL = "sign_in"
LOGOUT_REDIRECT_URL = "home"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "tournaments.common.web.errors.expired_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# With no credentials, and no Authorization among the headers, a script on another site reads as a stranger.
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "accept-language", "cache-control", "content-type", "x-requested-with"]
CORS_EXPOSE_HEADERS = ["content-disposition", "retry-after", "trickbook-page", "trickbook-pages"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.common.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["tournaments.common.api.permissions.ReadOnlyTokensOnlyRead"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.common.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "tournaments.common.api.pagination.Pagination",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "tournaments.common.api.summaries.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.common.api.errors.handle",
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

LOG_LEVEL = (os.environ.get("TRICKBOOK_LOG") or "warning").upper()
if LOG_LEVEL not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("TRICKBOOK_LOG must be error, warning, info or debug")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tournaments.config.logs.Formatter",
            "format": "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s",
        }
    },
    "filters": {"repeats": {"()": "tournaments.config.logs.WithoutRepeats"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["repeats"]}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    "loggers": {
        # Refusals are visitors' mistakes, and anyone could fill the log with them.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        # These would log every tick, or the headers of every socket.
        **{name: {"level": "WARNING"} for name in ("celery", "kombu", "websockets", "uvicorn.error")},
    },
}
