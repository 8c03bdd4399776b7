"""Practice, the card of the day, and people's times in a deck's report."""

import datetime
import io
import json
import zipfile

import pytest
from PIL import Image

from magicfold.api.deck_reports import card_of_the_day, deck_report
from magicfold.api.printing import printout
from magicfold.games.magic_fold.practice import Turn, practise
from magicfold.icon import Icon
from magicfold.layout import Layout, listings
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.decks.report import FoldTime, report_on
from magicfold.solver.matching import match
from tests.api.test_printing import texts

CARD = OWN_LAYOUT.card("red camel, blue")


def test_a_run_rises_with_each_match_and_scores_level_and_seconds():
    turns = [
        Turn(CARD, "folded", 0.4, hints=1),
        Turn(CARD, "skipped", 3),
        Turn(CARD, "folded", 51, hints=2),
        Turn(CARD, "folded", 20),
    ]
    runs = [practise(own_deck(), 7, turns[:played]) for played in range(5)]
    assert (runs[-1].gains, runs[-1].points) == ((64, 0, 0, 60), 124)
    assert [run.level for run in runs] == [1, 2, 2, 2, 3]
    assert len({run.card for run in runs}) == 5
    assert runs[0].card.difficulty < runs[-1].card.difficulty
    assert practise(own_deck(), 7, turns[:1] * 10).card is None
    assert [turn.fold_time for turn in turns] == [None, None, None, (CARD, 20)]
    assert Turn(CARD, "time_up", 900).fold_time == (CARD, 60)


def test_the_report_counts_what_is_asked_and_finds_the_cards_that_one_face_meets():
    report = report_on(own_deck())
    assert report.colors == {"blue": 30, "purple": 29, "red": 30, "yellow": 30}
    assert (report.sizes, report.wild) == ({1: 0, 2: 14, 3: 15, 4: 15}, 6)
    assert {sum(spread.values()) for spread in (report.folds, report.levels, report.scores)} == {44}
    (first, second, _, face), _ = report.overlaps
    cards = [own_deck()[number - 1].card for number in (first, second)]
    assert list(map(str, cards)) == ["yellow, yellow moon", "yellow palace, yellow"]
    assert sorted(map(str, face.icons)) == ["yellow moon", "yellow palace"]
    assert (report.agreement, report.has_enough_times) == (None, False)


@pytest.mark.parametrize("way", [1, -1])
def test_agreement_and_rewards_follow_the_median_times(way):
    timed = [own_deck()[n] for n in (0, 2, 4, 10, 13, 17, 18, 22)]
    times = [
        FoldTime(spell.card, seconds)
        for rank, spell in enumerate(timed[::way])
        for seconds in (10 + rank, 10 + rank, 60 - rank)
    ]
    assert report_on(own_deck(), times[1:]).agreement is None
    report = report_on(own_deck(), times)
    assert report.agreement == way
    rewarded = report.rewarded_by_time()
    assert [rewarded.reward(spell.card) for spell in timed] == [1, 1, 1, 2, 2, 2, 3, 3][::way]
    assert sum(a != b for a, b in zip(rewarded, own_deck(), strict=True)) == (way < 0) * 6


@pytest.mark.slow
def test_times_from_practice_are_kept_once_by_card_outlast_a_renaming_and_set_rewards(client):
    client.post("/v1/carpets/design", data={"name": "rug", "size": "3x3", "default": True})
    deck = client.post("/v1/cards", json={"count": 8}).json()
    for seed in (1, 2, 3, 3):
        turns = []
        for spell in deck["cards"]:
            turns.append({"card": spell["card"], "ending": "folded", "seconds": 30 - len(turns)})
            run = client.post("/v1/practice", json={"seed": seed, "turns": turns}).json()
    assert (run["level"], run["turns"][0]) == (
        9,
        {"folded": True, "seconds_left": 30, "points": 40},
    )
    renaming = {"carpet": "rug", "names": {"camel": "llama"}}
    assert client.post("/v1/carpet/names", json=renaming).status_code == 200
    report = client.post("/v1/cards/report", json={"deck": deck["text"]}).json()
    assert {(t["number"] + t["seconds"], t["times"]) for t in report["timings"]} == {(31, 3)}
    clouds = [spell["clouds"] for spell in report["rewarded"]["cards"]]
    assert clouds == sorted((spell["clouds"] for spell in deck["cards"]), reverse=True)


@pytest.mark.slow
def test_a_closed_time_trial_gives_its_times_to_the_report(cli, tmp_path):
    def run(*words):
        result = cli(*words)
        assert result.code == 0, result.err
        return result

    (tmp_path / "players.txt").write_text("Ann\nBo\nCy\n")
    run("event", "new", "cup", "--players", "players.txt")
    run("event", "trial", "cup", "--card", str(own_deck()[4]))
    for player, seconds in (("Ann", "11"), ("Bo", "50"), ("Bo", "14"), ("Cy", "500")):
        run("event", "time", "cup", player, "1", seconds)
    assert deck_report().timings == ()
    run("event", "trial", "cup", "--close")
    assert deck_report().timings == ((5, 5.7, 3, 14),)
    assert "Median seconds" in run("cards", "report").out
    assert "need 3 times each" in cli("cards", "report", "--rewards", "new.csv").err
    (words,) = texts(printout("report"))
    assert "so far: 1" in words
    assert "No. 26" in words


@pytest.mark.slow
def test_the_card_of_the_day_is_the_same_for_one_cloth_however_it_is_listed_or_named(client):
    month = [card_of_the_day(datetime.date(2030, 1, day)) for day in range(1, 32)]
    assert len({daily.card.key for daily in month}) == 31
    assert all(match(daily.lesson.face, daily.card).verdict == "match" for daily in month)
    turned = listings(OWN_LAYOUT)[3]
    renamed = Layout(tuple(tuple(Icon(i.color, f"x{i.symbol}") for i in r) for r in turned.front))
    theirs = card_of_the_day("2030-01-05", carpet=renamed)
    assert (str(theirs.card).replace("x", ""), theirs.seconds) == (
        str(month[4].card),
        month[4].seconds,
    )
    answers = [
        client.post("/v1/cards/daily", json={"date": "2030-01-05", "seconds": seconds}).json()
        for seconds in (month[4].seconds - 0.1, month[4].seconds)
    ]
    assert [(a["card"], a["beaten"]) for a in answers] == [
        (str(month[4].card), b) for b in (True, False)
    ]


@pytest.mark.slow
def test_cards_with_an_uploaded_back_come_as_a_zip_and_are_learned(client):
    Image.new("RGB", (600, 900), "teal").save(back := io.BytesIO(), "PNG")

    def printed(**options):
        fields = {"options": json.dumps({"what": "cards", "deck": "red camel, ?"} | options)}
        return client.post("/v1/print/designed", data=fields, files={"back": back.getvalue()})

    assert "size" in printed(size=3).json()["error"]["message"]
    assert client.get("/v1/decks").json()["in_use"] is None
    answer = printed(format="images", size="mini", title="Sea")
    assert "back.png" in zipfile.ZipFile(io.BytesIO(answer.content)).namelist()
    assert client.get("/v1/decks").json()["in_use"] == "Sea"
