"""What the card nets train on: scenes, twins, and entries beside their cells."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.card import Entry
from magicfold.datasets.cards.entry_styles import EntryStyle, any_entry, parts_of, shrunk_into
from magicfold.datasets.cards.own_cards import own_face
from magicfold.datasets.cards.scenes import LIGHTS, LaidCard, any_token, jumble
from magicfold.datasets.cards.styles import CardFace, CardStyle, PipStyle, any_card, stamp, twin_of
from magicfold.datasets.designs.carpets import Fabric, design
from magicfold.datasets.designs.symbols import IconLibrary
from magicfold.datasets.render.phone import developed
from magicfold.datasets.render.real import RealPixels
from magicfold.datasets.render.textures import chance, to_bytes
from magicfold.models.card_maps import COMPARED_SIZE, Carrier, Shows
from magicfold.models.pixels import UNIT_SQUARE, Array, transformed
from magicfold.models.training.run import Run, Shelf
from magicfold.models.training.scenes import as_jpeg, materials
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck

PATCH_PIXELS, TILE_PIXELS = 80, 52
SCENE_PIXELS, _CARD_PIXELS = 352, 104
_SCENES, _STYLES, _SYMBOLS = 4, 3, 4  # of each design
_OWN_SHARE = 0.2  # of designs have our printed cards among theirs


class CardScene(NamedTuple):
    jpeg: Array
    regions_png: Array
    corners: Array
    entries: Array
    clouds: Array


class Twins(NamedTuple):
    faces: Array
    token: Array  # a sprite that may cover them


class Patches(NamedTuple):
    """Cells and entries. A label is the symbol or -1, `Shows`, `Carrier`, and 1 for a cell."""

    patches: Array
    labels: Array


def _squares(card: LaidCard) -> Array:
    """4 × 4 × 2: the corners of a card's entries in the scene, and NaN for those that it lacks."""
    squares = np.full((4, 4, 2), np.nan)
    if (entries := card.face.entries) is not None:
        on_face = entries[:, None, :2] + (UNIT_SQUARE - 0.5) * entries[:, None, 2:]
        squares[: len(entries)] = transformed(card.to_pixels, on_face)
    return squares


def _clouds(card: LaidCard) -> Array:
    seen = transformed(card.to_pixels, card.face.clouds_xy)
    return np.vstack([seen, np.full((3 - len(seen), 2), np.nan)])


def _box(run: Run, number: int) -> tuple[Generator, Fabric, list[CardStyle]]:
    rng, library = np.random.default_rng([12, number]), materials(run, "train")[0]
    carpet = design(rng, library)
    return rng, carpet, [CardStyle(rng, carpet, _CARD_PIXELS, library) for _ in range(_STYLES)]


def _twins(rng: Generator, carpet: Fabric, style: CardStyle) -> tuple[CardFace, CardFace]:
    card, reward = any_card(rng, carpet), int(rng.integers(1, 4)) * (rng.random() < 0.9)
    other = twin_of(rng, carpet, card) if rng.random() < 0.94 else any_card(rng, carpet)
    while rng.random() < 0.15:  # or many changes at once would pass for a change of light
        other = twin_of(rng, carpet, other)
    seed = int(rng.integers(2**32))
    first, second = (
        style.face(np.random.default_rng(seed), each, reward) for each in (card, other)
    )
    return first, second


def _pip_twins(rng: Generator, library: IconLibrary) -> tuple[CardFace, CardFace]:
    style, traits = PipStyle(rng, _CARD_PIXELS, library), rng.integers(3, size=4)
    changed = np.arange(4) == chance(rng, {0: 0.3, 1: 1, 2: 2, 3: 2})
    return style.face(traits), style.face((traits + changed * rng.integers(1, 3)) % 3)


def _compared(face: CardFace) -> Array:
    upright = face.image if len(face.image) >= face.image.shape[1] else np.rot90(face.image)
    return to_bytes(cv2.resize(upright, COMPARED_SIZE, interpolation=cv2.INTER_AREA))


def _patch(picture: Array, symbol: Array, color: Array) -> Array:
    """Five channels of bytes: RGB, and the two masks."""
    masks = np.dstack([symbol, color]) * 255
    edge = (PATCH_PIXELS - TILE_PIXELS) // 2
    return to_bytes(np.dstack([picture, np.pad(masks, ((edge, edge), (edge, edge), (0, 0)))]))


def _patches(run: Run, number: int) -> Iterator[Patches]:
    rng, carpet, styles = _box(run, number)
    parts, icons = parts_of(carpet), carpet.layout.icons
    symbols = list(carpet.layout.symbols[:_SYMBOLS])
    cells = [int(cell) for cell in rng.permutation(len(icons)) if icons[cell].symbol in symbols]
    patches, labels = [], []
    for cell in cells[:8]:
        edge = (PATCH_PIXELS - TILE_PIXELS) // 2
        picture = cv2.resize(
            carpet.pictures[cell], (TILE_PIXELS,) * 2, interpolation=cv2.INTER_AREA
        )
        mask = shrunk_into(parts.symbols[icons[cell].symbol][..., 3], TILE_PIXELS, parts.share)
        padded = cv2.copyMakeBorder(picture, edge, edge, edge, edge, cv2.BORDER_REPLICATE)
        patches.append(_patch(padded, mask, 1 - mask))
        labels.append((symbols.index(icons[cell].symbol), Shows.SYMBOL, Carrier.GROUND, 1))
    for paper in [each.blank for each in styles] * 2:
        top, left = (int(rng.integers(8, side - 48)) for side in paper.shape[:2])
        paper = cv2.resize(paper[top : top + 40, left : left + 40], (PATCH_PIXELS,) * 2)
        style = EntryStyle(rng, carpet, TILE_PIXELS, paper.mean((0, 1)))
        if style.manner in ("ink", "glow") and rng.random() < 0.6:
            paper = paper * 0.15 + (30 if style.on_dark else 205)
        middle, pitch = np.full(2, PATCH_PIXELS / 2), TILE_PIXELS * rng.uniform(1, 1.3)
        for step in ((0, 1), (1, 0))[: rng.integers(3)]:
            beside = style.draw(rng, any_entry(rng, carpet))
            stamp(paper, beside.image, beside.alpha, middle + pitch * np.array(step))
        for _ in range(3):
            icon = icons[cells[rng.integers(len(cells))]]
            kinds = {Entry(icon.color, icon.symbol): 6, Entry(None, icon.symbol): 2.5}
            entry = chance(rng, kinds | {Entry(icon.color): 1.5, Entry(): 0.8})
            drawn, picture = style.draw(rng, entry), paper.copy()
            stamp(picture, drawn.image, drawn.alpha, middle)
            patches.append(_patch(picture, drawn.symbol, drawn.color))
            shows = Shows.SYMBOL if entry.symbol else Shows.NOTHING if entry.color else Shows.WILD
            labels.append(
                (symbols.index(entry.symbol) if entry.symbol else -1, shows, drawn.carrier, 0)
            )
    yield Patches(np.array(patches), np.array(labels))


def _dealt(run: Run, number: int) -> tuple[Generator, Fabric, list[tuple[CardFace, CardFace]]]:
    rng, carpet, styles = _box(run, number)
    twins = [_twins(rng, carpet, style) for style in (*styles, styles[0])]
    if rng.random() < 0.6:
        twins.append(_pip_twins(rng, materials(run, "train")[0]))
    return rng, carpet, twins


def _compared_twins(run: Run, number: int) -> Iterator[Twins]:
    rng, carpet, twins = _dealt(run, number)
    for pair in twins:
        token = any_token(rng, carpet.figure(rng), COMPARED_SIZE[0]).astype(np.float16)
        yield Twins(np.array([_compared(face) for face in pair]), token)


def _scene(rng: Generator, carpet: Fabric, faces: list[CardFace], real: RealPixels) -> CardScene:
    top = jumble(rng, carpet, SCENE_PIXELS, lambda: faces[rng.integers(len(faces))], real)
    return CardScene(
        as_jpeg(developed(rng, top.photo(chance(rng, LIGHTS)))),
        cv2.imencode(".png", top.frame.regions)[1],
        np.reshape([card.corners_xy for card in top.cards], (-1, 4, 2)),
        np.array([_squares(card) for card in top.cards]),
        np.array([_clouds(card) for card in top.cards]),
    )


def _scenes(run: Run, number: int) -> Iterator[CardScene]:
    rng, carpet, twins = _dealt(run, number)
    every, real = [face for pair in twins for face in pair], materials(run, "train")[1]
    if rng.random() < _OWN_SHARE:
        spells = own_deck().cards
        every += [
            own_face(spells[n], OWN_LAYOUT, _CARD_PIXELS) for n in rng.integers(len(spells), size=5)
        ]
    for _ in range(_SCENES):
        alike = list(twins[rng.integers(len(twins))])
        yield _scene(rng, carpet, alike if rng.random() < 0.3 else every, real)


SCENES = Shelf("card-scenes", CardScene, _scenes)
TWINS = Shelf("twins", Twins, _compared_twins)
PATCHES = Shelf("patches", Patches, _patches)
