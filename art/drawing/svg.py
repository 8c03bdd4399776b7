"""A drawing as SVG, and as pixels. Text becomes outlines, so it needs no font to be seen."""

import base64
import hashlib
import html
import io
import re

from magicfold.art.drawing.shapes import IDENTITY, Bitmap, Drawing, Group, Part, Shape, Text, gray

PRINT_DPI = 300
DOTS_A_MM = PRINT_DPI / 25.4
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(drawing: Drawing, *, unit: str = "", grayscale: bool = False) -> str:
    """A whole SVG document. With `unit="mm"` it prints at its true size."""
    writer = _Writer(grayscale)
    body = "".join(map(writer.part, drawing.parts))
    width, height = f"{drawing.width:g}", f"{drawing.height:g}"
    title = html.escape(_NOT_XML.sub(" ", drawing.title))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}" role="img" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{title}</title>'
        f"<defs>{''.join(writer.definitions.values())}</defs>{body}</svg>\n"
    )


def to_png(
    drawing: Drawing, *, width: int, dpi: int | None = None, grayscale: bool = False
) -> bytes:
    """A PNG file `width` pixels wide; `dpi` is recorded in it for a printer."""
    import resvg_py

    height = max(1, round(width * drawing.height / drawing.width))
    document = to_svg(drawing, grayscale=grayscale)
    png = bytes(resvg_py.svg_to_bytes(document, width=width, height=height, skip_system_fonts=True))
    if dpi is None:
        return png
    from PIL import Image

    Image.open(io.BytesIO(png)).convert("RGB").save(marked := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return marked.getvalue()


def grayscale_file(data: bytes) -> bytes:
    """A bitmap's file without its colors, as a PNG."""
    from PIL import Image

    image = Image.open(io.BytesIO(data))
    image.convert("LA" if image.has_transparency_data else "L").save(png := io.BytesIO(), "PNG")
    return png.getvalue()


class _Writer:
    def __init__(self, grayscale: bool) -> None:
        self.grayscale = grayscale
        self.definitions: dict[str, str] = {}
        self.shared: dict[Group, str] = {}

    def part(self, part: Part) -> str:
        match part:
            case Shape():
                return self.shape(part)
            case Bitmap():
                return self.bitmap(part)
            case Text():
                from magicfold.art.drawing.lettering import set_line

                return self.shape(Shape(set_line(part).outline(), part.color))
            case Group(shared=True):
                if part not in self.shared:
                    self.shared[part] = self.define("g", self.group(part))
                return f'<use xlink:href="#{self.shared[part]}"/>'
            case _:
                return self.group(part)

    def define(self, tag: str, content: str) -> str:
        """Named by content, so that several of these pictures can share one web page."""
        name = tag[0] + hashlib.sha256(content.encode()).hexdigest()[:10]
        self.definitions[name] = f'<{tag} id="{name}">{content}</{tag}>'
        return name

    def group(self, group: Group) -> str:
        content = "".join(map(self.part, group.parts))
        if group.clip:
            clip = self.define("clipPath", f'<path d="{group.clip}"/>')
            content = f'<g clip-path="url(#{clip})">{content}</g>'
        if group.matrix == IDENTITY:
            return content
        matrix = " ".join(f"{round(number, 6):g}" for number in group.matrix)
        return f'<g transform="matrix({matrix})">{content}</g>'

    def shape(self, shape: Shape) -> str:
        path = re.sub(r"\.0+\b|(?<=\.\d)00\b", "", " ".join(shape.path.split()))
        markup = f'<path d="{path}" fill="{self.color(shape.fill)}"'
        if shape.stroke:
            markup += f' stroke="{self.color(shape.stroke)}" stroke-width="{shape.width:g}"'
        if shape.dash:
            markup += f' stroke-dasharray="{" ".join(f"{step:g}" for step in shape.dash)}"'
        return markup + "/>"

    def bitmap(self, bitmap: Bitmap) -> str:
        data = grayscale_file(bitmap.data) if self.grayscale else bitmap.data
        kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
        return (
            f'<image width="{bitmap.size:g}" height="{bitmap.size:g}" preserveAspectRatio="none" '
            f'xlink:href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'
        )

    def color(self, color: str | None) -> str:
        if color is None:
            return "none"
        return gray(color) if self.grayscale else color
