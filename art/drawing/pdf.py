"""Drawings as the pages of a PDF, with vector art and text that can be searched."""

import io
import re
import sys
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Final

from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from magicfold.abandoning import stop_if_abandoned
from magicfold.art.drawing.lettering import FONT_FILES, Line, set_line
from magicfold.art.drawing.shapes import Bitmap, Drawing, Group, Part, Shape, Style, Text, gray
from magicfold.art.drawing.svg import grayscale_file
from magicfold.errors import MagicfoldError
from magicfold.words import tr

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

_FORM_BOUNDS = (-1000, -1000, 1000, 1000)
_NON_ZERO: Final = 1  # the fill rule that SVG has by default
_INVISIBLE: Final = 3  # a text rendering mode
_ROUND = 1
# reportlab's fonts are shared by the whole process, and cannot serve two documents at once.
_one_at_a_time = threading.Lock()


def paper_size(paper: str) -> tuple[float, float]:
    """Width and height in millimeters."""
    if size := PAPERS.get(paper.strip().lower()):
        return size
    raise MagicfoldError(
        tr('The paper is "a4" or "letter", not "{paper}".', paper=paper), code="bad_paper"
    )


def to_pdf(pages: Iterable[Drawing], *, title: str, grayscale: bool = False) -> bytes:
    """One page for each drawing. A page with a title gets a bookmark."""
    with _one_at_a_time:
        # Without a first font of ours, each page would name one that is not embedded.
        first_font: Any = _font("regular").fontName
        canvas = Canvas(file := io.BytesIO(), invariant=True, initialFontName=first_font)
        canvas.setTitle(title.encode(errors="replace").decode())
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("magicfold")
        # Cards and carpets must come out at their true size.
        canvas.setViewerPreference("PrintScaling", "None")
        writer = _Writer(canvas, grayscale)
        for page in pages:
            stop_if_abandoned()
            writer.page(page)
        _spell_in_utf16(_font("regular"))
        canvas.save()
    return file.getvalue()


class _Writer:
    def __init__(self, canvas: Canvas, grayscale: bool) -> None:
        self.canvas, self.grayscale = canvas, grayscale
        self.forms: dict[Group, str] = {}

    def page(self, page: Drawing) -> None:
        canvas = self.canvas
        canvas.setPageSize((page.width * mm, page.height * mm))
        if (bleed := page.bleed) is not None:
            trim = (bleed, bleed, page.width - bleed, page.height - bleed)
            canvas.setTrimBox([length * mm for length in trim])
            canvas.setBleedBox([0, 0, page.width * mm, page.height * mm])
        self.store_shared(page.parts)
        if page.title:
            canvas.bookmarkPage(key := f"page{canvas.getPageNumber()}")
            canvas.addOutlineEntry(page.title.encode(errors="replace").decode(), key)
        canvas.transform(mm, 0, 0, -mm, 0, page.height * mm)
        self.parts(page.parts)
        canvas.showPage()

    def store_shared(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if isinstance(part, Group) and part not in self.forms:
                self.store_shared(part.parts)
                if part.shared:
                    self.canvas.beginForm(name := f"art{len(self.forms)}", *_FORM_BOUNDS)
                    self.group(part)
                    self.canvas.endForm()
                    self.forms[part] = name

    def parts(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self.canvas.saveState()
            match part:
                case Shape():
                    self.shape(part)
                case Text():
                    self.text(part)
                case Bitmap():
                    self.bitmap(part)
                case Group(shared=True):
                    self.canvas.doForm(self.forms[part])
                case _:
                    self.group(part)
            self.canvas.restoreState()

    def group(self, group: Group) -> None:
        self.canvas.transform(*group.matrix)
        if group.clip:
            self.canvas.clipPath(_path(group.clip), stroke=0, fillMode=_NON_ZERO)
        self.parts(group.parts)

    def shape(self, shape: Shape) -> None:
        if not shape.path:
            return
        canvas = self.canvas
        if shape.fill:
            canvas.setFillColor(self.ink(shape.fill))
        if shape.stroke:
            canvas.setStrokeColor(self.ink(shape.stroke))
            canvas.setLineWidth(shape.width)
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            canvas.setDash(shape.dash)
        stroke, fill = int(bool(shape.stroke)), int(bool(shape.fill))
        canvas.drawPath(_path(shape.path), stroke, fill, fillMode=_NON_ZERO)

    def text(self, text: Text) -> None:
        line = set_line(text)
        if not line.plain:
            self.shape(Shape(line.outline(), text.color))
        self.canvas.transform(1, 0, 0, -1, line.left, line.baseline)
        if line.plain:
            self.canvas.setFillColor(self.ink(text.color))
            self.canvas.setFont(_font(text.style).fontName, line.size)
            self.canvas.drawString(0, 0, line.text)
        else:
            self.unseen_text(line)

    def unseen_text(self, line: Line) -> None:
        """The letters behind a line drawn as outlines, so that it can be searched and copied."""
        font, letters = _font("regular"), line.text
        for letter in letters:
            font.face.charToGlyph.setdefault(ord(letter), font.face.charToGlyph[ord("?")])
        unseen = self.canvas.beginText()
        unseen.setFont(font.fontName, line.size)
        unseen.setTextRenderMode(_INVISIBLE)
        unseen.setHorizScale(100 * line.width / (font.stringWidth(letters, line.size) or 1))
        unseen.textOut(letters)
        self.canvas.drawText(unseen)

    def bitmap(self, bitmap: Bitmap) -> None:
        data = grayscale_file(bitmap.data) if self.grayscale else bitmap.data
        self.canvas.transform(1, 0, 0, -1, 0, bitmap.size)
        image = ImageReader(io.BytesIO(data))
        self.canvas.drawImage(image, 0, 0, bitmap.size, bitmap.size, mask="auto")

    def ink(self, color: str) -> str:
        return gray(color) if self.grayscale else color


def _spell_in_utf16(font: Any) -> None:
    """reportlab writes each letter's number as it is, but a PDF wants emoji as surrogate pairs."""
    for document in font.state.values():
        for subset in document.subsets:
            for index, code in enumerate(subset):
                if 0xFFFF < code <= sys.maxunicode:
                    subset[index] = int.from_bytes(chr(code).encode("utf-16-be"))
                    font.face.charToGlyph[subset[index]] = font.face.charToGlyph[code]


@cache
def _font(style: Style) -> TTFont:
    font = TTFont(f"magicfold-{style}", str(FONT_FILES[style]))
    pdfmetrics.registerFont(font)
    return font


@lru_cache(maxsize=512)
def _path(data: str) -> PDFPathObject:
    path, x, y = PDFPathObject(), 0.0, 0.0
    for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", data):
        numbers = [float(number) for number in text.split()]
        if command == "Z":
            path.close()
            continue
        if command == "Q":  # PDF has cubic curves only
            cx, cy, ex, ey = numbers
            numbers = [
                (x + 2 * cx) / 3,
                (y + 2 * cy) / 3,
                (ex + 2 * cx) / 3,
                (ey + 2 * cy) / 3,
                ex,
                ey,
            ]
        x, y = numbers[-2:]
        if command == "M":
            path.moveTo(x, y)
        elif command == "L":
            path.lineTo(x, y)
        else:
            path.curveTo(*numbers)
    return path
