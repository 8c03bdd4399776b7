"""A bot for the two races. It remembers turned tokens through its view, and saves for a beast."""

import random
from collections import Counter
from collections.abc import Sequence

from magicfold.games.fantastic_beasts.bill import shortfall
from magicfold.games.fantastic_beasts.components import COLORS, JOKER, TOKENS, BeastsSet
from magicfold.games.fantastic_beasts.moves import Capture, Cast, EndTurn, Go, Roll
from magicfold.games.moves import Move
from magicfold.games.state import View

# Worths are in useful tokens. They were set by judgment, and checked by play.
BEAST_WORTH = 20.0
WORTH_CASTING = 0.05  # a spell is kept unless it gains this much
SMALL_GAIN = 0.1


class RaceBot:
    def __init__(self, box: BeastsSet) -> None:
        self._box = box

    def __call__(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move:
        outlook = _Outlook(self._box, view)
        return max(moves, key=lambda move: (outlook.worth(move), rng.random()))


class _Outlook:
    """What things are worth to the player whose view this is."""

    def __init__(self, box: BeastsSet, view: View) -> None:
        self.box, self.view = box, view
        self.me = view["players"][view["seat"]]
        self.purse = Counter(self.me["tokens"])
        self.faces = [square["token"] for square in view["squares"]]
        self.free = [beast["name"] for beast in view["beasts"] if beast["caught_by"] is None]
        self.short = {beast: self._short(beast, self.purse) for beast in self.free}
        self.token_worth = {token: self._gain(take=token) for token in TOKENS}
        self.lairs = [at for at, face in enumerate(self.faces) if self.short.get(face) == 0]
        self.unseen_worth = self._unseen_worth()

    def _short(self, beast: str, purse: Counter[str]) -> int:
        if self.view["level"] == "learning":
            return 0
        return max(0, shortfall(self.box.beast[beast].price, purse) - int(self.view["discount"]))

    def _gain(self, take: str, give: str | None = None) -> float:
        """How much nearer a change of tokens brings the beasts, the nearest counting most."""
        if self.view["level"] == "learning":
            return 0.0
        purse = self.purse + Counter([take]) - Counter([give] if give else [])
        weights = {beast: 1 / (1 + short) ** 2 for beast, short in self.short.items()}
        nearer = sum(w * (self.short[b] - self._short(b, purse)) for b, w in weights.items())
        return nearer / sum(weights.values()) + (0 if give else SMALL_GAIN) * (1 + (take == JOKER))

    def _unseen_worth(self) -> float:
        hiding = [beast for beast in self.free if beast not in self.faces]
        unseen = max(1, self.faces.count("?") + int(self.view["spare"]), len(hiding))
        resource = sum(self.token_worth[color] for color in COLORS) / len(COLORS)
        payable = sum(self.short[beast] == 0 for beast in hiding)
        return (BEAST_WORTH * payable + resource * (unseen - len(hiding))) / unseen

    def turning(self, square: int) -> float:
        face = self.faces[square]
        if face == "?":
            return self.unseen_worth
        return BEAST_WORTH if square in self.lairs else self.token_worth.get(face, 0.0)

    def landing(self, square: int) -> float:
        """Landing near a beast that can be paid for makes it likelier next turn."""
        distance = self.box.board.distances(square)
        return self.turning(square) + max((2 / (1 + distance[at]) for at in self.lairs), default=0)

    def best_landing(self, start: int, steps: int) -> float:
        return max(map(self.landing, self.box.board.ends(start, None, steps)))

    def rolling(self, start: int) -> float:
        return sum(self.best_landing(start, steps) for steps in range(1, 7)) / 6

    def worth(self, move: Move) -> float:
        match move:
            case Go(to):
                return self.landing(to)
            case Capture():
                return BEAST_WORTH
            case Cast():
                return self._casting(move)
            case Roll() | EndTurn():
                return WORTH_CASTING
        return -1.0

    def _casting(self, cast: Cast) -> float:
        here, before = self.me["square"], self.view["phase"] == "before"
        effect = self.box.spell[cast.spell].effect
        match effect.kind, cast:
            case _, Cast(take=str(take)):
                return self._gain(take, cast.give) + self._lead(cast.target)
            case "reveal_nearby", Cast(square=int(square)):
                return self.turning(square)
            case "extra_move", _:
                return self.rolling(here)
            case "choose_roll", Cast(number=int(number)):
                return self.best_landing(here, number) - self.rolling(here) - 1
            case "blink", Cast(square=int(square)) if before:
                return self.rolling(square) - self.rolling(here) - 1
            case "discount", _ if before:
                known = [short for beast, short in self.short.items() if beast in self.faces]
                return 2.0 * any(0 < short <= effect.amount for short in known)
            case "peek" | "peek_around", _ if before:
                return SMALL_GAIN
            case "draw_spells", _:
                return 2 * SMALL_GAIN
            case "slow" | "banish" | "ward", _ if not before:
                return SMALL_GAIN + self._lead(cast.target)
        return -1.0

    def _lead(self, seat: int | None) -> float:
        """A small reason to pick on whoever is ahead."""
        if seat is None:
            return 0.0
        player = self.view["players"][seat]
        return 0.005 * (6 * len(player["beasts"]) + int(sum(player["tokens"].values())))
