"""A deck's report on one sheet."""

from collections.abc import Sequence

from magicfold.art.artwork.cell_art import SIDE, CellArt
from magicfold.art.artwork.palette import (
    DEEP_TEAL,
    GOLD,
    HAIRLINE,
    INK,
    MUTED,
    OLD_GOLD,
    RED,
    WHITE,
)
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Shape,
    Text,
    circle,
    group,
    line,
    place,
    rect,
)
from magicfold.art.sheets.margins import Paper, card_number
from magicfold.card import Entry
from magicfold.deck import HARD_FROM, MEDIUM_FROM
from magicfold.solver.decks.order import LEVEL_NAMES
from magicfold.solver.decks.report import TIMES_A_CARD, DeckReport, Overlap
from magicfold.words import tr, trn

_MARGIN, _GUTTER = 14.0, 7.0
_CHART = 40.0  # its height, with heading and labels
_TILE, _OVERLAP_ROW = 6.6, 13.0
_LEVEL_INKS = {"easy": DEEP_TEAL, "medium": OLD_GOLD, "hard": RED}

# What stands under a bar, its height, and its ink.
_Bar = tuple[Part | str, int, str]


def report_sheet(
    report: DeckReport, title: str, art: CellArt, paper: Paper, *, pale: bool
) -> Drawing:
    width = paper.width - 2 * _MARGIN
    half, quarter = (width - _GUTTER) / 2, (width - 3 * _GUTTER) / 4
    colors: list[_Bar] = [
        (art.entry(Entry(color), pale=pale), count, art.tint(color))
        for color, count in report.colors.items()
    ]
    symbols: list[_Bar] = [
        (art.entry(art.layout.entry(None, symbol), pale=pale), count, DEEP_TEAL)
        for symbol, count in report.symbols.items()
    ]
    symbols.append((art.entry(Entry()), report.wild, MUTED))
    spreads: dict[str, list[_Bar]] = {
        tr("Entries on a card"): [(str(n), count, DEEP_TEAL) for n, count in report.sizes.items()],
        tr("Fewest folds"): [
            (tr("tuck") if n is None else str(n), count, DEEP_TEAL)
            for n, count in report.folds.items()
        ],
        tr("Difficulty"): [(str(n), count, DEEP_TEAL) for n, count in report.scores.items()],
        tr("Levels"): [
            (LEVEL_NAMES[level], count, _LEVEL_INKS[level])
            for level, count in report.levels.items()
        ],
    }
    summary = trn("{count} card", "{count} cards", len(report.deck))
    if report.impossible:
        summary += " · " + trn(
            "{count} cannot be folded", "{count} cannot be folded", report.impossible
        )
    asked = [place(_chart(tr("Colors asked"), colors, half), _MARGIN, 36)] if colors else []
    room = half if colors else width
    return paper.page(
        Text(title or tr("A deck's report"), _MARGIN, 21, 9, INK, "title", max_width=width),
        Text(summary, _MARGIN, 27.5, 3.6, MUTED, max_width=width),
        Shape(line((_MARGIN, 31), (_MARGIN + width, 31)), stroke=GOLD, width=0.7),
        *asked,
        place(_chart(tr("Symbols asked"), symbols, room), _MARGIN + width - room, 36),
        *(
            place(_chart(heading, bars, quarter), _MARGIN + n * (quarter + _GUTTER), 80)
            for n, (heading, bars) in enumerate(spreads.items())
        ),
        place(_times(report, width), _MARGIN, 123),
        place(_overlaps(report, art, width, paper.height - 198, pale=pale), _MARGIN, 186),
        bookmark=tr("Report"),
    )


def _heading(words: str, width: float) -> Text:
    return Text(words, 0, 4, 4.4, INK, "title", max_width=width)


def _chart(heading: str, bars: Sequence[_Bar], width: float) -> Group:
    pitch, floor = min(width / max(len(bars), 1), 18), _CHART - 9
    tallest = max((count for _, count, _ in bars), default=0) or 1
    parts: list[Part] = [_heading(heading, width)]
    for index, (label, count, ink) in enumerate(bars):
        x, height = (index + 0.5) * pitch, (floor - 11) * count / tallest
        parts += [
            Shape(rect(x - 0.33 * pitch, floor - height, 0.66 * pitch, height), ink),
            Text(str(count), x, floor - height - 1, 3, INK, "bold", "center", pitch),
        ]
        if isinstance(label, str):
            parts.append(Text(label, x, floor + 4, 3, MUTED, align="center", max_width=pitch - 0.4))
        else:
            side = min(0.9 * pitch, 8)
            parts.append(place(label, x - side / 2, floor + 1, side / SIDE))
    return group(*parts, Shape(line((0, floor), (width, floor)), stroke=MUTED, width=0.25))


def _times(report: DeckReport, width: float) -> Group:
    """Each timed card as a numbered dot: its score across, and its median time upward."""
    parts: list[Part] = [
        _heading(tr("Difficulty and people's times"), width),
        *paragraph(Text(report.remark, 0, 9.5, 3.1, MUTED, max_width=width)),
    ]
    left, top, floor = 11.0, 18.0, 53.0
    first = min(int(min((t.difficulty for t in report.timings), default=5)), 5)
    longest = 10 * (int(max((t.seconds for t in report.timings), default=30) / 10) + 1)

    def x_of(score: float) -> float:
        return left + (width - left - 3) * (score - first) / (10 - first)

    for seconds in (0, longest // 2, longest):
        y = floor - (floor - top) * seconds / longest
        parts += [
            Shape(line((left, y), (x_of(10), y)), stroke=HAIRLINE, width=0.25),
            Text(tr("{seconds} s", seconds=seconds), left - 2, y + 1, 2.8, MUTED, align="right"),
        ]
    parts += (
        Text(str(n), x_of(n), floor + 4, 2.8, MUTED, align="center") for n in range(first, 11)
    )
    bounds = "".join(line((x_of(s), top), (x_of(s), floor)) for s in (MEDIUM_FROM, HARD_FROM))
    parts.append(Shape(bounds, stroke=MUTED, width=0.2, dash=(1, 1)))
    for timing in report.timings:
        x, y = x_of(timing.difficulty), floor - (floor - top) * timing.seconds / longest
        ink = _LEVEL_INKS[report.deck[timing.number - 1].level or "hard"]
        fill, letters = (ink, WHITE) if timing.times >= TIMES_A_CARD else (WHITE, ink)
        parts += [
            Shape(circle(x, y, 2), fill, ink, 0.3),
            Text(str(timing.number), x, y + 0.8, 2.2, letters, "bold", "center", 3.4),
        ]
    return group(*parts)


def _overlaps(
    report: DeckReport, art: CellArt, width: float, height: float, *, pale: bool
) -> Group:
    half, rows = (width - _GUTTER) / 2, int((height - 12) // _OVERLAP_ROW)
    shown, pairs = report.overlaps[: 2 * rows], report.overlap_count
    words = (
        tr("Pairs of cards that one face meets: {count}.", count=pairs)
        if pairs
        else tr("No face meets two cards.")
    )
    if pairs > len(shown):
        words += " " + tr("Here are the first {number}.", number=len(shown))
    return group(
        _heading(tr("Overlapping cards"), width),
        Text(words, 0, 9.5, 3.1, MUTED, max_width=width),
        *(
            place(
                _pair(report, overlap, art, half, pale=pale),
                n % 2 * (half + _GUTTER),
                12 + n // 2 * _OVERLAP_ROW,
            )
            for n, overlap in enumerate(shown)
        ),
    )


def _pair(report: DeckReport, overlap: Overlap, art: CellArt, width: float, *, pale: bool) -> Group:
    strips = [(card_number(n), report.deck[n - 1].card.entries) for n in overlap[:2]]
    strips.append((tr("Meets both"), tuple(Entry(i.color, i.symbol) for i in overlap.face.icons)))
    parts: list[Part] = []
    for index, (label, entries) in enumerate(strips):
        x = index * width / 3
        parts.append(Text(label, x, 3, 2.6, MUTED, "bold", max_width=width / 3 - 1))
        parts += (
            place(art.entry(entry, pale=pale), x + n * _TILE, 4, (_TILE - 0.3) / SIDE)
            for n, entry in enumerate(entries)
        )
    return group(*parts)
