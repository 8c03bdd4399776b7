"""The cards that magicfold itself prints, as they lie in a scene."""

import cv2
import numpy as np

from magicfold.art.artwork.cell_art import cell_art
from magicfold.art.drawing.shapes import Drawing, Shape, rect
from magicfold.art.drawing.svg import to_png
from magicfold.art.sheets.cards import HEIGHT, WIDTH, card_front
from magicfold.datasets.cards.styles import CardFace, outline
from magicfold.deck import SpellCard
from magicfold.layout import Layout


def own_face(spell: SpellCard, layout: Layout, width: int) -> CardFace:
    """Its entries are not labelled, since its code names it."""
    paper = Shape(rect(0, 0, WIDTH, HEIGHT), "#ffffff")
    front = card_front(spell, 1, cell_art(layout))
    png = to_png(Drawing(WIDTH, HEIGHT, (paper, front)), width=width)
    image_bgr = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))
    image = image_bgr[..., ::-1].astype(np.float32)
    return CardFace(image, outline(width, len(image), width / 50), None, np.zeros((0, 2)))
