"""What a seat knows of a game of Voodoo, as JSON and as numbers."""

from typing import Any, get_args

from magicfold.games.state import View
from magicfold.games.voodoo.dice import wild_payments
from magicfold.games.voodoo.moves import Lapse, Report
from magicfold.games.voodoo.reports import allows
from magicfold.games.voodoo.table import Dispute, Hex, Phase, Table


def seat_view(table: Table, seat: int | None) -> View:
    cards = table.cards
    return {
        "seat": seat,
        "phase": "over" if table.result else table.phase,
        "turn": table.turn,
        "active": table.active,
        "responders": list(table.responders),
        "ingredients": list(cards.ingredients),
        "dice": list(table.dice),
        "free_reroll": table.free_rerolls > 0,
        "free_rerolls": table.free_rerolls,
        "rerolls": table.rerolls,
        "dice_given_up": table.dice_given_up,
        "rerolls_left": table.rerolls_left(),
        "winning_score": cards.winning_score,
        "big_skulls": list(cards.big_skulls),
        "target_card": table.target_card,
        "players": [_player(table, number) for number in range(table.players)],
        "curses": [_hex(table, laid) for laid in table.hexes.values()],
        "declared": table.declared and _hex(table, table.declared),
        "dispute": table.dispute and _dispute(table, table.dispute),
        "decks": {
            "curses": len(table.curse_deck),
            "artifacts": len(table.artifact_deck),
            "permanent": len(table.permanent_deck),
        },
        "hand": None if seat is None else _hand(table, seat),
    }


def _player(table: Table, seat: int) -> dict[str, Any]:
    player = table.seats[seat]
    return {
        "name": table.names[seat],
        "score": player.score,
        "best_score": player.best_score,
        "curses": len(player.curses),
        "artifacts": len(player.artifacts),
        "dice": table.dice_pool(seat),
        "artifact_price": table.artifact_price(seat),
        "permanent": [
            table.cards.permanent[name].to_json() | {"lapsed": name in table.lapses}
            for name in player.permanent
        ],
        "afflictions": [
            _affliction(table, seat, name)
            for name in (*table.hexes, *player.permanent)
            if name not in table.hexes or seat in table.hexes[name].victims
        ],
    }


def _affliction(table: Table, victim: int, name: str) -> dict[str, Any]:
    """A curse on a player, and who may speak of a lapse in it right now."""
    laid = table.hexes.get(name)
    card = table.cards.curse[name] if laid else table.cards.permanent[name]
    is_heard = not table.result and not table.dispute
    report = Report(name, victim)
    return {
        "name": name,
        "text": card.to_json()["text"],
        "caster": laid.caster if laid else None,
        "lapsed": table.lapses.get(name) == victim,
        "may_own_up": is_heard and allows(table, victim, Lapse(name)),
        "reporters": [
            seat
            for seat in table.reporters(name, victim)
            if is_heard and allows(table, seat, report)
        ],
    }


def _hex(table: Table, laid: Hex) -> dict[str, Any]:
    return table.cards.curse[laid.curse].to_json() | {
        "caster": laid.caster,
        "victims": list(laid.victims),
        "lapsed_by": table.lapses.get(laid.curse),
    }


def _dispute(table: Table, dispute: Dispute) -> dict[str, Any]:
    card = table.cards.curse.get(dispute.curse) or table.cards.permanent[dispute.curse]
    return {
        "curse": dispute.curse,
        "text": card.to_json()["text"],
        "reporter": dispute.reporter,
        "victim": dispute.victim,
        "denied": dispute.denied,
        "jurors": list(dispute.jurors),
    }


def _hand(table: Table, seat: int) -> dict[str, Any]:
    player = table.seats[seat]
    dice = table.dice if seat == table.active else ()
    curses = [table.cards.curse[name] for name in player.curses]
    return {
        "curses": [
            curse.to_json() | {"affordable": bool(wild_payments(dice, curse.needs, curse.wilds))}
            for curse in curses
        ],
        "artifacts": [table.cards.artifact[name].to_json() for name in player.artifacts],
    }


def features(table: Table, seat: int) -> list[int]:
    """Seats are counted clockwise from the viewer, who is 1; 0 stands for nobody."""
    order = [seat, *table.opponents(seat)]
    cards, hand = table.cards, table.seats[seat]

    def place(other: int | None) -> int:
        return 0 if other is None else order.index(other) + 1

    numbers = [seat, get_args(Phase).index(table.phase), place(table.active)]
    numbers += [place(table.target_card), table.rerolls, table.free_rerolls, table.dice_given_up]
    numbers += [len(table.curse_deck), len(table.artifact_deck), len(table.permanent_deck)]
    numbers += [table.dice.count(face) for face in cards.ingredients]
    numbers += [hand.artifacts.count(name) for name in cards.artifact]
    for player in (table.seats[other] for other in order):
        numbers += [player.score, len(player.curses), len(player.artifacts)]
        numbers += [int(name in player.permanent) for name in cards.permanent]
    for name in cards.curse:
        declared = table.declared if table.declared and table.declared.curse == name else None
        laid = declared or table.hexes.get(name)
        numbers += [int(name in hand.curses), int(declared is not None)]
        numbers += [place(laid.caster), place(laid.victims[0])] if laid else [0, 0]
    return numbers
