"""What a judge says of a fold, and how a later call combines with what a ruling already holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from magicfold.tournament.event import Ruling
from magicfold.tournament.log.actions import Call
from magicfold.verdict import counts_as_retake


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
        djinn=before.djinn if claim.djinn is None else claim.djinn,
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


def _earlier_retakes(details: Mapping[str, Any]) -> int:
    own = counts_as_retake(details.get("verdict", ""), details.get("reason_code", ""))
    return max(0, int(details.get("retakes", 0)) - own)
