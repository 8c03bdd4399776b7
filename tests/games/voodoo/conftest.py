"""A game of Voodoo that a test arranges by hand."""

import copy

import pytest

from magicfold.games.chance import Chance
from magicfold.games.moves import IllegalMove
from magicfold.games.voodoo.game import GAME
from magicfold.games.voodoo.moves import ROLL, STOP
from magicfold.games.voodoo.table import Hex


class Scene:
    def __init__(self, players=3, components=None, **options):
        self.state = GAME.start(GAME.options(players, first=0, **options), 1, components=components)
        for player in self.state.seats:
            self.state.curse_deck.append(player.curses.pop())

    def give(self, seat, *names):
        state, player = self.state, self.state.seats[seat]
        for name in names:
            for deck, pile in (
                (state.curse_deck, player.curses),
                (state.artifact_deck, player.artifacts),
                (state.permanent_deck, player.permanent),
            ):
                if name in deck:
                    pile.append(deck.pop(deck.index(name)))

    def lay(self, curse, caster, *victims):
        self.state.curse_deck.remove(curse)
        self.state.hexes[curse] = Hex(curse, caster, list(victims))

    def load_dice(self, dice):
        self.state.chance = Chance(0, map(self.state.cards.ingredients.index, dice.split()))

    def roll(self, dice):
        self.load_dice(dice)
        self.play(ROLL)

    def bag(self, dice):
        self.roll(dice)
        self.play(STOP)

    def play(self, *moves, seat=None):
        for move in moves:
            self.state.apply(self.state.to_move()[0] if seat is None else seat, move)

    def refuses(self, move, rule, seat=None):
        before = copy.deepcopy([self.state.view(0), self.state.view(1), self.state.log])
        with pytest.raises(IllegalMove) as refusal:
            self.play(move, seat=seat)
        assert refusal.value.rule == rule
        assert [self.state.view(0), self.state.view(1), self.state.log] == before

    @property
    def scores(self):
        return [player.score for player in self.state.seats]


@pytest.fixture
def arrange():
    return Scene


@pytest.fixture
def scene():
    return Scene()
