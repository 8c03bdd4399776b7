"""What a judge says of a fold, and how a later call combines with what a ruling already holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from magicfold.tournament.event import Event, Ruling
from magicfold.tournament.log.actions import Call
from magicfold.verdict import counts_as_retake

# In a call's details
OF_A_TABLE = "of_a_table"  # the fold's photo shows the whole table
RETAKE_OF = "retake_of"  # the ruling on the same fold that this photo follows
DJINN_UNSAID = "djinn_unsaid"  # nobody has said how many the player holds


@dataclass(frozen=True)
class Claim:
    """What a judge says of a fold. A `verdict` comes before a `face`, and that before a photo.

    `retakes` counts the retakes that were asked of the fold before this attempt.
    """

    card: str | None = None
    djinn: int | None = None
    carpet: int | None = None
    taps: Mapping[int, str] = field(default_factory=dict)
    face: str | None = None
    verdict: Literal["match", "no_match"] | None = None
    djinn_used: int = 0
    retakes: int = 0


def amended(ruling: Ruling, claim: Claim) -> Claim:
    """The whole claim: what is newly said wins, and the rest stays.

    Taps add up, and go back to the camera's reading from a face that was tapped in. An overrule
    lasts only until the next call.
    """
    before = ruling.call
    seen = camera_call(ruling) or before
    return replace(
        claim,
        card=claim.card or before.card,
        djinn=_djinn_said(ruling) if claim.djinn is None else claim.djinn,
        carpet=claim.carpet or before.carpet,
        taps=before.taps if claim.verdict else {**seen.taps, **claim.taps},
        face=claim.face or (None if claim.taps else before.tapped_face),
        retakes=_earlier_retakes(seen.details or {}),
    )


def camera_call(ruling: Ruling) -> Call | None:
    """The last call that rests on the photo. It holds the reading, with the taps so far."""
    calls = (signed.call for signed in reversed(ruling.calls))
    return next((call for call in calls if call.by == "camera"), None)


def teaches_card(ruling: Ruling) -> bool:
    """Whether naming the ruling's card also names the card in its photo.

    It does where the camera could not. Against the camera, it may mean that a wrong card lay there.
    """
    seen = camera_call(ruling)
    details = (seen and seen.details) or {}
    return bool(details.get("card_corners_xy")) and not details.get("card_in_photo")


def rivals_for(event: Event, ruling: Ruling, player: int) -> list[Ruling]:
    """The rulings that give a player another fold of the same photo of a table, or its retake."""
    own = _first_attempt(event, ruling)
    if not _first_details(own).get(OF_A_TABLE):
        return []
    named = (other for other in event.rulings.values() if other.player == player)
    return [
        other
        for other in named
        if (first := _first_attempt(event, other)).photo == own.photo and first.id != own.id
    ]


def _first_attempt(event: Event, ruling: Ruling) -> Ruling:
    earlier = _first_details(ruling).get(RETAKE_OF)
    if isinstance(earlier, int) and earlier < ruling.id and earlier in event.rulings:
        return _first_attempt(event, event.rulings[earlier])
    return ruling


def _first_details(ruling: Ruling) -> Mapping[str, Any]:
    return ruling.calls[0].call.details or {}


def _djinn_said(ruling: Ruling) -> int | None:
    calls = (signed.call for signed in reversed(ruling.calls))
    said = (c.djinn for c in calls if c.djinn or (c.details and not c.details.get(DJINN_UNSAID)))
    return next(said, None)


def _earlier_retakes(details: Mapping[str, Any]) -> int:
    own = counts_as_retake(details.get("verdict", ""), details.get("reason_code", ""))
    return max(0, int(details.get("retakes", 0)) - own)
