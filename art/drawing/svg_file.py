"""Draws somebody's SVG file, with no access to other files or to the network."""

import io
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from magicfold.art.drawing.lettering import FONT_FILES, fallback_fonts
from magicfold.art.drawing.svg_mending import Mending
from magicfold.errors import LimitError, MagicfoldError
from magicfold.names import quoted
from magicfold.words import tr

MAX_BYTES = 5_000_000
MAX_SECONDS = 10
MAX_MEGABYTES = 240  # of memory, where the system can bound it, as Linux does
_SIDE = 1400  # pixels: enough for a subject that fills only half of its page
_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml|<!--|<!DOCTYPE svg|<svg)", re.IGNORECASE)
# A process of its own, since a few lines of SVG can keep a renderer busy for hours.
_RENDER = f"""
import contextlib, sys, resvg_py
with contextlib.suppress(ImportError, ValueError):
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, ({MAX_MEGABYTES * 10**6},) * 2)
families = dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), "Noto Sans")
sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(
    sys.stdin.buffer.read().decode(), width={_SIDE}, height={_SIDE}, dpi=96,
    skip_system_fonts=True, font_files=sys.argv[1:], monospace_family="Noto Sans",
    cursive_family="Noto Sans", fantasy_family="Noto Sans", **families)))
"""
_OUT_OF_MEMORY = re.compile(rb"memory allocation|MemoryError")


def is_svg(data: bytes) -> bool:
    return _START.match(data) is not None


def draw_svg(data: bytes, label: str) -> tuple[Image.Image, list[str]]:
    """The RGBA picture, and warnings of what was left out of it or may have changed."""
    if len(data) > MAX_BYTES:
        message = tr(
            "{label} is larger than the {size} MB that an SVG may be.",
            label=label,
            size=MAX_BYTES // 10**6,
        )
        raise LimitError(message, code="file_too_large")
    mending = Mending(label)
    try:
        document = mending.mended(data)
        fonts, lacking = fallback_fonts(mending.text)
        png = _rendered(document, fonts)
    except subprocess.TimeoutExpired:
        message = tr(
            "{label} takes more than {seconds} seconds to draw. Save it as a PNG.",
            label=label,
            seconds=MAX_SECONDS,
        )
        raise LimitError(message, code="picture_too_complex") from None
    except subprocess.CalledProcessError as failure:
        if not _OUT_OF_MEMORY.search(failure.stderr):
            raise _unreadable(label) from None
        message = tr("{label} has too many layers to draw. Save it as a PNG.", label=label)
        raise LimitError(message, code="picture_too_complex") from None
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        raise _unreadable(label) from None
    warnings = mending.warnings()
    if lacking:
        warnings.append(
            tr(
                "{label} has letters that our fonts lack: {letters}. Turn its text into paths.",
                label=label,
                letters=quoted(lacking),
            )
        )
    return Image.open(io.BytesIO(png)).convert("RGBA"), warnings


def _rendered(document: bytes, fonts: dict[str, bytes]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, font in fonts.items():
            Path(folder, name).write_bytes(font)
        files = [FONT_FILES["regular"], FONT_FILES["bold"], *(Path(folder, n) for n in fonts)]
        command: list[str | Path] = [sys.executable, "-P", "-c", _RENDER, *files]
        return subprocess.run(
            command, input=document, capture_output=True, timeout=MAX_SECONDS, check=True
        ).stdout


def _unreadable(label: str) -> MagicfoldError:
    message = tr(
        "{label} is not an SVG that can be drawn. Save it again, or as a PNG.", label=label
    )
    return MagicfoldError(message, code="bad_picture")
