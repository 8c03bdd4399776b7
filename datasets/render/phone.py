"""What a phone or a webcam does to the light that it caught, before anybody sees the picture."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.textures import soften, spread, static, to_bytes
from magicfold.models.pixels import Array


def coarser(image: Array, scale: float) -> Array:
    size = (max(1, round(image.shape[1] * scale)), max(1, round(len(image) * scale)))
    return cv2.resize(cv2.resize(image, size, interpolation=cv2.INTER_AREA), image.shape[1::-1])


def compressed(image_rgb: Array, quality: int) -> Array:
    _, jpeg = cv2.imencode(".jpg", image_rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.ascontiguousarray(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[..., ::-1])


def in_the_dark(rng: Generator, image_rgb: Array) -> Array:
    """A warm, dark room, and a gain that wins back some of the light, with blotchy noise."""
    level = rng.uniform(0.2, 0.5) * np.exp(np.array([0.4, 0, -1]) * rng.uniform(0, 0.35))
    dark = cv2.transform(image_rgb.astype(np.float32), np.diag(level))
    grain = soften(static(rng, *dark.shape[:2]), rng.uniform(0.4, 1.2))
    return to_bytes((dark + grain * np.float32(rng.uniform(3, 9))) * rng.uniform(1, 2.2))


def by_webcam(rng: Generator, image_rgb: Array) -> Array:
    """Soft, flat and pale, or else burnt; and squeezed as a chat program does."""
    saturation, contrast = rng.uniform(0.6, 1.1), rng.uniform(0.7, 1.25)
    mixing = contrast * (saturation * np.eye(3) + (1 - saturation) / 3)
    veil = np.full((3, 1), max(0, 1 - contrast) * rng.uniform(60, 200))
    image = cv2.transform(coarser(image_rgb, rng.uniform(0.45, 0.9)), np.hstack([mixing, veil]))
    return compressed(image, int(rng.integers(25, 70)))


def developed(rng: Generator, image_rgb: Array) -> Array:
    """With shadows lifted, noise smoothed, edges sharpened, and color at half the resolution."""
    luma, red, blue = cv2.split(cv2.cvtColor(image_rgb, cv2.COLOR_RGB2YCrCb))
    if rng.random() < 0.4:
        luma = cv2.bilateralFilter(luma, 3, rng.uniform(8, 30), 2)
    amount = rng.uniform(0, 1) ** 2 * 1.3
    luma = cv2.addWeighted(luma, 1 + amount, soften(luma, rng.uniform(0.7, 1.8)), -amount, 0)
    chroma = [coarser(each, 0.5) for each in (red, blue)]
    image = cv2.cvtColor(cv2.merge([luma, *chroma]), cv2.COLOR_YCrCb2RGB)
    if rng.random() < 0.6:
        return image
    around = soften(luma, max(luma.shape) * rng.uniform(0.04, 0.15)).astype(np.float32)
    return to_bytes(image * spread((150 / (around + 25)) ** np.float32(rng.uniform(0.1, 0.35))))
