"""Print and play: a whole set or one of its parts, for a home printer or for others."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from magicfold.api.deck_reports import chosen_deck, deck_report
from magicfold.api.library.card_looks import Size, checked_bleed, styled
from magicfold.api.library.carpets import CarpetRef, DataDir, open_carpet_or_layout
from magicfold.api.library.saved_boards import BoardRef, open_board
from magicfold.api.printed import Contents, Printout
from magicfold.art.artwork.cell_art import CellArt, cell_art
from magicfold.art.artwork.deck_look import look_of
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.svg import DOTS_A_MM, PRINT_DPI, to_png, to_svg
from magicfold.art.sheets.card_files import card_images, card_pictures
from magicfold.art.sheets.carpet import fabric
from magicfold.art.sheets.kit import Kit
from magicfold.art.sheets.margins import Paper
from magicfold.art.sheets.report import report_sheet
from magicfold.art.sheets.tabletop import tabletop_deck
from magicfold.box.card_picture import CardPicture
from magicfold.box.carpet import Carpet
from magicfold.box.deck_archive import MAX_PICTURES
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck, DeckRef
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.own_layout import notice_for
from magicfold.words import listed, tr

if TYPE_CHECKING:
    from magicfold.vision.photo.decode import Photo

PARTS = ("kit", "cards", "solutions", "report", "carpet", "track", "tokens", "rules", "course")
# The one part that comes in each format. Every part comes as a PDF.
FORMATS = {"svg": "carpet", "png": "carpet", "shop": "cards", "images": "cards", "tts": "cards"}
MAX_PLAYERS = 300
MAX_PRINTED_CARDS = 5000  # over all tables
MAX_PIXELS = 400_000_000  # over all images
CELL_MM = (20, 80)
USUAL_BLEED = 3.0
# Each card may be printed in two looks.
_MOST_LEARNED = MAX_PICTURES // 2


def printout(
    what: str = "kit",
    *,
    carpet: CarpetRef | Layout = None,
    deck: DeckRef = None,
    board: BoardRef = None,
    paper: str = "a4",
    players: int | None = None,
    grayscale: bool = False,
    single_sided: bool = False,
    solutions: bool = False,
    format: str = "pdf",
    size: Size | None = None,
    bleed: float | None = None,
    title: str | None = None,
    colors: Sequence[str] | str | None = None,
    back: "Photo | None" = None,
    codes: bool = True,
    base_url: str | None = None,
    side: str = "front",
    cell_mm: float = 60,
    data: DataDir = None,
) -> Printout:
    """The kit; its cards, carpet, track, tokens or rules; a deck's solutions or report; the course.

    There is a carpet, or a set of the course's worksheets, for each of `players`, and the rest for
    each table of four; left out, a kit serves four and a part comes once. `deck` is a deck, a file
    or a saved name, by default 44 generated cards. The kit holds the `solutions` only if asked.

    Cards take their `title`, up to three `colors` and their `back` from the carpet unless given.
    `size` and `bleed` are in millimeters. They also come as "images", as a "shop" PDF with one side
    to a page, which a `bleed` implies, and as "tts" with its sheets under `base_url`. The carpet
    also comes as "svg" or as a 300 dpi "png", one `side` at a time, with cells `cell_mm` wide.
    """
    what, format = _one_of(what, PARTS, "part"), _one_of(format, ("pdf", *FORMATS), "format")
    if bleed is not None and (what, format) == ("cards", "pdf"):
        format = "shop"
    _check_format(what, format, bleed)
    bleed = checked_bleed(USUAL_BLEED if bleed is None else bleed)
    sheet = Paper(*paper_size(paper))
    players = _checked_players((4 if what == "kit" else 1) if players is None else players)
    source = open_carpet_or_layout(carpet, data=data)
    art = cell_art(source, sharp=True)
    if format in ("svg", "png"):
        return _for_fabric(art, format, side, cell_mm, grayscale)

    name = source.name if isinstance(source, Carpet) and not source.is_own else ""
    look = replace(look_of(art, name), codes=codes, name_colors=grayscale)
    look, notes = styled(look, size=size, title=title, colors=colors, back=back)
    cards = cache(partial(chosen_deck, deck, art.layout, data))
    kit = Kit(
        art, cards, look, open_board(board, data=data), sheet, players, single_sided, grayscale
    )
    if what in ("kit", "cards", "solutions"):
        notes += _deck_notes(kit)
    made = partial(Printout, notes=tuple(notes), title=look.title)
    if what in ("kit", "cards"):
        _check_amount(kit, format, bleed)
    if format == "images":
        files, jpegs = card_images(kit.fronts(), look, bleed, grayscale=grayscale)
        learned = _pictured(cards(), lambda: jpegs)
        extra = {"cards.deck": learned().to_bytes()} if learned else {}
        return made("magicfold-cards.zip", lambda _: files | extra, len(files), picturing=learned)
    if what in ("kit", "cards"):
        learned = _pictured(cards(), lambda: card_pictures(kit.fronts(), look, grayscale=grayscale))
        made = partial(made, picturing=learned)
    if format == "tts":
        return made("magicfold-tts.zip", *_for_tabletop(kit, base_url))

    drawings = {
        "kit": lambda: kit.everything(name, solutions=solutions),
        "cards": partial(kit.shop_cards, bleed) if format == "shop" else kit.cards,
        "solutions": kit.solutions,
        "report": lambda: [
            report_sheet(deck_report(cards(), data=data), look.title, art, sheet, pale=grayscale)
        ],
        "carpet": kit.carpets,
        "track": kit.tracks,
        "tokens": kit.tokens,
        "rules": kit.rules,
        "course": kit.course,
    }[what]()
    filename = f"magicfold-{what}.pdf"
    pdf = to_pdf(drawings, title=f"magicfold {what}", grayscale=grayscale)
    two_sided = what in ("kit", "cards", "carpet") and not single_sided
    return made(filename, lambda _: {filename: pdf}, len(drawings), two_sided)


def _check_format(what: str, format: str, bleed: float | None) -> None:
    if FORMATS.get(format, what) != what:
        raise MagicfoldError(
            tr(
                'The format "{format}" is only for the part "{part}". Ask for that part, or '
                "for a PDF.",
                format=format,
                part=FORMATS[format],
            ),
            code="bad_format",
        )
    if bleed is not None and format not in ("shop", "images"):
        message = tr('A bleed is only for the part "cards", in the format "shop" or "images".')
        raise MagicfoldError(message, code="bad_bleed")


def _checked_players(players: int) -> int:
    if players < 1:
        raise MagicfoldError(
            tr("Print for at least 1 player, not {players}.", players=players), code="bad_players"
        )
    if players > MAX_PLAYERS:
        raise LimitError(
            tr(
                "One file serves at most {max_players} players, not {players:,}. Print it "
                "several times.",
                max_players=MAX_PLAYERS,
                players=players,
            ),
            code="too_many_players",
        )
    return players


def _check_amount(kit: Kit, format: str, bleed: float) -> None:
    count, (width, height) = len(kit.deck()), kit.look.size
    if format == "pdf" and count * kit.tables > MAX_PRINTED_CARDS:
        raise LimitError(
            tr(
                "{tables} decks of {number} cards are past the limit of {max_printed_cards:,} "
                "cards in one file. Print for fewer players, several times.",
                tables=kit.tables,
                number=count,
                max_printed_cards=MAX_PRINTED_CARDS,
            ),
            code="too_many_cards",
        )
    most = int(MAX_PIXELS / (width + 2 * bleed) / (height + 2 * bleed) / DOTS_A_MM**2)
    if format in ("images", "tts") and count > most:
        raise LimitError(
            tr(
                "At this size, at most {most} cards come as images at once, not {number}. "
                "Split the deck.",
                most=most,
                number=count,
            ),
            code="too_many_cards",
        )
    if not kit.look.codes and count > _MOST_LEARNED:
        raise LimitError(
            tr(
                "The referee knows at most {most_learned} printed cards by sight, not "
                "{number}. Keep the codes, or split the deck.",
                most_learned=_MOST_LEARNED,
                number=count,
            ),
            code="too_many_cards",
        )


def _pictured(deck: Deck, jpegs: Callable[[], list[bytes]]) -> Callable[[], PicturedDeck] | None:
    """The deck with these pictures of its fronts, which are made only when asked for."""

    def learned() -> PicturedDeck:
        pictures = map(CardPicture, (spell.card for spell in deck), jpegs())
        return PicturedDeck(deck.layout, deck.cards, deck.notice, pictures=tuple(pictures))

    return cache(learned) if len(deck) <= _MOST_LEARNED else None


def _deck_notes(kit: Kit) -> list[str]:
    impossible = [
        tr("No fold shows card {number} ({card}).", number=number, card=spell.card)
        for number, spell in enumerate(kit.deck(), start=1)
        if spell.solvable is False
    ]
    return [*impossible, *kit.deck().warnings, *filter(None, [notice_for(kit.art.layout)])]


def _for_tabletop(kit: Kit, base_url: str | None) -> tuple[Contents, int]:
    if base_url and not re.fullmatch(r"(https?|file)://\S+", base_url := base_url.strip()):
        raise MagicfoldError(
            tr(
                "{base_url} is not the address of a folder. It begins with https:// or "
                "file://, and has no spaces.",
                base_url=quoted(base_url),
            ),
            code="bad_url",
        )
    table = tabletop_deck(kit.deck(), kit.fronts(), kit.look, grayscale=kit.grayscale)

    def contents(folder_url: str) -> dict[str, bytes]:
        return {"deck.json": table.saved_object(base_url or folder_url), **table.images}

    return contents, len(table.sheets)


def _for_fabric(art: CellArt, format: str, side: str, cell_mm: float, grayscale: bool) -> Printout:
    side = _one_of(side, ("front", "back"), "side")
    if not CELL_MM[0] <= cell_mm <= CELL_MM[1]:
        raise MagicfoldError(
            tr(
                "A cell is {least} to {most} mm wide, not {width:g}.",
                least=CELL_MM[0],
                most=CELL_MM[1],
                width=cell_mm,
            ),
            code="bad_cell_size",
        )
    drawing = fabric(art, "back" if side == "back" else "front", cell_mm, name_colors=grayscale)
    if format == "svg":
        content = to_svg(drawing, unit="mm", grayscale=grayscale).encode()
    else:
        content = to_png(
            drawing, width=round(drawing.width * DOTS_A_MM), dpi=PRINT_DPI, grayscale=grayscale
        )
    filename = f"magicfold-carpet-{side}.{format}"
    return Printout(filename, lambda _: {filename: content})


def _one_of(typed: str, choices: tuple[str, ...], kind: str) -> str:
    name = typed.strip().lower()
    # Nobody should have to remember which of the parts are plural.
    for choice in choices:
        if name.removesuffix("s") == choice.removesuffix("s"):
            return choice
    raise MagicfoldError(
        tr(
            "{typed} is not on offer. Choose {choices}.",
            typed=quoted(typed),
            choices=listed(choices, "or"),
        ),
        code=f"bad_{kind}",
    )
