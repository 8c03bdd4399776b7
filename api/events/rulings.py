"""Judging a fold in an event: from a photo, from its icons or by eye, and amending that."""

import threading
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from cachetools import LRUCache

from magicfold.api.events.camera import (
    event_boxes,
    fold_at,
    judge_on_carpets,
)
from magicfold.api.events.opening import carpets_to_try, event_carpet
from magicfold.api.library.learning import learn_card
from magicfold.card import check_djinn
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.reading import Reading
from magicfold.table_verdict import TableVerdict
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.amendments import (
    DJINN_UNSAID,
    OF_A_TABLE,
    RETAKE_OF,
    amended,
    camera_call,
    teaches_card,
)
from magicfold.tournament.conduct.amendments import Claim as Claim
from magicfold.tournament.conduct.rulings import (
    FoldOrigin,
    check_origin,
    keep_amendment,
    keep_ruling,
    nearest_cards,
)
from magicfold.tournament.conduct.table_rulings import keep_table_rulings
from magicfold.tournament.event import Ruling
from magicfold.tournament.log.actions import Call
from magicfold.verdict import Verdict
from magicfold.words import tr

# A card is named within moments of its photo, so its picture need not go into the log.
_card_pictures: LRUCache[str, bytes] = LRUCache(512)
_pictures_lock = threading.Lock()


def rule(
    actor: EventActor,
    origin: FoldOrigin,
    claim: Claim,
    photo: bytes | None = None,
    *,
    retake_of: int | None = None,
) -> Ruling:
    """Judge a fold and keep the attempt, whatever comes of it."""
    from magicfold.vision.photo.decode import Photo, strip

    check_origin(actor, actor.event, origin)
    kept: Photo | None = photo
    call = _without_camera(actor, claim)
    if call is None:
        if photo is None:
            raise _nothing_to_judge()
        kept, (fold,) = judge_on_carpets(actor, claim, photo)
        call = _called("camera", *fold, claim, {RETAKE_OF: retake_of} if retake_of else None)
    receipt = keep_ruling(actor, origin, call, None if kept is None else strip(kept))
    return receipt.event.ruling(receipt.entry)


def rule_table(actor: EventActor, origin: FoldOrigin, photo: bytes) -> list[Ruling]:
    """Judge every fold in a photo of a table, and keep a ruling on each."""
    from magicfold.vision.photo.decode import strip
    from magicfold.vision.reader import TABLE_LONG_SIDE

    check_origin(actor, actor.event, origin)
    kept, folds = judge_on_carpets(actor, Claim(), photo, whole_table=True)
    if not folds:
        raise MagicfoldError(TableVerdict(()).reason, code="no_carpet")
    calls = [_called("camera", *fold, Claim(), {OF_A_TABLE: True}) for fold in folds]
    return keep_table_rulings(actor, origin, calls, strip(kept, long_side=TABLE_LONG_SIDE))


def make_call(actor: EventActor, claim: Claim, photo: bytes | None) -> Call:
    """Judge a fold, and keep nothing."""
    if call := _without_camera(actor, claim):
        return call
    if photo is None:
        raise _nothing_to_judge()
    _, (fold,) = judge_on_carpets(actor, claim, photo)
    return _called("camera", *fold, claim)


def amend(
    actor: EventActor,
    number: int,
    claim: Claim,
    *,
    player: int | None = None,
    why: str = "",
    learn: bool = False,
) -> Ruling:
    """Add to what a ruling knows, correct it or overrule it. With nothing new, read it again.

    A card that is named for an unknown one in the photo is told to the deck. With `learn`, so is
    one that corrects the camera.
    """
    ruling = actor.event.ruling(number)
    call = ruling.call
    if player is None or claim != Claim():
        whole = amended(ruling, claim)
        call = _without_camera(actor, whole) or _from_photo(
            actor, ruling, whole, read_again=claim == Claim()
        )
    receipt = keep_amendment(actor, number, call, player=player, why=why)
    if claim.card and (learn or teaches_card(ruling)):
        _learn(actor, ruling, claim.card)
    return receipt.event.ruling(number)


def offered_cards(actor: EventActor, ruling: Ruling) -> list[str]:
    """What the card in the photo may be, then the event's cards, nearest to the face first."""
    call = camera_call(ruling) or ruling.call
    if call.carpet is None:
        return []
    saved = nearest_cards(actor.event.deck, event_carpet(actor, call.carpet).layout, call)
    return list(dict.fromkeys([*(call.details or {}).get("card_choices", ()), *saved]))


def kept_reading(actor: EventActor, call: Call) -> Reading | None:
    """The reading on which a call rests. None if there is none, or an archive garbled it."""
    if call.carpet is None:
        return None
    layout = event_carpet(actor, call.carpet).layout
    try:
        return Reading.from_json((call.details or {})["reading"], layout)
    except (LookupError, TypeError, ValueError):
        return None


def _without_camera(actor: EventActor, claim: Claim) -> Call | None:
    """The call on a verdict by eye or on a face that was tapped in; None if a photo decides."""
    check_djinn(claim.djinn or 0)
    if claim.verdict:
        return _by_eye(actor, claim, claim.verdict)
    carpet = carpets_to_try(actor, claim.carpet)[0]
    if not claim.card and (claim.face or claim.taps):
        raise MagicfoldError(tr("Name the card first."), code="no_card")
    if not (claim.face and claim.card):
        return None
    from magicfold.api.solving import check

    cloth = event_carpet(actor, carpet)
    verdict = check(claim.face, claim.card, carpet=cloth, djinn=claim.djinn or 0)
    return _called("face", carpet, verdict, replace(claim, taps={}))


def _from_photo(actor: EventActor, ruling: Ruling, claim: Claim, *, read_again: bool) -> Call:
    """From the reading that the ruling keeps, unless another carpet may now fit the photo."""
    from magicfold.api.judging import judge_again

    if ruling.photo is None:
        raise _nothing_to_judge()
    seen = camera_call(ruling)
    reading = kept_reading(actor, seen) if seen else None
    if seen is None or seen.carpet is None or reading is None:
        return make_call(actor, claim, actor.store.log.blob(ruling.photo))
    carpet, before = seen.carpet, seen.details or {}
    layout = event_carpet(actor, carpet).layout
    if read_again or reading.reason_code == "unknown_carpet":
        carpet, fresh = _read_again(actor, claim, actor.store.log.blob(ruling.photo), before)
        if not (claim.card and fresh.reading):
            return _called("camera", carpet, fresh, claim, _about_the_photo(before, fresh, layout))
        reading = fresh.reading
    if not claim.card:
        details = before | {DJINN_UNSAID: claim.djinn is None}
        return seen.model_copy(update={"djinn": claim.djinn or 0, "details": details})
    (box,) = event_boxes(actor, [carpet], reads_cards=False)
    verdict = judge_again(reading, claim.card, box, djinn=claim.djinn or 0, taps=claim.taps)
    return _called("camera", carpet, verdict, claim, _about_the_photo(before, verdict, layout))


def _read_again(
    actor: EventActor, claim: Claim, photo: bytes, before: dict[str, Any]
) -> tuple[int, Verdict]:
    whole_table = bool(before.get(OF_A_TABLE))
    _, folds = judge_on_carpets(actor, claim, photo, whole_table=whole_table)
    return fold_at(folds, before["center_xy"]) if whole_table else folds[0]


def _about_the_photo(before: dict[str, Any], verdict: Verdict, layout: Layout) -> dict[str, Any]:
    """The earlier details that a verdict from a kept reading cannot know."""
    names = [OF_A_TABLE]
    if verdict.card_corners_xy is None:
        names += ["card_in_photo", "card_corners_xy", "card_choices"]
        names += ["card_source"] if str(verdict.card) == before.get("card") else []
    kept = {name: before[name] for name in names if name in before}
    if in_photo := kept.get("card_in_photo"):
        kept["card_disputed"] = verdict.beside(layout.card(in_photo), None, None).card_disputed
    return kept


def _learn(actor: EventActor, ruling: Ruling, card: str) -> None:
    seen = camera_call(ruling)
    if not (seen and seen.details and seen.carpet is not None and kept_reading(actor, seen)):
        return
    with _pictures_lock:
        jpeg = _card_pictures.get(_card_key(seen.details))
    layout, log = event_carpet(actor, seen.carpet).layout, actor.store.log
    # The ruling is kept already, and stands even if the deck is full.
    with suppress(LimitError):
        learn_card(log, layout, layout.card(card), jpeg, event=actor.event_id, author=actor.by.name)


def _card_key(details: dict[str, Any]) -> str:
    """Where the card and its fold lie, to a ten-thousandth of the photo, tells photos apart."""
    cells = [cell["corners_xy"] for row in details["reading"]["grid"] for cell in row]
    return f"{details.get('card_corners_xy')} {cells}"


def _nothing_to_judge() -> MagicfoldError:
    return MagicfoldError(
        tr("A ruling needs a photo, a face or a verdict."), code="nothing_to_judge"
    )


def _by_eye(actor: EventActor, claim: Claim, verdict: Literal["match", "no_match"]) -> Call:
    check_djinn(claim.djinn_used)
    used = claim.djinn_used if verdict == "match" else 0
    number = next(iter(actor.event.carpets), None) if claim.carpet is None else claim.carpet
    carpet = None if number is None else event_carpet(actor, number)
    return Call(
        by="eye",
        verdict=verdict,
        djinn_used=used,
        reason=tr("Judged by eye."),
        card=str(carpet.card(claim.card)) if carpet and claim.card else None,
        djinn=max(claim.djinn or 0, used),
        carpet=number,
        taps=dict(claim.taps),
    )


def _called(
    by: Literal["camera", "face"],
    carpet: int,
    verdict: Verdict,
    claim: Claim,
    more_details: dict[str, Any] | None = None,
) -> Call:
    if unsaid := claim.djinn is None:
        verdict = verdict.with_djinn_unsaid()
    details = replace(verdict, earlier_retakes=claim.retakes).to_json() | (more_details or {})
    details[DJINN_UNSAID] = unsaid
    if verdict.card_jpeg:
        with _pictures_lock:
            _card_pictures[_card_key(details)] = verdict.card_jpeg
    return Call(
        by=by,
        verdict=verdict.verdict,
        djinn_used=verdict.djinn_used,
        reason=verdict.reason,
        card=str(verdict.card) if verdict.card else None,
        djinn=claim.djinn or 0,
        carpet=carpet,
        taps=dict(claim.taps),
        model=verdict.reading.model if verdict.reading else "",
        details=details,
    )
