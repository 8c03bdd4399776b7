"""Running the shared deal: choosing its deck and showing its hands."""

import secrets
from collections.abc import Sequence

from magicfold.deck import SpellCard
from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError
from magicfold.tournament.conduct import secrecy
from magicfold.tournament.conduct.actor import MAX_CARDS, EventActor
from magicfold.tournament.conduct.people import Person, clean_name
from magicfold.tournament.event import Event
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import HAND, MAX_SEED, Deal, GradedCard
from magicfold.tournament.rounds.deals import deal_round
from magicfold.tournament.rounds.tables import Round
from magicfold.tournament.store.events import Receipt
from magicfold.words import Message, tr, trn

FEWEST_CARDS = 2 * HAND


def graded(spells: Sequence[SpellCard]) -> tuple[GradedCard, ...]:
    """The cards that can be folded with no Djinn."""
    return tuple(
        GradedCard(
            card=str(s.card),
            clouds=s.clouds,
            difficulty=s.difficulty,
            advanced=s.advanced,
            djinn=s.djinn,
        )
        for s in spells
        if s.solvable and s.difficulty is not None
    )


def choose_deck(
    actor: EventActor,
    name: str,
    carpet: int,
    spells: Sequence[SpellCard],
    *,
    seed: int | None = None,
) -> Receipt:
    """Deal each round from these cards. The seed is not the event's, which anybody can read."""
    cards = graded(spells)
    if len(cards) < FEWEST_CARDS:
        message = tr(
            "A shared deal needs {fewest} cards that can be folded, and this deck has {number}.",
            fewest=FEWEST_CARDS,
            number=len(cards),
        )
        raise MagicfoldError(message, code="too_few_cards")
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise MagicfoldError(
            tr("A seed is from 0 to {max_seed}.", max_seed=MAX_SEED), code="bad_seed"
        )
    chosen = actions.DeckChosen(
        name=name if isinstance(name, Message) else clean_name(name, tr("A deck's name")),
        carpet=carpet,
        seed=secrets.randbelow(MAX_SEED) if seed is None else seed,
        cards=cards,
    )

    def decide(event: Event) -> actions.Action:
        if len({*event.deck, *(card.card for card in cards)}) > MAX_CARDS:
            message = tr("An event's deck holds at most {max_cards:,} cards.", max_cards=MAX_CARDS)
            raise LimitError(message, code="too_many_cards")
        return _from_now_on(event, chosen)

    return actor.organize(decide)


def stop_dealing(actor: EventActor) -> Receipt:
    """Let each table shuffle its own box again."""

    def decide(event: Event) -> actions.Action:
        if event.deal_deck is None:
            raise ConflictError(tr("This event has no shared deal."), code="no_deal")
        return _from_now_on(event, event.deal_deck.model_copy(update={"cards": ()}))

    return actor.organize(decide)


def _from_now_on(event: Event, chosen: actions.DeckChosen) -> actions.DeckChosen:
    """A round that is seated but has not begun is dealt too."""
    if not event.rounds or event.latest.has_begun:
        return chosen.model_copy(update={"round": None, "deal": None})
    deal = deal_round(chosen, event.latest.number, event.latest.round_format)
    return chosen.model_copy(update={"round": event.latest.number, "deal": deal})


def show_hand(actor: EventActor, *, race: int | None = None, hand: int | None = None) -> Receipt:
    """Start the latest round's deal, or show the hall a hand: by default, the next."""

    def decide(event: Event) -> actions.Action:
        played = event.latest
        races = len(deal_of(played).stacks)
        at_race, at_hand = played.shown or (1, -1)
        if race is not None and not 1 <= race <= races:
            raise MagicfoldError(
                trn(
                    "{name} has {count} race.", "{name} has {count} races.", races, name=played.name
                ),
                code="bad_race",
            )
        following = at_hand + 1 if race in (None, at_race) else 0
        chosen = following if hand is None else hand
        if not 0 <= chosen <= actions.MAX_HAND:
            raise MagicfoldError(
                tr("A hand is from 0 to {max_hand}.", max_hand=actions.MAX_HAND), code="bad_hand"
            )
        return actions.DealShown(round=played.number, race=race or at_race, hand=chosen)

    return actor.organize(decide)


def deal_of(played: Round) -> Deal:
    if played.deal is None:
        raise NotFoundError(tr("{name} has no shared deal.", name=played.name), code="no_deal")
    return played.deal


def shown_cards(played: Round) -> list[GradedCard]:
    """The hand that the hall sees."""
    if played.deal is None or played.shown is None or not played.shown[1]:
        return []
    hands = played.deal.hands(played.shown[0])
    return hands[(played.shown[1] - 1) % len(hands)]


def whole_deal(played: Round, reader: Person) -> Deal:
    secrecy.check_deal(played, reader)
    return deal_of(played)
