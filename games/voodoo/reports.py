"""Lapses and reports: who may report whom, and how a denied report is settled (V10)."""

from magicfold.games.moves import IllegalMove, Move
from magicfold.games.voodoo.moves import ANSWERS, VOTES, Accept, Deny, Lapse, Report, Vote
from magicfold.games.voodoo.table import Dispute, Table
from magicfold.names import quoted
from magicfold.words import component, listed, tr

ABOUT_LAPSES = (Lapse, Report, Accept, Deny, Vote)


def legal_moves(table: Table, seat: int) -> list[Move]:
    """These need no turn, but reports are heard one at a time (V14)."""
    if dispute := table.dispute:
        return list(VOTES if dispute.denied else ANSWERS) if seat in dispute.waited_for else []
    owned_up = [c for c, victim in table.lapses.items() if seat in table.reporters(c, victim)]
    return [
        *map(Report, owned_up),
        *(Lapse(curse) for curse in table.duties(seat) if curse not in table.lapses),
        *(
            Report(curse, victim if curse in table.hexes and _hits_all(table, curse) else None)
            for curse, victim in _suspects(table, seat)
        ),
    ]


def allows(table: Table, seat: int, move: Move) -> bool:
    if dispute := table.dispute:
        owns_up = move == Lapse(dispute.curse) and seat == dispute.victim and not dispute.denied
        return owns_up or move in legal_moves(table, seat)
    if isinstance(move, Report):
        return _victim_of(table, seat, move) is not None
    return (
        isinstance(move, Lapse)
        and move.curse in table.duties(seat)
        and move.curse not in table.lapses
    )


def advance(table: Table, seat: int, move: Move) -> None:
    names, dispute = table.names, table.dispute
    if isinstance(move, Report):
        _report(table, seat, move)
    elif dispute is None:
        assert isinstance(move, Lapse)
        table.lapses[move.curse] = seat
        table.say(tr("{name} lapses in {curse}.", name=names[seat], curse=component(move.curse)))
    elif isinstance(move, Accept | Lapse):
        table.say(tr("{name} owns up.", name=names[seat]))
        _uphold(table, dispute.curse, dispute.reporter, seat)
    else:
        if isinstance(move, Vote):
            dispute.jurors.remove(seat)
            dispute.votes.append(move.lapsed)
        else:
            dispute.denied = True
            table.say(tr("{name} denies it.", name=names[seat]))
        if not dispute.jurors:
            _count_votes(table, dispute)


def why_not(table: Table, seat: int, move: Move) -> IllegalMove:
    if dispute := table.dispute:
        who = listed(table.names[other] for other in dispute.waited_for)
        curse = component(dispute.curse)
        if dispute.denied:
            why = tr("{who} must first vote on the report of {curse}.", who=who, curse=curse)
        else:
            why = tr("{who} must first accept or deny the report of {curse}.", who=who, curse=curse)
        return IllegalMove(why, rule="V10")
    if isinstance(move, Report):
        return _why_no_report(table, seat, move)
    if not isinstance(move, Lapse):
        return IllegalMove(tr("No report awaits an answer."), rule="V10")
    if move.curse in table.duties(seat):
        return IllegalMove(
            tr("A lapse in {curse} already awaits its report.", curse=component(move.curse)),
            rule="V10",
        )
    return IllegalMove(tr("You have no duty called {curse}.", curse=quoted(move.curse)), rule="V10")


def _hits_all(table: Table, curse: str) -> bool:
    return table.cards.curse[curse].everyone


def _suspects(table: Table, seat: int) -> list[tuple[str, int]]:
    """The duties of people in which a person may report a lapse unconfessed. A bot's are known."""
    if table.rules_version < 2 or seat not in table.people:
        return []
    return [
        (curse, victim)
        for victim in table.people
        for curse in table.duties(victim)
        if curse not in table.lapses and seat in table.reporters(curse, victim)
    ]


def _victim_of(table: Table, seat: int, report: Report) -> int | None:
    """Whom a legal report is against."""
    if (owned_up := table.lapses.get(report.curse)) is not None:
        victims = [owned_up] if seat in table.reporters(report.curse, owned_up) else []
    else:
        victims = [victim for curse, victim in _suspects(table, seat) if curse == report.curse]
    meant = [victim for victim in victims if report.victim in (None, victim)]
    return meant[0] if len(meant) == 1 else None


def _why_no_report(table: Table, seat: int, report: Report) -> IllegalMove:
    curse = report.curse
    if curse in table.hexes and seat != table.hexes[curse].caster:
        caster = table.names[table.hexes[curse].caster]
        return IllegalMove(
            tr(
                "Only {caster}, who cast {curse}, may report it.",
                caster=caster,
                curse=component(curse),
            ),
            rule="V11",
        )
    if curse in table.duties(seat):
        return IllegalMove(tr("Only an opponent may report your permanent curse."), rule="V17")
    victims = [victim for duty, victim in _suspects(table, seat) if duty == curse]
    if victims := [table.lapses[curse]] if curse in table.lapses else victims:
        who = listed((table.names[victim] for victim in victims), "or")
        return IllegalMove(
            tr("Say who lapsed in {curse}: {who}.", curse=component(curse), who=who), rule="V10"
        )
    return IllegalMove(tr("Nobody has lapsed in {curse}.", curse=quoted(curse)), rule="V10")


def _report(table: Table, seat: int, report: Report) -> None:
    victim = _victim_of(table, seat, report)
    assert victim is not None
    if report.curse in table.lapses:
        _uphold(table, report.curse, seat, victim)
        return
    jurors = [other for other in table.people if other not in (seat, victim)]
    table.dispute = Dispute(report.curse, seat, victim, jurors)
    table.say(
        tr(
            "{name} says that {other} lapsed in {curse}.",
            name=table.names[seat],
            other=table.names[victim],
            curse=component(report.curse),
        )
    )


def _count_votes(table: Table, dispute: Dispute) -> None:
    """A tie goes to the victim, and so does having nobody to ask."""
    ayes, noes = dispute.votes.count(True), dispute.votes.count(False)
    if dispute.votes:
        table.disclose()
        table.say(
            tr("The others vote: {ayes} for the report, and {noes} against.", ayes=ayes, noes=noes)
        )
    if ayes > noes:
        _uphold(table, dispute.curse, dispute.reporter, dispute.victim)
    else:
        table.dispute = None
        table.say(
            tr("The report fails, and {curse} stays in force.", curse=component(dispute.curse))
        )


def _uphold(table: Table, curse: str, reporter: int, victim: int) -> None:
    table.dispute = None
    table.lapses.pop(curse, None)
    name, other = table.names[reporter], table.names[victim]
    if curse in table.hexes:
        points = table.cards.curse[curse].lapse_points
        table.say(
            tr(
                "{name} reports {other} for {curse}, and scores {points}. The curse is lifted.",
                name=name,
                other=other,
                curse=component(curse),
                points=points,
            )
        )
        table.lift(curse)
        table.add_points(reporter, points)
    else:
        penalty = table.cards.permanent[curse].penalty
        table.say(
            tr(
                "{name} reports {other} for {curse}, at a cost of {points}.",
                name=name,
                other=other,
                curse=component(curse),
                points=min(penalty, table.seats[victim].score),
            )
        )
        table.add_points(victim, -penalty)
