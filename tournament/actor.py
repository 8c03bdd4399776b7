"""Everything that people do in an event, and the rules of conduct for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError
from magicfold.tournament import actions
from magicfold.tournament.event import Event
from magicfold.tournament.history import undoing
from magicfold.tournament.people import ORGANIZER, ForbiddenError, Person, clean_name
from magicfold.tournament.rounds import check_results_are_in, next_round
from magicfold.tournament.store.events import (
    MATCH_PREFIX,
    EventStore,
    Receipt,
    Timeline,
    players_added,
)
from magicfold.tournament.tables import Table, Weight, shared_places
from magicfold.wording import listed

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
        return self.store.event(self.event_id)

    def change(self, *, name: str | None = None, **settings: Any) -> Receipt:
        return self._organize(
            lambda event: actions.SettingsChanged(
                name=event.name if name is None else clean_name(name, "An event's name"),
                settings=event.settings.changed(**settings),
            )
        )

    def add_players(self, names: Sequence[str]) -> Receipt:
        """Latecomers start with no points, and are seated from the next round."""
        self._need_organizer()
        if not names:
            raise MagicfoldError("Name at least one player.", code="no_players")

        def decide(timeline: Timeline) -> list[actions.Action]:
            # Numbers are never used again, so that an undone entry can always be brought back.
            earlier = (
                s.action for s in timeline.steps if isinstance(s.action, actions.PlayersAdded)
            )
            first_id = max((each.first_id + len(each.names) for each in earlier), default=1)
            return [players_added(names, first_id=first_id, present=len(timeline.event.players))]

        return self.record(decide)

    def rename(self, player: int, name: str) -> Receipt:
        name = clean_name(name, "A player's name")
        return self._organize(
            lambda e: actions.PlayerRenamed(player=e.player(player).id, name=name)
        )

    def set_playing(self, players: Sequence[int], playing: bool) -> Receipt:
        """Drop players from later rounds, or bring them back. Their results stay."""
        return self._organize(
            lambda event: actions.AttendanceChanged(
                players=tuple(event.player(number).id for number in dict.fromkeys(players)),
                playing=playing,
            )
        )

    def seat_round(self, *, final: int | None = None) -> Receipt:
        """Seat the next round, or a final table of the best `final` players."""
        return self._organize(lambda event: next_round(event, final=final))

    def seat_again(self) -> Receipt:
        """Seat the latest round anew, after a correction or a change of players."""
        self._need_organizer()

        def decide(timeline: Timeline) -> list[actions.Action]:
            latest = timeline.event.round(max(1, len(timeline.event.rounds)))
            if any(table.reports for table in latest.tables):
                message = f"{latest.name} has results already. Undo them first."
                raise ConflictError(message, code="round_has_results")
            before = timeline.event.copy()
            before.rounds.pop()
            seated = next_round(
                before, final=len(latest.tables[0].players) if latest.final else None
            )
            return [undoing(timeline, latest.entry, by=self.by, cascade=True), seated]

        return self.record(decide)

    def start_clock(self, minutes: int) -> Receipt:
        return self._organize(
            lambda event: actions.ClockStarted(
                round=event.round(max(1, len(event.rounds))).number, minutes=minutes
            )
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
            _check_places(timeline.event, table, places)
            may_replace = [
                report.id
                for report in table.reports
                if self.by.role == "organizer" or report.weight < Weight.SETTLED
            ]
            return [
                actions.ResultSent(
                    round=round_number,
                    table=table_number,
                    players=table.players,
                    places=shared_places([places[player] for player in table.players]),
                    replaces=tuple(report for report in may_replace if report in replaces),
                    confirmed_by=self._confirms(timeline.event),
                )
            ]

        receipt = self.record(decide)
        first = self.store.timeline(self.event_id).steps[receipt.entry - 1].action
        if not (
            isinstance(first, actions.ResultSent)
            and (first.round, first.table) == (round_number, table_number)
            and first.places == shared_places([places.get(player) for player in first.players])
        ):
            message = "That request id was used for something else, so this result was not saved."
            raise ConflictError(message, code="request_id_reused")
        return receipt

    def link_race(self, round_number: int, table_number: int, match: str) -> Receipt:
        """Note that a table plays on a phone, so that the match goes into the archive."""

        def decide(timeline: Timeline) -> list[actions.Action]:
            self.own_table(timeline.event, round_number, table_number)
            if not self.store.log.length(MATCH_PREFIX + match):
                raise NotFoundError("There is no match with that id.", code="unknown_match")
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
                message = f"Report {missing[0]} does not stand at any table. Look again."
                raise NotFoundError(message, code="report_not_found")
            if not chosen:
                raise ConflictError("No result is waiting to be confirmed.", code="nothing_waiting")
            return actions.ResultsConfirmed(reports=tuple(found[number] for number in chosen))

        return self._organize(decide)

    def finish(self) -> Receipt:
        """End the event with no final: the standings name the winner."""

        def decide(event: Event) -> actions.Action:
            if not event.rounds:
                raise ConflictError("No round has been played.", code="no_rounds")
            if event.closed:
                raise ConflictError("The event is over already.", code="event_over")
            check_results_are_in(event)
            return actions.Finished()

        return self._organize(decide)

    def add_carpet(self, name: str, file: bytes | None) -> Receipt:
        def decide(event: Event) -> actions.Action:
            if len(event.carpets) >= MAX_CARPETS:
                message = f"An event holds at most {MAX_CARPETS} carpets. Remove one first."
                raise LimitError(message, code="too_many_carpets")
            added = self.store.carpet_added(name, file)
            if added in event.carpets.values():
                raise ConflictError("The event holds this carpet already.", code="carpet_exists")
            return added

        return self._organize(decide)

    def remove_carpet(self, carpet: int) -> Receipt:
        self.event.carpet(carpet)
        return self._organize(lambda _: actions.CarpetRemoved(carpet=carpet))

    def add_cards(self, cards: Sequence[str]) -> Receipt:
        """Put cards, in notation, in the deck that every phone offers."""

        def decide(timeline: Timeline) -> list[actions.Action]:
            self.need_judge()
            new = new_cards(timeline.event, cards)
            if len(timeline.event.deck) + len(new) > MAX_CARDS:
                message = f"An event's deck holds at most {MAX_CARDS:,} cards."
                raise LimitError(message, code="too_many_cards")
            return [actions.CardsAdded(cards=new)]

        return self.record(decide)

    def remove_card(self, card: str) -> Receipt:
        def decide(event: Event) -> actions.Action:
            if card not in event.deck:
                raise NotFoundError("That card is not in the event's deck.", code="card_not_found")
            return actions.CardRemoved(card=card)

        return self._organize(decide)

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
            own = f"table{'s' * (len(self.by.tables) > 1)} {listed(self.by.tables)}"
            raise ForbiddenError(f"Your link is for {own}, and this is table {table.stand}.")
        return table

    def need_judge(self) -> None:
        if self.by.role == "spectator":
            raise ForbiddenError("Spectators can only read.")

    def _need_organizer(self) -> None:
        if self.by.role != "organizer":
            raise ForbiddenError("Only the organizer can do this.")

    def _organize(self, decide: Callable[[Event], actions.Action]) -> Receipt:
        self._need_organizer()
        return self.record(lambda timeline: [decide(timeline.event)])

    def _confirms(self, event: Event) -> Literal["judge", "organizer"] | None:
        if self.by.role == "organizer":
            return "organizer"
        return None if event.settings.organizer_confirms else "judge"


def new_cards(event: Event, cards: Sequence[str]) -> tuple[str, ...]:
    """The cards that the deck lacks. The order of a card's entries makes no new card."""
    known = {tuple(sorted(card.split(", "))) for card in event.deck}
    by_entries = {tuple(sorted(card.split(", "))): card for card in cards}
    return tuple(card for entries, card in by_entries.items() if entries not in known)


def _check_places(event: Event, table: Table, places: Mapping[int, int | None]) -> None:
    if set(places) != set(table.players):
        seated = listed(event.labels[player] for player in table.players)
        message = f"{table.label} seats {seated}. A result names each of them, and nobody else."
        raise ConflictError(message, code="wrong_players")
    if any(place is not None and not 1 <= place <= len(places) for place in places.values()):
        message = f"The places at {table.label.lower()} run from 1 to {len(places)}."
        raise MagicfoldError(message, code="bad_place")
