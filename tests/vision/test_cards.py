"""Finding, reading and knowing cards, in rendered photos of styles that no net has seen."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from magicfold.api.enrolling import enroll
from magicfold.api.library.carpets import open_carpet
from magicfold.api.scanning import resumed, scan_cards
from magicfold.box.card_picture import to_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.datasets.cards.boxes import PrintedBox
from magicfold.datasets.cards.own_cards import own_face
from magicfold.datasets.cards.scenes import Tabletop
from magicfold.datasets.cards.styles import CardStyle
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render.textures import to_bytes
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.models import card_nets
from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.card_pairs import under_one_light
from magicfold.models.pixels import UNIT_SQUARE, rotation, transformed
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.solver.decks.difficulty import grade
from magicfold.vision.cards import entry_names, learned, naming, recognizing
from magicfold.vision.cards.entry_colors import color_odds, unlike_any_color
from magicfold.vision.cards.grouping import grouped
from magicfold.vision.cards.learning import learn, witness
from magicfold.vision.cards.naming import ODD_OUTLINE, find_cards
from magicfold.vision.cards.outlines import reading_order, stops_short
from magicfold.vision.cards.reading import Question
from magicfold.vision.cards.scanning import named_deck, scan, with_names
from magicfold.vision.cards.survey import surveys
from magicfold.vision.cards.twins import is_no_twin, other_color, other_symbol
from magicfold.vision.photo.pyramid import Pyramid

SEED = 3


@pytest.fixture(scope="module")
def carpet():
    return open_carpet("magicfold")


@pytest.fixture(scope="module")
def box(carpet):
    return PrintedBox.random(np.random.default_rng(SEED), Fabric.of(carpet), 12)


@pytest.fixture(scope="module")
def sheet(box):
    return box.laid_out(np.random.default_rng(0), box.deck)


@pytest.fixture(scope="module")
def scanned(sheet, carpet):
    return scan([sheet.image_rgb], carpet)


@pytest.fixture(scope="module")
def names(box, carpet):
    spells = (replace(grade(carpet.layout, each.card), clouds=each.clouds) for each in box.deck)
    return Deck(carpet.layout, tuple(spells))


@pytest.fixture(scope="module")
def deck(box, carpet, names):
    """Learned under a fair light; `sheet` is a dim photo."""
    photo = box.laid_out(np.random.default_rng(1), box.deck).image_rgb
    return named_deck(scan([photo], carpet), names)


def tabletop(carpet, seed=0, *, size=(1000, 750), pixels=150):
    return Tabletop(np.random.default_rng(seed), Fabric.of(carpet), size, pixels, tilt=10)


def test_a_scan_finds_every_card_in_rows_from_the_top_left(sheet, scanned):
    assert np.array([card.center_xy for card in scanned]) == pytest.approx(
        sheet.centers_xy, abs=0.01
    )


def test_a_scan_reads_the_entries_and_clouds_and_is_never_sure_of_a_misreading(box, scanned):
    right = [seen.card.key == true.card.key for seen, true in zip(scanned, box.deck, strict=True)]
    assert sum(right) >= 11
    assert all(fine for fine, seen in zip(right, scanned, strict=True) if seen.sure)
    assert sum(seen.sure for seen in scanned) >= 7
    counted = [(seen.clouds, true.clouds) for seen, true in zip(scanned, box.deck, strict=True)]
    assert all(seen in (None, true) for seen, true in counted)
    assert sum(seen == true for seen, true in counted) >= 10


def test_a_symbol_on_a_dull_color_is_not_surely_one_of_any_color(carpet, box, monkeypatch):
    style = CardStyle(np.random.default_rng(SEED), box.design, 208, split="test")
    cards = map(carpet.card, ("camel, red lamp", "moon, blue palace", "camel, moon") * 2)
    faces = (style.face(np.random.default_rng(0), card, 1).image for card in cards)
    deck = grouped(tuple(to_jpeg(to_bytes(face)) for face in faces))
    entries = list(entry_names.candidates(carpet.layout).values())
    fits = entry_names._fits(deck, carpet)
    monkeypatch.setattr(entry_names, "_fits", lambda *_: fits)

    def sure(deck):
        none = np.zeros(fits[0].shape, bool)
        choice, _, is_sure = entry_names.assigned(deck, carpet, none, none)
        return {str(entries[each]) for each in choice[is_sure]}

    dull_rgb = deck.looks.color_rgb - 70 * (deck.entries.of == deck.entries.of[0])[:, None]
    dull = replace(deck, looks=replace(deck.looks, color_rgb=dull_rgb))
    assert sure(deck) - sure(dull) == {"camel", "moon"}


def test_an_odd_outline_is_mended_or_takes_no_listed_name(sheet, carpet, names, monkeypatch):
    photo = Pyramid(sheet.image_rgb)
    cards = surveys(photo, (576,))
    short_xy = cards[5].corners_xy.copy()
    short_xy[:2] += 0.22 * (short_xy[::-1] - short_xy)[:2]
    cards[5] = replace(cards[5], corners_xy=short_xy)
    monkeypatch.setattr(naming, "surveys", lambda *_: cards)
    assert scan([sheet.image_rgb], carpet)[5].center_xy == pytest.approx(
        sheet.centers_xy[5], abs=0.005
    )
    monkeypatch.setattr(naming, "survey", lambda *_, looks: cards[5])
    found = scan([sheet.image_rgb], carpet)
    assert [n for n, seen in enumerate(with_names(found, names, carpet)) if not seen.sure] == [5]
    assert found[5].doubt == ODD_OUTLINE


@pytest.mark.slow
def test_names_that_the_pictures_contradict_are_asked_about(scanned, names, carpet):
    moved = [*scanned[:2], *scanned[3:6], scanned[2], *scanned[6:]]
    listed = with_names(moved, names, carpet)
    assert [n for n, seen in enumerate(listed) if not seen.sure] == [2, 3, 4, 5]
    asked = [each.cards for each in resumed(listed, carpet).questions if each.about == "card"]
    assert asked == [(2,), (3,), (4,), (5,)]


@pytest.mark.slow
def test_an_answer_and_a_named_card_each_settle_other_cards(shared):
    folder = shared / "rounds" / "oasis"
    carpet = enroll(folder / "flat.jpg", layout=folder / "layout.txt").carpet
    names = list(map(carpet.card, (folder / "cards.txt").read_text().splitlines()))
    found = taught = scan_cards(sorted(folder.glob("cards-*.jpg")), carpet=carpet)
    for number, name in enumerate(names[:15]):
        taught = taught.named(number, name)
    before, after = ([seen.sure for seen in each.cards[15:]] for each in (found, taught))
    assert sum(after) > sum(before)
    assert [seen.card.key for seen in taught.cards] == [name.key for name in names]

    question = found.questions[0]
    (first, *others), (_, *places) = question.cards, question.places
    answered = found.answered(question, "?", but=[first]).cards
    said = {str(answered[n].card.entries[at]) for n, at in zip(others, places, strict=True)}
    assert said == {"?"}
    assert "differs" in answered[first].doubt


def test_a_card_that_is_set_apart_from_a_count_is_asked_about_alone(scanned, carpet):
    found = resumed(scanned, carpet)
    clouds = next(seen.clouds for seen in scanned if seen.clouds)
    alike = tuple(n for n, seen in enumerate(scanned) if seen.clouds == clouds)
    found = found.answered(Question("clouds", alike, str(clouds)), but=alike[:1])
    assert found.cards[alike[0]].clouds is None
    (question,) = (q for q in found.questions if q.about == "clouds" and alike[0] in q.cards)
    assert not set(question.cards) & set(alike[1:])


def test_an_outline_that_hides_a_mark_is_not_the_cards_own():
    photo = Pyramid(np.pad(mark((90, 30, 120), count=3), ((60, 60), (60, 60), (0, 0))))
    assert not stops_short(photo, UNIT_SQUARE * (96, 128) + 60)
    assert stops_short(photo, UNIT_SQUARE * (96, 96) + 60)


def mark(ink, filling=0.0, count=1):
    card = np.full((128, 96, 3), 210, np.uint8)
    for y in 64 + 36 * (np.arange(count) - (count - 1) / 2):
        tint = (210 + filling * (np.array(ink) - 210)).tolist()
        cv2.ellipse(card, ((48, y), (64, 28), 0), tint, -1)
        cv2.ellipse(card, ((48, y), (64, 28), 0), ink, 1, cv2.LINE_AA)
    return card


@pytest.mark.parametrize(
    ("twin", "passes"),
    [
        (mark((90, 30, 120)), True),
        (mark((20, 110, 50)), False),
        (mark((190, 30, 30)), False),
        (mark((70, 70, 70)), False),
        (mark((90, 30, 120), filling=0.25), False),
        (mark((90, 30, 120), filling=0.08), False),
        (mark((90, 30, 120), count=3), False),
        (mark((162, 138, 174)), False),
        (mark((90, 30, 120)) * np.where(np.tri(128, 96, -66)[..., None], 0.55, 1), True),
    ],
    ids=["itself", "green", "red", "gray", "shaded", "tinted", "three", "paler", "in shadow"],
)
def test_the_second_witness_tells_a_thin_purple_mark_from_its_twins(twin, passes):
    seen = (cv2.GaussianBlur(twin, (0, 0), 0.8) * (0.9, 0.8, 0.65)).astype(np.uint8)
    assert is_no_twin(under_one_light(seen, mark((90, 30, 120)))) == passes


def test_a_burnt_out_card_is_not_known_by_its_frame():
    blank = np.full((128, 96, 3), 255, np.uint8)
    cv2.rectangle(blank, (8, 8), (87, 119), (150, 30, 120), 6)
    assert not is_no_twin(under_one_light(blank, blank))
    cv2.circle(blank, (48, 64), 12, (150, 30, 120), 2)
    assert is_no_twin(under_one_light(blank, blank))


def test_a_thin_symbol_in_a_bold_frame_is_told_from_another():
    def card(letter):
        image = np.full((128, 96, 3), 230, np.uint8)
        cv2.rectangle(image, (28, 44), (68, 84), (40, 40, 110), -1)
        return cv2.putText(image, letter, (41, 71), 0, 0.7, (80, 80, 150), 1, cv2.LINE_AA)

    entries_xy = [UNIT_SQUARE * 40 + (28, 44)]
    seen = (cv2.GaussianBlur(card("X"), (0, 0), 0.8) * 0.7).astype(np.uint8)
    same, other = (other_symbol(under_one_light(seen, card(c)), entries_xy) for c in "XO")
    assert same < 0.1
    assert other > 0.5


def test_one_entry_in_a_near_color_is_told_among_many_colors():
    def card(ink):
        image = np.full((128, 96, 3), (190, 170, 200), np.uint8)
        image[100:] = (70, 180, 90)
        for at, color in (((28, 40), ink), ((68, 40), (170, 60, 110)), ((28, 76), (60, 45, 80))):
            cv2.circle(image, at, 8, color, -1)
        return image

    entries_xy = [UNIT_SQUARE * 28 + at for at in ((14, 26), (54, 26), (14, 62))]
    seen = (card((170, 60, 110)) * (0.9, 0.8, 0.7)).astype(np.uint8)
    inks = ((170, 60, 110), (120, 45, 40), (170, 85, 122))
    same, other, paler = (other_color(under_one_light(seen, card(i)), entries_xy) for i in inks)
    assert paler > recognizing._HUE_NOISE
    assert same < 0.03
    assert other > 0.09


@pytest.mark.parametrize("entries", [1, 2])
def test_a_near_color_is_told_where_it_is_only_a_ring_about_a_bold_symbol(entries):
    def card(ring):
        image = np.full((128, 96, 3), (40, 50, 50), np.uint8)
        image[100:] = (170, 160, 50)
        for x, color in ((26, ring), (70, (140, 30, 120)))[:entries]:
            cv2.circle(image, (x, 60), 19, color, -1)
            cv2.circle(image, (x, 60), 13, (240, 230, 235), -1)
            cv2.circle(image, (x, 60), 6, (20, 20, 20), -1)
        return image

    entries_xy = [UNIT_SQUARE * 40 + (x, 40) for x in (6, 50)][:entries]
    seen = (card((105, 120, 145)) * (0.6, 0.55, 0.5)).astype(np.uint8)
    rings = ((105, 120, 145), (120, 120, 95))
    same, other = (other_color(under_one_light(seen, card(ring)), entries_xy) for ring in rings)
    assert same < recognizing._HUE_NOISE
    assert other > 0.09


@pytest.mark.parametrize("burnt", ["nowhere", "in play", "in the scan"])
def test_no_card_is_known_with_a_symbol_burnt_white(deck, monkeypatch, burnt):
    picture = next(p for p in deck.pictures if all(entry.symbol for entry in p.card.entries))
    image, entries_xy = learned.upright(picture).copy(), learned.entries_of(picture)
    box_xy = entries_xy[0] / COMPARED_SIZE * image.shape[1::-1]
    (left, top), (right, bottom) = box_xy.min(0).astype(int), box_xy.max(0).astype(int)
    seen, scan_rgb = image.copy(), image.copy()
    for each, white in ((seen, burnt == "in play"), (scan_rgb, burnt == "in the scan")):
        each[top + 3 : bottom - 3, left + 3 : right - 3] = 255 if white else 232
    for module in (learned, recognizing):
        monkeypatch.setattr(module, "entries_of", lambda _: entries_xy)
    monkeypatch.setattr(recognizing, "is_no_twin", lambda _: True)
    monkeypatch.setattr(card_nets, "compare", lambda _: np.full((2, 16, 12), -12.0))
    photo = Pyramid(np.pad(seen, ((60, 60), (60, 60), (0, 0))))
    corners_xy = UNIT_SQUARE * image.shape[1::-1] + 60
    found = recognizing.matches(photo, corners_xy, (replace(picture, jpeg=to_jpeg(scan_rgb)),))
    assert found[0].clear == (burnt == "nowhere")


def test_a_deck_whose_symbols_barely_show_is_doubted_as_a_whole(deck, monkeypatch):
    def faded(picture):
        image = learned.upright(picture).copy()
        for box_xy in learned.entries_of(picture) / COMPARED_SIZE * image.shape[1::-1]:
            ends = box_xy.mean(0) + np.ptp(box_xy, axis=0) * [[-0.3], [0.3]]
            (left, top), (right, bottom) = ends.astype(int)
            image[top:bottom, left:right] = 200 + image[top:bottom, left:right] // 12
        return replace(picture, jpeg=to_jpeg(image))

    def differs(pictures):
        photo = Pyramid(pictures[0].image_rgb())
        return recognizing.matches(photo, UNIT_SQUARE * photo.size_xy - 0.5, pictures)[0].differs

    faint = tuple(map(faded, deck.pictures))
    monkeypatch.setattr(card_nets, "compare", lambda _: np.full((2, 16, 12), -8.0))
    assert differs(deck.pictures) < recognizing.SAME_CARD < differs(faint)


def test_a_card_of_one_entry_is_not_read_in_play_since_a_cell_looks_so(carpet, box):
    style = CardStyle(np.random.default_rng(SEED), box.design, 208, split="test")
    sure = []
    for notation in ("red camel", "red camel, blue lamp"):
        top = tabletop(carpet)
        top.card(style.face(np.random.default_rng(0), carpet.card(notation), 1), np.zeros(2), 0)
        (seen,) = find_cards(top.photo("studio"), carpet)
        assert seen.card.key == carpet.card(notation).key
        sure.append(seen.flaw is None)
    assert sure == [False, True]


@pytest.mark.parametrize(("rival", "named"), [(-2, False), (1, False), (2, True)])
def test_no_card_is_named_while_another_is_not_told_from_it(deck, rival, named):
    best, other = deck.pictures[:2]
    found = [recognizing.Likeness(best, -6, True), recognizing.Likeness(other, rival, True)]
    assert (recognizing.recognized(found) is best) == named


@pytest.mark.parametrize(("gain", "flawed"), [(0.9, False), (4, True)])
def test_a_burnt_out_card_in_play_is_doubted_for_what_it_may_have_lost(box, carpet, gain, flawed):
    image_rgb = box.claimed(np.random.default_rng(0), box.deck[:1], "plain", cover=0).image_rgb
    (outline,) = naming.card_outlines(Pyramid(image_rgb))
    photo = Pyramid(cv2.convertScaleAbs(image_rgb, alpha=gain))
    (seen,) = naming.name_cards(photo, [outline], carpet, None)
    assert ("so bright" in (seen.doubt or "")) == flawed


@pytest.mark.parametrize(("odds", "sure"), [(0.985, False), (0.999, True)])
def test_beside_a_learned_deck_a_reading_must_be_surer(scanned, carpet, deck, odds, sure):
    seen = replace(next(each for each in scanned if each.sure), odds=odds)
    assert naming._weighed(seen, None, carpet, deck).sure == sure


@pytest.mark.parametrize("ornaments", [0, 1])
def test_the_symbols_are_compared_though_an_ornament_passes_for_an_entry(
    deck, monkeypatch, ornaments
):
    picture = deck.pictures[0]
    entries_xy = learned.entries_of(picture)
    places_xy = np.concatenate([entries_xy, entries_xy[:ornaments]])
    monkeypatch.setattr(recognizing, "entries_of", lambda _: places_xy)
    image = picture.image_rgb()
    photo = Pyramid(np.pad(image, ((60, 60), (60, 60), (0, 0))))
    card = (photo, UNIT_SQUARE * image.shape[1::-1] + 60, (picture,))
    assert recognizing.recognized(recognizing.matches(*card)) is picture
    monkeypatch.setattr(recognizing, "other_symbol", lambda *_: 1)
    assert recognizing.recognized(recognizing.matches(*card)) is None


def test_a_card_that_no_fold_shows_is_read_as_it_is_and_doubted(scanned, names):
    impossible = [pair for pair in zip(scanned, names, strict=True) if pair[1].solvable is False]
    assert impossible
    for seen, spell in impossible:
        assert (seen.card.key, seen.sure) == (spell.card.key, False)
    assert any("No fold shows" in seen.doubt for seen, _ in impossible)


def test_learned_cards_are_named_on_a_table_with_their_rewards(box, carpet, deck):
    known = 0
    for start, light in ((0, "plain"), (4, "warm"), (8, "shadow")):
        shown = box.deck[start : start + 4]
        photo = box.claimed(np.random.default_rng(start), shown, light, cover=0)
        found = find_cards(photo.image_rgb, carpet, deck, small=True)
        sure = {(seen.card, seen.clouds) for seen in found if seen.sure}
        assert len(found) == 4
        assert sure <= {(each.card, each.clouds) for each in shown}
        known += sum(seen.source == "learned" for seen in found)
    assert known >= 11


def test_a_twin_is_never_taken_for_the_learned_card(box, carpet, deck):
    for seed, twin in enumerate(box.strangers):
        photo = box.claimed(np.random.default_rng(seed), [twin], "plain", cover=0)
        (seen,) = find_cards(photo.image_rgb, carpet, deck)
        assert seen.source != "learned"
        assert not seen.sure or seen.card.key == twin.card.key


def test_a_token_may_lie_on_the_rim_but_not_on_an_entry(box, carpet, deck):
    face = box.deck[0].face
    size_xy = np.array(face.alpha.shape[::-1])
    sure = []
    for spot_xy in (np.zeros(2), face.entries[0, :2]):
        top = tabletop(carpet)
        top.card(face, np.zeros(2), 0)
        top.token((spot_xy - size_xy / 2) / size_xy.min())
        sure += [seen.sure for seen in find_cards(top.photo("studio"), carpet, deck)]
    assert sure == [True, False]


def test_a_tapped_card_is_learned_and_naming_it_again_mends_a_slip(box, carpet):
    first, second = (
        box.claimed(np.random.default_rng(seed), box.deck[:1], "studio", cover=0).image_rgb
        for seed in (1, 2)
    )
    (seen,), slip, card = find_cards(first, carpet), carpet.card("?, ?"), box.deck[0].card
    deck = learn(carpet.layout, seen.jpeg, slip)
    (again,) = find_cards(second, carpet, deck)
    assert (again.card, again.source) == (slip, "learned")
    deck = learn(deck, again.jpeg, card)
    assert [picture.card for picture in deck.pictures] == [card]
    assert [seen.card for seen in find_cards(first, carpet, deck)] == [card]


def test_one_slip_of_the_finger_names_no_card(box, carpet):
    first, second = (
        box.claimed(np.random.default_rng(seed), box.deck[:1], "studio", cover=0).image_rgb
        for seed in (1, 2)
    )
    (seen,), slip, card = find_cards(first, carpet), carpet.card("?, ?"), box.deck[0].card
    deck = witness(carpet.layout, seen.jpeg, slip)
    (again,) = find_cards(second, carpet, deck)
    assert (again.sure, len(deck)) == (False, 0)
    deck = witness(witness(deck, again.jpeg, card), seen.jpeg, card)
    assert [(each.card, each.provisional) for each in deck.pictures] == [(card, False)] * 2


def test_no_reading_is_sure_where_the_decks_own_cards_are_misread(box, sheet, carpet, scanned):
    assert any(seen.sure for seen in scanned[4:])
    deck = PicturedDeck.of(carpet.layout)
    for seen, other in zip(scanned[:4], box.deck[4:], strict=False):
        deck = deck.with_picture(other.card, seen.jpeg)
    assert not any(
        seen.sure for seen in scan([sheet.image_rgb], carpet, deck) if seen.source != "learned"
    )


def test_folds_and_tokens_are_no_cards(carpet):
    top = tabletop(carpet)
    top.fold((1, 2), np.array([-1.5, 0]), 0.3)
    top.fold((2, 2), np.array([1.5, 0]), 1)
    top.token(np.array([0, 1.7]))
    image_rgb = top.photo("plain")
    assert find_cards(image_rgb, carpet) == []
    with pytest.raises(MagicfoldError, match="shows no cards"):
        scan_cards(image_rgb, carpet=carpet)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (40, 60)])
def test_a_picture_of_any_shape_can_be_searched(carpet, deck, shape):
    assert find_cards(np.zeros((*shape, 3), np.uint8), carpet, deck) == []


def test_names_that_do_not_count_the_cards_are_refused(scanned, names, carpet):
    with pytest.raises(MagicfoldError, match="list 12 cards, but the photos show 11"):
        with_names(scanned[1:], names, carpet)


def printed(layout, notation):
    return own_face(parse_deck(notation, layout).cards[0], layout, 400)


@pytest.mark.slow
def test_a_printed_card_is_named_by_its_code_even_if_small(carpet):
    top = tabletop(carpet, size=(2400, 1800), pixels=230)
    top.card(printed(carpet.layout, "red camel, ?"), np.array([-1, 0]), 2)
    top.card(printed(Layout.parse("red camel, blue lamp"), "red camel"), np.array([1, 0]), 0.5)
    photo = top.photo("studio")
    ours, other = sorted(find_cards(photo, carpet), key=lambda seen: seen.center_xy)
    assert (str(ours.card), ours.source, ours.sure) == ("red camel, ?", "code", True)
    assert (other.card, other.sure, other.refusal.code) == (None, False, "other_layout")


@pytest.mark.parametrize("slant", [0, 0.2, -0.2])
def test_long_slanted_rows_are_counted_row_by_row(slant):
    laid = [(UNIT_SQUARE + 1.2 * np.array([x, y])) * (10, 14) for y in range(3) for x in range(9)]
    order = np.random.default_rng(0).permutation(len(laid))
    found = reading_order([transformed(rotation(slant), laid[place]) for place in order])
    assert order[found].tolist() == list(range(len(laid)))


def test_colors_are_told_under_a_warm_lamp_and_a_strange_one_is_not():
    carpet_rgb = np.array([(200, 40, 40), (30, 90, 190), (120, 50, 150), (235, 200, 50)], float)
    odds = color_odds(np.vstack([carpet_rgb, (20, 190, 60)]) * (0.95, 0.8, 0.6), carpet_rgb)
    assert odds.diagonal().min() > 0.98
    assert odds[-1].max() < 0.5


def test_two_near_colors_that_a_bright_photo_merges_are_not_surely_one():
    carpet_rgb = np.array([(200, 225, 80), (35, 45, 200), (150, 40, 150), (200, 190, 60)], float)
    bright, fair = [(250, 228, 45), (250, 255, 68)] * 5, [(185, 168, 60), (192, 202, 82)] * 4
    inks_rgb = np.vstack([bright, fair, carpet_rgb[[1, 2] * 8]])
    assert color_odds(inks_rgb, carpet_rgb)[0, 0] < 0.96


def test_a_pale_ink_is_a_color_where_the_carpet_has_it_and_a_gray_is_none():
    carpet_rgb = np.array([(200, 40, 40), (30, 90, 190), (190, 215, 170)], float)
    inks_rgb = np.vstack([carpet_rgb, (120, 120, 120)]) * 0.9
    assert (unlike_any_color(inks_rgb, carpet_rgb, in_ink=True) > 0).tolist() == [0, 0, 0, 1]


@pytest.mark.slow
@pytest.mark.parametrize(("photos", "share"), [("real", 0.95), ("real-twins", 0.85)])
def test_real_cards_are_known_again_among_their_twins(shared, carpet, photos, share):
    folder = shared / "rounds" / photos
    names = parse_deck((folder / "cards.txt").read_text(), carpet.layout)
    deck = named_deck(scan(sorted(folder.glob("cards-*.jpg")), carpet), names)
    right = wanted = 0
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        sure = {
            seen.card.key for seen in scan([folder / label["photo"]], carpet, deck) if seen.sure
        }
        known = {carpet.card(card).key for card in label["known"]}
        assert sure <= known
        right, wanted = right + len(sure), wanted + len(known)
    assert right >= share * wanted
