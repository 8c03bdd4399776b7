"""Keeping rulings on folds, and offering the event's saved cards for a face."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from magicfold.card import Card
from magicfold.errors import ConflictError, MagicfoldError
from magicfold.face import Face
from magicfold.layout import Layout
from magicfold.solver.decks.likely import likeliest
from magicfold.tournament.conduct.actor import MAX_CARDS, EventActor, is_same_card, new_cards
from magicfold.tournament.conduct.amendments import rivals_for
from magicfold.tournament.conduct.people import ORGANIZER, ForbiddenError, Person, clean_reason
from magicfold.tournament.event import Event, Ruling
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Call
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.store.events import Receipt
from magicfold.words import tr

_NOBODY = -1  # no player has this id


@dataclass(frozen=True)
class FoldOrigin:
    """Where a fold was made and by whom. All of it may be left out, by a judge of all tables."""

    round: int | None = None
    table: int | None = None
    player: int | None = None


def check_origin(actor: EventActor, event: Event, origin: FoldOrigin) -> FoldOrigin:
    """The origin with its round filled in, if the actor may judge there."""
    actor.need_judge()
    if origin.player is not None:
        event.player(origin.player)
    if origin.table is None:
        if actor.by.tables:
            raise ForbiddenError(tr("Your link is for certain tables only, so name the table."))
        return FoldOrigin(player=origin.player)
    round_number = origin.round or max(1, len(event.rounds))
    table = actor.own_table(event, round_number, origin.table)
    if origin.player is not None and origin.player not in table.players:
        message = tr(
            "{labels} does not sit at {table}.",
            labels=event.labels[origin.player],
            table=table.mention,
        )
        raise ConflictError(message, code="wrong_players")
    return FoldOrigin(round_number, origin.table, origin.player)


def keep_ruling(actor: EventActor, origin: FoldOrigin, call: Call, photo: bytes | None) -> Receipt:
    """Store an attempt with its photo, which must already be stripped of its metadata."""

    def decide(timeline: Timeline) -> list[actions.Action]:
        at = check_origin(actor, timeline.event, origin)
        digest = None if photo is None else actor.store.log.put_blob(photo)
        ruled = actions.Ruled(
            round=at.round, table=at.table, player=at.player, photo=digest, call=call
        )
        return [ruled, *saved_card(timeline.event, call, by=actor.by)]

    return actor.record(decide)


def keep_amendment(
    actor: EventActor, number: int, call: Call, *, player: int | None, why: str
) -> Receipt:
    """Store a later call on a ruling. The earlier calls stay, and an undo brings them back.

    A player has one fold in a photo of a table, so naming them takes them off any other.
    """
    why = clean_reason(why)

    def decide(timeline: Timeline) -> list[actions.Action]:
        ruling = timeline.event.ruling(number)
        if actor.by.tables or player is not None:
            check_origin(actor, timeline.event, FoldOrigin(ruling.round, ruling.table, player))
        actor.need_judge()
        rivals = [] if player is None else rivals_for(timeline.event, ruling, player)
        if actor.by.role != "organizer":
            _check_open_to_judges(timeline.event, ruling, call, player)
            for rival in rivals:
                _check_open_to_judges(timeline.event, rival, rival.call, _NOBODY)
        if not why and _contradicts(call, ruling):
            message = tr("Give a reason for correcting a cell or overruling a verdict.")
            raise MagicfoldError(message, code="reason_needed")
        whose = ruling.player if player is None else player
        slip = _slip(timeline, ruling, call)
        amended = actions.RulingAmended(ruling=number, player=whose, call=call, why=why, slip=slip)
        freed = [
            actions.RulingAmended(ruling=r.id, player=None, call=r.call, why="") for r in rivals
        ]
        return [amended, *freed, *saved_card(timeline.event, call, by=actor.by)]

    return actor.record(decide)


def _slip(timeline: Timeline, ruling: Ruling, call: Call) -> str | None:
    """The card that this call corrects, if the event's deck has it on that ruling's word alone."""
    event, named = timeline.event, ruling.call.card
    if named is None or call.card is None or is_same_card(named, call.card):
        return None
    witnesses = [each.call.card for each in event.rulings.values() if each.id != ruling.id]
    witnesses += [dealt.card for dealt in event.deal_deck.cards] if event.deal_deck else []
    if any(card and is_same_card(card, named) for card in witnesses):
        return None
    # A card that a ruling brought is added right after that call; any other was typed in.
    back = (s.action for s in reversed(timeline.steps) if s.number not in timeline.undone)
    for action in back:
        cards = action.cards if isinstance(action, actions.CardsAdded) else ()
        if listed := next((card for card in cards if is_same_card(card, named)), None):
            break
    else:
        return None
    for action in back:
        if not isinstance(action, actions.Ruled | actions.RulingAmended):
            break
        if action.call.card and is_same_card(action.call.card, named):
            return listed
    return None


def _check_open_to_judges(event: Event, ruling: Ruling, call: Call, player: int | None) -> None:
    """A judge may complete the organizer's ruling, but not reverse it, nor one under appeal."""
    if any(appeal.ruling == ruling.id for appeal in event.appeals.values()):
        raise ForbiddenError(tr("This ruling was appealed, so only the organizer can change it."))
    theirs = [signed for signed in ruling.calls if signed.role == "organizer"]
    if not theirs:
        return
    overturned = theirs[-1].call.verdict != "retake" and call != ruling.call
    renamed = player is not None and theirs[-1].player not in (None, player)
    if overturned or renamed:
        raise ForbiddenError(tr("The organizer made this call, so only they can change it."))


def _contradicts(call: Call, ruling: Ruling) -> bool:
    """Naming the card, the Djinn held or an unsure cell only completes a ruling."""
    before = ruling.call
    if call == before:
        return False
    if "eye" in (call.by, before.by):
        return True
    if call.by == "face":
        return before.verdict != "retake" and before.tapped_face != call.tapped_face
    if before.by == "face":
        return True
    cells = [cell for row in _read_grid(before) for cell in row]
    changed = [place for place, icon in call.taps.items() if before.taps.get(place) != icon]
    return any(len(cells[place]) == 1 for place in changed if place < len(cells))


def _read_grid(call: Call) -> list[list[list[str]]]:
    """The rows of cells that the camera found, each cell as the icons that it may be."""
    try:
        grid = (call.details or {})["reading"]["grid"]
        return [[[str(icon) for icon in cell["candidates"]] for cell in row] for row in grid]
    except (LookupError, TypeError):
        return []


def saved_card(event: Event, call: Call, *, by: Person = ORGANIZER) -> list[actions.Action]:
    """A card tapped in once joins the deck on every phone."""
    new = new_cards(event, [call.card], by=by) if call.card else ()
    return [actions.CardsAdded(cards=new)] if new and len(event.deck) < MAX_CARDS else []


def nearest_cards(deck: Iterable[str], layout: Layout, call: Call) -> list[str]:
    """The deck's cards for this carpet, those closest to what the camera read first.

    The order is only for the judge's eye: no card is ever chosen by it.
    """
    cards = cards_on(layout, deck)
    try:
        face = Face(tuple(tuple(layout.icon(cell[0]) for cell in row) for row in _read_grid(call)))
    except (MagicfoldError, IndexError):
        return [str(card) for card in cards]
    return [str(card) for card in likeliest(cards, face)]


def cards_on(layout: Layout, deck: Iterable[str]) -> list[Card]:
    """The cards that name only this carpet's icons."""
    return [card for text in deck if (card := _card_on(layout, text))]


@lru_cache(maxsize=4096)
def _card_on(layout: Layout, text: str) -> Card | None:
    try:
        return layout.card(text)
    except MagicfoldError:
        return None
