"""A few folds of our own carpet, rendered as photos and then judged like anyone's."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from magicfold.api.judging import judge, overlay
from magicfold.box.own_carpet import own_carpet
from magicfold.card import Card, Entry
from magicfold.datasets.scenes.folds import photograph
from magicfold.face import Face
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.matching import match
from magicfold.verdict import Verdict
from magicfold.vision.photo.decode import strip
from magicfold.words import tr

_SIZE = (1024, 768)
_SEEDS = (11, 4, 7)  # chosen by eye, for handsome tables


@dataclass(frozen=True)
class Example:
    """`photo` is a JPEG file, and `overlay` a PNG of what the judge made of it."""

    title: str
    card: Card
    djinn: int
    verdict: Verdict
    photo: bytes = field(repr=False)
    overlay: bytes = field(repr=False)


def examples() -> Iterator[Example]:
    """The true face of each scene chooses its card. The judge sees only the photo's file."""
    carpet = own_carpet()
    stories = (
        (tr("A fold that needs a Djinn"), "studio", (2, 2), 1, _card_for_a_djinn),
        (tr("A fold that is one cell off"), "studio", (1, 3), 0, _card_just_missed),
        (tr("A fold that is not on the lines"), "diagonal", (2, 2), 0, _card_just_missed),
    )
    for seed, (title, kind, shape, djinn, choose) in zip(_SEEDS, stories, strict=True):
        scene = photograph(carpet, seed=seed, kind=kind, shape=shape, size=_SIZE)
        card = choose(scene.face) if scene.face else own_deck().cards[0].card
        photo = strip(scene.image_rgb)
        verdict = judge(photo, card, carpet=carpet, djinn=djinn)
        yield Example(title, card, djinn, verdict, photo, overlay(photo, verdict))


def _card_for_a_djinn(face: Face) -> Card:
    """One entry of each kind, of which the face lacks the first."""
    _, second, third, _ = face.icons
    absent = next(icon for icon in OWN_LAYOUT.icons if icon not in face.icons)
    return Card(
        (
            Entry(absent.color, absent.symbol),
            Entry(second.color),
            Entry(symbol=third.symbol),
            Entry(),
        )
    )


def _card_just_missed(face: Face) -> Card:
    """The card of our deck that is the fewest Djinn away, without being met."""
    needs = {spell.card: match(face, spell.card).djinn_needed for spell in own_deck()}
    return min(needs, key=lambda card: needs[card] or len(needs))
