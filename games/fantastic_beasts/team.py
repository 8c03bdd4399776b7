"""The course of the co-operative game: actions, character powers and pooled captures."""

import random
from collections import Counter
from collections.abc import Sequence

from magicfold.games.fantastic_beasts import moves
from magicfold.games.fantastic_beasts.effects import resource
from magicfold.games.fantastic_beasts.events import reveal_event
from magicfold.games.fantastic_beasts.team_table import FRIEZE, TeamTable
from magicfold.games.moves import IllegalMove, Move
from magicfold.games.state import View, deal_anew
from magicfold.names import quoted
from magicfold.words import component, tr


class TeamState(TeamTable):
    def choices(self, seat: int) -> Sequence[Move]:
        return self.legal_moves(seat) if seat == self.active else ()

    def legal_moves(self, seat: int) -> Sequence[Move]:
        if self.result:
            return ()
        captures = [
            move
            for beast, square in self.beasts.items()
            if square in self.pawns and square not in self.salem
            if seat == self.active or self.pawns[seat] == square
            for move in self.capture_moves(beast)
        ]
        if self.bill or seat != self.active:
            return captures
        return [*captures, *(self._actions() if self.actions else ()), moves.END_TURN]

    def _actions(self) -> list[Move]:
        board, here = self.box.board, self.pawns[self.active]
        steps = [moves.Step(to) for to in board.steps[here] if self.step_cost(to) <= self.actions]
        if here in self.salem:
            return [moves.ROLL, *(steps if self.power("slip_past") else ())]
        in_reach = (here, *board.beside[here]) if self.power("reach") else (here,)
        found: list[Move] = [
            moves.Collect(at) for at in in_reach if at in self.frieze and at not in self.salem
        ]
        if self.power("lure") and self.is_free(here) and here in self.box.locations:
            found += [
                moves.Lure(name) for name, at in self.beasts.items() if at in board.beside[here]
            ]
        if self.power("summon"):
            others = enumerate(self.pawns)
            found += [
                moves.Summon(seat) for seat, at in others if at != here and at not in self.salem
            ]
        return [*found, *steps]

    def advance(self, seat: int, move: Move) -> None:
        name, here = self.names[seat], self.pawns[seat]
        match move:
            case moves.Step(to):
                self.actions -= self.step_cost(to)
                self.pawns[seat] = to
                if to in self.box.board.beside[here]:
                    self.say(tr("{name} walks to {place}.", name=name, place=self.box.place(to)))
                else:
                    self.say(
                        tr("{name} apparates to {place}.", name=name, place=self.box.place(to))
                    )
            case moves.Roll():
                self._roll_against_salem()
            case moves.Collect(square):
                self._collect(square)
            case moves.Lure(beast):
                self.actions -= 1
                self.say(tr("{name} lures the {beast}.", name=name, beast=component(beast)))
                self.move_beast(beast, here)
            case moves.Summon(target):
                self.actions -= 1
                self.pawns[target] = here
                self.say(
                    tr(
                        "{name} summons {other} to {place}.",
                        name=name,
                        other=self.names[target],
                        place=self.box.place(here),
                    )
                )
            case moves.Capture() | moves.Pay():
                self.pay_for(move)
            case moves.EndTurn():
                if self.next_seat(seat) == self.first:
                    self.end_round()
                if not self.result:
                    self.begin_turn(self.next_seat(seat))

    def _roll_against_salem(self) -> None:
        self.actions -= 1
        number, here = self.chance.roll(), self.pawns[self.active]
        name = self.names[self.active]
        if number >= self.needed_roll():
            self.salem.remove(here)
            self.say(
                tr(
                    "{name} rolls {number}: the Salem token leaves {place}.",
                    name=name,
                    number=number,
                    place=self.box.place(here),
                )
            )
            reveal_event(self)
        else:
            self.say(tr("{name} rolls {number}: the Salem token stays.", name=name, number=number))
            self.lose_tokens(self.menace("failed_roll_loses"))

    def _collect(self, square: int) -> None:
        space = self.frieze.index(square)
        count = 1 if self.has_collected else 1 + self.power("haggle")
        self.actions -= 1
        self.has_collected = True
        self.frieze[space] = None
        self.location_deck.append(square)
        self.purses[self.active][FRIEZE[space]] += count
        name, place = self.names[self.active], self.box.place(square)
        self.say(
            tr(
                "{name} collects {number} {token} at {place}.",
                name=name,
                number=count,
                token=resource(FRIEZE[space]),
                place=place,
            )
        )
        reveal_event(self)

    def why_not(self, seat: int, move: Move) -> IllegalMove:
        if isinstance(move, moves.Cast | moves.Go | moves.LetGo):
            return IllegalMove(
                tr("The co-operative game has no spells or rolled moves."), rule="B15"
            )
        if self.bill and getattr(move, "beast", None) != self.bill.beast:
            return IllegalMove(
                tr("Finish paying for the {beast} first.", beast=component(self.bill.beast)),
                rule="B21",
            )
        if isinstance(move, moves.Capture | moves.Pay):
            return self._why_not_capture(seat, move)
        if seat != self.active:
            return IllegalMove(tr("It is {name}'s turn.", name=self.names[self.active]), rule="B17")
        if not self.actions:
            return IllegalMove(tr("You have no actions left."), rule="B17")
        return self._why_not_act(move)

    def _why_not_capture(self, seat: int, move: moves.Capture | moves.Pay) -> IllegalMove:
        if move.beast not in self.beasts:
            return IllegalMove(
                tr("No beast called {beast} is on the board.", beast=quoted(move.beast)), rule="B21"
            )
        if self.beasts[move.beast] in self.salem:
            return IllegalMove(tr("Remove the Salem token from its square first."), rule="B18")
        if seat != self.active and seat not in self.payers(move.beast):
            return IllegalMove(tr("Out of turn, you must be on the beast's square."), rule="B21")
        return self.why_not_paid(move)

    def _why_not_act(self, move: Move) -> IllegalMove:
        here = self.pawns[self.active]
        match move:
            case moves.Roll():
                return IllegalMove(tr("There is no Salem token on your square."), rule="B19")
            case moves.Step(to) if to not in self.box.board.steps[here]:
                return IllegalMove(
                    tr("Square {to} is not a step from {place}.", to=to, place=self.box.place(here))
                )
            case moves.Step(to) if self.step_cost(to) > self.actions:
                return IllegalMove(
                    tr("Apparition now costs {step_cost} actions.", step_cost=self.step_cost(to)),
                    rule="B26",
                )
            case _ if here in self.salem:
                return IllegalMove(tr("Remove the Salem token from your square first."), rule="B18")
            case moves.Collect():
                return IllegalMove(
                    tr(
                        "Collect where you stand, if its card is on the frieze and no Salem "
                        "token is there."
                    ),
                    rule="B20",
                )
        character = self.characters[self.active]
        return IllegalMove(
            tr(
                '{character} cannot do that. The card says: "{text}"',
                character=component(character.name),
                text=character.power.text,
            )
        )

    def view(self, seat: int | None) -> View:
        view = self.shared_view(seat)
        for player, character in zip(view["players"], self.characters, strict=True):
            player["actions"] = character.actions
            player["power"] = {"kind": character.power.kind, "text": character.power.text}
        return view | {
            "phase": "over" if self.result else "acting",
            "round": self.round,
            "first": self.first,
            "actions": self.actions,
            "has_collected": self.has_collected,
            "needed_roll": self.needed_roll(),
            "apparition_cost": 1 + self.menace("dearer_apparition"),
            "surcharge": self.menace("dearer_captures"),
            "beasts": [
                {"name": name, "cost": dict(self.box.beast[name].price), "square": square}
                for name, square in (dict.fromkeys(self.caught) | self.beasts).items()
            ],
            "salem": sorted(self.salem),
            "frieze": [
                {"color": color, "square": square}
                for color, square in zip(FRIEZE, self.frieze, strict=True)
            ],
            "salem_frieze": self.salem_frieze,
            "losing_token": self.losing_token,
            "orange_spaces": [at for at in self.box.orange_spaces if at < self.losing_token],
            "salemers": [self.box.salemer[name].to_json() for name in self.salemers],
            "last_event": self.last_event and self.box.event[self.last_event].to_json(),
        }

    def possible_moves(self) -> Sequence[Move]:
        return [
            moves.ROLL,
            moves.END_TURN,
            *map(moves.Step, range(len(self.box.squares))),
            *map(moves.Collect, self.box.locations),
            *map(moves.Lure, self.box.beast),
            *map(moves.Summon, range(self.players)),
            *self.possible_captures(),
        ]

    def features(self, seat: int) -> list[int]:
        order = self.seats_from(seat)
        numbers = [*self.shared_features(seat), order.index(self.first), self.actions]
        numbers += [self.salem_frieze, *(square or 0 for square in self.frieze)]
        numbers += [self.box.characters.index(self.characters[other]) for other in order]
        numbers += [int(square in self.salem) for square in self.box.locations]
        numbers += [self.beasts.get(beast, 0) for beast in self.box.beast]
        return numbers + [self.salemers.count(name) for name in self.box.salemer]

    def census(self) -> Counter[str]:
        """Resources and Salem tokens are left out, since their supplies have no limit."""
        locations = [f"location {at}" for at in (*self.location_deck, *self.frieze) if at]
        cards = self.event_deck + self.salemer_deck + self.salemers
        return Counter([*locations, *cards, *self.beasts, *self.caught])

    def redeal(self, seat: int | None, rng: random.Random) -> None:
        self.location_deck.sort()
        rng.shuffle(self.location_deck)
        deal_anew([self.event_deck], rng)
        deal_anew([self.salemer_deck], rng)
