"""Rendered photos for the tests of the server and its page."""

import io
from dataclasses import dataclass, replace

import pytest
from PIL import Image


@dataclass(frozen=True)
class Fold:
    """A JPEG of a folded carpet, and the icons that truly show, in the order they are read."""

    jpeg: bytes
    icons: list[str]

    @property
    def card(self):
        return ", ".join(self.icons)


def _jpeg(image_rgb):
    Image.fromarray(image_rgb).save(file := io.BytesIO(), "JPEG", quality=92)
    return file.getvalue()


def _clear_fold(carpet):
    """The first easy photo that needs no retake: these tests are not about the reader."""
    from magicfold.api.judging import read
    from magicfold.datasets.scenes.folds import photograph

    for seed in range(10):
        scene = photograph(carpet, seed=seed, shape=(2, 2), size=(800, 600))
        jpeg = _jpeg(scene.image_rgb)
        if face := read(jpeg, carpet=carpet).face:
            assert sorted(map(str, face.icons)) == sorted(map(str, scene.face.icons))
            return Fold(jpeg, [str(icon) for icon in face.icons])
    pytest.fail("none of ten easy photos was read")


@pytest.fixture(scope="session")
def fold_photo():
    """A 2×2 fold of our own carpet."""
    from magicfold.box.own_carpet import own_carpet

    return _clear_fold(own_carpet())


@pytest.fixture(scope="session")
def flat_photo():
    """Our own carpet lying flat, as a JPEG."""
    from magicfold.box.own_carpet import own_carpet
    from magicfold.datasets.scenes.folds import photograph

    return _jpeg(photograph(own_carpet(), kind="scan", size=(800, 800)).image_rgb)


@pytest.fixture(scope="session")
def blank_photo():
    import numpy as np

    return _jpeg(np.full((300, 400, 3), (150, 120, 90), np.uint8))


@pytest.fixture
def doubt_first_cell(monkeypatch):
    """Have the reader unsure whether the first cell is what it saw or another icon."""
    from magicfold.vision import reader
    from magicfold.vision.verify.decision import checked

    def doubt(other):
        read = reader.read_fold

        def unsure(*given):
            fold = read(*given)
            layout = fold.box.carpet.layout
            (first, *rest), *rows = fold.reading.grid
            first = replace(first, candidates=(first.icon, layout.icon(other)))
            return replace(fold, reading=checked(((first, *rest), *rows), layout, "unclear"))

        monkeypatch.setattr(reader, "read_fold", unsure)

    return doubt


@pytest.fixture(scope="session")
def played():
    """JPEGs of a round of four and of one more fold, all matches, and of their illustrated cards.

    Each is the first easy photo that needs no second look: these tests are not about the nets.
    """
    from types import SimpleNamespace

    import numpy as np

    from magicfold import Deck, SpellCard, judge, judge_table
    from magicfold.box.own_carpet import own_carpet
    from magicfold.datasets.scenes.rounds import played_round
    from magicfold.vision.cards.scanning import named_deck, scan

    carpet = own_carpet()

    def scanned(box):
        sheet = _jpeg(box.laid_out(np.random.default_rng(5), box.deck, width=1100).image_rgb)
        names = Deck(carpet.layout, tuple(SpellCard(each.card, 2) for each in box.deck))
        return sheet, named_deck(scan([sheet], carpet), names)

    def first_clear(shapes, judged):
        for seed in (5, 3, 1, 4, 0, 6):
            image_rgb, claims, box = played_round(carpet, shapes, seed=seed, style_seed=8)
            photo = _jpeg(image_rgb)
            folds = judged(photo, carpet=carpet, deck=scanned(box)[1])
            assert all(fold.verdict != "no_match" for fold in folds)
            if [fold.is_match and fold.card_source for fold in folds] == ["learned"] * len(shapes):
                return photo, claims, box
        pytest.fail("none of six easy photos was judged whole")

    table, claims, box = first_clear([(1, 2), (1, 3), (2, 2), (1, 2)], judge_table)
    fold, (claim,), one = first_clear([(2, 2)], lambda *given, **more: [judge(*given, **more)])
    box = replace(box, deck=box.deck + one.deck)
    sheet, deck = scanned(box)
    cards, card = [each.card for each in box.deck], str(claim.card)
    return SimpleNamespace(
        table=table, claims=claims, fold=fold, card=card, sheet=sheet, cards=cards, deck=deck
    )
