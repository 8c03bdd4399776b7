"""A bot that weighs where each card would take it against how hard the card is."""

import random
from collections.abc import Sequence
from typing import Any

from magicfold.card import MAX_DJINN
from magicfold.games.magic_fold.components import RaceSet
from magicfold.games.magic_fold.folding import slip_chance, usual_seconds
from magicfold.games.magic_fold.moves import Fold, Push, Spend
from magicfold.games.magic_fold.options import RaceOptions
from magicfold.games.moves import Move
from magicfold.games.state import View

# Worths in spaces. They are rough guesses, not tuned.
DJINN_WORTH = 0.4
PUSH_WORTH = 0.5
COBRA_COST = 1.2
PALACE_WORTH = 10.0
SPACES_PER_SECOND = 0.04
"""What a slow fold costs: somebody else may take the card first."""


class FoldingBot:
    def __init__(self, options: RaceOptions, box: RaceSet) -> None:
        self.palace = box.track.palace
        self.shortcuts = {shortcut.start: shortcut.end for shortcut in box.track.shortcuts}

    def __call__(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move:
        own = view["meeples"][view["seat"]]

        def worth(move: Move) -> float:
            if isinstance(move, Fold):
                # A little noise keeps several of these bots from always wanting one card.
                return self._fold_worth(view, own, view["offers"][move.token - 1]) + rng.random()
            if isinstance(move, Push):
                rival: int = view["meeples"][move.meeple]["space"]
                back = view["offers"][view["checking"]["token"] - 1]["token_push"]
                return -self._gain(view, rival, -back) * (1 + rival) ** 2
            return move == Spend(accept=True)

        return max(moves, key=worth)

    def _fold_worth(self, view: View, own: dict[str, Any], offer: dict[str, Any]) -> float:
        gain = self._gain(view, own["space"], offer["clouds"] + offer["token_clouds"])
        gain += DJINN_WORTH * min(MAX_DJINN - own["djinn"], offer["djinn"] + offer["token_djinn"])
        gain += PUSH_WORTH * offer["token_push"]
        slip = slip_chance(offer["difficulty"]) if offer["solvable"] else 1
        if own["usable_djinn"] and offer["most_djinn"]:
            slip /= 3
        seconds = usual_seconds(offer["difficulty"], one_hand=bool(own["one_hand"]))
        in_time = 1.0
        if view["deadline"]:
            in_time = max(0.0, min(1.0, (view["deadline"] - view["clock"]) / seconds - 0.5))
        return float(gain * (1 - slip) * in_time - SPACES_PER_SECOND * seconds)

    def _gain(self, view: View, start: int, spaces: int) -> float:
        end = max(0, start + spaces)
        end = self.shortcuts.get(end, end)
        if end >= self.palace:
            return PALACE_WORTH
        return end - start - COBRA_COST * (end in view["cobras"])
