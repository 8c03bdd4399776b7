"""A laptop's whole life, in any order: what must hold after every step, whatever came before."""

import io
import itertools
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from magicfold.api.events import rulings
from magicfold.api.events.archives import archive_event, import_event
from magicfold.api.events.dealing import first_carpet
from magicfold.api.events.exports import export
from magicfold.api.events.opening import new_event
from magicfold.api.events.views import event_view, ruling_view
from magicfold.api.library import carpets, saved_decks
from magicfold.api.library.learning import learn_card
from magicfold.box.carpet import Carpet
from magicfold.deck import Deck, SpellCard
from magicfold.errors import MagicfoldError, StorageError
from magicfold.tournament.conduct import discipline
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import ForbiddenError, Person
from magicfold.tournament.conduct.rulings import FoldOrigin
from magicfold.tournament.log.history import history
from magicfold.tournament.rounds import dealer
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.store.events import Entrants, EventStore
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.seasons import SeasonStore

CARPET = Path(__file__).parent.parent / "formats" / "carpet-v1.carpet"
JUDGE, SPECTATOR = Person("Jo", "judge"), Person("Sam", "spectator")
DEAL_SEED = 987654321
ENTRANTS = [
    ("Ana", "North"),
    ("Ana", "South"),
    ("Bo", ""),
    ("Cy", "North"),
    ("Dee", ""),
    ("김", ""),
]

picks = st.integers(0, 99)


def one_of(things, pick):
    things = list(things)
    return things[pick % len(things)] if things else 0


def card_at(layout, number):
    """A card is known here by where its icons lie, which no rename changes."""
    icons = list(dict.fromkeys(icon for row in (*layout.front, *layout.back) for icon in row))
    entries = list(itertools.combinations_with_replacement([*map(str, icons), "?"], 4))[number]
    return layout.card(", ".join(entries))


def state(event):
    """All of an event but its place in the log. A seal is only a short way to write results."""
    return replace(event, id="", version=0, revision=0, rounds=[r.unsealed() for r in event.rounds])


class Laptop(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.data = self.folder / "laptop"
        self.log = Log(self.data)
        self.store = EventStore(self.log)
        self.numbers = itertools.count(1)
        self.decks = {}  # by name, the numbers of its cards
        self.streams = {}  # the entries last seen in each
        self.marks = {}  # by what a judge wrote of a dealt card, its event and round
        self.archived = {}  # by event, the length of the whole log at its last archive

    def teardown(self):
        self.log.close()
        shutil.rmtree(self.folder)

    @property
    def carpet(self):
        return carpets.open_saved("Attic", data=self.data)

    @property
    def actor(self):
        return EventActor(self.store, self.current)

    @property
    def seasons(self):
        return SeasonStore(self.store)

    def attempt(self, deed, *, undo=False):
        """A refusal changes nothing. What was done can be undone, and that undone in turn."""
        before = self.actor.event
        try:
            deed()
        except MagicfoldError as error:
            assert not isinstance(error, StorageError)  # noqa: PT017
            assert self.actor.event == before
            return False
        after = self.actor.event
        if undo and after.version == before.version + 1:
            undone = self.actor.undo(after.version)
            assert state(undone.event) == state(before)
            assert state(self.actor.undo(undone.entry).event) == state(after)
        return True

    # Carpets and decks

    @initialize(shared_deal=st.booleans())
    def set_up(self, shared_deal):
        carpets.save_carpet(Carpet.from_bytes(CARPET.read_bytes()), "Attic", data=self.data)
        self.seasons.create("League")
        self.save_deck("Box", 10)
        self.make_event(0, 6)
        if shared_deal:
            self.share_the_deal(stop=False, undo=False)
        self.actor.seat_round()

    @rule(pick=picks)
    def rename_a_symbol(self, pick):
        names = {one_of(self.carpet.layout.symbols, pick): "thing" + "x" * next(self.numbers)}
        carpets.change_saved("Attic", lambda old: old.renamed(names), data=self.data)

    @rule(name=st.sampled_from(["Box", "Spare"]), size=st.integers(8, 12))
    def save_deck(self, name, size):
        layout = self.carpet.layout
        self.decks[name] = range(size)
        spells = tuple(SpellCard(card_at(layout, at), 1, 1.0) for at in self.decks[name])
        saved_decks.save_deck(self.log, Deck(layout, spells), name, overwrite=True, use=True)
        self.in_use = name

    @rule(at=st.integers(0, 7), clouds=st.integers(2, 3))
    def correct_a_card_under_the_events_names(self, at, clouds):
        _, layout = first_carpet(self.actor)
        card = card_at(layout, at)
        learn_card(self.log, layout, card, None, clouds=clouds, event=self.current)
        deck = saved_decks.pictured_deck(self.log, self.carpet.layout)
        assert {s.card: s.clouds for s in deck}[card_at(self.carpet.layout, at)] == clouds

    # Events

    @rule(first=st.integers(0, 2), size=st.integers(3, 6))
    def make_event(self, first, size):
        names, clubs = zip(*ENTRANTS[first:][:size], strict=True)
        people = Entrants(names, clubs=clubs)
        self.current = new_event(self.store, "Cup", people, carpet=self.carpet, seed=1).id
        self.seasons.add_event("league", self.current)

    @rule(pick=picks)
    def turn_to_another_event(self, pick):
        self.current = one_of(self.store.ids(), pick)

    @rule(stop=st.booleans(), undo=st.booleans())
    def share_the_deal(self, stop, undo):
        number, layout = first_carpet(self.actor)
        name, deck = saved_decks.open_deck(self.log, layout, self.in_use)
        if stop:
            self.attempt(lambda: dealer.stop_dealing(self.actor), undo=undo)
        else:
            spells = deck.cards
            share = lambda: dealer.choose_deck(self.actor, name, number, spells, seed=DEAL_SEED)  # noqa: E731
            self.attempt(share, undo=undo)

    @rule(what=st.sampled_from(["round", "again", "final", "hand", "finish"]), undo=st.booleans())
    def move_on(self, what, undo):
        actor = self.actor
        deeds = {
            "round": actor.seat_round,
            "again": actor.seat_again,
            "final": lambda: actor.seat_round(final=3),
            "hand": lambda: dealer.show_hand(actor),
            "finish": actor.finish,
        }
        self.attempt(deeds[what], undo=undo)

    @rule(pick=picks, by_judge=st.booleans(), whole_round=st.booleans(), undo=st.booleans())
    def enter_results(self, pick, by_judge, whole_round, undo):
        sender = replace(self.actor, by=JUDGE) if by_judge else self.actor
        for played in self.actor.event.rounds[-1:]:
            for table in played.tables if whole_round else [one_of(played.tables, pick)]:
                places = {
                    n: (seat + pick) % len(table.players) + 1
                    for seat, n in enumerate(table.players)
                }
                old = [report.id for report in table.reports if pick % 2]
                sent = (played.number, table.number, places)
                self.attempt(lambda s=sent, o=old: sender.send_result(*s, replaces=o), undo=undo)

    @rule(pick=picks, what=st.sampled_from(["drop", "return", "rename", "ban"]), undo=st.booleans())
    def change_a_player(self, pick, what, undo):
        actor, player = self.actor, one_of(self.actor.event.players, pick)
        deeds = {
            "drop": lambda: actor.set_playing([player], playing=False),
            "return": lambda: actor.set_playing([player], playing=True),
            "rename": lambda: actor.rename(player, one_of(ENTRANTS, pick // 7)[0]),
            "ban": lambda: discipline.penalize(actor, player, "disqualification", "Cheated"),
        }
        self.attempt(deeds[what], undo=undo)

    @rule(change=st.sampled_from([{"tables": 1}, {"keep_apart": True}, {"points": (9, 4, 2, 0)}]))
    def change_a_setting(self, change):
        self.attempt(lambda: self.actor.change(**change), undo=True)

    @rule(pick=picks, appealed=st.booleans())
    def judge_a_fold(self, pick, appealed):
        judge, mark = replace(self.actor, by=JUDGE), f"Mark-{next(self.numbers)}-"
        for played in judge.event.rounds[-1:]:
            player, table = one_of(played.seats.items(), pick)
            card = str(card_at(first_carpet(judge)[1], 20))
            origin = FoldOrigin(played.number, table.number, player)
            ruling = rulings.rule(judge, origin, rulings.Claim(card, verdict="match"))
            rulings.amend(judge, ruling.id, rulings.Claim(verdict="no_match"), why=mark)
            if appealed:
                self.attempt(lambda r=ruling: discipline.file_appeal(judge, mark, ruling=r.id))
            if played.deal:
                self.marks[mark] = (self.current, played.number)

    @rule(pick=picks, undo=st.booleans())
    def appeal_a_result(self, pick, undo):
        player = one_of(self.actor.event.players, pick)
        self.attempt(lambda: discipline.file_appeal(self.actor, "Wrong", player=player), undo=undo)

    @rule(pick=picks, upheld=st.booleans(), undo=st.booleans())
    def decide_an_appeal(self, pick, upheld, undo):
        appeal = one_of(self.actor.event.appeals, pick)
        self.attempt(lambda: discipline.decide_appeal(self.actor, appeal, upheld=upheld), undo=undo)

    @rule(back=st.integers(0, 8), seating=st.booleans(), cascade=st.booleans())
    def undo_an_earlier_entry(self, back, seating, cascade):
        before = self.actor.event
        # The second entry brings the carpet, which the other steps need.
        entry = (
            before.rounds[-1].entry if seating and before.rounds else max(3, before.version - back)
        )
        self.attempt(lambda: self.actor.undo(entry, cascade=cascade), undo=True)

    # Seasons, archives and restarts

    @rule(pick=picks, to=st.none() | picks, undo=st.booleans())
    def reassign_a_score(self, pick, to, undo):
        if before := self.seasons.ledger("league").lines():
            entry = one_of(filter(None, one_of(before, pick).entries), pick)
            with suppress(MagicfoldError):
                self.seasons.assign("league", entry, None if to is None else one_of(before, to).id)
                if undo:
                    self.seasons.undo("league")
                    assert self.seasons.ledger("league").lines() == before

    @rule()
    def import_its_own_archive(self):
        archive = io.BytesIO(b"".join(archive_event(self.store, self.current)))
        assert import_event(self.store, archive).outcome == "unchanged"

    @rule()
    def restart(self):
        before = [self.store.event(each) for each in self.store.ids()]
        self.log.close()
        self.log = Log(self.data)
        self.store = EventStore(self.log)
        assert [self.store.event(each) for each in self.store.ids()] == before

    # After every step

    @invariant()
    def nothing_saved_is_lost(self):
        for first in self.log.streams():
            entries, seen = self.log.entries(first.stream), self.streams.get(first.stream, [])
            assert entries[: len(seen)] == seen
            self.streams[first.stream] = entries
        assert len(self.log.streams()) == len(self.streams)
        assert set(saved_decks.saved_decks(self.log, self.carpet.layout)) == set(self.decks)
        for layout in (self.carpet.layout, first_carpet(self.actor)[1]):
            assert saved_decks.name_in_use(self.log, layout) == self.in_use
            for name, cards in self.decks.items():
                saved = {spell.card for spell in saved_decks.open_deck(self.log, layout, name)[1]}
                assert saved >= {card_at(layout, at) for at in cards}

    @invariant()
    def every_score_counts_once_in_the_season(self):
        lines = self.seasons.ledger("league").lines()
        entries = [entry for line in lines for entry in line.entries if entry]
        assert len(entries) == len(set(entries))
        earned = [line for each in self.store.ids() for line in standings(self.store.event(each))]
        points = sum(line.points for line in earned if not line.player.disqualified)
        assert sum(line.points for line in lines) == points

    @invariant()
    def an_archive_opens_to_the_same_event(self):
        length = sum(self.log.length(first.stream) for first in self.log.streams())
        if self.archived.get(self.current) == length:
            return
        self.archived[self.current] = length
        with Log(self.folder / f"spare-{next(self.numbers)}") as log:
            spare = EventStore(log)
            there = import_event(
                spare, io.BytesIO(b"".join(archive_event(self.store, self.current)))
            )
            assert there.event == self.actor.event
            assert SeasonStore(spare).season("league") == self.seasons.season("league")
            actors = (self.actor, EventActor(spare, self.current))
            ours, theirs = (
                saved_decks.pictured_deck(a.store.log, first_carpet(a)[1], event=self.current)
                for a in actors
            )
            assert ours.cards == theirs.cards

    @invariant()
    def no_role_sees_a_secret(self):
        whole = self.actor.event
        unfinished = [
            played
            for played in whole.rounds
            if played.deal and any(table.status != "confirmed" for table in played.tables)
        ]
        for reader in (JUDGE, SPECTATOR):
            seen = replace(self.actor, by=reader).event
            said = [event_view(seen).model_dump_json(), export(seen, "event.json").data.decode()]
            said += [ruling_view(ruling).model_dump_json() for ruling in seen.rulings.values()]
            said += [
                line.text for line in history(self.store.timeline(self.current), reader, most=999)
            ]
            text = " ".join(said)
            assert str(DEAL_SEED) not in text
            for played in unfinished:
                if reader is SPECTATOR or not played.shown:
                    with pytest.raises(ForbiddenError):
                        dealer.whole_deal(played, reader)
        # A round that was undone gets the same cards when it is seated again.
        to_come = range(len(whole.rounds) + 1, 99) if whole.deal_deck and not whole.over else ()
        hidden = {*(played.number for played in unfinished), *to_come}
        for mark, (event, number) in self.marks.items():
            assert not (event == self.current and number in hidden and mark in text)


@pytest.mark.slow
class TestLaptop(Laptop.TestCase):
    # Shrinking a failure would take many minutes, and its steps are few enough to read.
    settings = settings(
        max_examples=settings().max_examples // 6, stateful_step_count=25, phases=[Phase.generate]
    )
