"""The course of a game of Voodoo: turns, response windows, lapses and reports."""

import random
from collections import Counter
from collections.abc import Collection, Sequence

from magicfold.games.chance import Chance
from magicfold.games.moves import IllegalMove, Move
from magicfold.games.state import View, deal_anew
from magicfold.games.voodoo import artifacts, legal, moves, refusals, reports, view
from magicfold.games.voodoo.components import Dice, VoodooCards
from magicfold.games.voodoo.dice import in_order, spoken, without
from magicfold.games.voodoo.options import VoodooOptions
from magicfold.games.voodoo.table import Hex, Phase, Table
from magicfold.words import component, tr


class VoodooState(Table):
    def __init__(
        self, options: VoodooOptions, cards: VoodooCards, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(options, cards, names, chance)
        self.due: list[tuple[int, str]] = []
        """The duties, by victim and curse, that fell due with the last move."""

    def to_move(self) -> Sequence[int]:
        if self.result is not None:
            return ()
        if self.dispute:
            return self.dispute.waited_for
        return (self.responders[0] if self.responders else self.active,)

    def choices(self, seat: int) -> Sequence[Move]:
        if seat not in self.to_move():
            return ()
        return reports.legal_moves(self, seat) if self.dispute else legal.turn_moves(self, seat)

    def legal_moves(self, seat: int) -> Sequence[Move]:
        if self.result is not None:
            return ()
        return [*(() if self.dispute else self.choices(seat)), *reports.legal_moves(self, seat)]

    def allows(self, seat: int, move: Move) -> bool:
        """Only one of the two lists can hold a move, and replaying a long match asks often."""
        if isinstance(move, reports.ABOUT_LAPSES):
            return reports.allows(self, seat, move)
        return move in self.choices(seat)

    def why_not(self, seat: int, move: Move) -> IllegalMove:
        return refusals.why_not(self, seat, move)

    def advance(self, seat: int, move: Move) -> None:
        self.due = self._due_after(seat, move)
        if isinstance(move, moves.Cast | moves.Use | moves.Decline):
            self.disclose()  # Even a decline tells what a hand does not hold.
        match move:
            case moves.Roll():
                self.phase = "rolling"
                self.roll_into_bag((), self.dice_pool(seat))
                self.say(tr("{name} rolls {dice}.", name=self.names[seat], dice=spoken(self.dice)))
            case moves.Reroll(keep):
                self._reroll(keep)
            case moves.Stop():
                self._ask_opponents("stopped")
            case moves.PassDoll():
                self._pass_doll()
            case moves.DrawCurse(dice):
                self._spend(dice)
                self.draw_curse(seat)
            case moves.DrawArtifact(dice):
                self._spend(dice)
                self.draw_artifact(seat)
                self._fall_due(seat, "on_artifact")
            case moves.Cast():
                self._declare(seat, move)
            case moves.Use():
                artifacts.use(self, seat, move)
                if self.responders and not self.seats[seat].artifacts:
                    self.responders.pop(0)
            case moves.Decline():
                self.responders.pop(0)
            case _:
                reports.advance(self, seat, move)
        if self.phase in ("stopped", "casting") and not self.responders and self.result is None:
            self._close_window()

    def _due_after(self, seat: int, move: Move) -> list[tuple[int, str]]:
        """After a lapse by chance, the duties that fell due with it have yet to try their luck."""
        by_chance = seat in self.options.simulated or not self.options.simulated
        if by_chance and isinstance(move, moves.Lapse) and (seat, move.curse) in self.due:
            return self.due[self.due.index((seat, move.curse)) + 1 :]
        return []

    def _reroll(self, keep: Dice) -> None:
        price = 0 if self.free_rerolls else 1
        self.free_rerolls = max(0, self.free_rerolls - 1)
        self.dice_given_up += price
        self.rerolls += 1
        self.roll_into_bag(keep, len(self.dice) - len(keep) - price)
        name = self.names[self.active]
        self.say(
            tr(
                "{name} keeps {kept} and rerolls, and now has {dice}.",
                name=name,
                kept=spoken(keep),
                dice=spoken(self.dice),
            )
        )

    def _spend(self, dice: Dice) -> None:
        self.dice = without(self.dice, dice) or ()

    def _declare(self, seat: int, cast: moves.Cast) -> None:
        self._spend(in_order(self.cards.curse[cast.curse].needs, cast.wild))
        self.seats[seat].curses.remove(cast.curse)
        victims = self.opponents(seat) if cast.target is None else [cast.target]
        self.declared = Hex(cast.curse, seat, victims)
        aim = moves.ALL_OPPONENTS if cast.target is None else self.names[cast.target]
        self.say(
            tr(
                "{name} casts {curse} on {victim}.",
                name=self.names[seat],
                curse=component(cast.curse),
                victim=aim,
            )
        )
        self._fall_due(seat, "on_cast")
        self._ask_opponents("casting")

    def _ask_opponents(self, phase: Phase) -> None:
        """Ask all who might hold an answer: asking only those who do would show their hands."""
        self.phase = phase
        self.responders = [
            seat
            for seat in self.opponents(self.active)
            if self.seats[seat].artifacts
            and not self.cards.windows.isdisjoint(artifacts.open_windows(self, seat))
        ]

    def _close_window(self) -> None:
        cast, self.declared, self.phase = self.declared, None, "acting"
        if cast is None:
            return
        curse = self.cards.curse[cast.curse]
        self.hexes[cast.curse] = cast
        if not curse.everyone:
            self.target_card = cast.victims[0]
        self.say(
            tr(
                "{curse} takes hold, and {name} scores {points}.",
                curse=component(curse.name),
                name=self.names[cast.caster],
                points=curse.points,
            )
        )
        self.add_points(cast.caster, curse.points)

    def _pass_doll(self) -> None:
        if self.turn >= self.options.turn_cap:
            self.finish((), tr("Stopped unfinished at our cap of {turn} turns.", turn=self.turn))
            return
        passer, self.active = self.active, (self.active + 1) % self.players
        self.turn += 1
        self.phase = "ready"
        self.dice = ()
        self.dice_given_up = self.rerolls = self.free_rerolls = 0
        self.say(
            tr(
                "{name} passes the doll to {other}.",
                name=self.names[passer],
                other=self.names[self.active],
            )
        )
        self._fall_due(passer, "before_pass")
        self._fall_due(self.active, "before_roll", "always")

    def _fall_due(self, seat: int, *timings: str) -> None:
        for name in self.duties(seat):
            curse = self.cards.curse.get(name) or self.cards.permanent[name]
            if curse.when in timings and name not in self.lapses:
                self.due.append((seat, name))

    def unprompted(self, bots: Collection[int], rng: random.Random) -> tuple[int, Move] | None:
        """Bots forget each duty that falls due at the options' rate, and notice every lapse."""
        if self.dispute:
            return None
        for seat, curse in self.due:
            if seat in bots and rng.random() < self.options.lapse_chance:
                return seat, moves.Lapse(curse)
        for curse, victim in self.lapses.items():
            for seat in self.reporters(curse, victim):
                if seat in bots:
                    return seat, moves.Report(curse)
        return None

    def view(self, seat: int | None) -> View:
        return view.seat_view(self, seat)

    def label(self, move: Move) -> str:
        return moves.label(move, self.names)

    def possible_moves(self) -> Sequence[Move]:
        return legal.possible_moves(self.cards, self.players)

    def features(self, seat: int) -> list[int]:
        return view.features(self, seat)

    def census(self) -> Counter[str]:
        cards = [*self.curse_deck, *self.artifact_deck, *self.permanent_deck, *self.hexes]
        for player in self.seats:
            cards += player.curses + player.artifacts + player.permanent
        return Counter(cards + ([self.declared.curse] if self.declared else []))

    def redeal(self, seat: int | None, rng: random.Random) -> None:
        others = [player for number, player in enumerate(self.seats) if number != seat]
        deal_anew([self.curse_deck, *(player.curses for player in others)], rng)
        deal_anew([self.artifact_deck, *(player.artifacts for player in others)], rng)
        deal_anew([self.permanent_deck], rng)
        self.due = []
        if self.dispute:
            self.dispute.votes = [rng.random() < 1 / 2 for _ in self.dispute.votes]
