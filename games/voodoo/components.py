"""Voodoo's cards and track, as a data file holds them."""

from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from magicfold.games.data_file import Components, Data, DataFault, require_unique, unknown_name
from magicfold.games.stand_in import NamedEntry
from magicfold.words import capitalized, component, listed, sentences, tr, trn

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
    "rolling": tr("while you roll"),
    "acting": tr("while you act"),
    "opponent_stops": tr("when an opponent stops rolling"),
    "opponent_casts": tr("when an opponent casts a curse"),
    "cursed": tr("when a curse is aimed at you"),
}
TIMING_TEXT = {
    "always": tr("At all times"),
    "before_roll": tr("Before your first roll"),
    "before_pass": tr("Before you pass the doll"),
    "on_artifact": tr("When you draw an artifact"),
    "on_cast": tr("When you cast a curse"),
}
_ANY_WINDOW = tuple(WINDOW_TEXT)
_OWN_TURN: tuple[Window, ...] = ("rolling", "acting")
_ARTIFACT_WINDOWS: dict[str, tuple[Window, ...]] = {
    "spoil_die": ("opponent_stops",),
    "block": ("cursed", "opponent_casts"),
    "reflect": ("cursed",),
    "free_reroll": ("rolling",),
    "turn_die": _OWN_TURN,
    "conjure": ("acting",),
    "regain_dice": _OWN_TURN,
}
_PLAIN_EFFECTS = {
    "spoil_die": tr("Take one die of your choice out of their bag."),
    "block": tr("The curse fails."),
    "reflect": tr(
        "A curse on you alone falls on its caster, unless they hold the Target Card, and is yours."
    ),
    "free_reroll": tr("Your next reroll costs no die."),
    "turn_die": tr("Turn one of your dice to any face."),
    "conjure": tr("Add any one ingredient to your bag."),
    "cleanse": tr("Free yourself of one curse that is not permanent."),
}


@cache
def _effect_text(kind: str, amount: int) -> str:
    return (
        _PLAIN_EFFECTS.get(kind)
        or {
            "regain_dice": tr(
                "Roll {count} of the dice that you gave up into your bag.", count=amount
            ),
            "gain_points": trn("Gain {count} point.", "Gain {count} points.", amount),
            "steal_points": trn(
                "Take {count} point from an opponent.",
                "Take {count} points from an opponent.",
                amount,
            ),
            "draw_curses": trn("Draw {count} curse.", "Draw {count} curses.", amount),
            "fewer_dice": trn(
                "You roll {count} die fewer.", "You roll {count} dice fewer.", amount
            ),
            "reroll_limit": trn(
                "You get at most {count} reroll a turn.",
                "You get at most {count} rerolls a turn.",
                amount,
            ),
            "dearer_artifacts": trn(
                "An artifact costs you {count} more die.",
                "An artifact costs you {count} more dice.",
                amount,
            ),
        }[kind]
    )


def _timed(when: str, what: str) -> str:
    return tr("{when}: {what}", when=when, what=what)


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

    @cached_property
    def text(self) -> str:
        return _timed(TIMING_TEXT[self.when], component(self.duty))

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "school": self.school,
            "cost": list(self.cost),
            "points": self.points,
            "lapse_points": self.lapse_points,
            "everyone": self.everyone,
            "when": self.when,
            "text": self.text,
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
        kind, windows = self.effect.kind, _ARTIFACT_WINDOWS.get(self.effect.kind, _ANY_WINDOW)
        if self.when not in windows:
            raise DataFault(
                ("when",), tr('"{kind}" needs {windows}', kind=kind, windows=listed(windows, "or"))
            )
        if self.effect.amount != 1 and kind in _PLAIN_EFFECTS:
            raise DataFault(("effect", "amount"), tr('"{kind}" takes no amount', kind=kind))
        return self

    def to_json(self) -> dict[str, Any]:
        effect = _effect_text(self.effect.kind, self.effect.amount)
        return {
            "name": self.name,
            "when": self.when,
            "kind": self.effect.kind,
            "text": _timed(capitalized(WINDOW_TEXT[self.when]), effect),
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
            raise DataFault(("duty",), tr("a permanent curse needs a duty or an effect"))
        return self

    def to_json(self) -> dict[str, Any]:
        duty = self.duty and _timed(TIMING_TEXT[self.when], component(self.duty))
        effect = _effect_text(self.effect.kind, self.effect.amount) if self.effect else None
        return {
            "name": self.name,
            "text": sentences(duty, effect),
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
            raise DataFault(
                ("ingredients",), tr('they must all differ, and none may be "{wild}"', wild=WILD)
            )
        require_unique([curse.name for curse in self.curses], "curses")
        require_unique([artifact.name for artifact in self.artifacts], "artifacts")
        require_unique([curse.name for curse in self.permanent_curses], "permanent_curses")
        for index, curse in enumerate(self.curses):
            self._check_cost(curse, ("curses", index, "cost"))
        for index, permanent in enumerate(self.permanent_curses):
            if permanent.name in self.curse:
                raise DataFault(
                    ("permanent_curses", index, "name"), tr("a curse has this name too")
                )
        if sum(len(curse.cost) == STARTING_COST for curse in self.curses) < MAX_PLAYERS:
            raise DataFault(
                ("curses",),
                tr(
                    "{curses} must cost {dice} dice, to start each hand",
                    curses=MAX_PLAYERS,
                    dice=STARTING_COST,
                ),
            )
        return self

    def _check_cost(self, curse: Curse, place: tuple[str | int, ...]) -> None:
        for part in curse.needs:
            if part not in self.ingredients:
                raise DataFault(place, unknown_name(part, self.ingredients, tr("an ingredient")))
        if len(curse.cost) > self.dice:
            raise DataFault(place, tr("it takes more than the {dice} dice", dice=self.dice))
        if curse.wilds > MAX_WILDS:
            raise DataFault(place, tr("at most {most} of it may be wild", most=MAX_WILDS))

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
