"""The time trial: everybody folds the same cards against the clock."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from magicfold.errors import ConflictError, MagicfoldError, NotFoundError
from magicfold.tournament.conduct import secrecy
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import ForbiddenError, Person
from magicfold.tournament.event import Event, Player, Trial
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import MAX_TRIAL_CARDS, MAX_TRIAL_SECONDS, GradedCard
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.rounds.deals import cross_section
from magicfold.tournament.store.events import Receipt
from magicfold.words import tr

USUAL_CARDS = 3
USUAL_SECONDS = 120


@dataclass(frozen=True)
class TrialLine:
    """`rank` counts within the player's division."""

    rank: int
    player: Player
    milliseconds: int


def trial_of(event: Event) -> Trial:
    if event.trial is None:
        raise NotFoundError(tr("This event has no time trial."), code="no_trial")
    return event.trial


def draw_cards(deck: Sequence[GradedCard], count: int, seed: int | None) -> list[str]:
    _check_count(count)
    if count > len(deck):
        message = tr("The deck has only {number} cards that can be folded.", number=len(deck))
        raise MagicfoldError(message, code="too_few_cards")
    return [graded.card for graded in cross_section(deck, count, Random(seed))]


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_TRIAL_CARDS:
        raise MagicfoldError(
            tr("A time trial has 1 to {max_trial_cards} cards.", max_trial_cards=MAX_TRIAL_CARDS),
            code="bad_trial",
        )


def open_trial(
    actor: EventActor, carpet: int, cards: Sequence[str], *, limit_seconds: int, seeds_round_1: bool
) -> Receipt:
    _check_count(len(cards))
    if not 1 <= limit_seconds <= MAX_TRIAL_SECONDS:
        message = tr(
            "The limit for a card is 1 to {max_trial_seconds:,} seconds.",
            max_trial_seconds=MAX_TRIAL_SECONDS,
        )
        raise MagicfoldError(message, code="bad_trial")

    def decide(event: Event) -> actions.Action:
        if event.trial:
            raise ConflictError(tr("This event has a time trial already."), code="trial_exists")
        if event.over:
            raise ConflictError(tr("The event is over."), code="event_over")
        return actions.TrialOpened(
            carpet=carpet,
            cards=tuple(cards),
            limit_seconds=limit_seconds,
            seeds_round_1=seeds_round_1 and not event.rounds,
        )

    return actor.organize(decide)


def visible_cards(event: Event, reader: Person) -> tuple[str, ...]:
    secrecy.check_trial(event, reader)
    return trial_of(event).terms.cards


def _check_may_time(actor: EventActor, event: Event, player: int, card: int) -> None:
    """Only the organizer replaces a time."""
    actor.need_judge()
    trial, name = trial_of(event), event.labels[event.player(player).id]
    trial.card(card)
    if actor.by.role == "organizer":
        return
    if trial.closed or event.over:
        raise ForbiddenError(tr("The time trial is closed. Only the organizer can enter a time."))
    if card in trial.attempts.get(player, {}):
        message = tr(
            "{name} has a time for card {card} already. Undo it to fold again.",
            name=name,
            card=card,
        )
        raise ConflictError(message, code="timed_already")


def keep_time(
    actor: EventActor, player: int, card: int, seconds: float | None, photo: bytes | None = None
) -> Receipt:
    """No `seconds`, or more than the limit, is a card that was not folded in time."""
    if seconds is not None and not (math.isfinite(seconds) and seconds > 0):
        raise MagicfoldError(tr("A time is a number of seconds above 0."), code="bad_time")

    def decide(timeline: Timeline) -> list[actions.Action]:
        _check_may_time(actor, timeline.event, player, card)
        trial = trial_of(timeline.event)
        in_time = seconds is not None and seconds <= trial.terms.limit_seconds
        return [
            actions.TrialTimed(
                trial=trial.entry,
                player=player,
                card=card,
                milliseconds=max(1, round(1000 * seconds)) if seconds and in_time else None,
                photo=None if photo is None else actor.store.log.put_blob(photo),
            )
        ]

    return actor.record(decide)


def close_trial(actor: EventActor) -> Receipt:
    def decide(event: Event) -> actions.Action:
        if trial_of(event).closed:
            raise ConflictError(tr("The time trial is closed already."), code="trial_closed")
        return actions.TrialClosed()

    return actor.organize(decide)


def leaderboard(event: Event) -> list[TrialLine]:
    """Division after division, the fastest first. Equal times share a rank."""
    totals, lines = trial_of(event).totals, []
    players = [event.players[n] for n in totals if not event.players[n].disqualified]
    players.sort(key=lambda player: (totals[player.id], player.id))
    for division in event.divisions:
        rank, own = 1, (player for player in players if player.division == division)
        for total, level in groupby(own, key=lambda player: totals[player.id]):
            tied = [TrialLine(rank, player, total) for player in level]
            lines += tied
            rank += len(tied)
    return lines
