"""Setting a line of text in any script, with the bundled fonts alone, alike on every machine."""

import itertools
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import uharfbuzz

from magicfold.art.drawing.shapes import Style, Text

_FONTS = Path(__file__).parent / "data" / "fonts"
# Tried in its own order for a letter that the main fonts lack. The last, Unifont, has nearly all.
_FALLBACKS = _FONTS / "fallbacks.zip"
FONT_FILES: dict[Style, Path] = {
    "regular": _FONTS / "NotoSans-Regular.ttf",
    "bold": _FONTS / "NotoSans-Bold.ttf",
    "title": _FONTS / "Vollkorn-Bold.ttf",
}
_SMALLEST = 0.6  # of its size, to which a line shrinks before it is cut
_MAX_LETTERS = 400  # more than any line of a page can show
_BREAKS = re.compile(r"[^\S\u00a0\u202f]+")  # French holds its marks with no-break spaces
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class _Glyph:
    font: Any
    number: int
    x: float  # in ems, as is y
    y: float


@dataclass(frozen=True)
class Line:
    """Text that has been fitted and placed. `text` is in the order in which it shows.

    A `plain` line is all in its style's own font, one glyph after another.
    """

    text: str
    left: float
    baseline: float
    size: float
    width: float
    plain: bool
    glyphs: tuple[_Glyph, ...]

    def outline(self) -> str:
        """The letters as one path."""
        pieces = []
        for glyph in self.glyphs:
            for command, points in _contours(glyph.font, glyph.number):
                placed = (
                    f"{self.left + (glyph.x + x) * self.size:.2f} "
                    f"{self.baseline - (glyph.y + y) * self.size:.2f}"
                    for x, y in points
                )
                pieces.append(command + " ".join(placed))
        return "".join(pieces)


def set_line(text: Text) -> Line:
    """Shape the text, fit it to its width, and align it."""
    letters, size = _cleaned(text.text)[:_MAX_LETTERS], text.size
    line = _shaped(letters, text.style)
    if text.max_width is not None and line.width * size > text.max_width:
        size = max(text.max_width / line.width, size * _SMALLEST)
        while letters and line.width * size > text.max_width + 1e-6:
            letters = letters[: int(len(letters) * text.max_width / (line.width * size))]
            line = _shaped(letters.rstrip() + "…", text.style)
    width = line.width * size
    left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    return replace(line, left=left, baseline=text.y, size=size, width=width)


def text_width(text: str, size: float, style: Style = "regular") -> float:
    return _shaped(_cleaned(str(text))[:_MAX_LETTERS], style).width * size


def wrap(text: str, size: float, width: float, style: Style = "regular") -> list[str]:
    """The text broken at spaces into lines of at most that width; a long word stays whole."""
    lines: list[str] = []
    for word in filter(None, _BREAKS.split(str(text))):
        if lines and text_width(f"{lines[-1]} {word}", size, style) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(text: Text, *, leading: float = 1.35) -> list[Text]:
    """The text wrapped to its `max_width`, with its first baseline at `y`."""
    lines = wrap(text.text, text.size, text.max_width or float("inf"), text.style)
    return [
        replace(text, text=line, y=text.y + number * text.size * leading)
        for number, line in enumerate(lines)
    ]


def fallback_fonts(text: str) -> tuple[dict[str, bytes], str]:
    """The font files, by name, that this text needs beside the main ones; the letters in none."""
    lacking = [c for c in dict.fromkeys(_cleaned(text)) if not _has(_main_font("regular"), c)]
    fonts = {}
    for name in _fallback_names() if lacking else ():
        if (rest := [c for c in lacking if not _has(_fallback(name), c)]) != lacking:
            with zipfile.ZipFile(_FALLBACKS) as archive:
                fonts[name], lacking = archive.read(name), rest
    return fonts, "".join(lacking)


def _cleaned(text: str) -> str:
    def shown(letter: str) -> str:
        category = unicodedata.category(letter)
        if category in ("Cc", "Zl", "Zp"):
            return " "
        if category in ("Cs", "Cn"):
            return "\ufffd"
        return "" if category == "Cf" and letter not in _JOINERS else letter

    return unicodedata.normalize("NFC", "".join(map(shown, text)))


@lru_cache(maxsize=4096)
def _shaped(text: str, style: Style) -> Line:
    """At size 1, from the origin."""
    if any(map(_runs_leftward, text)):
        from bidi.algorithm import get_display

        text = str(get_display(text))
    glyphs, pen = [], 0.0
    for (font, leftward), run in itertools.groupby(_with_fonts(text, style), itemgetter(1, 2)):
        letters = "".join(letter for letter, _, _ in run)
        buffer = uharfbuzz.Buffer()
        buffer.add_str(letters[::-1] if leftward else letters)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if leftward else "ltr"
        uharfbuzz.shape(font, buffer)
        em = font.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(_Glyph(font, info.codepoint, pen + at.x_offset / em, at.y_offset / em))
            pen += at.x_advance / em
    plain = all(_has(_main_font(style), letter) and not _attaches(letter) for letter in text)
    return Line(text, 0, 0, 1, pen, plain, tuple(glyphs))


def _with_fonts(text: str, style: Style) -> Iterator[tuple[str, Any, bool]]:
    font = _main_font(style)
    for letter in text:
        if not (_attaches(letter) and _has(font, letter)):
            font = _font_for(letter, style)
        yield letter, font, _runs_leftward(letter)


def _runs_leftward(letter: str) -> bool:
    kind = unicodedata.bidirectional(letter)
    return kind in ("R", "AL") or (kind == "NSM" and "\u0590" <= letter <= "\u08ff")


def _attaches(letter: str) -> bool:
    return letter in _JOINERS or unicodedata.category(letter).startswith("M")


def _has(font: Any, letter: str) -> bool:
    return bool(font.get_nominal_glyph(ord(letter)))


@lru_cache(maxsize=4096)
def _font_for(letter: str, style: Style) -> Any:
    main = (_main_font(style), _main_font("regular" if style == "regular" else "bold"))
    fonts = itertools.chain(main, (_fallback(name) for name in _fallback_names()))
    return next((font for font in fonts if _has(font, letter)), main[-1])


@cache
def _main_font(style: Style) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(FONT_FILES[style].read_bytes()))


@cache
def _fallback_names() -> list[str]:
    with zipfile.ZipFile(_FALLBACKS) as archive:
        return archive.namelist()


@cache
def _fallback(name: str) -> Any:
    with zipfile.ZipFile(_FALLBACKS) as archive:
        return uharfbuzz.Font(uharfbuzz.Face(archive.read(name)))


@lru_cache(maxsize=4096)
def _contours(font: Any, number: int) -> list[tuple[str, list[tuple[float, float]]]]:
    """A glyph's path commands, in ems with y up."""
    contours: list[tuple[str, list[tuple[float, float]]]] = []
    em = font.face.upem

    def recorder(command: str) -> Any:
        def record(*values: Any) -> None:
            pairs = zip(values[:-1:2], values[1::2], strict=True)  # the last value is not a number
            contours.append((command, [(x / em, y / em) for x, y in pairs]))

        return record

    pen = uharfbuzz.DrawFuncs()
    pen.set_move_to_func(recorder("M"))
    pen.set_line_to_func(recorder("L"))
    pen.set_quadratic_to_func(recorder("Q"))
    pen.set_cubic_to_func(recorder("C"))
    pen.set_close_path_func(recorder("Z"))
    font.draw_glyph(number, pen, None)
    return contours
