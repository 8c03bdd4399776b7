"""Moving and swapping players by hand, before or after they have played."""

from magicfold.errors import ConflictError
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.event import Event
from magicfold.tournament.log import actions
from magicfold.tournament.rounds.tables import Round, Table
from magicfold.tournament.settings import TABLE_SIZE
from magicfold.tournament.store.events import Receipt
from magicfold.words import listed, tr


def swap_players(
    actor: EventActor, one: int, other: int, *, round_number: int | None = None
) -> Receipt:
    """Each takes the other's seat, and any place entered for it. One may have had no seat."""

    def decide(event: Event) -> actions.Action:
        played = event.round(round_number) if round_number else event.latest
        first, second = (played.seats.get(event.player(player).id) for player in (one, other))
        if first is second:
            names = listed([event.labels[one], event.labels[other]])
            message = (
                tr("{names} both sit at {table}.", names=names, table=first.mention)
                if first
                else tr("{names} have no seat to swap.", names=names)
            )
            raise ConflictError(message, code="cannot_move")
        for player, table in ((one, second), (other, first)):
            if table:
                _check_may_sit(event, played, player, table)
            else:
                _check_no_appeal(event, played, player)
        return actions.PlayersSwapped(round=played.number, players=(one, other))

    return actor.organize(decide)


def move_player(
    actor: EventActor, player: int, table_number: int, *, round_number: int | None = None
) -> Receipt:
    """Give a player a free seat. A result at that table lacks them, and is entered again."""

    def decide(event: Event) -> actions.Action:
        played = event.round(round_number) if round_number else event.latest
        source, target = played.seats.get(event.player(player).id), played.table(table_number)
        name = event.labels[player]
        if source is target:
            raise ConflictError(tr("{name} sits there already.", name=name), code="cannot_move")
        if len(target.players) >= TABLE_SIZE:
            message = tr(
                "{label} is full. Swap {name} with one of its players.",
                label=target.label,
                name=name,
            )
            raise ConflictError(message, code="table_full")
        if source and len(source.players) <= 2:
            message = tr(
                "That would leave one player at {table}. Swap instead.", table=source.mention
            )
            raise ConflictError(message, code="cannot_move")
        _check_may_sit(event, played, player, target)
        return actions.PlayerMoved(round=played.number, player=player, table=table_number)

    return actor.organize(decide)


def _check_may_sit(event: Event, played: Round, number: int, table: Table) -> None:
    player, name = event.players[number], event.labels[number]
    if player.division != table.division:
        message = tr(
            "{label} is of another division than {name}. Change the division first.",
            label=table.label,
            name=name,
        )
        raise ConflictError(message, code="other_division")
    if player.disqualified and number not in played.seats:
        raise ConflictError(tr("{name} is disqualified.", name=name), code="disqualified")


def _check_no_appeal(event: Event, played: Round, player: int) -> None:
    """An open appeal holds its player's table, so they must have one."""
    for appeal in event.appeals.values():
        if (appeal.round, appeal.player, appeal.outcome) == (played.number, player, "open"):
            message = tr("Decide the appeal of {labels} first.", labels=event.labels[player])
            raise ConflictError(message, code="appeal_open")
