"""Everything that people do in an event, and the rules of conduct for it."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError
from magicfold.tournament.conduct import secrecy
from magicfold.tournament.conduct.people import (
    ORGANIZER,
    ForbiddenError,
    Person,
    clean_name,
    group_names,
)
from magicfold.tournament.event import Event
from magicfold.tournament.log import actions
from magicfold.tournament.log.history import undoing
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.rounds.next_round import check_nothing_blocks, next_round
from magicfold.tournament.rounds.tables import Places, Round, Table, shared_places
from magicfold.tournament.store.events import (
    MATCH_PREFIX,
    Entrants,
    EventStore,
    Receipt,
    players_added,
)
from magicfold.words import listed, tr, trn

MAX_CARPETS = 20
MAX_CARDS = 1000


@dataclass(frozen=True)
class EventActor:
    """One person at one event. With a `request_id`, a request sent twice counts once."""

    store: EventStore
    event_id: str
    by: Person = ORGANIZER
    request_id: str | None = None

    @property
    def event(self) -> Event:
        """The event, as far as this person may see it."""
        return secrecy.seen_by(self.store.event(self.event_id), self.by)

    def change(self, *, name: str | None = None, **settings: Any) -> Receipt:
        def decide(event: Event) -> actions.Action:
            new_name = event.name if name is None else clean_name(name, tr("An event's name"))
            new = event.settings.changed(**settings)
            changed = ["name"] * (new_name != event.name)
            changed += [key for key, value in new if value != getattr(event.settings, key)]
            return actions.SettingsChanged(name=new_name, settings=new, changed=tuple(changed))

        return self.organize(decide)

    def add_players(self, names: Sequence[str] | Entrants) -> Receipt:
        """Latecomers start with no points, and are seated from the next round."""
        self.need_organizer()
        new = names if isinstance(names, Entrants) else Entrants(names)
        if not new.names:
            raise MagicfoldError(tr("Name at least one player."), code="no_players")

        def decide(timeline: Timeline) -> list[actions.Action]:
            # Numbers are never used again, so that an undone entry can always be brought back.
            earlier = (
                s.action for s in timeline.steps if isinstance(s.action, actions.PlayersAdded)
            )
            first_id = max((each.first_id + len(each.names) for each in earlier), default=1)
            present = list(timeline.event.players.values())
            return [players_added(new, first_id=first_id, present=present)]

        return self.record(decide)

    def rename(self, player: int, name: str) -> Receipt:
        name = clean_name(name, tr("A player's name"))
        return self.organize(lambda e: actions.PlayerRenamed(player=e.player(player).id, name=name))

    def group(
        self, players: Sequence[int], *, division: str | None = None, club: str | None = None
    ) -> Receipt:
        """Put players in a division or a club, or with "" in none. Their points go with them."""

        def decide(event: Event) -> actions.Action:
            clubs = (player.club for player in event.players.values())
            (to_division,) = group_names([division or ""], event.divisions, tr("A division's name"))
            (to_club,) = group_names([club or ""], clubs, tr("A club's name"))
            return actions.PlayersGrouped(
                players=tuple(event.player(number).id for number in dict.fromkeys(players)),
                division=None if division is None else to_division,
                club=None if club is None else to_club,
            )

        if division is None and club is None:
            raise MagicfoldError(tr("Name a division or a club."), code="nothing_to_change")
        return self.organize(decide)

    def set_playing(self, players: Sequence[int], playing: bool) -> Receipt:
        """Drop players from later rounds, or bring them back. Their results stay."""

        def decide(event: Event) -> actions.Action:
            named = [event.player(number) for number in dict.fromkeys(players)]
            if playing and (out := [player.id for player in named if player.disqualified]):
                message = tr(
                    "{labels} is disqualified. Undo that first.", labels=event.labels[out[0]]
                )
                raise ConflictError(message, code="disqualified")
            return actions.AttendanceChanged(
                players=tuple(p.id for p in named),
                playing=playing,
                round=len(event.rounds) or None,
                at_play=tuple(p.id for p in named if p.playing and event.is_at_play(p.id)),
            )

        return self.organize(decide)

    def seat_round(self, *, final: int | None = None, play_off: bool = False) -> Receipt:
        """Seat the next round, a final of the best `final`, or a play-off for a shared win."""
        return self._seat(
            lambda timeline: [next_round(timeline.event, final=final, play_off=play_off)]
        )

    def seat_again(self) -> Receipt:
        """Seat the latest round anew. Its clock and deal go on, and rulings follow their player."""

        def decide(timeline: Timeline) -> list[actions.Action]:
            event, latest = timeline.event, timeline.event.latest
            appealed = any(appeal.round == latest.number for appeal in event.appeals.values())
            if appealed or any(table.reports for table in latest.tables):
                message = (
                    tr(
                        "{name} has appeals already. Undo them first, or move players.",
                        name=latest.name,
                    )
                    if appealed
                    else tr(
                        "{name} has results already. Undo them first, or move players.",
                        name=latest.name,
                    )
                )
                raise ConflictError(message, code="round_has_results")
            before = event.copy()
            before.rounds.pop()
            size = max(len(table.players) for table in latest.tables) if latest.final else None
            seated = next_round(before, final=size, play_off=latest.play_off)
            carried = {"clock_ends": latest.clock_ends, "deal": latest.deal or seated.deal}
            decided: list[actions.Action] = [
                undoing(timeline, latest.entry, by=self.by, cascade=True),
                actions.RoundSeated.model_validate(dict(seated) | carried),
            ]
            if latest.shown:
                race, hand = latest.shown
                decided.append(actions.DealShown(round=latest.number, race=race, hand=hand))
            return decided

        return self._seat(decide)

    def _seat(self, decide: Callable[[Timeline], Sequence[actions.Action]]) -> Receipt:
        """A seating is slow, so it is drawn while verdicts are still being stored."""
        self.need_organizer()
        seen, drawn = self.store.timeline(self.event_id), None
        with suppress(MagicfoldError):  # Raised again below, unless this request is a repeat.
            drawn = decide(seen)
        return self.record(
            lambda now: (
                drawn if drawn and now.event.revision == seen.event.revision else decide(now)
            )
        )

    def start_clock(self, minutes: int) -> Receipt:
        return self.organize(
            lambda event: actions.ClockStarted(round=event.latest.number, minutes=minutes)
        )

    def send_result(
        self,
        round_number: int,
        table_number: int,
        places: Mapping[int, int | None],
        *,
        replaces: Sequence[int] = (),
    ) -> Receipt:
        """Report each player's place; None for one who did not play.

        `replaces` names the reports that the sender saw and means to correct. A result that
        differs from any other report is kept beside it, as a dispute.
        """

        def decide(timeline: Timeline) -> list[actions.Action]:
            table = self.own_table(timeline.event, round_number, table_number)
            played = timeline.event.round(round_number)
            _check_places(timeline.event, table, places)
            may_replace = [
                report.id
                for report in table.reports
                if self.by.role == "organizer" or not played.is_settled(report)
            ]
            return [
                actions.ResultSent(
                    round=round_number,
                    table=table_number,
                    players=table.players,
                    places=_by_seat(table.players, table.left, places),
                    replaces=tuple(report for report in may_replace if report in replaces),
                    confirmed_by=self._confirms(timeline.event, played),
                )
            ]

        receipt = self.record(decide)
        first = self.store.timeline(self.event_id).steps[receipt.entry - 1].action
        if isinstance(first, actions.ResultSent):
            absent = {n for n, place in zip(first.players, first.places, strict=True) if not place}
            sent = (round_number, table_number, _by_seat(first.players, absent, places))
            if (first.round, first.table, first.places) == sent:
                return receipt
        message = tr("That request id was used for something else, so this result was not saved.")
        raise ConflictError(message, code="request_id_reused")

    def link_race(self, round_number: int, table_number: int, match: str) -> Receipt:
        """Note that a table plays on a phone, so that the match goes into the archive."""

        def decide(timeline: Timeline) -> list[actions.Action]:
            self.own_table(timeline.event, round_number, table_number)
            if not self.store.log.length(MATCH_PREFIX + match):
                raise NotFoundError(tr("There is no match with that id."), code="unknown_match")
            return [actions.RaceStarted(round=round_number, table=table_number, match=match)]

        return self.record(decide)

    def confirm(self, reports: Sequence[int] | None = None) -> Receipt:
        """Let these reports stand at their tables; by default, every one that nobody disputes."""

        def decide(event: Event) -> actions.Action:
            found = {
                report.id: (played.number, table.number, report.id)
                for played in event.rounds
                for table in played.tables
                for report in table.reports
                if reports is not None
                or (table.status, report) == ("unconfirmed", table.reports[0])
            }
            chosen = list(found) if reports is None else reports
            if missing := [number for number in chosen if number not in found]:
                message = tr(
                    "Report {missing} does not stand at any table. Look again.", missing=missing[0]
                )
                raise NotFoundError(message, code="report_not_found")
            if not chosen:
                raise ConflictError(
                    tr("No result is waiting to be confirmed."), code="nothing_waiting"
                )
            return actions.ResultsConfirmed(reports=tuple(found[number] for number in chosen))

        return self.organize(decide)

    def finish(self) -> Receipt:
        """End the event with no final: the standings, or a time trial alone, name the winner."""

        def decide(event: Event) -> actions.Action:
            if not event.rounds and not (event.trial and event.trial.attempts):
                raise ConflictError(tr("No round has been played."), code="no_rounds")
            if event.closed:
                raise ConflictError(tr("The event is over already."), code="event_over")
            check_nothing_blocks(event)
            return actions.Finished()

        return self.organize(decide)

    def add_carpet(self, name: str, file: bytes | None) -> Receipt:
        def decide(event: Event) -> actions.Action:
            if len(event.carpets) >= MAX_CARPETS:
                message = tr(
                    "An event holds at most {max_carpets} carpets. Remove one first.",
                    max_carpets=MAX_CARPETS,
                )
                raise LimitError(message, code="too_many_carpets")
            added = self.store.carpet_added(name, file)
            if added in event.carpets.values():
                raise ConflictError(
                    tr("The event holds this carpet already."), code="carpet_exists"
                )
            return added

        return self.organize(decide)

    def remove_carpet(self, carpet: int) -> Receipt:
        self.event.carpet(carpet)
        return self.organize(lambda _: actions.CarpetRemoved(carpet=carpet))

    def add_cards(self, cards: Sequence[str]) -> Receipt:
        """Put cards, in notation, in the deck that every phone offers."""

        def decide(timeline: Timeline) -> list[actions.Action]:
            self.need_judge()
            new = new_cards(timeline.event, cards, by=self.by)
            if new != new_cards(timeline.event, cards):
                raise ForbiddenError(tr("The organizer took that card out of the deck."))
            if len(timeline.event.deck) + len(new) > MAX_CARDS:
                message = tr(
                    "An event's deck holds at most {max_cards:,} cards.", max_cards=MAX_CARDS
                )
                raise LimitError(message, code="too_many_cards")
            return [actions.CardsAdded(cards=new)]

        return self.record(decide)

    def remove_card(self, card: str) -> Receipt:
        def decide(event: Event) -> actions.Action:
            if card not in event.deck:
                raise NotFoundError(
                    tr("That card is not in the event's deck."), code="card_not_found"
                )
            return actions.CardRemoved(card=card)

        return self.organize(decide)

    def undo(self, entry: int | None = None, *, cascade: bool = False) -> Receipt:
        """Take back an entry; with `cascade`, also the later ones that rest on it."""
        return self.record(lambda timeline: [undoing(timeline, entry, by=self.by, cascade=cascade)])

    def record(self, decide: Callable[[Timeline], Sequence[actions.Action]]) -> Receipt:
        return self.store.record(self.event_id, decide, by=self.by, request_id=self.request_id)

    def own_table(self, event: Event, round_number: int, table_number: int) -> Table:
        """The table, if this person may judge there."""
        self.need_judge()
        table = event.round(round_number).table(table_number)
        if self.by.tables and table.stand not in self.by.tables:
            message = trn(
                "Your link is for table {own}, and this is table {stand}.",
                "Your link is for tables {own}, and this is table {stand}.",
                len(self.by.tables),
                own=listed(self.by.tables),
                stand=table.stand,
            )
            raise ForbiddenError(message)
        return table

    def need_judge(self) -> None:
        if self.by.role == "spectator":
            raise ForbiddenError(tr("Spectators can only read."))

    def need_organizer(self) -> None:
        if self.by.role != "organizer":
            raise ForbiddenError(tr("Only the organizer can do this."))

    def organize(self, decide: Callable[[Event], actions.Action]) -> Receipt:
        self.need_organizer()
        return self.record(lambda timeline: [decide(timeline.event)])

    def _confirms(self, event: Event, played: Round) -> Literal["judge", "organizer"] | None:
        """A final names the winner, so it always waits for the organizer."""
        if self.by.role == "organizer":
            return "organizer"
        return None if event.settings.organizer_confirms or played.final else "judge"


def new_cards(event: Event, cards: Sequence[str], *, by: Person = ORGANIZER) -> tuple[str, ...]:
    """The cards that the deck lacks. A judge brings back none that the organizer took out."""
    struck = () if by.role == "organizer" else event.struck_cards
    known = {_entries_of(card) for card in (*event.deck, *struck)}
    by_entries = {_entries_of(card): card for card in cards}
    return tuple(card for entries, card in by_entries.items() if entries not in known)


def is_same_card(one: str, other: str) -> bool:
    return _entries_of(one) == _entries_of(other)


def _entries_of(card: str) -> tuple[str, ...]:
    """The order of a card's entries makes no new card."""
    return tuple(sorted(card.split(", ")))


def _by_seat(players: Sequence[int], left: Set[int], places: Mapping[int, int | None]) -> Places:
    """One who left before the result did not finish, unless placed ahead of one who stayed."""
    stayed = (place for player, place in places.items() if place and player not in left)
    last = max(stayed, default=len(players) + 1)
    unfinished = {player for player in left if (places.get(player) or last) >= last}
    return shared_places([None if n in unfinished else places.get(n) for n in players])


def _check_places(event: Event, table: Table, places: Mapping[int, int | None]) -> None:
    if set(places) | table.left != set(table.players):
        seated = listed(event.labels[player] for player in table.players)
        message = tr(
            "{label} seats {seated}. A result names each of them, and nobody else.",
            label=table.label,
            seated=seated,
        )
        raise ConflictError(message, code="wrong_players")
    seats = len(table.players)
    if any(place is not None and not 1 <= place <= seats for place in places.values()):
        message = tr(
            "The places at {table} run from 1 to {seats}.", table=table.mention, seats=seats
        )
        raise MagicfoldError(message, code="bad_place")
