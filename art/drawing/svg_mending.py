"""Rewrites an SVG as editors save it, so that the renderer draws it alike and follows no link."""

import base64
import io
import re
import warnings
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from PIL import Image

from magicfold.errors import LimitError
from magicfold.names import quoted
from magicfold.words import tr

MAX_EMBEDDED_PIXELS = 25_000_000

_SVG = "{http://www.w3.org/2000/svg}"
_EMBEDDED = re.compile(r"\s*data:([^,]*),(.*)", re.DOTALL)
_EMBEDDED_KINDS = ("PNG", "JPEG", "GIF", "WEBP")
# The renderer paints black where it knows no color, instead of taking the plain one before it.
_WIDE_COLOR = re.compile(
    r"color\((?:display-p3|srgb) +([\d.]+) +([\d.]+) +([\d.]+)(?: */ *([\d.]+))? *\)"
)
_NEWER_COLOR = re.compile(
    r"(?<![\w-])[a-z-]{1,20} *: *(?:(?:ok)?l(?:ab|ch)|hwb|color(?:-mix)?|var|light-dark)\([^;}]*"
)


class Mending:
    """Of one file, with the SVG files embedded in it. `text` is all that is written in them."""

    def __init__(self, label: str) -> None:
        self.text = ""
        self._label = label
        self._pixels = 0
        self._lost_pictures = False
        self._flowed: list[str] = []
        self._foreign: list[str] = []

    def mended(self, data: bytes) -> bytes:
        root = fromstring(data)
        if root.tag not in ("svg", f"{_SVG}svg"):
            raise ValueError("not an SVG")
        if root.tag == "svg":
            root.set("xmlns", _SVG.strip("{}"))
        for element in list(root.iter()):
            self._mend_links(element)
            _mend_colors(element)
            if _kind(element) == "flowRoot":
                self._flowed.append(_unflow(element))
            if _kind(element) == "text":
                self.text += _words(element)
            if _kind(element) != "switch":  # which holds a stand-in for what is foreign
                self._foreign += [_words(e) for e in element if _kind(e) == "foreignObject"]
        return bytes(tostring(root, "utf-8"))

    def warnings(self) -> list[str]:
        label = self._label
        said: list[str] = []
        if self._lost_pictures:
            said.append(
                tr(
                    "{label} links to other files, which were left out. Embed its pictures in it, "
                    "as PNG or JPEG.",
                    label=label,
                )
            )
        if flowed := " ".join(self._flowed).strip():
            said.append(
                tr(
                    "In {label}, the flowed text {text} may have moved. Turn its text into paths.",
                    label=label,
                    text=quoted(flowed),
                )
            )
        if foreign := " ".join(self._foreign).strip():
            said.append(
                tr(
                    "In {label}, the text {text} was left out. Turn its text into paths.",
                    label=label,
                    text=quoted(foreign),
                )
            )
        return said

    def _mend_links(self, element: Element) -> None:
        """Keep only links to the file's own parts, and pictures that are embedded in it."""
        kind = _kind(element)
        for name, target in element.items():
            if name.rpartition("}")[2] != "href" or kind == "a":
                continue
            # To the renderer, whatever an image links to is a file's name, even "#part".
            if target.startswith("#") and kind not in ("image", "feImage"):
                continue
            if picture := self._embedded(target):
                element.set(name, picture)
            else:
                del element.attrib[name]
                self._lost_pictures = True

    def _embedded(self, target: str) -> str | None:
        """The picture under its true media type, if it is one that can be drawn."""
        if not (found := _EMBEDDED.match(target)):
            return None
        try:
            data = unquote_to_bytes(found[2])
            data = base64.b64decode(data + b"==") if found[1].endswith("base64") else data
            if data.lstrip().startswith(b"<"):
                kind, data = "svg+xml", self.mended(data)
            else:
                kind = self._counted(data)
        except (OSError, SyntaxError, ValueError):
            return None
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    def _counted(self, data: bytes) -> str:
        too_large = LimitError(
            tr(
                "The pictures within {label} have more than {most} megapixels. Save it as a PNG.",
                label=self._label,
                most=MAX_EMBEDDED_PIXELS // 10**6,
            ),
            code="picture_too_complex",
        )
        try:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                header = Image.open(io.BytesIO(data), formats=_EMBEDDED_KINDS)
        except Image.DecompressionBombError:
            raise too_large from None
        self._pixels += header.width * header.height
        if self._pixels > MAX_EMBEDDED_PIXELS:
            raise too_large
        return "jpeg" if header.format == "MPO" else str(header.format).lower()


def _kind(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _words(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _mend_colors(element: Element) -> None:
    def plain(css: str) -> str:
        return _NEWER_COLOR.sub("", _WIDE_COLOR.sub(_as_rgba, css))

    for name in ("style", "fill", "stroke", "stop-color", "flood-color", "color"):
        if name in element.attrib:
            element.set(name, plain(element.attrib[name]))
    if _kind(element) == "style":
        element.text = plain(element.text or "")


def _as_rgba(color: re.Match[str]) -> str:
    red, green, blue = (round(255 * float(share)) for share in color.groups()[:3])
    return f"rgba({red},{green},{blue},{color[4] or 1})"


def _unflow(flow: Element) -> str:
    """Makes plain text of Inkscape's flowed text, a line for each paragraph. Returns its words."""
    lines = [_words(part) for part in flow.iter() if _kind(part) == "flowPara"]
    frame = next((part for part in flow.iter() if _kind(part) == "rect"), flow)
    space, left = flow.tag.removesuffix("flowRoot"), frame.get("x", "0")
    flow.tag, flow.text = f"{space}text", None
    flow.set("y", frame.get("y", "0"))
    del flow[:]
    for number, line in enumerate(lines):
        SubElement(flow, f"{space}tspan", x=left, dy="1.25em" if number else "0.95em").text = line
    return " ".join(lines)
