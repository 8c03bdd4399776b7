"""Voodoo's cards and track, as a data file holds them."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from magicfold.games.data_file import Components, Data, DataFault, require_unique, unknown_name
from magicfold.games.stand_in import NamedEntry

WILD = "*"
MAX_PLAYERS = 6
MAX_WILDS = 3
STARTING_COST = 2
DRAW_COST = 2
MAX_ARTIFACT_PRICE = 4  # however many permanent curses raise it

Dice = tuple[str, ...]
"""Ingredient names in alphabetical order, one for each die."""

Ingredient = Annotated[str, StringConstraints(to_lower=True, min_length=1, max_length=20)]
Points = Annotated[int, Field(ge=0, le=20)]
Duty = Annotated[str, Field(min_length=1)]
Window = Literal["rolling", "acting", "opponent_stops", "opponent_casts", "cursed"]

WINDOW_TEXT: dict[Window, str] = {
    "rolling": "while you roll",
    "acting": "while you act",
    "opponent_stops": "when an opponent stops rolling",
    "opponent_casts": "when an opponent casts a curse",
    "cursed": "when a curse is aimed at you",
}
TIMING_TEXT = {
    "always": "At all times",
    "before_roll": "Before your first roll",
    "before_pass": "Before you pass the doll",
    "on_artifact": "When you draw an artifact",
    "on_cast": "When you cast a curse",
}
_ANY_WINDOW = tuple(WINDOW_TEXT)
_OWN_TURN: tuple[Window, ...] = ("rolling", "acting")
_ARTIFACT_KINDS: dict[str, tuple[str, tuple[Window, ...]]] = {
    "spoil_die": ("Take one die of your choice out of their bag.", ("opponent_stops",)),
    "block": ("The curse fails.", ("cursed", "opponent_casts")),
    "reflect": (
        "A curse on you alone falls on its caster, unless they hold the Target Card, and is yours.",
        ("cursed",),
    ),
    "free_reroll": ("Your next reroll costs no die.", ("rolling",)),
    "turn_die": ("Turn one of your dice to any face.", _OWN_TURN),
    "conjure": ("Add any one ingredient to your bag.", ("acting",)),
    "regain_dice": ("Roll {} of the dice that you gave up into your bag.", _OWN_TURN),
    "gain_points": ("Gain {} point{s}.", _ANY_WINDOW),
    "steal_points": ("Take {} point{s} from an opponent.", _ANY_WINDOW),
    "draw_curses": ("Draw {} curse{s}.", _ANY_WINDOW),
    "cleanse": ("Free yourself of one curse that is not permanent.", _ANY_WINDOW),
}
_HANDICAP_TEXT = {
    "fewer_dice": "You roll {} {dice} fewer.",
    "reroll_limit": "You get at most {} reroll{s} a turn.",
    "dearer_artifacts": "An artifact costs you {} more {dice}.",
}


def _worded(text: str, amount: int) -> str:
    return text.format(amount, s="" if amount == 1 else "s", dice="die" if amount == 1 else "dice")


class Curse(NamedEntry):
    school: str = ""
    cost: Annotated[tuple[Ingredient, ...], Field(min_length=1, max_length=6)]
    points: Points
    lapse_points: Points
    when: Literal["always", "before_roll", "before_pass"] = "always"
    duty: Duty
    everyone: bool = False

    @cached_property
    def needs(self) -> Dice:
        """The named ingredients of the cost."""
        return tuple(sorted(part for part in self.cost if part != WILD))

    @cached_property
    def wilds(self) -> int:
        return self.cost.count(WILD)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "school": self.school,
            "cost": list(self.cost),
            "points": self.points,
            "lapse_points": self.lapse_points,
            "everyone": self.everyone,
            "when": self.when,
            "text": f"{TIMING_TEXT[self.when]}: {self.duty}",
            "stand_in": bool(self.stand_in),
        }


class ArtifactEffect(Data):
    kind: Literal[
        "spoil_die",
        "block",
        "reflect",
        "free_reroll",
        "turn_die",
        "conjure",
        "regain_dice",
        "gain_points",
        "steal_points",
        "draw_curses",
        "cleanse",
    ]
    amount: Annotated[int, Field(ge=1, le=5)] = 1


class Artifact(NamedEntry):
    copies: Annotated[int, Field(ge=1, le=13)] = 1
    when: Window
    effect: ArtifactEffect

    @model_validator(mode="after")
    def _effect_fits_window(self) -> Self:
        text, windows = _ARTIFACT_KINDS[self.effect.kind]
        if self.when not in windows:
            raise DataFault(("when",), f'"{self.effect.kind}" needs {" or ".join(windows)}')
        if self.effect.amount != 1 and "{}" not in text:
            raise DataFault(("effect", "amount"), f'"{self.effect.kind}" takes no amount')
        return self

    def to_json(self) -> dict[str, Any]:
        effect = _worded(_ARTIFACT_KINDS[self.effect.kind][0], self.effect.amount)
        return {
            "name": self.name,
            "when": self.when,
            "kind": self.effect.kind,
            "text": f"{WINDOW_TEXT[self.when].capitalize()}: {effect}",
            "stand_in": bool(self.stand_in),
        }


class Handicap(Data):
    kind: Literal["fewer_dice", "reroll_limit", "dearer_artifacts"]
    amount: Annotated[int, Field(ge=0, le=3)] = 1


class PermanentCurse(NamedEntry):
    """A duty with a penalty, an effect on the rules, or both."""

    when: Literal["always", "before_roll", "before_pass", "on_artifact", "on_cast"] = "always"
    duty: Duty | None = None
    penalty: Points = 1
    effect: Handicap | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.duty is None and self.effect is None:
            raise DataFault(("duty",), "a permanent curse needs a duty or an effect")
        return self

    def to_json(self) -> dict[str, Any]:
        sentences = [f"{TIMING_TEXT[self.when]}: {self.duty}"] if self.duty else []
        if self.effect:
            sentences.append(_worded(_HANDICAP_TEXT[self.effect.kind], self.effect.amount))
        return {
            "name": self.name,
            "text": " ".join(sentences),
            "penalty": self.penalty if self.duty else 0,
            "stand_in": bool(self.stand_in),
        }


class VoodooCards(Components):
    ingredients: Annotated[tuple[Ingredient, ...], Field(min_length=2, max_length=6)]
    dice: Annotated[int, Field(ge=2, le=6)] = 5
    winning_score: Annotated[int, Field(ge=1, le=50)] = 11
    big_skulls: Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(max_length=10)] = (3, 6, 9)
    curses: Annotated[tuple[Curse, ...], Field(max_length=120)]
    artifacts: Annotated[tuple[Artifact, ...], Field(max_length=40)]
    permanent_curses: Annotated[tuple[PermanentCurse, ...], Field(max_length=40)]
    decks: ClassVar[tuple[str, ...]] = ("curses", "artifacts", "permanent_curses")

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if WILD in self.ingredients or len(set(self.ingredients)) < len(self.ingredients):
            raise DataFault(("ingredients",), f'they must all differ, and none may be "{WILD}"')
        require_unique([curse.name for curse in self.curses], "curses")
        require_unique([artifact.name for artifact in self.artifacts], "artifacts")
        require_unique([curse.name for curse in self.permanent_curses], "permanent_curses")
        for index, curse in enumerate(self.curses):
            self._check_cost(curse, ("curses", index, "cost"))
        for index, permanent in enumerate(self.permanent_curses):
            if permanent.name in self.curse:
                raise DataFault(("permanent_curses", index, "name"), "a curse has this name too")
        if sum(len(curse.cost) == STARTING_COST for curse in self.curses) < MAX_PLAYERS:
            raise DataFault(
                ("curses",), f"{MAX_PLAYERS} must cost {STARTING_COST} dice, to start each hand"
            )
        return self

    def _check_cost(self, curse: Curse, place: tuple[str | int, ...]) -> None:
        for part in curse.needs:
            if part not in self.ingredients:
                raise DataFault(place, unknown_name(part, self.ingredients, "an ingredient"))
        if len(curse.cost) > self.dice:
            raise DataFault(place, f"it takes more than the {self.dice} dice")
        if curse.wilds > MAX_WILDS:
            raise DataFault(place, f"at most {MAX_WILDS} of it may be wild")

    @cached_property
    def curse(self) -> dict[str, Curse]:
        return {curse.name: curse for curse in self.curses}

    @cached_property
    def artifact(self) -> dict[str, Artifact]:
        return {artifact.name: artifact for artifact in self.artifacts}

    @cached_property
    def permanent(self) -> dict[str, PermanentCurse]:
        return {curse.name: curse for curse in self.permanent_curses}

    @cached_property
    def windows(self) -> frozenset[Window]:
        """The moments at which some artifact of this set can be used."""
        return frozenset(artifact.when for artifact in self.artifacts)
