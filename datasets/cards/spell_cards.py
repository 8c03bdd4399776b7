"""Spell cards of many makes. Their small copies of the cells must never be read as the cloth."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.cards.styles import CardFace, CardStyle, any_card
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render.textures import spread
from magicfold.models.pixels import Array

MARGIN = 2  # clear pixels around a card's sprite
_LEAST_PIXELS = 48  # a smaller card is drawn at this width, and shrunk


def card_sprite(face: CardFace, pixels: float) -> Array:
    """RGBA weighted by its alpha, with the card's short side about `pixels` long."""
    sprite = np.dstack([face.image * spread(face.alpha), face.alpha])
    scale = min(1.0, pixels / min(face.alpha.shape))
    small = cv2.resize(sprite, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.pad(small, ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)))


def spell_card(rng: Generator, design: Fabric, unit: int) -> Array:
    """A card in a style of its own, as a sprite at `unit` pixels to a carpet's cell."""
    pixels = int(unit * rng.uniform(0.85, 2.2))
    style = CardStyle(rng, design, max(pixels, _LEAST_PIXELS))
    return card_sprite(style.face(rng, any_card(rng, design), int(rng.integers(4))), pixels)
