"""Check a typed face, solve a card, list a carpet's faces or its course: all with no photo."""

from magicfold.api.library.carpets import CarpetRef, open_layout
from magicfold.course import Course
from magicfold.face import Face
from magicfold.layout import CardLike, Layout
from magicfold.solver import solution
from magicfold.solver.face_list import FaceList, list_faces
from magicfold.solver.lessons import teaching
from magicfold.solver.matching import match
from magicfold.solver.proof import prove
from magicfold.solver.solution import Solution
from magicfold.verdict import Verdict


def check(
    face: Face | str, card: CardLike, *, carpet: CarpetRef | Layout = None, djinn: int = 0
) -> Verdict:
    """Judge a face by the match rule, for a player who holds `djinn` Djinn.

    The verdict also says whether the carpet can show the face, which never changes it.
    """
    layout = open_layout(carpet)
    return prove(match(layout.face(face), layout.card(card), djinn=djinn), layout, djinn=djinn)


def solve(card: CardLike, *, carpet: CarpetRef | Layout = None, djinn: int = 0) -> Solution:
    """Find how to match a card with the fewest Djinn, then the fewest folds, or why one cannot."""
    layout = open_layout(carpet)
    return solution.solve(layout, layout.card(card), djinn=djinn)


def faces(*, carpet: CarpetRef | Layout = None) -> FaceList:
    """List every face that a carpet can show, with the fewest plain folds for each."""
    return list_faces(open_layout(carpet))


def make_course(*, carpet: CarpetRef | Layout = None) -> Course:
    """Exercises for children, from one fold upward. Each brings one new idea and a new solution."""
    return teaching.make_course(open_layout(carpet))
