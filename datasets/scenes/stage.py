"""One scene while it is being set: the camera, the table, the cloth and the things around it."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.cards.spell_cards import spell_card
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render import hands, props
from magicfold.datasets.render.boards import board, cover
from magicfold.datasets.render.camera import Frame, Ripple, view
from magicfold.datasets.render.cloth import WHOLE_SHARE, Piece, TopView, top_view
from magicfold.datasets.render.folding import Panel, flat, fold_to
from magicfold.datasets.render.surfaces import table
from magicfold.models.pixels import Array, rotation, scaling, transformed, translation
from magicfold.models.regions import Region

_TIDY = ("studio", "scan", "plain")
# The least and the most of the frame that the cloth fills.
_FILL = {"far": (0.25, 0.33), "flat": (0.55, 0.92), "studio": (0.5, 0.6), "tight": (0.82, 0.96)}
_CROWDED = {"card", "clutter", "card-only", "neighbour", "beside-flat", "against"}
_CROWDED |= {"on-card", "beside-fold"}
_STEEP = {"steep": (32, 46), "seat": (46, 60)}  # degrees


class Staging:
    def __init__(self, rng: Generator, design: Fabric, kind: str, stack: list[Panel]) -> None:
        self.rng, self.design, self.kind, self.stack = rng, design, kind, stack
        self.outline = np.concatenate([panel.outline_xy for panel in stack])
        self.low, self.high = self.outline.min(0), self.outline.max(0)
        self.center = (self.low + self.high) / 2
        (self.extras,) = rng.spawn(1)  # draws the troubles that any kind of scene may have
        self.whole: list[tuple[int, Array]] = []

    def troubled(self, kind: str, share: float) -> bool:
        """Whether the scene is of this kind, or is among a share of others with its trouble."""
        return self.kind == kind or (self.kind not in _TIDY and self.extras.random() < share)

    def tile(self, split: str) -> Array:
        """A square of the table."""
        pictures = self.design.pictures
        return table(self.rng, split, pictures[self.rng.integers(len(pictures)), 8, 8])

    def layers(self, stack: list[Panel]) -> int:
        """How many layers show their own print on the side of a stack."""
        return 0

    def worn(self, top: TopView) -> None:
        """Change how a cloth looks, before it is laid."""

    def aim(self, size: tuple[int, int], cell_pixels: float | None, split: str) -> None:
        """Place the camera, and fill its frame with the table."""
        rng, kind, self.split = self.rng, self.kind, split
        tilt = rng.uniform(*_STEEP[kind]) if kind in _STEEP else min(abs(rng.normal(0, 17)), 42)
        tilt *= {"studio": 0.3, "scan": 0}.get(kind, 1) * np.pi / 180
        turn = rng.uniform(0, 2 * np.pi)
        if kind in ("studio", "scan", "letterbox", "tight") or rng.random() < 0.3:
            turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1) * (kind != "scan")
        if kind == "letterbox" and rng.random() < 0.7:  # so that the bar runs along a line
            turn, tilt = round(turn / np.pi * 2) * np.pi / 2 + rng.normal(0, 0.02), tilt / 3
        heading, span = rng.uniform(0, 2 * np.pi), float((self.high - self.low).max())
        distance = rng.uniform(10, 30) if kind == "seat" else max(span, 2) * rng.uniform(1.5, 4)
        camera = view(self.center, turn, tilt, heading, distance)
        seen, frame_xy = transformed(camera, self.outline), np.array(size, float)
        extent = np.ptp(seen, axis=0)
        fitting = float((frame_xy / extent).min())
        if kind == "scan":
            cell_pixels = fitting * rng.choice([1, 1, rng.uniform(0.85, 1)])
        elif cell_pixels is None:
            cell_pixels = fitting * rng.uniform(*_FILL.get(kind, (0.3, 0.85)))
            if kind in _CROWDED:
                cell_pixels = min(cell_pixels, min(size) / (span + 2.5))
            cell_pixels = max(cell_pixels, 0.05 * max(size))
            if kind == "distant":
                cell_pixels = rng.uniform(0.036, 0.05) * max(size)
        most = {"scan": np.inf, "card-only": np.inf, "tight": 0.96}.get(kind, 0.9) * fitting
        cell = min(cell_pixels, most)
        slack = (frame_xy - extent * cell) / 2
        stray = np.clip(rng.normal(0, 0.3, 2), -0.7, 0.7) * (kind not in ("studio", "beside-fold"))
        middle = frame_xy / 2 + stray * slack
        if kind == "cut-off":
            axis = rng.integers(2)
            reach = slack[axis] + cell * min(rng.uniform(0.5, 1.4), 0.6 * extent[axis])
            middle[axis] = frame_xy[axis] / 2 + rng.choice([-1, 1]) * reach
        offset = middle - 0.5 - cell * (seen.min(0) + seen.max(0)) / 2
        to_pixels = translation(offset) @ scaling(cell) @ camera
        tile = self.tile(split)
        scale = max(size) / min(len(tile), max(size)) * rng.uniform(0.8, 2.2) / cell
        on_table = translation(self.center) @ rotation(rng.uniform(0, 7)) @ scaling(scale)
        placed = to_pixels @ on_table @ translation(np.full(2, -len(tile) / 2))
        image = cv2.warpPerspective(tile, placed, size, borderMode=cv2.BORDER_REFLECT)
        if self.troubled("board", 0.05):
            image = board(self.extras, self.design, *size, cell)
        shadow_xy = rng.normal(0, rng.choice([0.5, 0.5, 1.8]), 2) * cell  # a low lamp, at times
        depth = np.clip(rng.uniform(0.1, 0.6) + rng.normal(0, rng.choice([0.03, 0.12]), 3), 0, 1)
        self.frame = Frame(image, to_pixels, cell, shadow_xy, depth, rng.uniform(0.02, 0.5))
        self.unit = int(np.clip(cell * 1.1, 14, self.design.pictures.shape[1]))
        self.lean = np.array([-np.sin(heading), np.cos(heading)]) * np.tan(tilt) + rng.normal(
            0, 0.15, 2
        )

    def lay_cloth(self, stack: list[Panel], placement: Array) -> list[Piece]:
        rng = self.rng
        thickness = min(0.3, rng.uniform(0.004, 0.04) * len(stack))
        lean = self.lean * thickness * (self.kind != "shadowless")
        lean *= min(1, (0.4 if self.kind == "seat" else 0.27) / (np.hypot(*lean) + 1e-9))
        sheen = self.extras.uniform(0.15, 0.6) * self.troubled("silk", 0.06)
        top = top_view(rng, self.design, stack, self.unit, lean, sheen, self.layers(stack))
        self.worn(top)
        strengths = {"wrinkled": (0.04, 0.075), "studio": (0.005, 0.015), "scan": (0, 0.004)}
        strengths |= {"messy": (0.02, 0.08), "palm": (0.02, 0.07), "crumpled": (0.07, 0.12)}
        strengths |= {"held-up": (0.02, 0.08), "unfinished": (0.02, 0.1)}
        ripple = Ripple.random(rng, rng.uniform(*strengths.get(self.kind, (0, 0.045))))
        to_table = placement @ np.linalg.inv(top.to_pixels)
        self.frame.lay(
            top.image_rgba, to_table, top.regions, height=thickness + 0.03, ripple=ripple
        )
        for piece in top.pieces:
            if piece.share > WHOLE_SHARE:
                on_table = ripple.target(transformed(placement, piece.corners_xy))
                self.whole.append((piece.cell, transformed(self.frame.to_pixels, on_table)))
        return top.pieces

    def beside(self, gap: float) -> tuple[Array, float]:
        """A point `gap` cells outside one side of the carpet, and the way out from it."""
        axis, sign = int(self.rng.integers(2)), int(self.rng.choice([-1, 1]))
        point = self.rng.uniform(
            np.minimum(self.low + 0.3, self.center), np.maximum(self.high - 0.3, self.center)
        )
        point[axis] = (self.high if sign > 0 else self.low)[axis] + sign * gap
        return point, axis * np.pi / 2 + (sign < 0) * np.pi

    def put(
        self, sprite: Array, at_xy: Array, region: Region, height: float, angle: float | None = None
    ) -> None:
        middle = np.array(sprite.shape[1::-1]) / 2
        to_table = translation(at_xy) @ rotation(self.rng.uniform(0, 7) if angle is None else angle)
        to_table = to_table @ scaling(1 / self.unit) @ translation(-middle)
        self.frame.lay(sprite, to_table, region, height=height)

    def put_hand(self, fingers: int, depth: float) -> None:
        """A hand from outside, with its fingertips `depth` cells over the edge."""
        unit = min(self.unit, 40)
        tip, outward = self.beside(-depth)
        to_table = translation(tip) @ rotation(outward + self.rng.normal(0, 0.3))
        to_table = to_table @ translation(np.array([-props.FINGERTIP_X, -props.HAND_WIDTH / 2]))
        sprite = props.hand(self.rng, unit, fingers)
        self.frame.lay(sprite, to_table @ scaling(1 / unit), Region.HAND, height=0.3)

    def side(self, side: int) -> tuple[Array, float]:
        """The axes of a side of the face, with x outward from its middle; and its length."""
        low, high = np.round(self.low), np.round(self.high)
        outward = rotation(side * np.pi / 2)
        middle = (low + high) / 2 + outward[:2, 0] * (high - low)[side % 2] / 2
        return translation(middle) @ outward, float((high - low)[1 - side % 2])

    def long_side(self) -> int:
        """A side from which a row can be taken, where there is one."""
        deep = self.high - self.low > 1.5
        return int(self.rng.choice([side for side in range(4) if deep[side % 2] or not deep.any()]))

    def put_whole_hand(self, to_table: Array, held_xy: Array, fan: float, curled: int = 0) -> None:
        """The point `held_xy` of a hand goes to the origin of `to_table`, its arm along x."""
        rng = self.rng
        finger = rng.uniform(0.17, 0.4)
        unit = float(np.clip(finger * self.unit, 5, 13))
        placed = to_table @ np.diag([finger, finger * rng.choice([-1, 1]), 1])
        placed = placed @ translation(-held_xy) @ scaling(1 / unit)
        sprite = hands.whole_hand(rng, unit, fan=fan, curled=curled)
        self.frame.lay(sprite, placed, Region.HAND, height=rng.uniform(0.05, 0.35))

    def reach_over(self, side: int, depth: float, fan: float, curled: int = 0) -> None:
        """A whole hand from a side, with its longest finger `depth` cells over the edge."""
        edge, length = self.side(side)
        along = self.rng.uniform(-0.3, 0.3) * (length - 0.6)
        to_table = (
            edge @ translation(np.array([-depth, along])) @ rotation(self.rng.normal(0, 0.15))
        )
        self.put_whole_hand(to_table, hands.TIP_XY, fan, curled)

    def put_cover(self, side: int, depth: float, skew: float) -> None:
        """A card or another flat thing, with its edge `depth` cells over a side of the face."""
        rng, (edge, length) = self.rng, self.side(side)
        if rng.random() < 0.55:
            sprite = np.rot90(spell_card(rng, self.design, self.unit), int(rng.integers(4))).copy()
            unit = min(self.unit, len(sprite) / (length + 0.1)) if depth > 0.3 else self.unit
        else:
            unit = min(self.unit, 40)
            across, down = rng.uniform(1.2, 3), length + rng.uniform(0.05, 2)
            sprite = cover(rng, self.design, int(across * unit), int(down * unit), unit)
        along = rng.uniform(-0.5, 0.5) * abs(len(sprite) / unit - length)
        to_table = edge @ translation(np.array([-depth, along])) @ rotation(rng.normal(0, skew))
        to_table = to_table @ scaling(1 / unit) @ translation(np.array([-2, -len(sprite) / 2]))
        height = rng.uniform(0, 0.2) * rng.random() if depth > 0.3 else 0.02
        self.frame.lay(sprite, to_table, Region.CARD, height=height)

    def put_carpet(self, stack: list[Panel], least: float, most: float) -> None:
        """Another carpet, between so many cells from a side of ours."""
        rng, (edge, _) = self.rng, self.side(int(self.rng.integers(4)))
        turn = rotation(rng.normal(0, 0.25) if rng.random() < 0.7 else rng.uniform(0, 7))
        outline = transformed(turn, np.concatenate([panel.outline_xy for panel in stack]))
        shift = [
            rng.uniform(least, most) - outline[:, 0].min(),
            rng.normal(-outline[:, 1].mean(), 0.8),
        ]
        self.lay_cloth(stack, edge @ translation(np.array(shift)) @ turn)

    def put_neighbour(self) -> None:
        """Another player's carpet, across the edge of the frame and clear of ours."""
        rng, layout = self.rng, self.design.layout
        stack = fold_to(rng, (layout.rows, layout.columns), (2, 2), slip=0.02)
        middle = np.concatenate([panel.outline_xy for panel in stack]).mean(0)
        for _ in range(8):
            edge = rng.random(2)
            edge[rng.integers(2)] = rng.integers(2)
            spot = transformed(
                np.linalg.inv(self.frame.to_pixels), edge * self.frame.regions.shape[::-1]
            )
            if (np.abs(spot - self.center) - (self.high - self.low) / 2).max() > 1.9:
                self.lay_cloth(
                    stack, translation(spot) @ rotation(rng.uniform(0, 7)) @ translation(-middle)
                )
                return

    def put_table_things(self) -> None:
        rng, kind = self.rng, self.kind
        stray = kind not in _TIDY
        if kind in ("card", "clutter", "card-only") or (stray and rng.random() < 0.06):
            sprite = spell_card(rng, self.design, self.unit)
            gap = len(sprite) / self.unit * rng.uniform(0.4, 0.85)
            self.put(
                sprite,
                self.center if kind == "card-only" else self.beside(gap)[0],
                Region.CARD,
                0.02,
            )
        if kind == "clutter" or (stray and rng.random() < (0.6 if kind == "no-carpet" else 0.08)):
            for _ in range(int(rng.integers(1, 8))):
                draw = props.die if rng.random() < 0.7 else props.token
                sprite = draw(rng, max(6, int(self.unit * rng.uniform(0.25, 0.65))))
                height = 0.2
                if self.extras.random() < 0.4:
                    pixels, height = max(6, int(self.unit * self.extras.uniform(0.4, 0.9))), 0.03
                    sprite = props.pictured_token(
                        self.extras, pixels, self.design.figure(self.extras)
                    )
                self.put(sprite, self.beside(rng.uniform(0.5, 2.5))[0], Region.TOKEN, height)
        if kind == "neighbour":
            self.put_neighbour()
        elif kind == "beside-flat":
            self.put_carpet(flat(self.design.layout.rows, self.design.layout.columns), 0.25, 1)
        elif kind == "against":  # under the cloth's edge, or a little clear of it
            self.put_cover(int(rng.integers(4)), rng.uniform(-0.4, 0.3), 0.25)
        elif kind == "palm":
            to_table = translation(self.center + rng.normal(0, 0.2, 2)) @ rotation(
                rng.uniform(0, 7)
            )
            self.put_whole_hand(to_table, hands.PALM_XY, rng.uniform(0.03, 0.22))

    def put_things_on_top(self) -> None:
        rng = self.rng
        if self.kind == "pinned":
            side = int(rng.integers(4))
            for each in (side, (side + 2) % 4)[: rng.choice([1, 2, 2])]:
                curled = int(rng.choice([0, 0, 0, 0, 1, 2]))
                self.reach_over(each, rng.uniform(0.05, 0.33), rng.uniform(0.07, 0.26), curled)
        elif self.kind == "row-covered":
            depth = rng.normal(1, 0.05) if rng.random() < 0.75 else rng.uniform(0.5, 1.4)
            self.put_cover(self.long_side(), depth, rng.choice([0.01, 0.06]))
        elif self.kind == "row-in-hand":
            self.reach_over(self.long_side(), rng.uniform(0.7, 1.5), rng.uniform(0, 0.13))
        elif self.kind == "fingers" or (self.kind == "no-carpet" and rng.random() < 0.3):
            self.put_hand(int(rng.choice([1, 1, 2])), rng.uniform(0.03, 0.27))
        elif self.kind == "hidden":
            self.put_hand(int(rng.choice([3, 4, 4])), rng.uniform(0.5, 1.6))
        elif self.kind == "token":
            spot = np.floor(rng.uniform(self.low + 0.3, self.high - 0.3)) + rng.normal(0.5, 0.07, 2)
            pixels = int(self.unit * rng.uniform(0.5, 0.9))
            if self.extras.random() < 0.75:
                sprite = props.pictured_token(rng, pixels, self.design.figure(rng))
            else:
                sprite = props.token(rng, pixels)
            self.put(sprite, spot, Region.TOKEN, rng.uniform(0.01, 0.07))

    def bar(self) -> tuple[slice, slice]:
        """The pixels behind a screen's bar that ends near the line before the face's last row."""
        edge, _ = self.side(self.long_side())
        depth = self.rng.normal(1, 0.06) if self.rng.random() < 0.7 else self.rng.uniform(-1, 1)
        line, beyond = transformed(self.frame.to_pixels @ edge, np.array([[-depth, 0], [1, 0]]))
        axis = int(np.abs(beyond - line).argmax())
        at = max(0, round(line[axis]))
        behind = slice(at, None) if beyond[axis] > line[axis] else slice(at)
        return (behind, slice(None)) if axis else (slice(None), behind)
