"""The time trial: choosing its cards, and letting the camera stop the clock."""

from collections.abc import Sequence
from dataclasses import dataclass

from magicfold.api.events.dealing import event_deck, first_carpet
from magicfold.api.events.rulings import make_call
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.solver.decks.difficulty import grade
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.amendments import Claim
from magicfold.tournament.log.actions import Call
from magicfold.tournament.rounds import trials
from magicfold.tournament.rounds.dealer import graded
from magicfold.tournament.store.events import Receipt
from magicfold.words import tr


@dataclass(frozen=True)
class Stopped:
    """`receipt` is None where the photo shows no match, and the clock runs on."""

    receipt: Receipt | None
    call: Call | None = None


def open_trial(
    actor: EventActor,
    *,
    cards: Sequence[str] = (),
    count: int = trials.USUAL_CARDS,
    deck: Deck | None = None,
    seed: int | None = None,
    limit_seconds: int = trials.USUAL_SECONDS,
    seeds_round_1: bool = False,
) -> Receipt:
    """With no `cards`, `count` are drawn from `deck` or the event's, from easy to hard."""
    actor.need_organizer()
    carpet, layout = first_carpet(actor)
    spells = [grade(layout, layout.card(card)) for card in cards]
    if impossible := [spell for spell in spells if spell.solvable is False]:
        message = tr(
            'No fold shows "{impossible}". {reason}',
            impossible=impossible[0],
            reason=impossible[0].reason,
        )
        raise MagicfoldError(message, code="impossible_card")
    chosen = [str(spell) for spell in spells] or trials.draw_cards(
        graded((deck or event_deck(actor, layout)[1]).cards), count, seed
    )
    return trials.open_trial(
        actor, carpet, chosen, limit_seconds=limit_seconds, seeds_round_1=seeds_round_1
    )


def stop_clock(
    actor: EventActor, player: int, card: int, seconds: float | None, photo: bytes | None = None
) -> Stopped:
    """With a photo, the time is kept only if the photo shows a match that needs no Djinn."""
    if photo is None:
        return Stopped(trials.keep_time(actor, player, card, seconds))
    from magicfold.vision.photo.decode import strip

    actor.need_judge()
    trial = trials.trial_of(actor.event)
    claim = Claim(trial.card(card), djinn=0, carpet=trial.terms.carpet)
    call = make_call(actor, claim, photo)
    if call.verdict != "match":
        return Stopped(None, call)
    return Stopped(trials.keep_time(actor, player, card, seconds, strip(photo)), call)
