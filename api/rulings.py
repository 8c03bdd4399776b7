"""Judging a fold in an event: from a photo, from its icons or by eye, and amending that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from magicfold.api.events import event_carpet
from magicfold.card import check_djinn
from magicfold.errors import ConflictError, MagicfoldError
from magicfold.reading import Reading
from magicfold.tournament.actions import Call
from magicfold.tournament.desk import Desk
from magicfold.tournament.event import Ruling
from magicfold.tournament.rulings import (
    Spot,
    check_spot,
    keep_amendment,
    keep_ruling,
    nearest_cards,
)
from magicfold.tournament.store import EventStore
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


def rule(desk: Desk, spot: Spot, claim: Claim, photo: bytes | None = None) -> Ruling:
    """Judge a fold and keep the attempt, whatever comes of it."""
    check_spot(desk, desk.event, spot)
    if photo is not None:
        from magicfold.vision.decode import strip

        # The stored photo is the one that is judged, so a ruling shown again is the same.
        photo = strip(photo)
    receipt = keep_ruling(desk, spot, _call(desk, claim, photo), photo)
    return receipt.event.ruling(receipt.entry)


def amend(
    desk: Desk, number: int, claim: Claim, *, player: int | None = None, why: str = ""
) -> Ruling:
    """Add to what a ruling knows, correct it or overrule it. With nothing new, read it again."""
    ruling = desk.event.ruling(number)
    before = ruling.call
    if player is not None and claim == Claim():
        return keep_amendment(desk, number, before, player=player, why=why).event.ruling(number)
    tapped_face = (
        (before.details or {}).get("face") if before.by == "face" and not claim.taps else None
    )
    whole = replace(
        claim,
        card=claim.card or before.card,
        djinn=before.djinn if claim.djinn is None else claim.djinn,
        carpet=claim.carpet or before.carpet,
        taps={**before.taps, **claim.taps},
        face=claim.face or (str(tapped_face) if tapped_face else None),
    )
    photo = desk.store.log.blob(ruling.photo) if ruling.photo else None
    call = _call(desk, whole, photo)
    return keep_amendment(desk, number, call, player=player, why=why).event.ruling(number)


def read_frame(desk: Desk, photo: bytes) -> Reading:
    """What a live camera sees, on the first of the event's carpets that it knows."""
    from magicfold.api.judging import read

    for number in _carpets(desk, None):
        reading = read(photo, carpet=event_carpet(desk.store, desk.event_id, number))
        if reading.reason_code != "unknown_carpet":
            break
    return reading


def offered_cards(store: EventStore, event_id: str, ruling: Ruling) -> list[str]:
    """The event's saved cards, nearest to the photographed face first."""
    calls = [word.call for word in ruling.words]
    call = next((call for call in reversed(calls) if call.by == "camera"), ruling.call)
    if call.carpet is None:
        return []
    layout = event_carpet(store, event_id, call.carpet).layout
    return nearest_cards(store.event(event_id).deck, layout, call)


def _call(desk: Desk, claim: Claim, photo: bytes | None) -> Call:
    djinn = claim.djinn or 0
    check_djinn(djinn)
    if claim.carpet is not None:
        desk.store.story(desk.event_id).carpet(claim.carpet)
    if claim.verdict:
        return _by_eye(desk, claim, claim.carpet or next(iter(desk.event.carpets), None))
    carpets = _carpets(desk, claim.carpet)
    if claim.face:
        from magicfold.api.solving import check

        if not claim.card:
            raise MagicfoldError("Name the card to check this face against.", code="no_card")
        carpet = event_carpet(desk.store, desk.event_id, carpets[0])
        verdict = check(claim.face, claim.card, carpet=carpet, djinn=djinn)
        return _called("face", verdict, djinn, carpets[0], {})
    if photo is None:
        raise MagicfoldError(
            "A ruling needs a photo, a face or a verdict.", code="nothing_to_judge"
        )
    return _by_camera(desk, claim, photo, carpets)


def _carpets(desk: Desk, first: int | None) -> list[int]:
    if carpets := list(dict.fromkeys(filter(None, [first, *desk.event.carpets]))):
        return carpets
    raise ConflictError("This event holds no carpet. Add one first.", code="no_carpet")


def _by_eye(desk: Desk, claim: Claim, carpet: int | None) -> Call:
    assert claim.verdict is not None
    card = claim.card
    if card and carpet:
        card = str(event_carpet(desk.store, desk.event_id, carpet).card(card))
    check_djinn(claim.djinn_used)
    used = claim.djinn_used if claim.verdict == "match" else 0
    return Call(
        by="eye",
        verdict=claim.verdict,
        djinn_used=used,
        reason="Judged by eye.",
        card=card if carpet else None,
        djinn=max(claim.djinn or 0, used),
        carpet=carpet,
        taps=dict(claim.taps),
    )


def _by_camera(desk: Desk, claim: Claim, photo: bytes, carpets: list[int]) -> Call:
    """Tables bring their own boxes, so each of the event's carpets is tried until one is known."""
    from magicfold.api.judging import judge

    djinn, calls = claim.djinn or 0, []
    for number in carpets:
        carpet = event_carpet(desk.store, desk.event_id, number)
        try:
            verdict = judge(photo, claim.card, carpet=carpet, djinn=djinn, taps=claim.taps or None)
        except MagicfoldError:
            if not calls:
                raise
            continue  # The card or the taps are of the first carpet, and not of this one.
        calls.append(_called("camera", verdict, djinn, number, claim.taps))
        if verdict.reason_code != "unknown_carpet":
            return calls[-1]
    return calls[0]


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
