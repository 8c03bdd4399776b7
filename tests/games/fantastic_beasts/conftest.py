"""A game of Fantastic Beasts that a test arranges by hand."""

import copy
from collections import Counter

import pytest

from magicfold.games.chance import Chance
from magicfold.games.fantastic_beasts.game import GAME
from magicfold.games.fantastic_beasts.moves import END_TURN, ROLL, Step
from magicfold.games.fantastic_beasts.race_table import Hidden
from magicfold.games.moves import IllegalMove

CHARACTERS = ("Newt", "Percival", "Seraphina", "Queenie", "Jacob", "Porpentina")


class Scene:
    def __init__(self, mode, players=2, first_character=None):
        characters = sorted(CHARACTERS, key=lambda name: name != first_character)[:players]
        self.state = GAME.start(GAME.options(players, mode, first=0, characters=characters), 1)

    def play(self, *moves, seat=None):
        for move in moves:
            self.state.apply(self.state.active if seat is None else seat, move)

    def refuses(self, move, rule, seat=None):
        before = copy.deepcopy([self.state.view(0), self.state.log])
        with pytest.raises(IllegalMove) as refusal:
            self.play(move, seat=seat)
        assert refusal.value.rule == rule
        assert [self.state.view(0), self.state.log] == before

    def roll(self, number):
        self.state.chance = Chance(0, [number - 1])
        self.play(ROLL)

    def hold(self, seat, **tokens):
        self.state.purses[seat] = Counter(tokens)

    def purse(self, seat):
        return dict(+self.state.purses[seat])


class RaceScene(Scene):
    def land_on(self, face):
        """The active player steps from Start onto square 1, which holds this token."""
        self.state.pawns[self.state.active] = 0
        self.state.tokens[1] = Hidden(face)
        self.roll(1)
        self.play(Step(1))


class TeamScene(Scene):
    """A clear board, two beasts far away, the frieze 1 to 5, and only quiet events."""

    def __init__(self, players=2, first_character=None):
        super().__init__("certified", players, first_character)
        state = self.state
        state.salem, state.beasts = set(), {"Thunderbird": 25, "Niffler": 26}
        state.frieze, state.location_deck = [1, 2, 3, 4, 5], list(range(6, 30))
        state.event_deck = ["A Quiet Street"] * 3

    def end_round(self):
        self.play(*[END_TURN] * self.state.players)

    @property
    def events(self):
        return sum(remark.text.startswith("Event") for remark in self.state.log)


@pytest.fixture
def race():
    return RaceScene


@pytest.fixture
def team():
    return TeamScene
