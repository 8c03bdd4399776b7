import json
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from magicfold.api.watching import watch
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.datasets.scenes.videos import HANDS_OFF, TAKE_SECONDS, take, write_video
from magicfold.errors import MagicfoldError
from magicfold.own_layout import OWN_LAYOUT
from magicfold.reading import CellReading, Reading
from magicfold.vision import reader
from magicfold.vision.cards import naming
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.live import frames as capturing
from magicfold.vision.live import watcher as live
from magicfold.vision.live.frames import frames
from magicfold.vision.locate.cloths import Located
from magicfold.vision.scene import Box, SeenFold

FRAME = np.zeros((48, 64, 3), np.uint8)
NOTHING = Reading("retake", "no_carpet", "No folded carpet is in view.")


def reading_of(text, *, shift=0.0, doubt=None):
    """Cells a fifth of the frame wide. The cell at `doubt` may be any icon."""

    def cell(icon, x, y, unsure):
        corners = tuple(
            (shift + 0.2 * (x + dx), 0.2 * (y + dy)) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))
        )
        return CellReading(OWN_LAYOUT.icons if unsure else (icon,), 1.0, corners)

    rows = OWN_LAYOUT.face(text).rows
    grid = tuple(
        tuple(cell(icon, x, y, (x, y) == doubt) for x, icon in enumerate(row))
        for y, row in enumerate(rows)
    )
    sure = Reading("ok", "read", "Read.", grid, shape_certain=True, whole=1.0)
    return replace(sure, status="retake", reason_code="unsure_cell") if doubt else sure


PAIR = reading_of("red camel, blue lamp")
OTHER = reading_of("blue lamp, yellow moon")
UNSURE = reading_of("red camel, blue lamp", doubt=(1, 0))


@pytest.fixture
def follow(monkeypatch):
    """Feeds scripted readings to a watcher, ten a second."""

    def run(readings, card="red camel, blue lamp", step=0.1):
        script = iter(readings)
        monkeypatch.setattr(reader, "locate", lambda _: Located(None))
        monkeypatch.setattr(reader, "read_fold", lambda *given: SeenFold(given[2][0], next(script)))
        watcher = live.Watcher([Box(own_carpet())], card and OWN_LAYOUT.card(card))
        return [watcher.see(FRAME, number * step) for number in range(len(readings))]

    return run


def below_the_fold(card):
    corners = ((0.1, 0.25), (0.3, 0.25), (0.3, 0.6), (0.1, 0.6))
    return SeenCard(corners, b"", OWN_LAYOUT.card(card), sure=True, source="code")


def calls(sightings):
    return [(round(s.seconds, 1), s.verdict.verdict) for s in sightings if s.verdict]


def test_a_fold_is_called_once_after_it_has_held_still(follow):
    assert calls(follow([PAIR] * 30 + [OTHER] * 30)) == [(0.6, "match"), (3.6, "no_match")]


def test_a_reading_that_changes_or_slides_is_never_called(follow):
    assert not calls(follow(([PAIR] * 5 + [OTHER]) * 8))
    assert not calls(
        follow([reading_of("red camel, blue lamp", shift=0.015 * n) for n in range(30)])
    )


def test_a_resting_fingertip_holds_the_verdict_back(follow):
    assert calls(follow([replace(PAIR, touched=True)] * 20 + [PAIR] * 10)) == [(2.6, "match")]


def test_slow_frames_still_need_several_readings(follow):
    assert calls(follow([PAIR] * 6, step=1)) == [(3, "match")]


def test_a_lucky_frame_among_doubtful_ones_decides_nothing(follow):
    assert not calls(follow([UNSURE, PAIR] * 15))
    assert calls(follow([UNSURE] * 10 + [PAIR] * 10)) == [(1.4, "match")]


def test_a_doubt_that_cannot_change_the_verdict_does_not_hold_it_up(follow):
    assert calls(follow([UNSURE, PAIR] * 15, "red camel, ?")) == [(0.6, "match")]


def test_the_same_fold_is_called_again_only_after_it_was_taken_away(follow):
    assert len(calls(follow([PAIR] * 10 + [NOTHING] * 3 + [PAIR] * 10))) == 1
    assert len(calls(follow([PAIR] * 10 + [NOTHING] * 12 + [PAIR] * 10))) == 2


def test_a_flat_carpet_is_no_claim(follow):
    flat = reading_of(str(OWN_LAYOUT).strip().replace("\n", " / "))
    assert {sighting.status for sighting in follow([flat] * 20)} == {"flat"}


@pytest.mark.parametrize(
    ("cards", "status"),
    [([], "no_card"), (["red, blue"], "called"), (["red, blue", "moon"], "several_cards")],
)
def test_with_no_card_given_exactly_one_must_be_in_view(follow, monkeypatch, cards, status):
    monkeypatch.setattr(naming, "name_cards", lambda *_: list(map(below_the_fold, cards)))
    assert follow([PAIR] * 10, card=None)[-1].status == status


def test_a_fold_is_called_again_for_another_card_but_not_for_a_card_that_flickers(
    follow, monkeypatch
):
    views = iter([["red, blue"], [], ["red, blue"], ["moon, ?"], ["moon, ?"]])
    monkeypatch.setattr(naming, "name_cards", lambda *_: list(map(below_the_fold, next(views))))
    called = [each.verdict for each in follow([PAIR] * 25, card=None) if each.verdict]
    assert [str(verdict.card) for verdict in called] == ["red, blue", "moon, ?"]


def test_a_doubt_of_the_edge_is_outweighed_in_one_frame_but_not_in_most(follow):
    sure = replace(PAIR, whole=0.9999)
    blurred = replace(
        sure, status="retake", reason_code="partial_cell", shape_certain=False, whole=0.5
    )
    assert calls(follow([sure, sure, sure, blurred] * 3)) == [(0.6, "match")]
    assert not calls(follow([sure, blurred, blurred, blurred] * 5))


def test_a_doubt_that_lasts_becomes_a_question_for_a_person(follow):
    asked = [each for each in follow([UNSURE] * 25) if each.question]
    assert (round(asked[0].seconds, 1), asked[0].question.reason_code) == (2.1, "unsure_cell")


def test_frames_may_come_from_any_iterable_with_or_without_their_times(monkeypatch):
    monkeypatch.setattr(reader, "read_fold", lambda *given: SeenFold(given[2][0], PAIR))
    assert calls(watch((FRAME for _ in range(12)), ["red", "lamp"])) == [(0.6, "match")]
    assert calls(watch([(n, FRAME) for n in range(5)], "red, lamp")) == [(3, "match")]
    for one_photo in (FRAME, b"JFIF", 1.5):
        with pytest.raises(MagicfoldError, match="iterable of frames"):
            watch(one_photo, "red")


def test_windows_opens_its_camera_by_directshow_first(monkeypatch):
    tried = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(
        capturing, "_capture", lambda _, backend: tried.append(backend) or cv2.VideoCapture()
    )
    with pytest.raises(MagicfoldError, match="Camera 0 does not open"):
        next(frames(0))
    assert tried == [cv2.CAP_DSHOW, cv2.CAP_ANY]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Two folds of different shapes, each finished under a hand."""
    scenes = [
        photograph(own_carpet(), seed=0, shape=shape, size=(480, 360)) for shape in ((2, 2), (1, 2))
    ]
    path = tmp_path_factory.mktemp("video") / "folds.avi"
    return write_video(path, (frame for scene in scenes for frame in take(scene))), scenes


@pytest.mark.slow
def test_a_video_gets_a_verdict_for_each_fold_once_the_hand_is_off(video, cli):
    path, scenes = video
    icons = scenes[0].face.icons
    result = cli("watch", path, "--card", f"{icons[0].color}, {icons[1].symbol}, ?, ?", "--json")
    first, second = map(json.loads, result.out.splitlines())
    assert (first["verdict"], second["verdict"], result.code) == ("match", "no_match", 1)
    assert HANDS_OFF + live.HOLD_SECONDS - 0.1 < first["seconds"] < TAKE_SECONDS
    assert second["seconds"] > TAKE_SECONDS + HANDS_OFF + live.HOLD_SECONDS - 0.1


def test_a_video_is_followed_at_fifteen_frames_a_second(video):
    times = [seconds for seconds, _ in frames(video[0])]
    assert np.diff(times) == pytest.approx(1 / 15, abs=0.002)
    assert len(times) == 2 * TAKE_SECONDS * 15


def test_a_video_with_no_fold_ends_in_a_retake(cli, tmp_path):
    result = cli(
        "watch", write_video(tmp_path / "blank.avi", [FRAME + 90] * 6), "--card", "red", "--json"
    )
    assert (result.code, result.json["verdict"], result.json["reason_code"]) == (
        3,
        "retake",
        "no_carpet",
    )


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["gone.mp4"], "not_found"),
        (["notes.mp4"], "not_a_video"),
        (["999"], "no_camera"),
        (["notes.mp4", "--hold", "nan"], "bad_hold"),
    ],
)
def test_bad_input_is_refused_in_one_line(cli, tmp_path, arguments, code):
    (tmp_path / "notes.mp4").write_text("not a video")
    result = cli("watch", *arguments, "--json")
    assert (result.code, result.json["error"]["code"]) == (2, code)


def test_the_viewfinder_shows_the_cells_under_a_banner(video):
    from magicfold.vision.live.viewfinder import annotated

    sighting = next(watch(video[0], "red"))
    _, frame = next(frames(video[0]))
    bare = annotated(frame, replace(sighting, reading=NOTHING), None)
    outlined = annotated(frame, replace(sighting, reading=PAIR), None)
    assert bare.shape[0] > 720
    assert (outlined != bare).any(axis=2).sum() > 1000
