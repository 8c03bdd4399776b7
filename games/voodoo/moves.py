"""Voodoo's moves. Dice are named by their ingredient, in any order."""

from dataclasses import dataclass
from typing import ClassVar

from magicfold.games.moves import Move
from magicfold.games.voodoo.components import Dice
from magicfold.games.voodoo.dice import spoken
from magicfold.words import component, tr


def _put_in_order(move: Move, field: str) -> None:
    object.__setattr__(move, field, tuple(sorted(getattr(move, field))))


@dataclass(frozen=True, slots=True)
class Roll(Move):
    type: ClassVar[str] = "roll"


@dataclass(frozen=True, slots=True)
class Reroll(Move):
    """Keep these dice, give up one of the others and roll the rest."""

    type: ClassVar[str] = "reroll"
    keep: Dice = ()

    def __post_init__(self) -> None:
        _put_in_order(self, "keep")


@dataclass(frozen=True, slots=True)
class Stop(Move):
    type: ClassVar[str] = "stop"


@dataclass(frozen=True, slots=True)
class DrawCurse(Move):
    type: ClassVar[str] = "draw_curse"
    dice: Dice

    def __post_init__(self) -> None:
        _put_in_order(self, "dice")


@dataclass(frozen=True, slots=True)
class DrawArtifact(Move):
    type: ClassVar[str] = "draw_artifact"
    dice: Dice

    def __post_init__(self) -> None:
        _put_in_order(self, "dice")


@dataclass(frozen=True, slots=True)
class Cast(Move):
    """`target` is None for a curse on all opponents. `wild` pays the asterisks."""

    type: ClassVar[str] = "cast"
    curse: str
    target: int | None = None
    wild: Dice = ()

    def __post_init__(self) -> None:
        _put_in_order(self, "wild")


@dataclass(frozen=True, slots=True)
class Use(Move):
    """Use an artifact, with the choices that its effect asks for."""

    type: ClassVar[str] = "use"
    artifact: str
    die: str | None = None
    face: str | None = None
    target: int | None = None
    curse: str | None = None


@dataclass(frozen=True, slots=True)
class Decline(Move):
    """Let a response window go by."""

    type: ClassVar[str] = "decline"


@dataclass(frozen=True, slots=True)
class PassDoll(Move):
    type: ClassVar[str] = "pass_doll"


@dataclass(frozen=True, slots=True)
class Lapse(Move):
    """A victim failed in a duty. Nothing comes of it until it is reported."""

    type: ClassVar[str] = "lapse"
    curse: str


@dataclass(frozen=True, slots=True)
class Report(Move):
    """`victim` is for a curse on all opponents in which nobody has owned up."""

    type: ClassVar[str] = "report"
    curse: str
    victim: int | None = None


@dataclass(frozen=True, slots=True)
class Accept(Move):
    """The victim agrees with a report."""

    type: ClassVar[str] = "accept"


@dataclass(frozen=True, slots=True)
class Deny(Move):
    type: ClassVar[str] = "deny"


@dataclass(frozen=True, slots=True)
class Vote(Move):
    """One of the other people says whether a denied report is true."""

    type: ClassVar[str] = "vote"
    lapsed: bool


MOVES = (
    *(Roll, Reroll, Stop, DrawCurse, DrawArtifact, Cast, Use, Decline, PassDoll),
    *(Lapse, Report, Accept, Deny, Vote),
)
ROLL, STOP, DECLINE, PASS_DOLL = Roll(), Stop(), Decline(), PassDoll()
ANSWERS = (Accept(), Deny())
VOTES = (Vote(lapsed=True), Vote(lapsed=False))
ALL_OPPONENTS = tr("all opponents")
_PLAIN: dict[Move, str] = {
    ROLL: tr("Roll the dice"),
    STOP: tr("Stop rolling"),
    DECLINE: tr("Let it happen"),
    PASS_DOLL: tr("Pass the doll"),
    Accept(): tr("Accept the report"),
    Deny(): tr("Deny the report"),
    Vote(lapsed=True): tr("Uphold the report"),
    Vote(lapsed=False): tr("Reject the report"),
}


def label(move: Move, names: tuple[str, ...]) -> str:
    match move:
        case Reroll(keep):
            return tr("Reroll, keeping {dice}", dice=spoken(keep))
        case DrawCurse(dice):
            return tr("Draw a curse for {dice}", dice=spoken(dice))
        case DrawArtifact(dice):
            return tr("Draw an artifact for {dice}", dice=spoken(dice))
        case Cast(curse, target, wild):
            victim = ALL_OPPONENTS if target is None else names[target]
            if wild:
                return tr(
                    "Cast {curse} on {victim}, with {dice} wild",
                    curse=component(curse),
                    victim=victim,
                    dice=spoken(wild),
                )
            return tr("Cast {curse} on {victim}", curse=component(curse), victim=victim)
        case Use():
            return _use_label(move, names)
        case Lapse(curse):
            return tr("Own up to a lapse in {curse}", curse=component(curse))
        case Report(curse, None):
            return tr("Report a lapse in {curse}", curse=component(curse))
        case Report(curse, int(seat)):
            return tr(
                "Report {name} for a lapse in {curse}", name=names[seat], curse=component(curse)
            )
    return _PLAIN[move]


def _use_label(move: Use, names: tuple[str, ...]) -> str:
    artifact, face = component(move.artifact), component(move.face or "")
    thing = component(move.die or move.curse or "") if move.target is None else names[move.target]
    if thing and face:
        return tr(
            "Use {artifact} on {thing} to get {face}", artifact=artifact, thing=thing, face=face
        )
    if thing:
        return tr("Use {artifact} on {thing}", artifact=artifact, thing=thing)
    if face:
        return tr("Use {artifact} to get {face}", artifact=artifact, face=face)
    return tr("Use {artifact}", artifact=artifact)
