"""The parts of a print-and-play set, and the whole set with its cover."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from magicfold.art.artwork.cell_art import CellArt
from magicfold.art.artwork.deck_look import DeckLook
from magicfold.art.artwork.palette import DEEP_TEAL, GOLD, HAIRLINE, INK, MUTED
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import Drawing, Group, Part, Shape, Text, line, place
from magicfold.art.sheets.booklet import booklet
from magicfold.art.sheets.card_pages import back_page, card_page, card_sheets
from magicfold.art.sheets.cards import card_front
from magicfold.art.sheets.carpet import carpet_side, duplex_sheet, glued_sheet
from magicfold.art.sheets.margins import Paper
from magicfold.art.sheets.rules import rules_sheet
from magicfold.art.sheets.tokens import token_sheets
from magicfold.art.sheets.track import track_sheet
from magicfold.art.sheets.worksheets import answer_key, worksheets
from magicfold.deck import Deck
from magicfold.games.magic_fold.components import GameBoard
from magicfold.games.magic_fold.game import GAME
from magicfold.games.magic_fold.options import FULL_TABLE
from magicfold.games.magic_fold.standings import POINTS
from magicfold.own_layout import notice_for
from magicfold.solver.lessons.teaching import make_course
from magicfold.words import sentences, tr, trn


@dataclass(frozen=True)
class Kit:
    """The pages of each part, for so many players. `deck` is asked only by parts that need it."""

    art: CellArt
    deck: Callable[[], Deck]
    look: DeckLook
    board: GameBoard
    paper: Paper
    players: int
    single_sided: bool
    grayscale: bool

    @property
    def tables(self) -> int:
        return -(-self.players // FULL_TABLE)

    def carpets(self) -> list[Drawing]:
        if self.single_sided:
            sheet = [glued_sheet(self.art, self.paper, name_colors=self.grayscale)]
        else:
            sheet = duplex_sheet(self.art, self.paper, name_colors=self.grayscale)
        return _bookmarked(sheet * self.players, tr("Carpets"))

    def fronts(self, table: int = 0) -> list[Group]:
        numbered = enumerate(self.deck(), start=1)
        return [card_front(spell, n, self.art, self.look, table=table) for n, spell in numbered]

    def cards(self) -> list[Drawing]:
        pages = []
        for table in range(1, self.tables + 1) if self.tables > 1 else [0]:
            bookmark = tr("Spell cards, table {table}", table=table) if table else tr("Spell cards")
            pages += card_sheets(
                self.fronts(table),
                self.look,
                self.paper,
                backs=not self.single_sided,
                bookmark=bookmark,
            )
        return pages

    def shop_cards(self, bleed: float) -> list[Drawing]:
        """One deck with one side to a page, each front followed by its back."""
        back = [] if self.single_sided else [back_page(self.look, bleed)]
        fronts = (card_page(front, self.look, bleed) for front in self.fronts())
        return [page for front in fronts for page in (front, *back)]

    def tracks(self) -> list[Drawing]:
        return _bookmarked(
            [track_sheet(self.board.track, POINTS, self.paper)] * self.tables, tr("Track")
        )

    def tokens(self) -> list[Drawing]:
        sheets = token_sheets(GAME.own_components.tokens, self.board.cobras, self.paper)
        return _bookmarked(sheets * self.tables, tr("Tokens"))

    def rules(self) -> list[Drawing]:
        return [rules_sheet(GAME.own_components.tokens, self.art, self.paper)]

    def solutions(self) -> list[Drawing]:
        return booklet(self.deck(), self.art, self.paper, pale=self.grayscale)

    def course(self) -> list[Drawing]:
        """Worksheets for each player, then one answer key."""
        course = make_course(self.art.layout)
        sheets = worksheets(course, self.art, self.paper, pale=self.grayscale)
        return [
            *_bookmarked(sheets * self.players, tr("Worksheets")),
            *answer_key(course, self.art, self.paper, pale=self.grayscale),
        ]

    def everything(self, carpet_name: str, *, solutions: bool) -> list[Drawing]:
        """In an order that lets the whole file be printed in one go."""
        cards = trn("{count} spell card", "{count} spell cards", len(self.deck()))
        decks = trn("{count} deck of {cards}", "{count} decks of {cards}", self.tables, cards=cards)
        parts = [
            (tr("The rules"), tr("any paper"), self.rules()),
            (
                trn("{count} carpet", "{count} carpets", self.players),
                tr("thin paper"),
                self.carpets(),
            ),
            (decks, tr("card stock"), self.cards()),
            (
                trn("{count} track", "{count} tracks", self.tables),
                tr("card stock"),
                self._with_blank_backs(self.tracks()),
            ),
            (
                trn("{count} set of tokens", "{count} sets of tokens", self.tables),
                tr("card stock"),
                self._with_blank_backs(self.tokens()),
            ),
        ]
        if solutions:
            parts.append((tr("The solutions"), tr("any paper"), self.solutions()))
        contents: list[tuple[str, str, str]] = []
        first = 2
        for name, stock, pages in parts:
            last = first + len(pages) - 1
            contents.append((name, stock, f"{first}–{last}" if last > first else str(first)))
            first = last + 1
        return [
            self._cover(carpet_name, contents),
            *(page for *_, pages in parts for page in pages),
        ]

    def _with_blank_backs(self, pages: list[Drawing]) -> list[Drawing]:
        if self.single_sided:
            return pages
        blank = self.paper.page(self.paper.footer(tr("This side is blank on purpose.")))
        return [side for page in pages for side in (page, blank)]

    def _cover(self, carpet_name: str, contents: list[tuple[str, str, str]]) -> Drawing:
        layout, middle = self.art.layout, self.paper.width / 2
        left, right = middle - 70, middle + 70
        cell = 88 / max(layout.rows, layout.columns)
        cloth = place(
            carpet_side(self.art, "front"),
            -cell * layout.columns / 2,
            -cell * layout.rows / 2,
            cell,
        )
        who = trn(
            "Print and play, for {count} player",
            "Print and play, for {count} players",
            self.players,
        )
        if self.tables > 1:
            who = tr(
                "Print and play, for {players} players at {tables} tables",
                players=self.players,
                tables=self.tables,
            )
        parts: list[Part] = [
            Text("magicfold", middle, 33, 20, INK, "title", "center"),
            Text(
                who,
                middle,
                44,
                5.4,
                DEEP_TEAL,
                "title",
                "center",
            ),
            place(cloth, middle, 101, turn=-4),
            Text(
                carpet_name and tr("Carpet: {name}", name=carpet_name),
                middle,
                154,
                3.6,
                MUTED,
                align="center",
                max_width=140,
            ),
            Shape(line((left, 161), (right, 161)), stroke=GOLD, width=0.7),
        ]
        y = 161.0
        for name, stock, pages in contents:
            y += 8
            parts += [
                Text(name, left, y - 2.6, 4, INK, "bold", max_width=80),
                Text(stock, middle + 12, y - 2.6, 3.6, MUTED),
                Text(
                    tr("pages {pages}", pages=pages)
                    if "–" in pages
                    else tr("page {page}", page=pages),
                    right,
                    y - 2.6,
                    3.6,
                    align="right",
                ),
                Shape(line((left, y), (right, y)), stroke=HAIRLINE, width=0.25),
            ]
        advice = [
            sentences(
                tr("Print at actual size (100%), on one side.")
                if self.single_sided
                else tr("Print at actual size (100%), on both sides, turning on the long edge."),
                tr("You also need scissors, glue and a timer."),
            ),
            tr(
                "Lay a card beside a folded carpet and take one photo, and magicfold judges "
                "the fold."
            ),
            notice_for(layout) or "",
        ]
        y += 3
        for words in filter(None, advice):
            lines = paragraph(Text(words, left, y + 7, 3.5, max_width=140))
            parts += lines
            y = lines[-1].y
        ruler = line((middle - 25, -1.5), (middle - 25, 0), (middle + 25, 0), (middle + 25, -1.5))
        parts.append(place(Shape(ruler, stroke=INK, width=0.25), 0, self.paper.height - 13))
        return self.paper.page(
            *parts, self.paper.footer(tr("At actual size, this line is 50 mm long."))
        )


def _bookmarked(pages: list[Drawing], title: str) -> list[Drawing]:
    return [replace(pages[0], title=title), *pages[1:]]
