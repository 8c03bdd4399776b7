"""The printed sheets that need an event's carpet or photos: a round's deal, and an appeal."""

from contextlib import suppress
from dataclasses import replace
from datetime import tzinfo
from typing import TYPE_CHECKING

from magicfold.api.events.exports import Export, Paper, file_name
from magicfold.api.events.opening import event_carpet
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct import secrecy
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.amendments import camera_call
from magicfold.tournament.conduct.people import Role, signature
from magicfold.tournament.event import Appeal, Ruling, SignedCall
from magicfold.tournament.log.actions import Call, ResultSent
from magicfold.tournament.log.narrator import OUTCOMES, VERDICTS, Narrator, local_time, with_aside
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.rounds.dealer import whole_deal
from magicfold.words import capitalized, joined, tr

if TYPE_CHECKING:
    from magicfold.art.sheets.appeal import AppealSheet, Decision

_BY = {"camera": tr("From the photo"), "face": tr("From the icons tapped in"), "eye": tr("By eye")}


def deal_sheet(actor: EventActor, round_number: int | None, paper: Paper) -> Export:
    from magicfold.art.artwork.cell_art import cell_art
    from magicfold.art.sheets.deal import deal_pdf

    event = actor.event
    played = event.round(round_number) if round_number else event.latest
    deal = whole_deal(played, actor.by)
    carpet = event_carpet(actor, deal.carpet)
    races = [
        [[card.spell(carpet.layout) for card in hand] for hand in deal.hands(race)]
        for race in range(1, len(deal.stacks) + 1)
    ]
    subtitle = played.name + " · " + tr("How to stack the cards")
    data = deal_pdf(event.name, subtitle, races, cell_art(carpet), paper=paper)
    return Export(data, file_name(event, f"{played.name.lower()} deal.pdf"), "application/pdf")


def appeal_sheet(
    actor: EventActor, number: int, paper: Paper, zone: tzinfo | None = None
) -> Export:
    """Times are in `zone`; by default, in this computer's."""
    from magicfold.art.sheets.appeal import AppealSheet, appeal_pdf

    event = actor.event
    appeal = event.appeal(number)
    table = event.seat_of(appeal.round, appeal.player)
    where = joined([event.round(appeal.round).name, table.mention if table else None])
    sheet = AppealSheet(
        tr("Appeal of {labels}", labels=event.labels[appeal.player]),
        f"{event.name} · {where} · {capitalized(OUTCOMES[appeal.outcome])}",
        _decisions(secrecy.told_to(actor.store.timeline(event.id), actor.by), appeal, zone),
    )
    if appeal.ruling is not None:
        sheet = _with_evidence(sheet, actor, event.ruling(appeal.ruling))
    data = appeal_pdf(sheet, paper=paper)
    return Export(data, file_name(event, f"appeal {number}.pdf"), "application/pdf")


def _decisions(timeline: Timeline, appeal: Appeal, zone: tzinfo | None) -> "list[Decision]":
    """Every call on the fold, every result that the table ever had, and the appeal, in order."""
    from magicfold.art.sheets.appeal import Decision

    event, narrator = timeline.event, Narrator(timeline)
    said: dict[int, Decision] = {}

    def note(entry: int, what: str, author: str, role: Role, time: str) -> None:
        when = local_time(time, zone)
        said[entry] = Decision(
            what,
            tr(
                "Entry {entry} · {signature} · {when}",
                entry=entry,
                signature=signature(author, role),
                when=when,
            ),
        )

    calls = (
        {each.entry: each for each in event.ruling(appeal.ruling).calls} if appeal.ruling else {}
    )
    for signed in calls.values():
        note(signed.entry, _told(signed), signed.judge, signed.role, signed.time)
    table = event.seat_of(appeal.round, appeal.player)
    for step in timeline.steps[event.round(appeal.round).entry :]:
        sent = step.action
        if not isinstance(sent, ResultSent) or sent.round != appeal.round:
            continue
        if appeal.player in sent.players or (table and sent.table == table.number):
            heading: str = tr("Corrected result") if sent.replaces else tr("Result")
            heading = tr("Result, since undone") if step.number in timeline.undone else heading
            what = f"{heading}: {narrator.places(sent)}"
            note(step.number, what, step.author, step.role, step.time)
    for heading, statement in (
        (tr("Appealed"), appeal.filed),
        (capitalized(OUTCOMES[appeal.outcome]), appeal.decided),
    ):
        if statement:
            if reversal := calls.get(statement.entry):
                heading = with_aside(
                    heading, tr("now {verdict}", verdict=VERDICTS[reversal.call.verdict])
                )
            what = f"{heading}: {statement.why}" if statement.why else heading
            note(statement.entry, what, statement.author, statement.role, statement.time)
    return [said[entry] for entry in sorted(said)]


def _told(signed: SignedCall) -> str:
    call = signed.call
    djinn = ", " + tr("with {djinn} Djinn", djinn=call.djinn_used) if call.djinn_used else ""
    reason = signed.why or ("" if call.by == "eye" else call.reason)
    return f"{_BY[call.by]}: {VERDICTS[call.verdict]}{djinn}. {reason}"


def _with_evidence(sheet: "AppealSheet", actor: EventActor, ruling: Ruling) -> "AppealSheet":
    photo = actor.store.log.blob(ruling.photo) if ruling.photo else None
    whose = (
        [tr("The fold of {labels}.", labels=actor.event.labels[ruling.player])]
        if ruling.player and ruling.player in actor.event.players
        else []
    )
    sheet = replace(sheet, photo=photo, findings=whose)
    # An archive may hold details of any shape. The decisions are printed all the same.
    with suppress(LookupError, TypeError, ValueError, MagicfoldError):
        if seen := camera_call(ruling):
            grid = (seen.details or {})["reading"]["grid"]
            cells = [
                [(float(x), float(y)) for x, y in c["corners_xy"]] for row in grid for c in row
            ]
            sheet = replace(sheet, cells_xy=cells)
    calls = [signed.call for signed in ruling.calls]
    refereed = next((call for call in reversed(calls) if call.by != "eye"), ruling.call)
    with suppress(LookupError, TypeError, ValueError, MagicfoldError):
        sheet = _with_proof(sheet, actor, refereed)
    return sheet


def _with_proof(sheet: "AppealSheet", actor: EventActor, call: Call) -> "AppealSheet":
    from magicfold.api.solving import check
    from magicfold.art.artwork.cell_art import cell_art
    from magicfold.art.artwork.fold_diagrams import lesson_panels
    from magicfold.art.artwork.tiles import entry_tiles
    from magicfold.art.drawing.shapes import Drawing

    if call.carpet is None or call.card is None:
        return sheet
    carpet, face = event_carpet(actor, call.carpet), (call.details or {}).get("face")
    art = cell_art(carpet)
    tiles, width, height = entry_tiles(carpet.card(call.card), art)
    sheet = replace(
        sheet,
        card=Drawing(width, height, (tiles,)),
        findings=[
            *sheet.findings,
            tr(
                "The card: {card}. Djinn held: {djinn}.",
                card=carpet.card(call.card),
                djinn=call.djinn,
            ),
        ],
    )
    if not face:
        return sheet
    verdict = check(str(face), call.card, carpet=carpet, djinn=call.djinn)
    findings = [
        *sheet.findings,
        tr("The carpet shows: {face}", face=carpet.layout.face(str(face))),
        *map(str, verdict.pairings),
    ]
    return replace(
        sheet,
        findings=[*findings, verdict.proof_note or ""],
        proof=lesson_panels(verdict.proof, art) if verdict.proof else (),
    )
