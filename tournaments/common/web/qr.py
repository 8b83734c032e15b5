"""QR codes for links. Every one is made here, so that none that phones cannot use is shown without saying so."""

import io

import segno
from markupsafe import Markup

from engine.translation import gettext as _
from tournaments.common.address import only_this_computer


def qr_code(link: str) -> Markup:
    """Return a link's QR code as inline SVG, followed by a warning if the link works only on this computer."""
    # Random tokens suit any mask, and trying all eight takes most of the time.
    code = segno.make_qr(link, error="m", mask=2)
    picture = Markup(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title=_("QR code")))
    if only_this_computer(link):
        return picture + Markup('<strong class="qr-warning">{}</strong>').format(_warning())
    return picture


def qr_code_as_text(link: str) -> str:
    """Return a link's QR code for a terminal, with the same warning."""
    segno.make_qr(link).terminal(out=(text := io.StringIO()), compact=True)
    return text.getvalue() + (f"{_warning()}\n" if only_this_computer(link) else "")


def _warning() -> str:
    return _("Phones cannot use this code: its address works only on this computer.")
