"""`cards scan` on rendered photos, with the real reader."""

import numpy as np
import pytest
from PIL import Image

from magicfold.api.decks import load_deck
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.cards.boxes import PrintedBox
from magicfold.datasets.designs.carpets import Fabric


@pytest.mark.slow
def test_a_box_that_was_scanned_with_its_names_is_known_upside_down(cli, tmp_path):
    rng = np.random.default_rng(3)
    box = PrintedBox.random(rng, Fabric.of(own_carpet()), 8)
    photo = Image.fromarray(box.laid_out(rng, box.deck).image_rgb)
    photo.save(tmp_path / "first.png")
    photo.rotate(180).save(tmp_path / "turned.jpg", quality=90)
    names = [str(printed.card) for printed in box.deck]
    (tmp_path / "names.txt").write_text("\n".join(names))
    assert cli("cards", "scan", "first.png", "--names", "names.txt", "--out", "box.deck").code == 0
    assert len(load_deck(tmp_path / "box.deck").pictures) == 8
    Image.new("RGB", (400, 300), "tan").save(tmp_path / "bare.png")
    scan = cli("cards", "scan", "bare.png", "turned.jpg", "--deck", "box.deck", "--json").json
    assert scan["warnings"] == ['"bare.png" shows no cards.']
    assert [(card["card"], card["source"]) for card in scan["cards"]] == [
        (name, "learned") for name in reversed(names)
    ]


def test_a_photo_with_no_cards_is_named_and_nothing_is_written(cli, tmp_path, blank_photo):
    (tmp_path / "table.jpg").write_bytes(blank_photo)
    outcome = cli("cards", "scan", "table.jpg", "--out", "box.deck")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert '"table.jpg" shows no cards' in outcome.err
    assert not (tmp_path / "box.deck").exists()
