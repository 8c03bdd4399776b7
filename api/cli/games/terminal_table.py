"""A match in the terminal: show a seat its table, take a move, and never lose the match."""

import json
import shlex
from dataclasses import fields, replace
from datetime import datetime
from pathlib import Path

from rich.console import Console

from magicfold.api.cli.games.sand_timer import SandTimer
from magicfold.api.cli.output import echo
from magicfold.errors import MagicfoldError
from magicfold.files.storage import data_dir
from magicfold.games.magic_fold.clock import folding_race
from magicfold.games.magic_fold.moves import ClaimCard
from magicfold.games.match import Match
from magicfold.games.moves import Move, parse_move
from magicfold.games.playing import hint, play_bots
from magicfold.names import quoted
from magicfold.words import joined, tr

HELP = {
    "NUMBER": tr("make that move"),
    "hint": tr("ask the search bot what it would do"),
    "undo": tr("take back the last move by a person"),
    "log": tr("read all that has happened"),
    "as NAME": tr("act for another person, out of turn"),
    "save FILE": tr("save to that file, now and after every move"),
    "quit": tr("leave; the match is saved"),
    "show FACE": tr("in a race at a table, judge a face that you type in"),
    "{...}": tr("a move as JSON, such as {example}", example='{"type": "pick", "card": "Castle"}'),
}


class TerminalTable:
    def __init__(self, match: Match, *, file: Path | None, data: Path | None) -> None:
        self.match = match
        self.file = file
        self.data = data
        self.seat: int | None = None
        self.lines_read = dict.fromkeys(match.people, 0)
        self.sand = SandTimer(match)
        self.has_secrets = len(match.people) > 1 and not match.game.open_hands

    def run(self) -> None:
        echo(tr('{title}. Type a move\'s number, or "help".', title=self.match.game.title))
        self._settle()
        self.sand.resume()
        try:
            wanted = None
            while self.match.state.result is None:
                self._turn_to(self._next_seat() if wanted is None else wanted)
                self._show(self.seat)
                wanted = self._ask(self._menu())
        except (EOFError, KeyboardInterrupt):
            self._leave()
            return
        self._show(self.seat)
        echo(f"\n{self.match.state.result.summary}", bold=True)

    def _next_seat(self) -> int:
        """The same person for as long as they have a move, so the screen is passed less often."""
        waiting = self.match.state.to_move()
        return self.seat if self.seat is not None and self.seat in waiting else waiting[0]

    def _turn_to(self, seat: int) -> None:
        if self.has_secrets and seat != self.seat:
            Console().clear()
            input(
                tr("Pass the screen to {names}, who presses Enter. ", names=self.match.names[seat])
            )
        self.seat = seat

    def _show(self, seat: int | None) -> None:
        echo()
        for line in self.match.log(seat)[0 if seat is None else self.lines_read[seat] :]:
            echo(line, dim=True)
        self._mark_read([seat] if self.has_secrets and seat is not None else self.match.people)
        view = self.match.state.view(seat)
        if (seconds := self.sand.seconds) is not None:
            view["clock"] = seconds
        echo(f"\n{self.match.game.render(view)}")

    def _mark_read(self, seats: list[int]) -> None:
        self.lines_read |= {seat: len(self.match.log(seat)) for seat in seats}

    def _menu(self) -> list[tuple[int, Move]]:
        assert self.seat is not None
        match = self.match
        seats = match.people if match.game.open_hands else [self.seat]
        # A move with no fields, such as the reveal, is the table's: it is listed once.
        menu = [
            (seat, move)
            for seat in seats
            for move in match.state.legal_moves(seat)
            if seat == self.seat or fields(move)
        ]
        echo()
        for number, (seat, move) in enumerate(menu, 1):
            who = f"{match.names[seat]}: " if len(seats) > 1 and fields(move) else ""
            echo(f"{number:>3}. {who}{match.state.label(move)}")
        return menu

    def _ask(self, menu: list[tuple[int, Move]]) -> int | None:
        """Take commands until the match changes, or until another person is wanted."""
        assert self.seat is not None
        while True:
            if (typed := self._read(f"{self.match.names[self.seat]}> ")) is None:
                return None
            command, _, rest = typed.partition(" ")
            steps = len(self.match.steps)
            try:
                if command.lower() == "as":
                    return self._person(rest.strip())
                self._obey(typed, menu)
            except MagicfoldError as error:
                echo(error.message, fg="red")
            if len(self.match.steps) != steps:
                self._settle(undone=len(self.match.steps) < steps)
                return None

    def _obey(self, typed: str, menu: list[tuple[int, Move]]) -> None:
        assert self.seat is not None
        command, _, rest = typed.partition(" ")
        match command.lower():
            case "help" | "?" | "":
                echo("\n".join(f"{command:<12}{what}" for command, what in HELP.items()))
            case "quit" | "q" | "exit":
                raise EOFError
            case "hint":
                echo(tr("Hint: {label}", label=self.match.state.label(hint(self.match, self.seat))))
            case "undo":
                self._undo()
            case "log":
                echo(joined(self.match.log(self.seat), "\n"))
            case "save" if rest.strip():
                file = Path(rest.strip().strip("\"'")).expanduser()
                self.match.save(file, overwrite=file == self.file)
                self.file = file
                echo(tr("Saved to {file}.", file=file))
            case "show":
                self.match.play(self.seat, {"type": "show", "face": rest})
            case number if number in [str(place) for place in range(1, len(menu) + 1)]:
                seat, move = menu[int(number) - 1]
                self._play(seat, move)
            case _:
                self._play(self.seat, parse_move(_as_json(typed, len(menu)), self.match.game.moves))

    def _play(self, seat: int, move: Move) -> None:
        if isinstance(move, ClaimCard) and move.seconds is None:
            move = replace(move, seconds=self.sand.seconds)
        self.match.play(seat, move)

    def _undo(self) -> None:
        """Every person reads of it, at their next look."""
        self.match.undo()
        for seat, read in self.lines_read.items():
            self.lines_read[seat] = min(read, len(self.match.log(seat)) - 1)
        echo(tr("Taken back."))

    def _read(self, prompt: str) -> str | None:
        """What is typed, or None if the folding ended meanwhile, which voids the menu."""
        steps, folding = len(self.match.steps), folding_race(self.match)
        with self.sand.running(prompt):
            typed = input(prompt).strip()
        if len(self.match.steps) != steps:
            self._mark_read(self.match.people)
            self._settle()
        return None if folding and not folding_race(self.match) else typed

    def _person(self, name: str) -> int:
        people = {self.match.names[seat].casefold(): seat for seat in self.match.people}
        if name.casefold() not in people:
            names = ", ".join(self.match.names[seat] for seat in self.match.people)
            raise MagicfoldError(tr("The people here are: {names}.", names=names), code="bad_name")
        return people[name.casefold()]

    def _settle(self, *, undone: bool = False) -> None:
        play_bots(self.match)
        self.sand.follow(undone=undone)
        try:
            if self.file:
                self.match.save(self.file, overwrite=True)
        except MagicfoldError as error:
            echo(
                tr('{message} Type "save FILE" to save elsewhere.', message=error.message), fg="red"
            )

    def _leave(self) -> None:
        if self.file is None and all(self.match.bots[step.seat] for step in self.match.steps):
            echo()
            return
        name = f"{self.match.game.name}-{datetime.now():%Y%m%d-%H%M%S-%f}.json"
        file = self.file or (self.data or data_dir()) / "matches" / name
        self.match.save(file, overwrite=self.file is not None)
        echo(
            "\n"
            + tr("Saved. To go on: magicfold play --resume {file}", file=shlex.quote(str(file)))
        )


def _as_json(typed: str, moves: int) -> dict[str, object]:
    try:
        move = json.loads(typed)
    except (ValueError, RecursionError):
        move = None
    if not isinstance(move, dict):
        raise MagicfoldError(
            tr(
                '{typed} is not a move. Type a number from 1 to {moves}, or "help".',
                typed=quoted(typed),
                moves=moves,
            ),
            code="bad_move",
        )
    return move
