"""`cards scan` on rendered photos, with the real reader."""

import numpy as np
from PIL import Image

from magicfold.api.decks import load_deck
from magicfold.art.own_carpet import own_carpet
from magicfold.datasets.card_boxes import Box
from magicfold.datasets.designs import Design


def test_a_box_that_was_scanned_with_its_names_is_known_in_another_photo(cli, tmp_path):
    rng = np.random.default_rng(3)
    box = Box.random(rng, Design.of(own_carpet()), 8)
    for name in ("first.png", "later.png"):
        Image.fromarray(box.laid_out(rng, box.deck).image_rgb).save(tmp_path / name)
    names = [str(printed.card) for printed in box.deck]
    (tmp_path / "names.txt").write_text("\n".join(names))
    assert cli("cards", "scan", "first.png", "--names", "names.txt", "--out", "box.deck").code == 0
    assert len(load_deck(tmp_path / "box.deck").pictures) == 8
    cards = cli("cards", "scan", "later.png", "--deck", "box.deck", "--json").json["cards"]
    learned = [(name, card) for name, card in zip(names, cards, strict=True) if card["sure"]]
    assert len(learned) >= 6
    assert all(card["card"] == name for name, card in learned)


def test_a_photo_with_no_cards_is_named_and_nothing_is_written(cli, tmp_path, blank_photo):
    (tmp_path / "table.jpg").write_bytes(blank_photo)
    outcome = cli("cards", "scan", "table.jpg", "--out", "box.deck")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert '"table.jpg" shows no cards' in outcome.err
    assert not (tmp_path / "box.deck").exists()
