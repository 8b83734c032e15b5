"""The entry point of `manage.py` and `trickbook`. It imports little until it knows the command."""

import faulthandler
import os
import signal
import sys
from io import TextIOWrapper
from typing import cast

from games.escaping import escape_controls
from tournaments import __version__
from tournaments.common.errors import Refused

_NO_DATA = {"advise", "seating", "help", "--help", "-h"}
# `restore` has a check of its own.
_NO_DATABASE = {"check", "restore"}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Names come in any script, whatever the terminal's locale.
        cast(TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="backslashreplace")
    _clean_up_when_stopped()
    # `kill -USR1` prints what every thread is doing.
    faulthandler.register(signal.SIGUSR1)
    try:
        if sys.argv[1:] in (["version"], ["--version"]):
            print(__version__)
        elif sys.argv[1:2] == ["replay"]:
            from tournaments.management import replaying

            replaying.main(sys.argv[2:])
        else:
            _run_with_django()
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os._exit(1)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(escape_controls(f"Error: {cause}"))
    except (UnicodeError, Refused) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _clean_up_when_stopped() -> None:
    """Makes `kill` and a closed terminal act as Ctrl-C does, so that unfinished files are removed."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    # Under `nohup` it is ignored, and stays so.
    if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _run_with_django() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from tournaments.config import data

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.config.settings")
    try:
        if sys.argv[1:] and sys.argv[1] not in _NO_DATA:
            data.prepare()
            if sys.argv[1] not in _NO_DATABASE and not {"--help", "-h"}.intersection(sys.argv):
                data.require_not_moved()
            # Django would put off a bad setting's error, and then fail in some other way.
            settings.INSTALLED_APPS  # noqa: B018
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            _list_commands()
        else:
            execute_from_command_line()
    except ImproperlyConfigured as error:
        raise Refused(str(error)) from None


def _list_commands() -> None:
    """Print Trickbook's own commands. Django's are left out, since some, such as `flush`, would do harm."""
    import django
    from django.core.management import get_commands, load_command_class

    django.setup()
    print("Usage: trickbook COMMAND, or trickbook COMMAND --help\n")
    for name in sorted(name for name, app in get_commands().items() if app == "tournaments"):
        print(f"  {name:<16}{load_command_class('tournaments', name).help}")


if __name__ == "__main__":
    main()
