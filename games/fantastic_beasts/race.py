"""The course of the two races: the learning game, and the apprentice game with spells."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from magicfold.games.fantastic_beasts import moves, spells
from magicfold.games.fantastic_beasts.components import TOKENS
from magicfold.games.fantastic_beasts.race_table import (
    BEASTS_TO_WIN,
    SPELLS_A_TURN,
    Hidden,
    Phase,
    RaceTable,
)
from magicfold.games.moves import IllegalMove, Move
from magicfold.games.state import View, deal_anew
from magicfold.names import quoted
from magicfold.words import component, tr

_NEXT = {
    "before": (tr("Roll the die first: nothing is picked up without moving."), "B10"),
    "moving": (tr("Finish your move first."), "B3"),
    "found": (tr("Capture the beast or let it go."), "B9"),
    "after": (tr("You have moved: cast a spell or end the turn."), "B13"),
}


class RaceState(RaceTable):
    def legal_moves(self, seat: int) -> Sequence[Move]:
        if self.result or seat != self.active:
            return ()
        if self.phase == "moving":
            board, here = self.box.board, self.pawns[seat]
            ends = map(moves.Go, board.ends(here, self.came_from, self.steps_left))
            return [*ends, *map(moves.Step, board.onward(here, self.came_from))]
        if self.found_at is not None:
            captures = self.capture_moves(self.tokens[self.found_at].face)
            return captures if self.bill else [*captures, moves.LET_GO]
        return [moves.ROLL if self.phase == "before" else moves.END_TURN, *spells.legal_casts(self)]

    def advance(self, seat: int, move: Move) -> None:
        match move:
            case moves.Roll():
                spells.roll(self)
            case moves.Step(to):
                self._walk(to, 1)
            case moves.Go(to):
                self._walk(to, self.steps_left)
            case moves.Capture() | moves.Pay():
                self.pay_for(move)
            case moves.LetGo():
                self.phase, self.found_at = "after", None
                self.say(tr("{name} lets it go.", name=self.names[seat]))
            case moves.Cast():
                spells.cast(self, move)
            case moves.EndTurn():
                self.end_turn()

    def _walk(self, to: int, steps: int) -> None:
        self.came_from, self.pawns[self.active] = self.pawns[self.active], to
        self.steps_left -= steps
        if self.steps_left == 0:
            self.came_from = None
            self.turn_over(to)
            if not self.with_spells and not self.result:
                self.end_turn()

    def why_not(self, seat: int, move: Move) -> IllegalMove:
        if seat != self.active:
            return IllegalMove(tr("It is {name}'s turn.", name=self.names[self.active]), rule="B1")
        if isinstance(move, moves.Collect | moves.Lure | moves.Summon):
            return IllegalMove(
                tr("Actions and powers belong to the co-operative game."), rule="B14"
            )
        if isinstance(move, moves.Cast):
            return self._why_not_cast(move)
        if self.phase == "moving" and isinstance(move, moves.Step | moves.Go):
            return self._why_not_walk(move)
        if self.found_at is not None and isinstance(move, moves.Capture | moves.Pay):
            if move.beast == self.tokens[self.found_at].face:
                return self.why_not_paid(move)
            return IllegalMove(tr("That is not the beast that you found."), rule="B5")
        if self.bill:
            return IllegalMove(
                tr("Finish paying for the {beast} first.", beast=component(self.bill.beast)),
                rule="B9",
            )
        if self.phase == "after" and isinstance(move, moves.Capture | moves.Pay):
            return IllegalMove(
                tr("Capture a beast as you turn it over, if you can pay."), rule="B8"
            )
        text, rule = _NEXT[self.phase]
        return IllegalMove(text, rule=rule)

    def _why_not_walk(self, move: moves.Step | moves.Go) -> IllegalMove:
        here = self.pawns[self.active]
        if isinstance(move, moves.Go):
            ends = ", ".join(map(str, self.box.board.ends(here, self.came_from, self.steps_left)))
            return IllegalMove(
                tr(
                    "Your {steps_left} steps can end on {ends}.",
                    steps_left=self.steps_left,
                    ends=ends,
                ),
                rule="B3",
            )
        if move.to == self.came_from:
            return IllegalMove(tr("You cannot step straight back, but for a dead end."), rule="B3")
        return IllegalMove(
            tr("Square {to} is not a step from {place}.", to=move.to, place=self.box.place(here)),
            rule="B3",
        )

    def _why_not_cast(self, move: moves.Cast) -> IllegalMove:
        if not self.with_spells:
            return IllegalMove(tr("The learning game has no spells."))
        if move.spell not in self.hands[self.active]:
            return IllegalMove(
                tr("You hold no spell called {spell}.", spell=quoted(move.spell)), rule="B13"
            )
        if self.phase not in ("before", "after"):
            return IllegalMove(tr("Spells are cast before or after moving."), rule="B13")
        if not self.spells_left:
            return IllegalMove(
                tr("You may cast {spells_a_turn} spells a turn.", spells_a_turn=SPELLS_A_TURN),
                rule="B13",
            )
        for seat, warded in enumerate(self.warded):
            if warded and seat == move.target:
                return IllegalMove(
                    tr("{name} is warded against spells.", name=self.names[seat]), rule="B13"
                )
        text = self.box.spell[move.spell].effect.text
        why = tr(
            '{spell} cannot do that now. It says: "{text}"', spell=component(move.spell), text=text
        )
        return IllegalMove(why, rule="B13")

    def view(self, seat: int | None) -> View:
        view = self.shared_view(seat)
        for square, entry in enumerate(view["squares"]):
            token = self.tokens.get(square)
            entry["token"] = token and (token.face if token.known_to(seat) else "?")
        for number, player in enumerate(view["players"]):
            player["beasts"] = list(self.caught[number])
            player["spells"] = len(self.hands[number])
            player["slowed"] = self.slowed[number]
            player["warded"] = self.warded[number]
        owners = {beast: owner for owner, mine in enumerate(self.caught) for beast in mine}
        return view | {
            "phase": "over" if self.result else self.phase,
            "goal": BEASTS_TO_WIN[self.level],
            "steps_left": self.steps_left,
            "came_from": self.came_from,
            "found_at": self.found_at,
            "spells_left": self.spells_left,
            "discount": self.discount,
            "spare": len(self.spare),
            "peeked": sorted(
                at for at, token in self.tokens.items() if not token.public and token.known_to(seat)
            ),
            "used_spells": sorted(self.spell_discards),
            "spent": {token: self.spent.count(token) for token in TOKENS},
            "beasts": [
                {"name": name, "cost": dict(beast.price), "caught_by": owners.get(name)}
                for name, beast in self.box.beast.items()
            ],
            "hand": None
            if seat is None
            else [self.box.spell[s].to_json() for s in self.hands[seat]],
        }

    def possible_moves(self) -> Sequence[Move]:
        squares = range(len(self.box.squares))
        walking = [moves.ROLL, *map(moves.Go, squares), *map(moves.Step, squares)]
        if not self.with_spells:
            return walking
        captures = [*self.possible_captures(), moves.LET_GO]
        return [*walking, *captures, *spells.possible_casts(self), moves.END_TURN]

    def features(self, seat: int) -> list[int]:
        faces = [None, "?", *TOKENS, *self.box.beast]
        numbers = self.shared_features(seat)
        numbers += [get_args(Phase).index(self.phase), self.steps_left, self.found_at or 0]
        numbers += [self.spells_left, self.discount, len(self.spare), len(self.spent)]
        for square in self.box.locations:
            token = self.tokens.get(square)
            numbers.append(faces.index(token and (token.face if token.known_to(seat) else "?")))
        for other in self.seats_from(seat):
            numbers += [len(self.hands[other]), self.slowed[other], int(self.warded[other])]
            numbers += [int(beast in self.caught[other]) for beast in self.box.beast]
        return numbers + [self.hands[seat].count(spell) for spell in self.box.spell]

    def census(self) -> Counter[str]:
        things = [token.face for token in (*self.tokens.values(), *self.spare)] + self.spent
        things += self.spell_deck + self.spell_discards
        for seat in range(self.players):
            things += [*self.purses[seat].elements(), *self.caught[seat], *self.hands[seat]]
        return Counter(things)

    def redeal(self, seat: int | None, rng: random.Random) -> None:
        """The view shows nothing of the spare pile, nor where the others have peeked."""
        unseen = [square for square, token in self.tokens.items() if not token.known_to(seat)]
        faces = [self.tokens[square].face for square in unseen]
        spare = [token.face for token in self.spare]
        deal_anew([faces, spare], rng)
        self.tokens.update(zip(unseen, map(Hidden, faces), strict=True))
        self.spare = list(map(Hidden, spare))
        for square, token in self.tokens.items():
            if token.peeked_by:
                self.tokens[square] = token._replace(peeked_by=token.peeked_by & {seat})
        others = [hand for other, hand in enumerate(self.hands) if other != seat]
        deal_anew([self.spell_deck, *others], rng)
        self.spent.sort()
        self.spell_discards.sort()
