"""Pictures as people bring them, made here: drawings on paper, clip art and SVG."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 30">
<path d="M12 1 C17 6 17 14 16 21 L8 21 C7 14 7 6 12 1Z" fill="#dde" stroke="#223"/>
<path d="M8 15 L3 25 L8 21Z M16 15 L21 25 L16 21Z" fill="#d22"/>
<circle cx="12" cy="10" r="2.2" fill="#29c"/><path d="M9 22 L12 29 L15 22Z" fill="orange"/>{}
</svg>"""


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def house(pen):
    pen.rectangle((380, 420, 780, 760), fill=(235, 205, 90), outline=(60, 50, 50), width=7)
    pen.polygon([(330, 420), (580, 180), (830, 420)], fill=(200, 70, 60))
    pen.rectangle((540, 590, 630, 760), fill=(70, 100, 190))


def stick_figure(pen):
    pencil = {"fill": (110, 110, 115), "width": 6}
    pen.arc((520, 160, 680, 320), 20, 360, **pencil)
    for stroke in (
        (600, 320, 600, 560),
        (430, 330, 600, 420, 790, 400),
        (490, 780, 600, 560, 720, 770),
    ):
        pen.line(stroke, **pencil)


def on_paper(draw, *, table=True):
    """A phone's JPEG of a sheet, under a warm lamp and the phone's own shadow."""
    sheet = Image.new("RGB", (1200, 950), (245, 245, 242))
    draw(ImageDraw.Draw(sheet))
    if table:
        ground = Image.new("RGB", (1600, 1200), (150, 105, 65))
        ground.paste(sheet, (200, 120))
        sheet = ground.rotate(5, Image.Resampling.BILINEAR, fillcolor=(150, 105, 65))
    y, x = np.mgrid[: sheet.height, : sheet.width] / sheet.width
    light = 0.92 - 0.2 * x - 0.22 * np.exp(-((x - 0.35) ** 2 + (y - 0.6) ** 2) / 0.03)
    pixels = np.asarray(sheet.filter(ImageFilter.GaussianBlur(1))) * light[..., None]
    pixels = pixels * (1, 0.95, 0.85) + np.random.default_rng(0).normal(0, 3, pixels.shape)
    return encoded(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), "JPEG", quality=85)


def clip_art(ground=(0, 0, 0, 0), fill=(40, 160, 70)):
    """A snake, on a clear ground unless one is given."""
    image = Image.new("RGBA", (600, 600), ground)
    pen = ImageDraw.Draw(image)
    pen.line(
        [(60, 520), (420, 500), (460, 350), (140, 290), (180, 130), (450, 110)], fill, 70, "curve"
    )
    pen.ellipse((400, 40, 560, 170), fill)
    return encoded(image, "PNG")


def four_pictures():
    return {
        "house": on_paper(house),
        "dancer": on_paper(stick_figure, table=False),
        "snake": clip_art(),
        "rocket": SVG.format("").encode(),
    }
