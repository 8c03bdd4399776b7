"""Which moves the race allows, and the rule that any other one breaks."""

from magicfold.card import MAX_DJINN
from magicfold.games.magic_fold.components import TOKENS
from magicfold.games.magic_fold.moves import (
    Arrive,
    CallVerdict,
    ClaimCard,
    Correct,
    Fold,
    LastRound,
    Push,
    Redeal,
    Reveal,
    Show,
    Spend,
    TellRound,
    TimeUp,
    Wait,
)
from magicfold.games.magic_fold.position import Position
from magicfold.games.moves import IllegalMove, Move
from magicfold.names import is_plain
from magicfold.words import tr, trn

MAX_SECONDS = 10**8
MAX_NOTE_LENGTH = 200

_FOLDS = {token: Fold(token) for token in range(1, TOKENS + 1)}
_PHASE_OF = {
    Reveal: "ready",
    **dict.fromkeys((Fold, ClaimCard, Wait, TimeUp, Redeal), "fold"),
    **dict.fromkeys((Show, CallVerdict), "check"),
    Spend: "djinn",
    Push: "push",
}


def listed_moves(race: Position, seat: int) -> list[Move]:
    """All but `Show` and `Wait`, and without a claim's time or a call's note."""
    is_real = seat in race.real_seats
    moves: list[Move] = []
    if race.phase == "over":
        return moves
    if race.phase == "ready":
        moves += [Reveal()] * is_real
    elif race.phase == "fold":
        if seat in race.folding.idle_seats:
            moves += [ClaimCard(t) if is_real else _FOLDS[t] for t in race.folding.free_tokens]
        if is_real:
            moves.append(TimeUp() if race.folding.claims else Redeal())
    elif race.token and seat == race.checked.number:
        if race.phase == "check":
            moves += [CallVerdict(True, djinn) for djinn in range(race.spendable_djinn + 1)]
            moves.append(CallVerdict(False))
        elif race.phase == "djinn":
            moves += [Spend(True), Spend(False)]
        elif race.phase == "push":
            moves += [Push(meeple.number) for meeple in race.pushable]
    if is_real and not race.last_round:
        moves.append(LastRound())
    return moves


def possible_moves(race: Position) -> list[Move]:
    tokens = range(1, TOKENS + 1)
    moves: list[Move] = [*map(Fold, tokens), Spend(True), Spend(False)]
    moves += map(Push, range(len(race.board.meeples)))
    if race.options.table:
        moves += [Reveal(), *map(ClaimCard, tokens), TimeUp(), Redeal(), CallVerdict(False)]
        moves += [CallVerdict(True, djinn) for djinn in range(MAX_DJINN + 1)]
    return moves


def refusal(race: Position, seat: int, move: Move) -> IllegalMove | None:
    if isinstance(move, Fold) and seat in race.real_seats:
        return IllegalMove(tr("You fold a real carpet: claim a card when you are done."))
    if not isinstance(move, Fold | Spend | Push) and seat not in race.real_seats:
        return IllegalMove(tr("That move is for a person who folds a real carpet at a table."))
    if isinstance(move, LastRound):
        return IllegalMove(tr("Time was already called."), rule="M24") if race.last_round else None
    if type(move) not in _PHASE_OF and not race.options.own_cards:
        return IllegalMove(tr("That move is for a race with the box's own cards."))
    if _PHASE_OF.get(type(move)) != race.phase:
        return IllegalMove(_what_goes_on(race))
    if race.phase == "ready":
        return None
    if race.phase == "fold":
        return _while_folding(race, seat, move)
    if seat != race.checked.number:
        return IllegalMove(
            tr("Checks go in token order: {name} is next.", name=race.checked.name), rule="M12"
        )
    if isinstance(move, Push) and move.meeple not in [meeple.number for meeple in race.pushable]:
        return IllegalMove(tr("You must push another meeple that is on the track."), rule="M14")
    if isinstance(move, Show) and not race.card.card:
        return IllegalMove(tr("This card was not named, so the carpet is judged by eye."))
    return _of_call(race, move) if isinstance(move, CallVerdict) else None


def _what_goes_on(race: Position) -> str:
    name = race.checked.name if race.token else ""
    return {
        "ready": tr("The cards are still face down."),
        "fold": tr("The players are folding."),
        "check": tr("Folding has stopped, and {name}'s carpet is being checked.", name=name),
        "djinn": tr("{name} must first say whether to spend Djinn.", name=name),
        "take": tr("The box's own cards are in play: say which token each player took."),
        "rider": tr("First say how many clouds the Shadow Rider's card shows."),
        "cobra": tr("First say which cobra was turned up."),
        "push": tr("{name} must first push another meeple.", name=name),
    }[race.phase]


def host_only(race: Position, move: Move, clock: float) -> str | None:
    """What a strict match keeps for its host, since it would cut the others short (M25)."""
    if isinstance(move, LastRound):
        return tr("call the time limit")
    if isinstance(move, TellRound | Correct | Arrive):
        return tr("speak for the whole table")
    deadline = race.folding.deadline
    if isinstance(move, Redeal | TimeUp) and (deadline is None or clock < deadline):
        return tr("end a round before the sand has run out")
    return None


def _while_folding(race: Position, seat: int, move: Move) -> IllegalMove | None:
    folding = race.folding
    if isinstance(move, TimeUp) and not folding.claims:
        return IllegalMove(tr("The timer starts at the first claim."), rule="M11")
    if isinstance(move, Redeal) and folding.claims:
        return IllegalMove(tr("The table may deal again only if nobody has claimed."), rule="M11")
    seconds = move.seconds if isinstance(move, ClaimCard | Wait) else None
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        return IllegalMove(tr("A time is the number of seconds since the reveal."))
    if not isinstance(move, Fold | ClaimCard):
        return None
    if refusal := claim_refusal(race, seat, move.token):
        return refusal
    if seconds is not None and folding.has_run_out(seconds):
        return IllegalMove(tr("The timer had run out."), rule="M11")
    return None


def claim_refusal(race: Position, seat: int, token: int) -> IllegalMove | None:
    folding = race.folding
    if seat not in folding.idle_seats:
        return IllegalMove(tr("A player takes one card, for good."), rule="M11")
    if token in folding.claims:
        return IllegalMove(
            tr("{name} has that card.", name=race.names[folding.claims[token]]), rule="M11"
        )
    if token not in folding.free_tokens:
        return IllegalMove(tr("The tokens are numbered 1 to {tokens}.", tokens=TOKENS))
    return None


def _of_call(race: Position, call: CallVerdict) -> IllegalMove | None:
    meeple = race.checked
    if call.note and (len(call.note) > MAX_NOTE_LENGTH or not _is_one_line(call.note)):
        return IllegalMove(
            tr(
                "A note is one line of at most {max_note_length} characters.",
                max_note_length=MAX_NOTE_LENGTH,
            )
        )
    if call.djinn and not call.matched:
        return IllegalMove(tr("A failed claim spends no Djinn."), rule="M6")
    if call.djinn > 0 and meeple.no_djinn:
        return IllegalMove(tr("{name} may use no Djinn this round.", name=meeple.name), rule="M17")
    if not 0 <= call.djinn <= meeple.djinn:
        return IllegalMove(
            trn(
                "{name} holds {count} Djinn.",
                "{name} holds {count} Djinn.",
                meeple.djinn,
                name=meeple.name,
            ),
            rule="M6",
        )
    if call.djinn > race.spendable_djinn:
        return IllegalMove(tr("At least one entry of the card must be truly met."), rule="M5")
    return None


def _is_one_line(text: str) -> bool:
    return is_plain(text) and text.splitlines() == [text]
