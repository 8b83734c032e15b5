"""QR codes for links."""

import segno
from markupsafe import Markup

from engine.translation import gettext as _


def qr_code(link: str) -> Markup:
    """Return a link's QR code as inline SVG."""
    # Random tokens suit any mask, and trying all eight takes most of the time.
    code = segno.make_qr(link, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title=_("QR code")))
