"""The meeples on the track in one race: moves, shortcuts, cobras and Djinn (M14 to M19)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from magicfold.card import MAX_DJINN
from magicfold.games.chance import Chance
from magicfold.games.magic_fold.components import Cobra, RaceSet
from magicfold.games.magic_fold.options import FULL_TABLE
from magicfold.games.state import Remark
from magicfold.words import tr, trn

DJINN_TOKENS = 12
RIDER_NAME = tr("Shadow Rider")


class Commentary:
    """What happens, both for the log and, since the last reveal, for a page to animate."""

    def __init__(self, log: list[Remark]) -> None:
        self.log = log
        self.events: list[dict[str, Any]] = []

    def tell(self, kind: str, meeple: int | None, text: str, **details: Any) -> None:
        self.log.append(Remark(text))
        self.events.append({"type": kind, "meeple": meeple, "text": text, **details})


@dataclass(slots=True)
class Meeple:
    number: int
    name: str
    rider: bool
    space: int
    djinn: int = 0
    one_hand: str | None = None
    no_djinn: bool = False
    next_one_hand: str | None = None
    next_no_djinn: bool = False

    @property
    def usable_djinn(self) -> int:
        return 0 if self.no_djinn else self.djinn


class Racecourse:
    def __init__(
        self, box: RaceSet, names: Sequence[str], start: int, chance: Chance, commentary: Commentary
    ) -> None:
        self.track = box.track
        self.commentary = commentary
        self.shortcuts = {shortcut.start: shortcut.end for shortcut in self.track.shortcuts}
        self.meeples = [Meeple(seat, name, False, start, 1) for seat, name in enumerate(names)]
        if len(names) < FULL_TABLE:
            self.meeples.append(Meeple(len(names), RIDER_NAME, True, start))
        self.djinn_supply = DJINN_TOKENS - len(names)
        self.spare_cobras = list(box.cobras)
        chance.shuffle(self.spare_cobras)
        self.cobras = {space: self.spare_cobras.pop() for space in self.track.cobra_spaces}
        self.discarded_cobras: list[Cobra] = []
        self.arrivals: list[int] = []
        self.draws_cobras = True
        """Else they lie on a real board, and a meeple that meets one waits in `bitten` (M26)."""
        self.bitten: list[Meeple] = []

    @property
    def on_track(self) -> list[Meeple]:
        return [meeple for meeple in self.meeples if meeple.number not in self.arrivals]

    def start_round(self) -> None:
        for meeple in self.meeples:
            meeple.one_hand, meeple.next_one_hand = meeple.next_one_hand, None
            meeple.no_djinn, meeple.next_no_djinn = meeple.next_no_djinn, False

    def gain_djinn(self, meeple: Meeple, count: int) -> None:
        gained = 0 if meeple.rider else min(count, MAX_DJINN - meeple.djinn)
        if gained:
            meeple.djinn += gained
            self.djinn_supply -= gained
            self.commentary.tell(
                "djinn",
                meeple.number,
                trn(
                    "{name} takes {count} Djinn.",
                    "{name} takes {count} Djinn.",
                    gained,
                    name=meeple.name,
                ),
            )

    def return_djinn(self, meeple: Meeple, count: int) -> None:
        returned = min(count, meeple.djinn)
        meeple.djinn -= returned
        self.djinn_supply += returned

    def move(self, meeple: Meeple, spaces: int, kind: str = "move") -> None:
        """Move a meeple, and let the space where it ends take effect (M15)."""
        start, end = meeple.space, max(0, min(self.track.palace, meeple.space + spaces))
        if end == start:
            if spaces < 0:
                self.commentary.tell(
                    "stay", meeple.number, tr("{name} stays at the start.", name=meeple.name)
                )
            return
        meeple.space = end
        text = _movement(kind, spaces < 0, name=meeple.name, start=start, end=end)
        self.commentary.tell(kind, meeple.number, text, start=start, end=end)
        if end == self.track.palace:
            self.arrive(meeple)
        elif end in self.shortcuts:
            self.move(meeple, self.shortcuts[end] - end, "shortcut")
        elif end in self.cobras and self.draws_cobras:
            self.discarded_cobras.append(cobra := self.cobras.pop(end))
            self.bite(meeple, cobra)
        elif end in self.cobras:
            self.lift_cobra(end)
            self.bitten.append(meeple)

    def arrive(self, meeple: Meeple) -> None:
        meeple.space = self.track.palace
        self.arrivals.append(meeple.number)
        self.commentary.tell(
            "arrive", meeple.number, tr("{name} reaches the Sky Palace!", name=meeple.name)
        )

    def lift_cobra(self, space: int) -> None:
        """Take a cobra off the track unseen."""
        if space in self.cobras:
            self.spare_cobras.append(self.cobras.pop(space))

    def push(self, meeple: Meeple, spaces: int) -> None:
        self.move(meeple, -spaces, "push")

    def leading_players(self) -> list[Meeple]:
        """Those whom the Rider pushes: all in the lead but itself (M19)."""
        lead = max(meeple.space for meeple in self.on_track)
        return [meeple for meeple in self.on_track if meeple.space == lead and not meeple.rider]

    def redeal_cobras(self, rng: random.Random) -> None:
        cobras = sorted(
            [*self.cobras.values(), *self.spare_cobras, *self.discarded_cobras], key=repr
        )
        rng.shuffle(cobras)
        self.cobras = {space: cobras.pop() for space in self.cobras}
        self.discarded_cobras = [cobras.pop() for _ in self.discarded_cobras]
        self.spare_cobras = cobras

    def bite(self, meeple: Meeple, cobra: Cobra) -> None:
        harmless = meeple.rider and cobra.kind != "move_back"
        met = {"name": meeple.name, "penalty": cobra.text}
        self.commentary.tell(
            "cobra",
            meeple.number,
            tr("{name} meets a cobra. {penalty}: no effect.", **met)
            if harmless
            else tr("{name} meets a cobra. {penalty}.", **met),
            cobra=cobra.to_json() | {"space": meeple.space},
        )
        if harmless:
            return
        if cobra.kind == "move_back":
            self.move(meeple, -cobra.amount)
        elif cobra.kind == "discard_djinn":
            self.return_djinn(meeple, cobra.amount)
        elif cobra.kind == "one_hand":
            meeple.next_one_hand = cobra.hand
        else:
            meeple.next_no_djinn = True


def _movement(kind: str, backward: bool, **move: object) -> str:
    if kind == "shortcut":
        return tr("{name} takes the shortcut from {start} to {end}.", **move)
    if kind == "push":
        return tr("{name} is pushed back from {start} to {end}.", **move)
    if backward:
        return tr("{name} falls back from {start} to {end}.", **move)
    return tr("{name} flies from {start} to {end}.", **move)
