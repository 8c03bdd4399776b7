"""Judging a fold in an event: from a photo, from its icons or by eye, and amending that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from magicfold.api.events.camera import judge_on_carpets
from magicfold.api.events.opening import carpets_to_try, event_carpet
from magicfold.card import check_djinn
from magicfold.errors import MagicfoldError
from magicfold.tournament.actions import Call
from magicfold.tournament.actor import EventActor
from magicfold.tournament.event import Ruling
from magicfold.tournament.rulings import (
    FoldOrigin,
    check_origin,
    keep_amendment,
    keep_ruling,
    nearest_cards,
)
from magicfold.verdict import Verdict


@dataclass(frozen=True)
class Claim:
    """What a judge says of a fold. A `verdict` comes before a `face`, and that before a photo."""

    card: str | None = None
    djinn: int | None = None
    carpet: int | None = None
    taps: Mapping[int, str] = field(default_factory=dict)
    face: str | None = None
    verdict: Literal["match", "no_match"] | None = None
    djinn_used: int = 0


def rule(actor: EventActor, origin: FoldOrigin, claim: Claim, photo: bytes | None = None) -> Ruling:
    """Judge a fold and keep the attempt, whatever comes of it."""
    from magicfold.vision.photo.decode import strip

    check_origin(actor, actor.event, origin)
    # The stored photo is the one that is judged, so a ruling shown again is the same.
    stored = None if photo is None else strip(photo)
    receipt = keep_ruling(actor, origin, _call(actor, claim, stored, original=photo), stored)
    return receipt.event.ruling(receipt.entry)


def amend(
    actor: EventActor, number: int, claim: Claim, *, player: int | None = None, why: str = ""
) -> Ruling:
    """Add to what a ruling knows, correct it or overrule it. With nothing new, read it again."""
    ruling = actor.event.ruling(number)
    call = before = ruling.call
    if player is None or claim != Claim():
        whole = replace(
            claim,
            card=claim.card or before.card,
            djinn=before.djinn if claim.djinn is None else claim.djinn,
            carpet=claim.carpet or before.carpet,
            taps=before.taps if claim.verdict else {**before.taps, **claim.taps},
            face=claim.face or (None if claim.taps else before.tapped_face),
        )
        call = _call(actor, whole, actor.store.log.blob(ruling.photo) if ruling.photo else None)
    return keep_amendment(actor, number, call, player=player, why=why).event.ruling(number)


def offered_cards(actor: EventActor, ruling: Ruling) -> list[str]:
    """The event's saved cards, nearest to the photographed face first."""
    calls = [word.call for word in ruling.words]
    call = next((call for call in reversed(calls) if call.by == "camera"), ruling.call)
    if call.carpet is None:
        return []
    return nearest_cards(actor.event.deck, event_carpet(actor, call.carpet).layout, call)


def _call(
    actor: EventActor, claim: Claim, photo: bytes | None, original: bytes | None = None
) -> Call:
    djinn = claim.djinn or 0
    check_djinn(djinn)
    if claim.verdict:
        return _by_eye(actor, claim, claim.verdict)
    carpets = carpets_to_try(actor, claim.carpet)
    if not claim.card and (claim.face or claim.taps):
        raise MagicfoldError("Name the card first.", code="no_card")
    if claim.face and claim.card:
        from magicfold.api.solving import check

        verdict = check(claim.face, claim.card, carpet=event_carpet(actor, carpets[0]), djinn=djinn)
        return _called("face", verdict, djinn, carpets[0], {})
    if photo is None:
        message = "A ruling needs a photo, a face or a verdict."
        raise MagicfoldError(message, code="nothing_to_judge")
    carpet, verdict = judge_on_carpets(
        actor, carpets, photo, claim.card, djinn=djinn, taps=claim.taps, original=original
    )
    return _called("camera", verdict, djinn, carpet, claim.taps)


def _by_eye(actor: EventActor, claim: Claim, verdict: Literal["match", "no_match"]) -> Call:
    check_djinn(claim.djinn_used)
    used = claim.djinn_used if verdict == "match" else 0
    number = next(iter(actor.event.carpets), None) if claim.carpet is None else claim.carpet
    carpet = None if number is None else event_carpet(actor, number)
    return Call(
        by="eye",
        verdict=verdict,
        djinn_used=used,
        reason="Judged by eye.",
        card=str(carpet.card(claim.card)) if carpet and claim.card else None,
        djinn=max(claim.djinn or 0, used),
        carpet=number,
        taps=dict(claim.taps),
    )


def _called(
    by: Literal["camera", "face"],
    verdict: Verdict,
    djinn: int,
    carpet: int,
    taps: Mapping[int, str],
) -> Call:
    return Call(
        by=by,
        verdict=verdict.verdict,
        djinn_used=verdict.djinn_used,
        reason=verdict.reason,
        card=str(verdict.card) if verdict.card else None,
        djinn=djinn,
        carpet=carpet,
        taps=dict(taps),
        model=verdict.reading.model if verdict.reading else "",
        details=verdict.to_json(),
    )
