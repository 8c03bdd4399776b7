"""What each role may see of an event. Every view, sheet and export is made from `seen_by`.

The organizer sees all. A round's deal is hidden from judges until it starts, and from everybody
else until the round is over; a time trial's cards are hidden from spectators until it is closed.
Whatever would give those cards away is hidden with them.
"""

from dataclasses import replace

from magicfold.tournament.conduct.people import ForbiddenError, Person
from magicfold.tournament.event import Appeal, Event, Ruling
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.rounds.tables import Round
from magicfold.words import tr

_VEIL = "•••"
_VEILED_CALL: dict[str, object] = {
    "card": None,
    "taps": {},
    "details": None,
    "reason": tr("The card is hidden while others have yet to fold it."),
}


def is_staff(reader: Person) -> bool:
    return reader.role in ("organizer", "judge")


def hides_deal(played: Round, reader: Person) -> bool:
    if played.deal is None or reader.role == "organizer" or not played.open_tables:
        return False
    return played.shown is None or not is_staff(reader)


def hides_trial(event: Event, reader: Person) -> bool:
    return event.trial is not None and not (is_staff(reader) or event.trial.closed or event.over)


def hides_cards(event: Event, reader: Person) -> bool:
    """Whether the deck and the folds are hidden too. Judges need both for their work."""
    dealt = any(hides_deal(played, reader) for played in event.rounds)
    return not is_staff(reader) and (
        dealt or bool(_to_be_dealt_again(event)) or hides_trial(event, reader)
    )


def _to_be_dealt_again(event: Event) -> set[int]:
    """Rounds with folds whose seating was undone. Seated anew, they get the same cards."""
    if event.deal_deck is None or event.over:
        return set()
    if "undone rounds" not in event.memo:
        numbers = {ruling.round or 0 for ruling in event.rulings.values()}
        event.memo["undone rounds"] = {number for number in numbers if number > len(event.rounds)}
    return set(event.memo["undone rounds"])


def check_deal(played: Round, reader: Person) -> None:
    if hides_deal(played, reader):
        if played.shown is None:
            raise ForbiddenError(tr("The deal is hidden until the organizer starts it."))
        raise ForbiddenError(tr("The deal is hidden until the round is over."))


def check_trial(event: Event, reader: Person) -> None:
    if hides_trial(event, reader):
        raise ForbiddenError(tr("The cards are hidden until the time trial is closed."))


def check_match(timeline: Timeline, match_id: str, reader: Person) -> None:
    """A table's race is as hidden as its round's deal, even after the race or round is undone."""
    rounds = timeline.event.rounds
    for step in timeline.steps:
        if isinstance(race := step.action, actions.RaceStarted) and race.match == match_id:
            if race.round <= len(rounds):
                check_deal(rounds[race.round - 1], reader)
            elif timeline.event.deal_deck and not is_staff(reader):
                raise ForbiddenError(tr("The deal is hidden until the round is over."))


def seen_by(event: Event, reader: Person) -> Event:
    """The event, less the deck, and less the card, face, photo and reasons of a hidden fold."""
    if not hides_cards(event, reader):
        return event
    if "veiled" not in event.memo:
        hidden = {played.number for played in event.rounds if hides_deal(played, reader)}
        hidden |= _to_be_dealt_again(event)
        in_trial = hides_trial(event, reader)
        rulings = {
            number: _veiled_ruling(ruling)
            for number, ruling in event.rulings.items()
            if in_trial or ruling.round in {None, *hidden}
        }
        appeals = {n: _veiled_appeal(a) for n, a in event.appeals.items() if a.ruling in rulings}
        event.memo["veiled"] = replace(
            event, deck=(), rulings=event.rulings | rulings, appeals=event.appeals | appeals
        )
    veiled: Event = event.memo["veiled"]
    return veiled


def told_to(timeline: Timeline, reader: Person) -> Timeline:
    """The log to put into words for a reader. It is not one to replay."""
    event = seen_by(timeline.event, reader)
    if event is timeline.event:
        return timeline
    plain = {None, *(n for n, each in timeline.event.rulings.items() if each is event.rulings[n])}
    steps = tuple(_veiled_step(step, plain, event) for step in timeline.steps)
    return replace(timeline, event=event, steps=steps, checkpoints=())


def _veiled_ruling(ruling: Ruling) -> Ruling:
    calls = (
        replace(each, call=each.call.model_copy(update=_VEILED_CALL), why=each.why and _VEIL)
        for each in ruling.calls
    )
    return replace(ruling, photo=None, calls=tuple(calls))


def _veiled_appeal(appeal: Appeal) -> Appeal:
    decided = appeal.decided and replace(appeal.decided, why=appeal.decided.why and _VEIL)
    return replace(appeal, filed=replace(appeal.filed, why=_VEIL), decided=decided)


def _veiled_step(step: Step, plain: set[int | None], event: Event) -> Step:
    """`plain` are the rulings that may be seen, and None for none. An undone one is not."""
    veil: dict[str, object]
    match action := step.action:
        case actions.CardsAdded():
            veil = {"cards": (_VEIL,) * len(action.cards)}
        case actions.CardRemoved():
            veil = {"card": _VEIL}
        case actions.RulingAmended() | actions.AppealFiled() if action.ruling not in plain:
            veil = {"why": action.why and _VEIL}
        case actions.AppealDecided():
            appeal = event.appeals.get(action.appeal)
            if appeal and appeal.ruling in plain:
                return step
            veil = {"why": action.why and _VEIL}
        case _:
            return step
    return replace(step, action=action.model_copy(update=veil))
