"""Judging folds against the cards that lie beside them: one fold, or a whole table.

Folds and cards are read apart, and meet only here, so neither can bias the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from magicfold.box.carpet import Carpet
from magicfold.card import Card
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.models.pixels import Array
from magicfold.reading import Reading
from magicfold.solver.decks.difficulty import grade
from magicfold.verdict import Verdict
from magicfold.vision import reader
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.judge import judge_reading, undecided
from magicfold.vision.pairing import cards_beside, in_rows, is_printed_on_a_card
from magicfold.vision.photo.decode import Photo
from magicfold.vision.verify.decision import refused

_NO_CARD = "The fold is read, but not its card. Name the card, or lay it beside the fold."
_UNKNOWN_CARD = "The card beside the fold is not known for sure. Name it, or retake it closer."
_WHOSE_CARD = "It is not clear which card is this fold's. Name it, or lay it closer and retake."


@dataclass(frozen=True)
class Box:
    """What a table plays with: a carpet, and the deck by which its cards are known.

    Without `reads_cards`, every card is named by a person.
    """

    carpet: Carpet
    deck: Deck | None = None
    reads_cards: bool = True

    def find_cards(
        self, image_rgb: Array, *, photo: Photo | None, small: bool = False
    ) -> list[SeenCard]:
        if not self.reads_cards:
            return []
        # Imported late, so that a verdict on a named card starts without the card reader.
        from magicfold.vision.cards.naming import find_cards

        return find_cards(image_rgb, self.carpet, self.deck, photo=photo, small=small)

    def judge(self, reading: Reading, card: Card, *, djinn: int = 0) -> Verdict:
        """The verdict on a named card, with its reward if the deck holds it."""
        rewards = {spell.clouds for spell in self.deck or () if spell.card.key == card.key}
        verdict = judge_reading(reading, card, self.carpet, djinn=djinn)
        return replace(verdict, clouds=rewards.pop()) if len(rewards) == 1 else verdict


@dataclass(frozen=True)
class CardsBeside:
    """The cards that may be a fold's claim, nearest first. If `settled`, there is just one.

    `no_fold` says that what was read as a fold is only the print on a card.
    """

    cards: Sequence[SeenCard] = ()
    settled: bool = False
    no_fold: bool = False

    @property
    def card(self) -> Card | None:
        """The claimed card, if both its place and its name are sure."""
        return self.cards[0].card if self.settled and self.cards[0].sure else None

    @property
    def refusal(self) -> MagicfoldError | None:
        """What is wrong with the printed codes, which no better photo would mend."""
        if self.settled:
            return self.cards[0].refusal
        if (coded := sum(seen.source == "code" for seen in self.cards)) > 1:
            return MagicfoldError(
                f"{coded} different cards are in view. Keep only the claimed card beside the "
                "carpet, or name it.",
                code="several_cards",
            )
        return None

    def marked(self, verdict: Verdict) -> Verdict:
        """The verdict with the place and picture of the fold's card."""
        if not self.settled:
            return verdict
        seen = self.cards[0]
        is_used = self.card and verdict.card and self.card.key == verdict.card.key
        return replace(
            verdict,
            card_in_photo=self.card,
            card_source=seen.source if is_used else None,
            card_corners_xy=seen.corners_xy,
            card_jpeg=None if seen.source == "code" or seen.refusal else seen.jpeg,
        )

    def judge(self, reading: Reading, box: Box, *, djinn: int = 0) -> Verdict:
        """The verdict on the card beside the fold, or else a request to name it."""
        if self.no_fold:
            return undecided(refused("card_only"), None, box.carpet.layout)
        if self.card:
            verdict = self.marked(box.judge(reading, self.card, djinn=djinn))
            if verdict.clouds is None and verdict.card_source == "code":
                # We printed it, and so with the solver's reward, unless a deck says otherwise.
                return replace(verdict, clouds=grade(box.carpet.layout, self.card).clouds)
            return verdict
        verdict = undecided(reading, None, box.carpet.layout)
        if reading.face:
            code, reason = self._question()
            verdict = replace(verdict, reason_code=code, reason=reason)
        choices = dict.fromkeys(seen.card for seen in self.cards if seen.card)
        return self.marked(replace(verdict, card_choices=tuple(choices)))

    def _question(self) -> tuple[str, str]:
        if refusal := self.refusal:
            return refusal.code, refusal.message
        if self.settled:
            return "no_card", _UNKNOWN_CARD
        return ("several_cards", _WHOSE_CARD) if self.cards else ("no_card", _NO_CARD)


def look_beside(
    reading: Reading, image_rgb: Array, box: Box, *, photo: Photo | None = None
) -> CardsBeside:
    """The card of a photo's one fold. `photo` is looked at closer where a card is small."""
    if not reading.shape_certain:
        return CardsBeside()
    cards = box.find_cards(image_rgb, photo=photo)
    if is_printed_on_a_card(reading, cards):
        return CardsBeside(no_fold=True)
    (beside,) = _paired([reading], cards, image_rgb)
    # A printed code is unmistakable, so with nothing nearer it counts anywhere in the photo.
    coded = {str(seen.card): seen for seen in cards if seen.source == "code" or seen.refusal}
    return beside if beside.cards else CardsBeside(list(coded.values()), len(coded) == 1)


def read_on_boxes(image_rgb: Array, boxes: Sequence[Box]) -> tuple[int, Reading]:
    """The place of the box whose carpet the middle fold is of, and its reading."""
    place, reading = reader.read_on(image_rgb, [box.carpet for box in boxes])
    return place, despite_cards(reading, image_rgb, boxes[place])


def despite_cards(reading: Reading, image_rgb: Array, box: Box) -> Reading:
    """The one fold in view, where the other "carpets" were only the print on cards."""
    if reading.reason_code != "several_carpets":
        return reading
    cards = replace(box, reads_cards=True).find_cards(image_rgb, photo=None)
    cloths = reader.read_table(image_rgb, box.carpet) if cards else []
    folds = [each for each in cloths if not is_printed_on_a_card(each, cards)]
    return folds[0] if len(folds) == 1 < len(cloths) else reading


def judge_folds(
    image_rgb: Array, boxes: Sequence[Box], *, photo: Photo | None = None
) -> list[tuple[int, Verdict]]:
    """Each fold of a table: the place of its box, and its verdict with no Djinn held."""
    folds = reader.read_table_on(image_rgb, [box.carpet for box in boxes])
    claims: dict[int, CardsBeside] = {}
    for place in {place for place, _ in folds}:
        cards = boxes[place].find_cards(image_rgb, photo=photo, small=True)
        found = _claims([reading for _, reading in folds], cards, image_rgb)
        claims |= {number: each for number, each in found.items() if folds[number][0] == place}
    order = [number for number in in_rows([each for _, each in folds]) if number in claims]
    return [(folds[n][0], claims[n].judge(folds[n][1], boxes[folds[n][0]])) for n in order]


def _claims(
    readings: Sequence[Reading], cards: Sequence[SeenCard], image_rgb: Array
) -> dict[int, CardsBeside]:
    """The cards of each reading that is a fold at all, by its number."""
    cloths = {n: each for n, each in enumerate(readings) if not is_printed_on_a_card(each, cards)}
    # Beside folds that are read, a thing with no known cell is a token, unless it has its own card.
    specks = {n: each for n, each in cloths.items() if not _has_a_known_cell(each)}
    specks = specks if len(specks) < len(cloths) else {}
    folds = {n: each for n, each in cloths.items() if n not in specks}
    claims = dict(zip(folds, _paired(list(folds.values()), cards, image_rgb), strict=True))
    spare = [card for card in cards if not any(card in each.cards for each in claims.values())]
    small = zip(specks, _paired(list(specks.values()), spare, image_rgb), strict=True)
    return claims | {number: beside for number, beside in small if beside.cards}


def _has_a_known_cell(reading: Reading) -> bool:
    is_sure = any(cell.sure for row in reading.grid for cell in row)
    return is_sure and reading.reason_code != "unknown_carpet"


def _paired(
    readings: Sequence[Reading], cards: Sequence[SeenCard], image_rgb: Array
) -> list[CardsBeside]:
    height, width = image_rgb.shape[:2]
    return [CardsBeside(*claim) for claim in cards_beside(readings, cards, (width, height))]
