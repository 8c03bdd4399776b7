from contextlib import contextmanager

import pytest

from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.settings import Settings
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.log import Log


class Hall:
    """An event with shorthand for tests. Players are numbered from 1 and named P1, P2..."""

    def __init__(self, store, players, seed=1, **settings):
        names = [f"P{n}" for n in range(1, players + 1)] if isinstance(players, int) else players
        made = store.create("Cup", names, seed=seed, settings=Settings(**settings))
        self.store, self.id, self.actor = store, made.id, EventActor(store, made.id)

    @property
    def event(self):
        return self.actor.event

    def judge(self, name="Jo", tables=(), request_id=None):
        return EventActor(self.store, self.id, Person(name, "judge", tables), request_id)

    def table(self, round_number, number):
        return self.event.round(round_number).table(number)

    def report(self, round_number, number, places=None, *, actor=None, correct=False):
        """Send `places` by seat; by default the lower player number finishes first."""
        table = self.table(round_number, number)
        places = places or [sorted(table.players).index(player) + 1 for player in table.players]
        replaces = [report.id for report in table.reports if correct]
        by_player = dict(zip(table.players, places, strict=True))
        return (actor or self.actor).send_result(round_number, number, by_player, replaces=replaces)

    def play_round(self):
        played = self.actor.seat_round().event.rounds[-1]
        for table in played.tables:
            self.report(played.number, table.number)

    def lines(self):
        return {line.player.id: line for line in standings(self.event)}

    def points(self):
        return {player: line.points for player, line in self.lines().items()}


@pytest.fixture
def store(tmp_path):
    with Log(tmp_path / "laptop") as log:
        yield EventStore(log)


@pytest.fixture
def hall(store):
    return lambda players, **options: Hall(store, players, **options)


@pytest.fixture
def refused():
    """`with refused("code"):` expects an error with that code."""

    @contextmanager
    def expect(code, words=None):
        with pytest.raises(MagicfoldError, match=words) as caught:
            yield
        assert caught.value.code == code

    return expect
