"""Print and play: a whole set or one of its parts, as a file."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from magicfold.api.decks import load_deck, make_deck
from magicfold.api.library.carpets import CarpetRef, DataDir, open_carpet_or_layout, open_layout
from magicfold.art.artwork.cell_art import cell_art
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.svg import to_png, to_svg
from magicfold.art.sheets.carpet import fabric
from magicfold.art.sheets.kit import Kit
from magicfold.art.sheets.margins import Paper
from magicfold.box.carpet import Carpet
from magicfold.deck import Deck
from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.storage import write_atomically
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.own_layout import OWN_LAYOUT, notice_for
from magicfold.renaming import carried_over
from magicfold.solver.decks.own_deck import own_deck
from magicfold.wording import listed

MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png"}
PARTS = ("kit", "cards", "solutions", "carpet", "track", "tokens", "rules", "course")
MAX_PLAYERS = 300
MAX_PRINTED_CARDS = 5000  # over all tables
CELL_MM = (20, 80)
_FABRIC_DPI = 300


@dataclass(frozen=True)
class Printout:
    """A finished file. `notes` is what to tell the person who asked for it."""

    data: bytes = field(repr=False)
    filename: str
    media_type: str
    pages: int
    two_sided: bool = False
    notes: tuple[str, ...] = ()

    def save(self, path: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> Path:
        """Write the file, by default under its own name in the current folder."""
        return write_atomically(path or self.filename, self.data, overwrite=overwrite)


def printout(
    what: str = "kit",
    *,
    carpet: CarpetRef | Layout = None,
    deck: Deck | str | os.PathLike[str] | None = None,
    paper: str = "a4",
    players: int | None = None,
    grayscale: bool = False,
    single_sided: bool = False,
    format: str = "pdf",
    side: str = "front",
    cell_mm: float = 60,
    data: DataDir = None,
) -> Printout:
    """The whole kit, or its cards, solutions, carpet, track, tokens or rules alone; or the course.

    There is a carpet, or a set of the course's worksheets, for each of `players`, and the rest for
    each table of four; left out, a kit serves four and a part comes once. `deck` is a deck or a
    deck file, by default 44 generated cards. The carpet also comes as "svg" or as a 300 dpi "png",
    one `side` at a time, with cells `cell_mm` wide.
    """
    what, format = _one_of(what, PARTS, "part"), _one_of(format, tuple(MEDIA_TYPES), "format")
    sheet = Paper(*paper_size(paper))
    if players is None:
        players = 4 if what == "kit" else 1
    if players < 1:
        raise MagicfoldError(f"Print for at least 1 player, not {players}.", code="bad_players")
    if players > MAX_PLAYERS:
        raise LimitError(
            f"One file serves at most {MAX_PLAYERS} players, not {players:,}. "
            "Print it several times.",
            code="too_many_players",
        )
    source = open_carpet_or_layout(carpet, data=data)
    if format != "pdf":
        if what != "carpet":
            raise MagicfoldError(
                f"Only the carpet comes as {format.upper()}. Ask for the carpet, or for a PDF.",
                code="bad_format",
            )
        return _for_fabric(source, format, side, cell_mm, grayscale)

    art = cell_art(source, sharp=True)
    cards = cache(lambda: _deck(deck, open_layout(source)))
    kit = Kit(art, cards, sheet, players, single_sided, grayscale)
    notes = []
    if what in ("kit", "cards", "solutions"):
        if what != "solutions" and len(cards()) * kit.tables > MAX_PRINTED_CARDS:
            raise LimitError(
                f"{kit.tables} decks of {len(cards())} cards are past the limit of "
                f"{MAX_PRINTED_CARDS:,} cards in one file. Print for fewer players, several times.",
                code="too_many_cards",
            )
        notes = [
            f"No fold shows card {number} ({spell.card})."
            for number, spell in enumerate(cards(), start=1)
            if spell.solvable is False
        ]
        notes += cards().warnings
        notes += filter(None, [notice_for(art.layout)])
    pages = {
        "kit": lambda: kit.everything(
            source.name if isinstance(source, Carpet) and not source.is_own else ""
        ),
        "cards": kit.cards,
        "solutions": kit.solutions,
        "carpet": kit.carpets,
        "track": kit.tracks,
        "tokens": kit.tokens,
        "rules": kit.rules,
        "course": kit.course,
    }[what]()
    pdf = to_pdf(pages, title=f"magicfold {what}", grayscale=grayscale)
    two_sided = what in ("kit", "cards", "carpet") and not single_sided
    return Printout(
        pdf, f"magicfold-{what}.pdf", MEDIA_TYPES["pdf"], len(pages), two_sided, tuple(notes)
    )


def _for_fabric(
    source: Carpet | Layout, format: str, side: str, cell_mm: float, grayscale: bool
) -> Printout:
    side = _one_of(side, ("front", "back"), "side")
    if not CELL_MM[0] <= cell_mm <= CELL_MM[1]:
        raise MagicfoldError(
            f"A cell is {CELL_MM[0]} to {CELL_MM[1]} mm wide, not {cell_mm:g}.",
            code="bad_cell_size",
        )
    drawing = fabric(
        cell_art(source, sharp=True),
        "back" if side == "back" else "front",
        cell_mm,
        name_colors=grayscale,
    )
    if format == "svg":
        content = to_svg(drawing, unit="mm", grayscale=grayscale).encode()
    else:
        pixels = round(drawing.width / 25.4 * _FABRIC_DPI)
        content = to_png(drawing, width=pixels, dpi=_FABRIC_DPI, grayscale=grayscale)
    return Printout(content, f"magicfold-carpet-{side}.{format}", MEDIA_TYPES[format], 1)


def _deck(deck: Deck | str | os.PathLike[str] | None, layout: Layout) -> Deck:
    if deck is None:
        return own_deck() if layout == OWN_LAYOUT else make_deck(carpet=layout)
    if not isinstance(deck, Deck):
        return load_deck(deck, carpet=layout)
    deck = carried_over(deck, layout)
    if not len(deck):
        raise MagicfoldError("This deck has no cards to print.", code="empty_deck")
    return deck


def _one_of(typed: str, choices: tuple[str, ...], kind: str) -> str:
    name = typed.strip().lower()
    # Nobody should have to remember which of the parts are plural.
    for choice in choices:
        if name.removesuffix("s") == choice.removesuffix("s"):
            return choice
    raise MagicfoldError(
        f"{quoted(typed)} is not a {kind}. Choose {listed(choices, 'or')}.", code=f"bad_{kind}"
    )
