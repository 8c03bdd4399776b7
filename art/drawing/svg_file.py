"""Draws somebody's SVG file, with no access to other files or to the network."""

import io
import re
import subprocess
import sys
from xml.etree import ElementTree

from PIL import Image

from magicfold.art.drawing.lettering import FONT_FILES
from magicfold.errors import LimitError, MagicfoldError

MAX_BYTES = 5_000_000
MAX_SECONDS = 10
_SIDE = 1400  # pixels: enough for a subject that fills only half of its page
_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml|<!--|<!DOCTYPE svg|<svg)", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,")
_NAMESPACE = "http://www.w3.org/2000/svg"
# A process of its own, since a few lines of SVG can keep a renderer busy for hours.
_RENDER = f"""
import sys, resvg_py
families = dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), "Noto Sans")
sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(
    sys.stdin.buffer.read().decode(), width={_SIDE}, height={_SIDE}, dpi=96,
    skip_system_fonts=True, font_files=sys.argv[1:], **families)))
"""


def is_svg(data: bytes) -> bool:
    return _START.match(data) is not None


def draw_svg(data: bytes, label: str) -> tuple[Image.Image, bool]:
    """The RGBA picture, and whether links to other files were left out of it."""
    if len(data) > MAX_BYTES:
        message = f"{label} is larger than the {MAX_BYTES // 10**6} MB that an SVG may be."
        raise LimitError(message, code="file_too_large")
    unreadable = MagicfoldError(
        f"{label} is not an SVG that can be drawn. Save it again, or as a PNG.", code="bad_picture"
    )
    try:
        root = ElementTree.fromstring(data)
        if root.tag not in ("svg", f"{{{_NAMESPACE}}}svg"):
            raise unreadable
        if root.tag == "svg":
            root.set("xmlns", _NAMESPACE)
        had_links = _drop_links(root)
        drawn = subprocess.run(
            [sys.executable, "-P", "-c", _RENDER, FONT_FILES["regular"], FONT_FILES["bold"]],
            input=ElementTree.tostring(root, "utf-8"),
            capture_output=True,
            timeout=MAX_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        message = f"{label} takes more than {MAX_SECONDS} seconds to draw. Save it as a PNG."
        raise LimitError(message, code="picture_too_complex") from None
    except (SyntaxError, ValueError, LookupError, RecursionError, subprocess.CalledProcessError):
        raise unreadable from None
    return Image.open(io.BytesIO(drawn.stdout)).convert("RGBA"), had_links


def _drop_links(root: ElementTree.Element) -> bool:
    """Keep only links to the file's own parts, and pictures that are embedded in it."""
    dropped = False
    for element in root.iter():
        kind = element.tag.rpartition("}")[2]
        for name, target in element.items():
            if name.rpartition("}")[2] != "href" or kind == "a":
                continue
            # To the renderer, whatever an image links to is a file's name, even "#part".
            is_inner = target.startswith("#") and kind not in ("image", "feImage")
            if not is_inner and not _EMBEDDED.match(target):
                del element.attrib[name]
                dropped = True
    return dropped
