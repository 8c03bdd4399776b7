"""Pictures for a designed carpet, as editors really save them."""

import base64
import io
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw

from magicfold.art.artwork.sticker import sticker
from magicfold.errors import LimitError
from magicfold.vision.photo.symbol_file import open_symbol

pytestmark = pytest.mark.slow


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'.encode()


def png(image, **options):
    image.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


def embedded(data, kind, x=0):
    link = f"data:{kind};base64,{base64.encodebytes(data).decode()}"
    return f'<image x="{x}" width="20" height="20" href="{link}"/>'


def test_newer_colors_and_pictures_of_any_media_type_are_drawn():
    fills = [
        'style="fill:#f00;fill:color(display-p3 1.0000 0.0000 0.0000);fill-opacity:1"',
        'fill="color(display-p3 1 0 0)"',
        'class="new"',
    ]
    body = "<style>.new { fill: red; fill: oklch(63% 0.26 29) }</style>"
    body += "".join(f'<rect x="{20 * n}" width="20" height="20" {f}/>' for n, f in enumerate(fills))
    body += embedded(png(Image.new("RGB", (8, 8), "red")), "img/png", 60)
    body += embedded(svg('<rect width="100" height="100" fill="red"/>'), "image/svg+xml", 80)
    image, warnings = open_symbol(svg(body), "x")
    assert [image.getpixel((x, 140)) for x in range(140, 1400, 280)] == [(255, 0, 0, 255)] * 5
    assert warnings == []


def test_text_in_any_script_is_drawn_and_what_may_differ_is_named():
    body = "".join(
        f'<text x="{x}" y="30" font-size="30" font-family="Malgun Gothic">{letter}</text>'
        for x, letter in ((0, "달"), (50, "해"))
    )
    body += '<flowRoot font-size="30"><flowRegion><rect y="50" width="50" height="50"/>'
    body += "</flowRegion><flowPara>K</flowPara></flowRoot><foreignObject>Box</foreignObject>"
    image, warnings = open_symbol(svg(body), "x")
    ink = np.asarray(image)[..., 3] > 128
    assert (ink[:700, :700] != ink[:700, 700:]).mean() > 0.03, "not the same box for both letters"
    assert 0.02 < ink[700:, :700].mean() < 0.2
    assert '"K" may have moved' in warnings[0]
    assert '"Box" was left out' in warnings[1]


def test_a_white_shape_on_a_dark_ground_is_no_sheet_of_paper():
    picture = Image.new("RGBA", (400, 400), "black")
    ImageDraw.Draw(picture).polygon([(20, 20), (200, 90), (380, 20), (200, 380)], fill="white")
    cut = np.asarray(sticker(picture).image)
    for place, level in (((420, 384), 255), ((560, 180), 0)):
        assert tuple(cut[place]) == (level, level, level, 255)


def test_a_picture_with_clear_parts_is_turned_upright():
    picture = Image.new("RGBA", (60, 40))
    picture.paste("red", (0, 0, 10, 40))
    (exif := Image.Exif())[0x0112] = 6
    image, _ = open_symbol(png(picture, exif=exif), "x")
    assert (image.size, image.getbbox()) == ((40, 60), (0, 0, 40, 10))


def test_a_huge_embedded_picture_is_refused_by_its_header():
    with pytest.raises(LimitError, match="25 megapixels"):
        open_symbol(svg(embedded(png(Image.new("1", (6000, 6000))), "image/png")), "x")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux bounds a process's memory")
def test_layers_that_would_fill_the_memory_are_refused():
    layer = '<g opacity=".9"><rect x="-200" y="-200" width="500" height="500"/>'
    with pytest.raises(LimitError, match="too many layers"):
        open_symbol(svg(layer * 8 + "</g>" * 8), "x")
