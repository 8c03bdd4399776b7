"""What each action does to an event.

An action is refused here only if it refers to something that is not there. Rules of conduct, such
as waiting for every result, are the actor's, so that round 1 can be undone or corrected after
round 2 was seated.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain, repeat
from typing import assert_never

from magicfold.errors import ConflictError
from magicfold.tournament.event import (
    Appeal,
    Attempt,
    Event,
    Penalty,
    Player,
    Ruling,
    SignedCall,
    Statement,
    Trial,
)
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.rounds.tables import Report, Round, Table, Weight, shared_places
from magicfold.tournament.settings import TABLE_SIZE
from magicfold.words import tr

_WEIGHTS = {None: Weight.UNCONFIRMED, "judge": Weight.CONFIRMED, "organizer": Weight.SETTLED}


def apply(event: Event, step: Step) -> None:
    """Change `event`, or raise and leave it as it was."""
    match action := step.action:
        case actions.ResultSent():
            _report(event, step, action)
        case actions.Created():
            require(step.number == 1, tr("The event has begun already."))
            event.name, event.seed, event.settings = action.name, action.seed, action.settings
            event.created, event.origin = step.time, action.origin
        case actions.SettingsChanged():
            _change_settings(event, action)
        case actions.PlayersAdded():
            _add_players(event, action)
        case actions.PlayerRenamed():
            event.players[action.player] = replace(event.player(action.player), name=action.name)
        case actions.PlayersGrouped():
            given = action.model_dump(exclude={"players"}, exclude_none=True)
            event.players |= {n: replace(event.player(n), **given) for n in action.players}
        case actions.AttendanceChanged():
            _attend(event, action.players, action.playing, action)
        case actions.RoundSeated():
            _seat(event, step.number, action)
        case actions.PlayersSwapped():
            _swap(event, action)
        case actions.PlayerMoved():
            _move(event, action)
        case actions.DeckChosen():
            _choose_deck(event, action)
        case actions.DealShown():
            played = event.round(action.round)
            races = len(played.deal.stacks) if played.deal else 0
            require(action.race <= races, tr("{name} has no such deal.", name=played.name))
            _put_round(event, replace(played, shown=(action.race, action.hand)))
        case actions.ClockStarted():
            ends = datetime.fromisoformat(step.time) + timedelta(minutes=action.minutes)
            played = event.round(action.round)
            shown = played.shown or ((1, 0) if played.deal else None)
            _put_round(event, replace(played, clock_ends=ends.isoformat(), shown=shown))
        case actions.ResultsConfirmed():
            _confirm(event, action)
        case actions.RaceStarted():
            table = _to_change(event, action.round).table(action.table)
            _put_table(event, action.round, replace(table, match=action.match))
        case actions.Finished():
            require(bool(event.rounds or event.trial), tr("No round has been played."))
            _settle(event)
            event.closed = True
        case actions.CarpetAdded():
            event.carpets[step.number] = action
        case actions.CarpetRemoved():
            event.carpet(action.carpet)
            del event.carpets[action.carpet]
        case actions.CardsAdded():
            _add_cards(event, action.cards)
        case actions.CardRemoved():
            event.deck = tuple(card for card in event.deck if card != action.card)
            event.struck_cards |= {action.card}
        case actions.Ruled():
            first = _signed(step, action.call, action.player)
            ruling = Ruling(step.number, action.round, action.table, action.photo, (first,))
            event.rulings[ruling.id] = ruling
        case actions.RulingAmended():
            _amend(event, action.ruling, _signed(step, action.call, action.player, action.why))
            event.deck = tuple(card for card in event.deck if card != action.slip)
        case actions.AppealFiled():
            _file_appeal(event, step, action)
        case actions.AppealDecided():
            _decide_appeal(event, step, action)
        case actions.Penalized():
            _penalize(event, step, action)
        case actions.TrialOpened():
            require(event.trial is None, tr("The event has a time trial already."))
            event.trial = Trial(step.number, action)
        case actions.TrialTimed():
            _time_attempt(event, step, action)
        case actions.TrialClosed():
            event.trial = replace(_trial(event), closed=True)
        case actions.Undone():
            pass
        case _:
            assert_never(action)


def require(holds: bool, message: str) -> None:
    if not holds:
        raise _misfit(message)


def _misfit(message: str) -> ConflictError:
    return ConflictError(message, code="does_not_fit")


def _change_settings(event: Event, action: actions.SettingsChanged) -> None:
    given = {"name": action.name, **dict(action.settings)}
    if action.changed is not None:
        given = {key: value for key, value in given.items() if key in action.changed}
    event.name = given.pop("name", event.name)
    event.settings = event.settings.model_copy(update=given)


def _add_players(event: Event, action: actions.PlayersAdded) -> None:
    divisions, clubs = chain(action.divisions, repeat("")), chain(action.clubs, repeat(""))
    new = {
        number: Player(number, name, division=next(divisions), club=next(clubs))
        for number, name in enumerate(action.names, action.first_id)
    }
    require(event.players.keys().isdisjoint(new), tr("A player's number is taken."))
    event.players |= new


def _attend(
    event: Event,
    numbers: tuple[int, ...],
    playing: bool,
    action: actions.AttendanceChanged | actions.Penalized,
) -> None:
    """Who left in mid-round is stored, so that undoing a result later makes nobody a leaver."""
    players = [event.player(number) for number in numbers]
    event.players |= {p.id: replace(p, playing=playing and not p.disqualified) for p in players}
    if not event.rounds:
        return
    if action.at_play is None:
        leaving = set(filter(event.is_at_play, numbers))
    else:
        leaving = set(action.at_play if action.round == len(event.rounds) else ())

    def marked(table: Table) -> Table:
        gone = table.left | leaving.intersection(table.players)
        left = frozenset(number for number in gone if not event.players[number].playing)
        return table if left == table.left else replace(table, left=left)

    _put_round(event, replace(event.latest, tables=tuple(map(marked, event.latest.tables))))


def _seat(event: Event, entry: int, action: actions.RoundSeated) -> None:
    require(
        action.round == len(event.rounds) + 1,
        tr("Round {round} is not the next round.", round=action.round),
    )
    play_off = action.final and action.shared_win and event.final is not None
    require(
        (event.final is None or play_off) and not event.closed,
        tr("No round can follow the event's end."),
    )
    divisions = action.divisions or ("",) * len(action.tables)
    require(len(divisions) == len(action.tables), tr("A table has no division."))
    require(not action.final or len(set(divisions)) == len(divisions), tr("A final has one table."))
    seated = list(chain.from_iterable(action.tables))
    for stranger in set(seated) - event.players.keys():
        event.player(stranger)
    require(len(set(seated)) == len(seated), tr("A player is seated twice."))
    hall = action.hall_tables
    tables = tuple(
        Table(index + 1, index % hall + 1, index // hall + 1, seats, division=division)
        for index, (seats, division) in enumerate(zip(action.tables, divisions, strict=True))
    )
    _settle(event)
    event.rounds.append(
        Round(
            action.round,
            entry,
            tables,
            action.round_format,
            action.final,
            clock_ends=action.clock_ends.isoformat() if action.clock_ends else None,
            shared_win=action.shared_win,
            play_off=play_off,
            deal=action.deal,
        )
    )
    _follow_players(event, action.round, seated_anew=True)


def _settle(event: Event) -> None:
    event.rounds = [played.sealed() for played in event.rounds]


def _swap(event: Event, action: actions.PlayersSwapped) -> None:
    played = _to_change(event, action.round)
    one, other = (event.player(number).id for number in action.players)
    tables = [played.seats[player] for player in (one, other) if player in played.seats]
    require(len({table.number for table in tables}) == len(tables) > 0, tr("They share a table."))
    partner = {one: other, other: one}
    for table in tables:
        players = tuple(partner.get(player, player) for player in table.players)
        _put_table(event, action.round, _reseated(played, table, players, table.reports))
    _follow_players(event, action.round)


def _move(event: Event, action: actions.PlayerMoved) -> None:
    played, player = _to_change(event, action.round), event.player(action.player).id
    source, target = played.seats.get(player), played.table(action.table)
    require(source is not target and len(target.players) < TABLE_SIZE, tr("The table has no seat."))
    if source:
        require(len(source.players) > 2, tr("A table needs 2 players."))
        stay = [seat for seat, number in enumerate(source.players) if number != player]
        reports = tuple(
            replace(report, places=shared_places([report.places[seat] for seat in stay]))
            for report in source.reports
        )
        players = tuple(source.players[seat] for seat in stay)
        _put_table(event, action.round, _reseated(played, source, players, reports))
    _put_table(event, action.round, _reseated(played, target, (*target.players, player), ()))
    _follow_players(event, action.round)


def _reseated(
    played: Round, table: Table, players: tuple[int, ...], reports: tuple[Report, ...]
) -> Table:
    """A race on a phone seats the players that it began with, so it is no longer this table's."""
    left = frozenset(n for n in players if n in played.seats and n in played.seats[n].left)
    return replace(table, players=players, reports=reports, match=None, left=left)


def _follow_players(event: Event, round_number: int, *, seated_anew: bool = False) -> None:
    """Rulings and appeals go where their player sits. After a new seating, others are nowhere."""
    for ruling in list(event.rulings.values()):
        if ruling.round == round_number and (ruling.player or seated_anew):
            table = event.seat_of(round_number, ruling.player)
            event.rulings[ruling.id] = replace(ruling, table=table.number if table else None)
    if event.appeals:
        _hold_tables(event, round_number)


def _choose_deck(event: Event, action: actions.DeckChosen) -> None:
    require(not 0 < len(action.cards) < actions.HAND, tr("The deck is too small."))
    event.deal_deck = action if action.cards else None
    _add_cards(event, tuple(graded.card for graded in action.cards))
    event.deal_from = len(event.rounds) + 1
    if action.round == len(event.rounds) > 0:
        event.deal_from = action.round
        _put_round(event, replace(event.latest, deal=action.deal, shown=None))


def _add_cards(event: Event, cards: tuple[str, ...]) -> None:
    event.deck = tuple(dict.fromkeys(event.deck + cards))
    event.struck_cards -= set(cards)


def _report(event: Event, step: Step, action: actions.ResultSent) -> None:
    table = _to_change(event, action.round).table(action.table)
    if action.players != table.players or len(action.places) != len(table.players):
        raise _misfit(tr("Other players sit at {label}.", label=table.label))
    if action.places != shared_places(action.places):
        raise _misfit(tr("The places skip one."))
    kept = [report for report in table.reports if report.id not in action.replaces]
    weight = _WEIGHTS[action.confirmed_by]
    new = Report(step.number, action.places, weight, step.author, step.time, step.role)
    _put_table(event, action.round, replace(table, reports=(*kept, new)))


def _confirm(event: Event, action: actions.ResultsConfirmed) -> None:
    """A report that was since undone is passed over, so that the others stay confirmed."""
    for round_number, number, chosen in action.reports:
        if 1 <= round_number <= len(event.rounds):
            for table in _to_change(event, round_number).tables[number - 1 : number]:
                kept = [replace(r, weight=Weight.SETTLED) for r in table.reports if r.id == chosen]
                _put_table(
                    event, round_number, replace(table, reports=tuple(kept) or table.reports)
                )


def _signed(step: Step, call: actions.Call, player: int | None, why: str = "") -> SignedCall:
    return SignedCall(step.number, call, step.author, step.time, player, why, step.role)


def _statement(step: Step, why: str = "") -> Statement:
    return Statement(step.number, why, step.author, step.role, step.time)


def _amend(event: Event, number: int, signed: SignedCall) -> None:
    ruling = event.ruling(number)
    event.rulings[number] = replace(ruling, calls=(*ruling.calls, signed))


def _file_appeal(event: Event, step: Step, action: actions.AppealFiled) -> None:
    require(event.seat_of(action.round, action.player) is not None, tr("The player is not seated."))
    if action.ruling is not None:
        event.ruling(action.ruling)
    filed = _statement(step, action.why)
    event.appeals[step.number] = Appeal(action.round, action.player, action.ruling, filed)
    _hold_tables(event, action.round)


def _decide_appeal(event: Event, step: Step, action: actions.AppealDecided) -> None:
    appeal = event.appeal(action.appeal)
    require(appeal.decided is None, tr("The appeal is decided already."))
    if action.call and appeal.ruling is not None:
        whose = event.ruling(appeal.ruling).player
        why = tr("Appeal upheld: {why}", why=action.why) if action.why else tr("Appeal upheld")
        _amend(event, appeal.ruling, _signed(step, action.call, whose, why))
    decided = _statement(step, action.why)
    event.appeals[appeal.id] = replace(appeal, decided=decided, upheld=action.upheld)
    _hold_tables(event, appeal.round)


def _hold_tables(event: Event, round_number: int) -> None:
    waiting = {
        appeal.player
        for appeal in event.appeals.values()
        if appeal.round == round_number and appeal.decided is None
    }
    for table in _to_change(event, round_number).tables:
        if table.held == waiting.isdisjoint(table.players):
            _put_table(event, round_number, replace(table, held=not table.held))


def _penalize(event: Event, step: Step, action: actions.Penalized) -> None:
    player = event.player(action.player)
    event.penalties += (Penalty(action, _statement(step, action.why)),)
    if action.penalty == "disqualification":
        event.players[player.id] = replace(player, disqualified=True)
        _attend(event, (player.id,), False, action)


def _trial(event: Event) -> Trial:
    require(event.trial is not None, tr("The event has no time trial."))
    assert event.trial is not None
    return event.trial


def _time_attempt(event: Event, step: Step, action: actions.TrialTimed) -> None:
    trial, player = _trial(event), event.player(action.player).id
    require(
        action.trial == trial.entry and action.card <= len(trial.terms.cards),
        tr("The time trial has other cards."),
    )
    attempt = Attempt(action.milliseconds, action.photo, _statement(step))
    own = trial.attempts.get(player, {}) | {action.card: attempt}
    event.trial = replace(trial, attempts=trial.attempts | {player: own})


def _to_change(event: Event, round_number: int) -> Round:
    """The round whose tables are about to be changed. Unsealing it changes no meaning."""
    _put_round(event, played := event.round(round_number).unsealed())
    return played


def _put_round(event: Event, played: Round) -> None:
    event.rounds[played.number - 1] = played


def _put_table(event: Event, round_number: int, table: Table) -> None:
    _put_round(event, event.rounds[round_number - 1].with_table(table))
