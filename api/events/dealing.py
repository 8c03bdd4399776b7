"""The cards that an event deals from, graded by the solver, and a table's race on a phone."""

from dataclasses import replace

from magicfold.api.events.opening import carpets_to_try, event_carpet
from magicfold.api.library.saved_decks import pictured_deck
from magicfold.api.matches import new_match, race_deck
from magicfold.deck import Deck
from magicfold.games.match import MAX_NAME_LENGTH
from magicfold.layout import Layout
from magicfold.solver.decks.difficulty import grade
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.rulings import cards_on
from magicfold.tournament.rounds.dealer import FEWEST_CARDS, graded, whole_deal
from magicfold.tournament.store.matches import MatchStore, Tokens
from magicfold.words import tr

GENERATED_DECK = tr("magicfold's generated deck")
SAVED_CARDS = tr("The event's saved cards")


def first_carpet(actor: EventActor, carpet: int | None = None) -> tuple[int, Layout]:
    number = carpets_to_try(actor, carpet)[0]
    return number, event_carpet(actor, number).layout


def event_deck(actor: EventActor, layout: Layout, *, standard: bool = False) -> tuple[str, Deck]:
    """The event's saved cards if they are enough, else the deck in use, else our generated one.

    Saved cards have no reward, so they take that of the deck in use, or else the solver's.
    """
    if not standard:
        in_use = pictured_deck(actor.store.log, layout, event=actor.event_id)
        printed = {spell.card.key: spell.clouds for spell in in_use or ()}
        if dealt := actor.event.deal_deck:
            known = {card.card: card.clouds for card in dealt.cards}
            printed |= {card.key: known[str(card)] for card in cards_on(layout, known)}
        spells = [grade(layout, card) for card in cards_on(layout, actor.event.deck)]
        spells = [replace(s, clouds=printed.get(s.card.key, s.clouds)) for s in spells]
        if len(graded(spells)) >= FEWEST_CARDS:
            return SAVED_CARDS, Deck(layout, tuple(spells))
        if in_use and len(graded(in_use.cards)) >= FEWEST_CARDS:
            return tr("The deck in use"), in_use
    return GENERATED_DECK, race_deck(layout)


def start_race(actor: EventActor, matches: MatchStore, round_number: int, number: int) -> Tokens:
    """Start a table's race on a phone: strict, played out, and on the round's deal, if any."""
    event = actor.event
    table, played = actor.own_table(event, round_number, number), event.round(round_number)
    options: dict[str, object] = {
        "table": True,
        "play_out": True,
        "championship": played.round_format == "championship",
    }
    if played.deal:
        deal = whole_deal(played, actor.by)
        _, layout = first_carpet(actor, deal.carpet)
        deck, seed = Deck(layout, tuple(card.spell(layout) for card in deal.cards)), deal.seed
        options["stacks"] = deal.stacks
    else:
        deck, seed = race_deck(first_carpet(actor)[1]), None
    names = [_shortened(event.labels[player]) for player in table.players]
    match = new_match("magic-fold", names, options=options, seed=seed, deck=deck, strict=True)
    tokens = matches.create(match, author=actor.by.name)
    replace(actor, request_id=None).link_race(round_number, number, tokens.match_id)
    return tokens


def _shortened(name: str) -> str:
    """The end is kept, since that is where two namesakes differ."""
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 9]}…{name[-8:]}"
