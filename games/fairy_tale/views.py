"""What a seat sees of Fairy Tale: as JSON, as numbers and as text."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from magicfold.games.fairy_tale.cards import ANY, kind_name
from magicfold.games.fairy_tale.moves import Close, Open, Pick, Play, Swap
from magicfold.games.fairy_tale.options import ROUNDS, TABLEAU_SIZE
from magicfold.games.fairy_tale.scoring import Score
from magicfold.games.fairy_tale.table import Table
from magicfold.games.moves import Move
from magicfold.games.state import View
from magicfold.words import component, tr, trn

PHASES = ("pick", "play", "open", "close", "swap", "over")


def view(state: Table, seat: int | None) -> View:
    seen = {played.name for other in state.seats for played in other.tableau}
    you = None
    if seat is not None:
        own = state.seats[seat]
        seen.update(own.hand, own.picks, [own.chosen] if own.chosen else [])
        you = {
            "hand": list(own.hand),
            "picks": list(own.picks),
            "chosen": own.chosen,
            "duties": list(own.duties),
            "flips": list(own.flips),
            "swap": own.swap and own.swap.to_json(),
        }
    return {
        "phase": state.phase,
        "round": state.round,
        "direction": state.direction,
        "deck_size": len(state.deck),
        "acting": list(state.acting),
        "swappers": list(state.swappers),
        "seat": seat,
        "you": you,
        "players": [_player(state, number, score) for number, score in enumerate(state.scores())],
        "cards": {name: state.cards.by_name[name].to_json() for name in sorted(seen)},
    }


def _player(state: Table, number: int, score: Score) -> dict[str, Any]:
    seat = state.seats[number]
    return {
        "name": state.names[number],
        "partner": state.partner(number),
        "waiting": number in state.waiting,
        "hand_size": len(seat.hand),
        "picks_size": len(seat.picks),
        "tableau": [{"card": played.name, "open": played.open} for played in seat.tableau],
        "score": score.to_json(),
    }


def features(state: Table, seat: int) -> list[int]:
    """The phase and round, own secrets, then every tableau by position, from this seat on."""
    own, cards = state.seats[seat], state.cards
    numbers = [int(state.phase == phase) for phase in PHASES] + [state.round]
    flipping = [own.tableau[position].name for position in own.flips]
    for pile in (own.hand, own.picks, [own.chosen], flipping):
        copies = Counter(pile)
        numbers += [copies[name] for name in cards.by_name]
    numbers += [own.duties.count(kind) for kind in (*cards.factions, *cards.categories, ANY)]
    card_numbers = {name: number for number, name in enumerate(cards.by_name, 1)}
    for other in state.seats[seat:] + state.seats[:seat]:
        signed = [card_numbers[p.name] if p.open else -card_numbers[p.name] for p in other.tableau]
        numbers += signed + [0] * (TABLEAU_SIZE - len(signed))
    return numbers


def label(state: Table, move: Move) -> str:
    if isinstance(move, Pick):
        return tr("Pick {card}", card=component(move.card))
    if isinstance(move, Play):
        return tr("Play {card}", card=component(move.card))
    if isinstance(move, Open):
        return tr("Open {card} (as {kind})", card=component(move.card), kind=kind_name(move.kind))
    if isinstance(move, Close):
        return tr("Close {card} (as {kind})", card=component(move.card), kind=kind_name(move.kind))
    assert isinstance(move, Swap)
    return tr(
        "Swap your card {give} for your partner's card {take}",
        give=move.give + 1,
        take=move.take + 1,
    )


def render(view: View) -> str:
    number = view["round"]
    heading = (
        tr("Round {round} of {rounds}, passing left", round=number, rounds=ROUNDS)
        if view["direction"] == "left"
        else tr("Round {round} of {rounds}, passing right", round=number, rounds=ROUNDS)
    )
    lines = [str(heading)]
    for player in view["players"]:
        who, total = player["name"], player["score"]["total"]
        if (partner := player["partner"]) is not None:
            who = tr("{name}, with {partner}", name=who, partner=view["players"][partner]["name"])
        lines.append(f"\n{who}: {trn('{count} point', '{count} points', total)}")
        if view["phase"] == "over":
            lines += [
                f"  {line['points']:>3}  {line['count']} × {component(line['card'])}: {line['why']}"
                for line in player["score"]["lines"]
            ]
        elif player["tableau"]:
            cards = [f"{place} {_played(one)}" for place, one in enumerate(player["tableau"], 1)]
            lines.append(f"  {' · '.join(cards)}")
    for title, key in ((tr("Your picks"), "picks"), (tr("In your hand"), "hand")):
        if view["you"] and view["you"][key]:
            lines.append(f"\n{title}:")
            for card in (view["cards"][name] for name in view["you"][key]):
                name, faction, category = (
                    component(card[f]) for f in ("name", "faction", "category")
                )
                lines.append(f"  {name} ({faction} {category}): {card['text']}")
    return "\n".join(lines)


def _played(played: Mapping[str, Any]) -> str:
    card = component(played["card"])
    return card if played["open"] else tr("{card} (closed)", card=card)
