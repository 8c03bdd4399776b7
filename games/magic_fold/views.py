"""What a seat sees of the race: as JSON, as numbers and as text."""

import copy
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from magicfold.games.magic_fold import standings
from magicfold.games.magic_fold.board import Meeple
from magicfold.games.magic_fold.components import TOKENS
from magicfold.games.magic_fold.folding import TIMER_SECONDS
from magicfold.games.magic_fold.moves import (
    Arrive,
    CallVerdict,
    ClaimCard,
    Fold,
    Push,
    RiderCard,
    Spend,
    Take,
    TimeUp,
    TurnCobra,
)
from magicfold.games.magic_fold.options import RACES
from magicfold.games.magic_fold.position import Position
from magicfold.games.moves import Move
from magicfold.games.state import View
from magicfold.words import joined, tr, trc, trn
from magicfold.words.messages import notation_in_words

PHASES = ("ready", "fold", "check", "djinn", "push", "over")
_LABELS = {
    "reveal": tr("Reveal the cards"),
    "time_up": tr("The timer has run out"),
    "redeal": tr("Deal again"),
    "last_round": tr("Call time: finish the round and rank by distance"),
}


def view(race: Position, seat: int | None) -> View:
    folding = race.folding
    attempt = None if seat is None else folding.attempts.get(seat)
    return {
        "phase": race.phase,
        "table": race.options.table,
        "own_cards": race.options.own_cards,
        "seat": seat,
        "round": race.round,
        "race": len(race.finishes) + (race.phase != "over"),
        "races": RACES if race.options.championship else 1,
        "last_round": race.last_round,
        "follows_table": race.follows_table,
        "track": race.box.track.to_json() if race.keeps_places else None,
        "stand_in": race.keeps_places and _has_stand_ins(race),
        "cobras": list(race.board.cobras) if race.keeps_places else [],
        "bitten": race.board.bitten[0].number if race.board.bitten else None,
        "meeples": [_meeple(race, meeple) for meeple in race.board.meeples],
        "offers": [_offer(race, token) for token in range(1, TOKENS + 1)],
        "folding": attempt.token if attempt else None,
        "clock": folding.clock,
        "deadline": folding.deadline,
        "wake_at": folding.next_finish if race.real_seats else None,
        "timer_seconds": TIMER_SECONDS,
        "checking": _checking(race),
        "events": copy.deepcopy(race.commentary.events),
        "finishes": [list(finish) for finish in race.finishes],
        "places": list(race.places),
        "ranking": list(race.ranking),
        "tie_breaks": standings.tie_breaks(race, race.ranking),
        "deck_size": len(race.deck),
    }


def _has_stand_ins(race: Position) -> bool:
    return race.box.track.stand_in or any(cobra.stand_in for cobra in race.box.cobras)


def _meeple(race: Position, meeple: Meeple) -> dict[str, Any]:
    number, arrivals = meeple.number, race.board.arrivals
    scores = race.options.championship and (race.ranks_rider or not meeple.rider)
    unknown = () if race.keeps_places else ("space", "djinn", "usable_djinn")
    return {field.name: getattr(meeple, field.name) for field in fields(meeple)} | {
        "usable_djinn": meeple.usable_djinn,
        **dict.fromkeys(unknown),
        "token": next((t for t, holder in race.folding.claims.items() if holder == number), None),
        "points": standings.points(number, race.finishes) if scores else 0,
        "place": arrivals.index(number) + 1 if number in arrivals else None,
    }


def _offer(race: Position, number: int) -> dict[str, Any]:
    token, card = race.box.tokens[number - 1], race.folding.cards[number - 1]
    face = {
        "card": card.card or None,
        "card_key": race.spell(card).sorted_notation if card.card else None,
        "clouds": card.clouds,
        "djinn": card.djinn,
        "difficulty": card.difficulty,
        "solvable": card.solvable,
        "most_djinn": race.most_djinn(card),
    }
    return {
        "token": number,
        "token_clouds": token.clouds,
        "token_djinn": token.djinn,
        "token_push": token.push,
        **(face if race.is_face_up(number) else dict.fromkeys(face)),
        "claimed_by": race.folding.claims.get(number),
        "outcome": race.outcomes.get(number),
    }


def _checking(race: Position) -> dict[str, Any] | None:
    if not race.token:
        return None
    return {
        "seat": race.checked.number,
        "token": race.token,
        "card": race.card.card or None,
        "usable_djinn": race.checked.usable_djinn,
        "djinn_needed": race.djinn_needed if race.phase == "djinn" else None,
    }


def features(race: Position, seat: int) -> list[int]:
    """The phase, the seat, the timer, the cobras, each meeple in seat order, then each card."""
    folding = race.folding
    numbers = [int(race.phase == phase) for phase in PHASES]
    numbers += [seat, len(race.finishes), race.token, race.djinn_needed * (race.phase == "djinn")]
    numbers.append(int(folding.deadline - folding.clock) if folding.deadline else -1)
    numbers += [int(space in race.board.cobras) for space in race.box.track.cobra_spaces]
    for meeple in race.board.meeples:
        numbers += [meeple.space, meeple.djinn, int(bool(meeple.one_hand)), int(meeple.no_djinn)]
        numbers.append(standings.points(meeple.number, race.finishes))
    for token, card in enumerate(folding.cards, 1):
        face = [card.clouds, round(10 * card.difficulty), race.most_djinn(card)]
        numbers += face if race.is_face_up(token) else [0] * len(face)
        numbers.append(folding.claims.get(token, -1))
    return numbers


def label(race: Position, move: Move) -> str:
    if isinstance(move, Fold | ClaimCard):
        token, card = move.token, race.spell(race.folding.cards[move.token - 1])
        return (
            tr("Fold card {token}: {card}", token=token, card=card)
            if isinstance(move, Fold)
            else tr("Claim card {token}: {card}", token=token, card=card)
        )
    if isinstance(move, Take):
        return trn(
            "Took token {token} and {count} cloud",
            "Took token {token} and {count} clouds",
            move.clouds or 0,
            token=move.token,
        )
    if isinstance(move, RiderCard):
        return trn(
            "The Shadow Rider's card shows {count} cloud",
            "The Shadow Rider's card shows {count} clouds",
            move.clouds,
        )
    if isinstance(move, TurnCobra):
        return tr("No cobra lies there") if move.cobra is None else race.box.cobras[move.cobra].text
    if isinstance(move, Arrive):
        return tr("{name} reached the Sky Palace", name=race.board.meeples[move.meeples[0]].name)
    if isinstance(move, TimeUp) and race.phase == "take":
        return tr("Nobody else has a card")
    if isinstance(move, CallVerdict):
        if move.djinn:
            return trn("Match with {count} Djinn", "Match with {count} Djinn", move.djinn)
        return trc("verdict", "Match") if move.matched else trc("verdict", "Miss")
    if isinstance(move, Spend):
        return (
            trn("Spend {count} Djinn", "Spend {count} Djinn", race.djinn_needed)
            if move.accept
            else tr("Keep the Djinn, and miss")
        )
    if isinstance(move, Push):
        return tr("Push {name} back", name=race.board.meeples[move.meeple].name)
    return _LABELS[move.type]


def render(view: View) -> str:
    when = (
        tr(
            "Race {race} of {races}, round {round}",
            race=view["race"],
            races=view["races"],
            round=view["round"],
        )
        if view["races"] > 1
        else tr("Round {round}", round=view["round"])
    )
    if not (track := view["track"]):
        racers = [
            _joined([meeple["name"], view["races"] > 1 and _points(meeple)])
            for meeple in view["meeples"]
        ]
        return joined([tr("{when}  (the table's board has the places)", when=when), *racers], "\n")
    marks = {0: "|", track["palace"]: "P"} | dict.fromkeys(view["cobras"], "c")
    marks |= {shortcut["start"]: ">" for shortcut in track["shortcuts"]}
    lines: list[str] = [tr("{when}  (c cobra, > shortcut, P the Sky Palace)", when=when)]
    if view["stand_in"]:
        lines.append(tr("This board is magicfold's stand-in, not the one in the box."))
    for meeple in view["meeples"]:
        here = marks | {meeple["space"]: "@"}
        path = "".join(here.get(space, ".") for space in range(track["palace"] + 1))
        facts = [
            meeple["name"],
            not meeple["rider"] and _djinn(meeple["djinn"]),
            view["races"] > 1 and _points(meeple),
            meeple["one_hand"] == "left" and tr("left hand only"),
            meeple["one_hand"] == "right" and tr("right hand only"),
            meeple["no_djinn"] and tr("may use no Djinn"),
        ]
        lines.append(f"{path} {meeple['space']:>3}  " + _joined(facts))
    if view["phase"] != "over" and (shown := [o for o in view["offers"] if o["clouds"]]):
        lines += ["", *(_offer_line(view, offer) for offer in shown)]
    if view["bitten"] is not None:
        lines.append(
            tr("Which cobra did {name} turn up?", name=view["meeples"][view["bitten"]]["name"])
        )
    if view["phase"] == "fold" and view["deadline"]:
        lines.append(
            tr("{seconds:.0f} seconds are left.", seconds=view["deadline"] - view["clock"])
        )
    return "\n".join(map(str, lines))


def _offer_line(view: View, offer: dict[str, Any]) -> str:
    djinn = offer["djinn"] + offer["token_djinn"]
    holder = offer["claimed_by"]
    facts = [
        trn("{count} space", "{count} spaces", offer["clouds"] + offer["token_clouds"]),
        djinn and _djinn(djinn),
        offer["token_push"] and tr("a push"),
        not view["own_cards"] and tr("difficulty {difficulty:.1f}", difficulty=offer["difficulty"]),
        holder is not None and tr("taken by {name}", name=view["meeples"][holder]["name"]),
    ]
    card = notation_in_words(offer["card"]) if offer["card"] else tr("from the box")
    return tr(
        "Card {token}: {card}  ({facts})", token=offer["token"], card=card, facts=_joined(facts)
    )


def _points(meeple: dict[str, Any]) -> str:
    return trn("{count} point", "{count} points", meeple["points"])


def _djinn(number: int) -> str:
    return trn("{count} Djinn", "{count} Djinn", number)


def _joined(facts: Iterable[object]) -> str:
    return joined(filter(None, facts))
