"""A referee for the board game Magic Fold.

The names here are the public ones. Each is imported when it is first used, so that work that reads
no photo never loads OpenCV.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from magicfold.api.carpets import open_carpet as open_carpet
    from magicfold.api.carpets import remove_carpet as remove_carpet
    from magicfold.api.carpets import save_carpet as save_carpet
    from magicfold.api.carpets import saved_carpets as saved_carpets
    from magicfold.api.carpets import set_default as set_default
    from magicfold.api.decks import load_deck as load_deck
    from magicfold.api.decks import make_deck as make_deck
    from magicfold.api.decks import parse_deck as parse_deck
    from magicfold.api.designing import DesignedCarpet as DesignedCarpet
    from magicfold.api.designing import design_carpet as design_carpet
    from magicfold.api.enrolling import enroll as enroll
    from magicfold.api.enrolling import survey as survey
    from magicfold.api.evaluating import evaluate as evaluate
    from magicfold.api.judging import judge as judge
    from magicfold.api.judging import judge_table as judge_table
    from magicfold.api.judging import overlay as overlay
    from magicfold.api.judging import read as read
    from magicfold.api.matches import new_match as new_match
    from magicfold.api.matches import play_bots as play_bots
    from magicfold.api.matches import simulate as simulate
    from magicfold.api.pictures import lesson_picture as lesson_picture
    from magicfold.api.pictures import lesson_pictures as lesson_pictures
    from magicfold.api.printing import Printout as Printout
    from magicfold.api.printing import printout as printout
    from magicfold.api.scanning import Scan as Scan
    from magicfold.api.scanning import scan_cards as scan_cards
    from magicfold.api.solving import check as check
    from magicfold.api.solving import faces as faces
    from magicfold.api.solving import make_course as make_course
    from magicfold.api.solving import solve as solve
    from magicfold.api.watching import watch as watch
    from magicfold.art.carpet import Carpet as Carpet
    from magicfold.art.pictured_deck import PicturedDeck as PicturedDeck
    from magicfold.card import Card as Card
    from magicfold.card import Entry as Entry
    from magicfold.course import Course as Course
    from magicfold.course import Exercise as Exercise
    from magicfold.deck import Deck as Deck
    from magicfold.deck import SpellCard as SpellCard
    from magicfold.errors import ConflictError as ConflictError
    from magicfold.errors import LimitError as LimitError
    from magicfold.errors import MagicfoldError as MagicfoldError
    from magicfold.errors import NotFoundError as NotFoundError
    from magicfold.errors import StorageError as StorageError
    from magicfold.face import Face as Face
    from magicfold.fold import Lesson as Lesson
    from magicfold.games.fairy_tale.scorer import score_fairy_tale as score_fairy_tale
    from magicfold.games.match import Match as Match
    from magicfold.games.moves import IllegalMove as IllegalMove
    from magicfold.icon import Icon as Icon
    from magicfold.layout import Layout as Layout
    from magicfold.reading import CellReading as CellReading
    from magicfold.reading import Reading as Reading
    from magicfold.solver.solution import Solution as Solution
    from magicfold.table_verdict import TableVerdict as TableVerdict
    from magicfold.verdict import Verdict as Verdict
    from magicfold.vision.enroll.enrollment import Enrollment as Enrollment
    from magicfold.vision.enroll.orientation import AmbiguousOrientation as AmbiguousOrientation
    from magicfold.vision.enroll.survey import Survey as Survey

_NAMES_BY_MODULE = {
    "api.carpets": ("open_carpet", "remove_carpet", "save_carpet", "saved_carpets", "set_default"),
    "api.decks": ("load_deck", "make_deck", "parse_deck"),
    "api.designing": ("DesignedCarpet", "design_carpet"),
    "api.enrolling": ("enroll", "survey"),
    "api.evaluating": ("evaluate",),
    "api.judging": ("judge", "judge_table", "overlay", "read"),
    "api.matches": ("new_match", "play_bots", "simulate"),
    "api.pictures": ("lesson_picture", "lesson_pictures"),
    "api.printing": ("Printout", "printout"),
    "api.scanning": ("Scan", "scan_cards"),
    "api.solving": ("check", "faces", "make_course", "solve"),
    "api.watching": ("watch",),
    "art.carpet": ("Carpet",),
    "art.pictured_deck": ("PicturedDeck",),
    "card": ("Card", "Entry"),
    "course": ("Course", "Exercise"),
    "deck": ("Deck", "SpellCard"),
    "errors": ("ConflictError", "LimitError", "MagicfoldError", "NotFoundError", "StorageError"),
    "face": ("Face",),
    "fold": ("Lesson",),
    "games.fairy_tale.scorer": ("score_fairy_tale",),
    "games.match": ("Match",),
    "games.moves": ("IllegalMove",),
    "icon": ("Icon",),
    "layout": ("Layout",),
    "reading": ("CellReading", "Reading"),
    "solver.solution": ("Solution",),
    "table_verdict": ("TableVerdict",),
    "verdict": ("Verdict",),
    "vision.enroll.enrollment": ("Enrollment",),
    "vision.enroll.orientation": ("AmbiguousOrientation",),
    "vision.enroll.survey": ("Survey",),
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __dir__():
        return [*__all__, "__version__"]

    def __getattr__(name):
        if name == "__version__":
            return import_module("importlib.metadata").version("magicfold")
        if name not in _MODULES:
            raise AttributeError(f"module 'magicfold' has no attribute {name!r}")
        try:
            value = getattr(import_module(f"magicfold.{_MODULES[name]}"), name)
        except ImportError as error:
            if refusal := import_module("magicfold.system_libraries").explain_import_error(error):
                raise refusal from error
            raise
        globals()[name] = value
        return value
