"""Matches of any game: create one, see it from a seat, move, undo and read the log."""

import json
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Depends, File, Form, Header, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from magicfold.api import matches
from magicfold.api.answers import Worded
from magicfold.api.http.access.control import Access, Caller, Sender
from magicfold.api.http.access.invitation import base_url, qr_picture
from magicfold.api.http.errors import HttpError, senders_fault
from magicfold.api.http.routes.games import DataFileText, GameName, typed_components
from magicfold.api.http.schemas.fields import Body, DataDir, RequestId, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.api.library.carpets import name_of_cloth, open_saved
from magicfold.api.library.saved_boards import saved_board
from magicfold.games.magic_fold.components import RaceSet
from magicfold.games.match import MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_SEED, Match, match_json
from magicfold.games.moves import HostOnly, IllegalMove, WrongToken
from magicfold.games.playing import ask_for_hint, may_hint
from magicfold.names import quoted
from magicfold.tournament.conduct import secrecy
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.store.links import Holder
from magicfold.tournament.store.matches import MatchStore, Tokens
from magicfold.tournament.store.stored_match import StoredMatch, unknown_match
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.deck import Deck

router = APIRouter(prefix="/v1/matches", tags=["Matches"])

RECENT_LINES = 30
_STRICT = (
    "Only the host ends a round early, calls time, or undoes past a reveal. Left "
    "out: true for several people. Send false for a match on one device."
)
_HOST_SEATS = (
    "The seats that the host plays. The host then needs the others' consent for "
    "what `strict` names and sees none of their secrets, and their tokens are "
    "invitations to `/seat`."
)


async def _store(request: Request) -> AsyncIterator[MatchStore]:
    try:
        yield request.app.state.matches
    except (WrongToken, HostOnly) as error:
        raise HttpError(403, error.message, code=error.code) from None
    except IllegalMove as error:
        raise HttpError(400, error.message, code=error.code, details={"rule": error.rule}) from None


Store = Annotated[MatchStore, Depends(_store)]
Token = Annotated[
    str | None,
    Header(alias="X-Seat-Token", description="A seat's or the host's. Spectators have none."),
]


def _may_watch(
    match_id: str, request: Request, store: Store, sender: Sender, token: Token = None
) -> None:
    """Refuse a look at a match to one who has no token of it, and no other right to see it."""
    with store.open(match_id) as stored:
        if stored.holder(token) is not None or (sender and sender.identity == stored.guest):
            return
    if sender is None or sender.person.role == "guest":
        raise unknown_match()
    _check_deal(match_id, request, sender.person)


def _check_deal(match_id: str, request: Request, reader: Person) -> None:
    events = request.app.state.events
    for event in events.ids() if reader.role != "organizer" else ():
        secrecy.check_match(events.timeline(event), match_id, reader)


_WATCHED = [Depends(_may_watch)]
SeatQuery = Annotated[int | None, Query(ge=0, description="For the host: whose view.")]
Step = Annotated[
    int | None, Field(ge=0, description="The `step` last seen. A second tap then gets a 409.")
]


class NewSeat(Body):
    name: str | None = Field(default=None, max_length=MAX_NAME_LENGTH)
    bot: Literal["random", "smart", "search"] | None = None


class NewMatch(Body):
    game: GameName
    seats: list[NewSeat] = Field(min_length=1, max_length=6, examples=[[{}, {"bot": "smart"}]])
    mode: str | None = Field(default=None, max_length=40)
    options: dict[str, Any] = Field(default={}, description="Changes to the mode.")
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    components: DataFileText = None
    carpet: str | None = Field(default=None, description="For the race: a saved carpet's name.")
    deck: str | list[str] | None = Field(
        default=None, description="For the race: a deck file's text, or its lines."
    )
    board: str | None = Field(default=None, description="For the race: a saved board's name.")
    strict: bool | None = Field(default=None, description=_STRICT)
    host_seats: list[int] = Field(default=[], max_length=6, description=_HOST_SEATS)


class MoveRequest(Body):
    move: dict[str, Any] = Field(examples=[{"type": "pick", "card": "Castle"}])
    seat: int | None = Field(default=None, ge=0, description="Needed with the host's token.")
    step: Step = None


class UndoRequest(Body):
    seat: int | None = Field(default=None, ge=0, description="For the host: whose view to return.")
    step: Step = None


class Consent(Body):
    agreed: bool
    step: Step = None


class SeatAnswer(Worded):
    seat: int
    name: str
    bot: str | None
    opened: int = Field(description="How often its invitation was taken up. Once is usual.")


class SeatWithToken(SeatAnswer):
    token: str | None
    url: str | None = Field(default=None, description="Opens this seat on the player's own phone.")
    qr: str | None = Field(default=None, description="The address as a QR code, in a `data:` URL.")


class OfferedMove(Worded):
    seat: int
    move: dict[str, Any]
    label: str


class PleaAnswer(Worded):
    seat: int = Field(description="Who would make the move, or whose move would be taken back.")
    move: str | None = Field(description="The move in words. Null: an undo.")
    waits_for: list[int]


class ResultAnswer(Worded):
    winners: list[int]
    scores: list[int]
    summary: str
    finished: bool


class MatchAnswer(Worded):
    id: str
    game: str
    mode_options: dict[str, Any]
    seats: list[SeatAnswer]
    seat: int | None = Field(description="Whose view this is; null for a spectator's.")
    step: int
    to_move: list[int]
    view: dict[str, Any]
    moves: list[OfferedMove]
    result: ResultAnswer | None
    can_undo: bool
    can_export: bool
    can_hint: bool
    strict: bool
    host_seats: list[int] = Field(description="Empty: the host referees, and may see every hand.")
    plea: PleaAnswer | None = Field(description="What the host asks the others to allow.")
    started: str
    changed: str = Field(description="When the last move or undo was made.")
    clock: float = Field(description="In a race at a table: the seconds since the last reveal.")
    idle_seconds: float = Field(description="Since the last change.")
    log: list[str] = Field(description=f"The last {RECENT_LINES} lines.")
    log_length: int


class CreatedMatch(BaseModel):
    id: str
    host_token: str = Field(description="Acts for every person. Tokens are shown only this once.")
    seats: list[SeatWithToken]
    table: MatchAnswer


class TakenSeat(BaseModel):
    token: str
    table: MatchAnswer


class ImportedMatch(CreatedMatch):
    carpet: str | None = Field(description="For a race: the carpet here that has its layout.")


class LogAnswer(Worded):
    lines: list[str]
    length: int


@router.post("", status_code=201)
async def create_match(
    request: NewMatch,
    http: Request,
    store: Store,
    data: DataDir,
    sender: Sender,
    access: Access,
    pool: SlowPool,
) -> CreatedMatch:
    """Start a match, and get its tokens. Bots move by themselves."""

    def create() -> CreatedMatch:
        match = matches.new_match(
            request.game,
            [seat.name for seat in request.seats],
            bots=[seat.bot for seat in request.seats],
            mode=request.mode,
            options=request.options,
            seed=request.seed,
            components=typed_components(request.game, request.components),
            deck=_deck(request, data),
            board=saved_board(http.app.state.log, request.board) if request.board else None,
        )
        match.strict = _is_strict(match, request.strict)
        foreseen = request.seed is not None or request.options.keys() & match.options.secret
        if match.strict and request.host_seats and foreseen:
            message = tr("A host who plays cannot choose the seed or the deal.")
            raise HttpError(400, message, code="bad_options")
        answer = created(store, _stored(store, match, request.host_seats, sender))
        _add_invitations(answer, match, base_url(http, access))
        return answer

    return await pool.run(create)


@router.post("/import", status_code=201)
async def import_match(
    file: Annotated[UploadFile, File(description="From the export, or from `magicfold play`.")],
    http: Request,
    store: Store,
    data: DataDir,
    sender: Sender,
    access: Access,
    pool: SlowPool,
    strict: Annotated[bool | None, Form(description=_STRICT)] = None,
    host_seats: Annotated[list[int] | None, Form(description=_HOST_SEATS)] = None,
) -> ImportedMatch:
    """Go on with a saved match, as a new one with new tokens."""

    def create() -> ImportedMatch:
        source = quoted(file.filename) if file.filename else tr("The file")
        with senders_fault():
            saved = match_json(file.file.read(MAX_FILE_BYTES + 1), source=source)
            match = Match.from_json(saved, source=source)
        match.strict |= _is_strict(match, strict)
        answer = created(store, _stored(store, match, host_seats or [], sender))
        _add_invitations(answer, match, base_url(http, access))
        return ImportedMatch(**dict(answer), carpet=_carpet_of(match, data))

    return await pool.run(create)


@router.get("/{match_id}", dependencies=_WATCHED)
def view_match(
    match_id: str, store: Store, token: Token = None, seat: SeatQuery = None
) -> MatchAnswer:
    """Get one seat's view and legal moves. With no token, get a spectator's view."""
    with store.open(match_id) as stored:
        return _answer(stored, token, seat)


@router.get("/{match_id}/hint", dependencies=_WATCHED)
async def get_hint(
    match_id: str, store: Store, pool: SlowPool, token: Token = None, seat: SeatQuery = None
) -> OfferedMove:
    """Ask what the search bot would do, from this seat's view alone. Nothing is played."""

    def think() -> OfferedMove:
        with store.open(match_id) as stored:
            if (asker := stored.seat_for(token, seat)) is None:
                raise WrongToken(tr("A hint needs a seat's token."))
            search, state = ask_for_hint(stored.match, asker), stored.match.state.copy()
        move = search()
        return OfferedMove(seat=asker, move=move.to_json(), label=state.label(move))

    return await pool.run(think)


@router.post("/{match_id}/seat")
def take_seat(match_id: str, store: Store, caller: Caller, token: Token = None) -> TakenSeat:
    """Take up a seat's link. All see it, and a device that did so earlier loses the seat."""
    if not token:
        raise WrongToken(tr("Taking a seat needs its token."))
    own = store.take_seat(match_id, token, author=caller.name)
    return TakenSeat(token=own, table=view_match(match_id, store, own))


@router.post("/{match_id}/consent")
def answer_plea(
    match_id: str,
    consent: Consent,
    store: Store,
    caller: Caller,
    token: Token = None,
    request_id: RequestId = None,
) -> MatchAnswer:
    """Agree to the host's `plea`, or refuse it. The last consent carries it out."""
    store.answer(match_id, token, **consent.model_dump(), author=caller.name, request_id=request_id)
    return view_match(match_id, store, token)


@router.post("/{match_id}/moves")
def make_move(
    match_id: str,
    request: MoveRequest,
    store: Store,
    caller: Caller,
    token: Token = None,
    request_id: RequestId = None,
) -> MatchAnswer:
    """Make a move. An illegal one changes nothing, and `details.rule` names the rule."""
    store.move(
        match_id,
        token,
        request.move,
        seat=request.seat,
        step=request.step,
        author=caller.name,
        request_id=request_id,
    )
    with store.open(match_id) as stored:
        return _answer(stored, token, None if stored.match.game.open_hands else request.seat)


@router.post("/{match_id}/undo")
def undo_move(
    match_id: str,
    store: Store,
    caller: Caller,
    request: UndoRequest | None = None,
    token: Token = None,
    request_id: RequestId = None,
) -> MatchAnswer:
    """Take back the last move by a person, with the bots' answers. A seat may undo only its own."""
    request = request or UndoRequest()
    with store.open(match_id) as stored:
        stored.seat_for(token, request.seat)
    store.undo(match_id, token, step=request.step, author=caller.name, request_id=request_id)
    return view_match(match_id, store, token, request.seat)


@router.get("/{match_id}/log", dependencies=_WATCHED)
def match_log(
    match_id: str,
    store: Store,
    token: Token = None,
    seat: SeatQuery = None,
    start: Annotated[int, Query(ge=0)] = 0,
) -> LogAnswer:
    """Read what has happened, as one seat saw it, from line `start` on."""
    with store.open(match_id) as stored:
        lines = stored.match.log(stored.seat_for(token, seat))
    return LogAnswer(lines=lines[start:], length=len(lines))


@router.get("/{match_id}/export", **file_answer("application/octet-stream"))
def export_match(
    match_id: str, http: Request, store: Store, caller: Caller, token: Token = None
) -> Response:
    """Download the whole match, secrets included, for `magicfold play --resume`. Host only."""
    with store.open(match_id) as stored:
        stored.require_host(token)
        if not stored.sees_all(token):
            raise WrongToken(tr("A host who plays can save the match once it is over."))
        _check_deal(match_id, http, caller)
        saved, name = stored.match.to_json(), f"{stored.match.game.name}-{stored.id}.json"
    return attachment(json.dumps(saved).encode(), name, "application/octet-stream")


@router.delete("/{match_id}", status_code=204)
def close_match(match_id: str, store: Store, caller: Caller, token: Token = None) -> None:
    """Put a match away for good. Host only."""
    store.close(match_id, token, author=caller.name)


def created(store: MatchStore, tokens: Tokens) -> CreatedMatch:
    with store.open(tokens.match_id) as stored:
        table = _answer(stored, tokens.host, None)
    seats = [SeatWithToken(**dict(seat), token=tokens.seats[seat.seat]) for seat in table.seats]
    return CreatedMatch(id=tokens.match_id, host_token=tokens.host, seats=seats, table=table)


def _is_strict(match: Match, wanted: bool | None) -> bool:
    return len(match.people) > 1 if wanted is None else wanted


def _stored(
    store: MatchStore, match: Match, host_seats: list[int], sender: Holder | None
) -> Tokens:
    assert sender is not None, "only the holder of a link starts a match"
    guest = sender.identity if sender.person.role == "guest" else None
    return store.create(match, author=sender.person.name, host_seats=host_seats, guest=guest)


def _add_invitations(answer: CreatedMatch, match: Match, base: str) -> None:
    """Secret hands are what a phone of one's own is for."""
    for seat in answer.seats:
        if seat.token and not match.game.open_hands:
            seat.url = f"{base}/#/games/match/{answer.id}/{seat.token}"
            seat.qr = qr_picture(seat.url)


def _carpet_of(match: Match, data: Path) -> str | None:
    if not isinstance(match.components, RaceSet):
        return None
    return name_of_cloth(match.components.carpet_layout, data=data)


def _deck(request: NewMatch, data: Path) -> "Deck | None":
    if request.carpet is None and request.deck is None:
        return None
    layout = open_saved(request.carpet, data=data).layout
    if request.deck is None:
        return matches.race_deck(layout)
    from magicfold.api.decks import parse_deck

    text = request.deck if isinstance(request.deck, str) else "\n".join(request.deck)
    return parse_deck(text, carpet=layout)


def _answer(stored: StoredMatch, token: str | None, wanted: int | None) -> MatchAnswer:
    match, state = stored.match, stored.match.state
    seat = stored.seat_for(token, wanted)
    movers = [] if seat is None else [seat]
    if seat is None and match.game.open_hands:
        movers = stored.seats_of(token)
    log = match.log(seat)
    return MatchAnswer(
        id=stored.id,
        game=match.game.name,
        mode_options=match.options.model_dump(mode="json", exclude=set(match.options.secret)),
        seats=[
            SeatAnswer(
                seat=number, name=name, bot=match.bots[number], opened=len(stored.openings(number))
            )
            for number, name in enumerate(match.names)
        ],
        seat=seat,
        step=stored.step,
        to_move=list(state.to_move()),
        view=state.view(seat),
        moves=[
            OfferedMove(seat=mover, move=move.to_json(), label=state.label(move))
            for mover in movers
            for move in stored.open_moves(token, mover)
        ],
        result=ResultAnswer(**state.result.to_json()) if state.result else None,
        can_undo=stored.may_undo(token),
        can_hint=seat is not None and may_hint(match, seat),
        can_export=stored.sees_all(token),
        strict=match.strict,
        host_seats=stored.host_seats,
        plea=_plea(stored),
        started=stored.entries[0].time,
        changed=stored.entries[-1].time,
        clock=stored.clock,
        idle_seconds=round(stored.idle_seconds, 3),
        log=log[-RECENT_LINES:],
        log_length=len(log),
    )


def _plea(stored: StoredMatch) -> PleaAnswer | None:
    if (plea := stored.plea) is None:
        return None
    move = None if plea.move is None else stored.match.state.label(plea.move)
    return PleaAnswer(seat=plea.seat, move=move, waits_for=list(plea.waits_for))
