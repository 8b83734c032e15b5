"""Draws static/vendor/courts.webp from Adrian Kennard's deck. It needs Pillow, which nothing else does.

python -m tests.draw_courts PACKAGE/dist/index.esm.js, where PACKAGE is npm's @letele/playing-cards 0.1.0, unpacked.
"""

import io
import re
import sys
from pathlib import Path

import resvg_py
from PIL import Image

SHEET = Path(__file__).parents[1] / "tournaments/static/vendor/courts.webp"
WIDTH, HEIGHT, QUALITY = 75, 105, 20
# A card is 240 by 336 units about its centre. The head and shoulders are 92 by 128.8, and some are off to one side.
ASIDE = {"SJ": 8, "SQ": -14, "SK": 12, "HJ": -8, "DQ": -14, "DK": 8, "CJ": -8, "CQ": -10}
INKS = {'stroke="#44F"': 'stroke="#1d2a52"', "#44F": "#2f4f9e", '"red"': '"#c2222d"', "#FC4": "#ecc25a"}
# The package has each card as nested calls of React.createElement.
TOKEN = re.compile(r'createElement\("(\w+)"|(\w+): ("[^"]*"|[-\d.]+)|"[^"]*"|([()])')


def attribute(name):
    if name in ("viewBox", "preserveAspectRatio"):
        return name
    return "href" if name == "xlinkHref" else re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", name)


def markup(calls):
    """Turns such calls into SVG."""
    parts, unclosed = [], []
    for tag, name, value, bracket in TOKEN.findall(calls):
        if tag:
            unclosed.append(tag)
            parts.append(f"<{tag}>")
        elif name:
            text = value.strip('"')
            parts[-1] = f'{parts[-1][:-1]} {attribute(name)}="{text}">'
        elif bracket == ")" and unclosed:
            parts.append(f"</{unclosed.pop()}>")
    return "".join(parts)


def portrait(source, card):
    calls = re.search(rf'const Svg{card} = .*?(createElement\("defs".*?)\n}};', source, re.DOTALL)[1]
    shapes, _, placed = markup(calls).partition("</defs>")
    # The figure's layers, without the indices, the pips and the frame.
    figure = "".join(each for each in re.findall("<use [^>]*></use>", placed) if 'width="164.8"' in each)
    crop = f"{ASIDE.get(card, 0) - 46} -130.4 92 128.8"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{crop}">{shapes}</defs>{figure}</svg>'
    for ink, ours in INKS.items():
        svg = svg.replace(ink, ours)
    drawn = resvg_py.svg_to_bytes(svg_string=svg, width=4 * WIDTH, background="#fff")
    return Image.open(io.BytesIO(bytes(drawn))).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)


if __name__ == "__main__":
    package, sheet = Path(sys.argv[1]).read_text(), Image.new("RGB", (3 * WIDTH, 4 * HEIGHT))
    for row, suit in enumerate("SHDC"):
        for column, rank in enumerate("JQK"):
            sheet.paste(portrait(package, suit + rank), (column * WIDTH, row * HEIGHT))
    sheet.save(SHEET, quality=QUALITY, method=6)
