"""The entry point of `manage.py` and `trickbook`."""

import os
import sys
from io import TextIOWrapper
from typing import cast

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from tournaments.site import data

_NO_DATA = {"advise", "replay", "seating", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
    for stream in (sys.stdout, sys.stderr):
        # Names come in any script, whatever the terminal's locale.
        cast(TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if sys.argv[1:] and sys.argv[1] not in _NO_DATA:
            data.prepare()
            # Django would put off a bad setting's error, and then fail in some other way.
            settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line()
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os._exit(1)
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
    except (UnicodeError, ImproperlyConfigured) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
