"""One table's tokens on one side of a sheet. Those with two faces are folded and glued."""

from collections.abc import Sequence

from magicfold.art.artwork.emblems import (
    BARRED,
    COBRA,
    DJINN,
    HANDS,
    RED_CLOUD,
    RIDERS,
    centered,
    emblem_row,
    reward,
)
from magicfold.art.artwork.palette import (
    GOLD,
    INK,
    IVORY,
    MUTED,
    NIGHT,
    PAPER,
    PURPLE,
    RED,
    SKY,
    WHITE,
)
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Shape,
    Text,
    blend,
    circle,
    group,
    line,
    place,
    rect,
    star,
)
from magicfold.art.sheets.margins import FOLD_DASH, MARGIN, Paper
from magicfold.games.magic_fold.board import DJINN_TOKENS
from magicfold.games.magic_fold.components import Cobra, Token
from magicfold.words import capitalized, listed, sentences, tr, trn

_SMALL = 23.0  # the side of a Djinn or cobra token
_WIDE = 46.0
_ROW = 8 * _SMALL  # the width that the pieces fill
_HEADING = 9.0


def token_effect(token: Token) -> str:
    effects = [
        *([tr("push another meeple back {spaces}", spaces=token.push)] if token.push else []),
        *([trn("fly {count} space", "fly {count} spaces", token.clouds)] if token.clouds else []),
        *([trn("take {count} Djinn", "take {count} Djinn", token.djinn)] if token.djinn else []),
    ]
    return capitalized(listed(effects or [tr("nothing extra")]))


def initiative_token(number: int, token: Token) -> Group:
    """46 by 32 millimeters."""
    emblems = [RED_CLOUD] * token.push + reward(token.clouds, token.djinn)
    return group(
        Shape(rect(1.5, 1.5, _WIDE - 3, 29, 3), blend(SKY, WHITE, 0.2), NIGHT, 0.6),
        Shape(star(_WIDE / 2, 8.8, 6.2, 4.75, 8), NIGHT, GOLD, 0.4),
        Text(str(number), _WIDE / 2, 11, 6.8, IVORY, "title", "center"),
        emblem_row(emblems, _WIDE / 2, 20.2, 10.5, _WIDE - 8),
        Text(token_effect(token), _WIDE / 2, 28.4, 2.6, INK, "bold", "center", _WIDE - 6),
    )


def token_sheets(tokens: Sequence[Token], cobras: Sequence[Cobra], paper: Paper) -> list[Drawing]:
    djinn = group(
        Shape(circle(11.5, 11.5, 10.3), NIGHT, GOLD, 0.7),
        centered(DJINN, 11.5, 11.4, 18.5),
        shared=True,
    )
    sections: list[tuple[str, str, float, float, list[Group]]] = [
        (
            tr("Initiative tokens"),
            "",
            _WIDE,
            32,
            [initiative_token(n, t) for n, t in enumerate(tokens, start=1)],
        ),
        (
            tr("Cobra tokens"),
            tr("Fold back on the dashed line and glue."),
            _SMALL,
            2 * _SMALL,
            [_cobra(cobra) for cobra in cobras],
        ),
        (tr("Djinn tokens"), "", _SMALL, _SMALL, [djinn] * DJINN_TOKENS),
        (
            tr("Meeples"),
            tr("Fold each into a tent, and glue its two feet over one another."),
            18,
            64,
            [_meeple(*rider) for rider in RIDERS.values()],
        ),
    ]
    pages: list[list[Part]] = [[]]
    left, y = (paper.width - _ROW) / 2, MARGIN
    for title, hint, width, height, pieces in sections:
        across = int(_ROW / width)
        for start in range(0, len(pieces), across):
            if y + _HEADING + height > paper.height - MARGIN - 2:
                pages.append([])
                y = MARGIN
            if not start:
                y += _HEADING
                pages[-1] += [
                    Text(title, left, y - 2.2, 4.6, INK, "title"),
                    Text(hint, left + _ROW, y - 2.2, 2.9, MUTED, align="right"),
                ]
            for index, piece in enumerate(pieces[start : start + across]):
                pages[-1].append(place(_cut_out(piece, width, height), left + index * width, y))
            y += height
    # The character tokens take the room that is left beside the meeples.
    for index, (name, (color, rider)) in enumerate(RIDERS.items()):
        row, column = divmod(index, 2)
        x = left + _ROW - (2 - column) * _WIDE
        pages[-1].append(
            place(_cut_out(_character(name, color, rider), _WIDE, 32), x, y - 64 + 32 * row)
        )
    is_ours = any(cobra.stand_in for cobra in cobras)
    note = tr("The mix of cobras is magicfold's own.") if is_ours else None
    return [
        paper.page(*parts, paper.footer(sentences(tr("Cut on the gray lines."), note)))
        for parts in pages
    ]


def _cut_out(piece: Group, width: float, height: float) -> Group:
    return group(
        piece, Shape(rect(0, 0, width, height), stroke=blend(MUTED, WHITE, 0.4), width=0.15)
    )


def _fold_line(width: float, y: float) -> Shape:
    return Shape(line((0, y), (width, y)), stroke=MUTED, width=0.2, dash=FOLD_DASH)


def _cobra(cobra: Cobra) -> Group:
    middle, tile = _SMALL / 2, rect(1.2, 1.2, _SMALL - 2.4, _SMALL - 2.4, 3)
    lost = group(DJINN, BARRED)
    emblems = {
        "move_back": [RED_CLOUD] * cobra.amount,
        "discard_djinn": [group(DJINN, Shape(rect(56, 70, 42, 15, 3), RED, WHITE, 3))]
        * cobra.amount,
        "one_hand": [HANDS[cobra.hand or "right"]],
        "no_djinn": [lost],
    }[cobra.kind]
    effect = group(
        Shape(tile, PAPER, PURPLE, 0.5),
        emblem_row(emblems, middle, 7.6, 11, _SMALL - 4),
        *paragraph(
            Text(cobra.text, middle, 15.8, 2.2, INK, "bold", "center", _SMALL - 3.6), leading=1.08
        ),
    )
    face = group(
        Shape(tile, blend(PURPLE, WHITE, 0.6), PURPLE, 0.5), centered(COBRA, middle, middle, 19)
    )
    return group(
        place(face, _SMALL, _SMALL, turn=180), place(effect, 0, _SMALL), _fold_line(_SMALL, _SMALL)
    )


def _meeple(color: str, rider: Group) -> Group:
    half = group(
        Shape(rect(0, 0, 18, 22), blend(color, WHITE, 0.7)),
        Shape(rect(0, 22, 18, 10), color),
        centered(rider, 9, 11.6, 17),
        _fold_line(18, 22),
    )
    return group(place(half, 18, 32, turn=180), place(half, 0, 32), _fold_line(18, 32))


def _character(name: str, color: str, rider: Group) -> Group:
    return group(
        Shape(rect(1.5, 1.5, _WIDE - 3, 29, 3), blend(color, WHITE, 0.78), color, 0.8),
        centered(rider, _WIDE / 2, 14, 24),
        Text(name, _WIDE / 2, 28.4, 3.8, INK, "title", "center", _WIDE - 6),
    )
