"""The sand timer of a race in the terminal, which runs while the prompt waits."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

from magicfold.api.cli.output import echo
from magicfold.games.magic_fold.clock import folding_race, pass_time
from magicfold.games.match import Match
from magicfold.words import joined, sentences, tr

TICK_SECONDS = 0.2
ANNOUNCED_SECONDS = (5, 10, 20, 30)


class SandTimer:
    """It stands still in any other game, and outside the folding."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._revealed_at: float | None = None

    @property
    def seconds(self) -> float | None:
        """Since the reveal."""
        if self._revealed_at is None:
            return None
        return round(time.monotonic() - self._revealed_at, 3)

    def follow(self, *, undone: bool = False) -> None:
        """Start or stop as the match has changed. An undo into the folding restarts nothing."""
        race = folding_race(self.match)
        if race is None:
            self._revealed_at = None
        elif self._revealed_at is None and not (undone or race.folding.claims):
            self._revealed_at = time.monotonic() - race.folding.clock

    def resume(self) -> None:
        if race := folding_race(self.match):
            self._revealed_at = time.monotonic() - race.folding.clock

    @contextmanager
    def running(self, prompt: str) -> Iterator[None]:
        """While this lasts, the match is the timer's to change, and it tells what happens."""
        if self.seconds is None:
            yield
            return
        stop = threading.Event()
        # In the caller's context, which holds the language being spoken.
        ticker = threading.Thread(target=copy_context().run, args=(self._tick_until, stop, prompt))
        ticker.start()
        try:
            yield
        finally:
            stop.set()
            ticker.join()

    def _tick_until(self, stop: threading.Event, prompt: str) -> None:
        left = self._seconds_left()
        while folding_race(self.match):
            stopped = stop.wait(TICK_SECONDS)
            told = len(self.match.log())
            pass_time(self.match, self.seconds or 0)
            news = self.match.log()[told:]
            before, left = left, self._seconds_left()
            if not folding_race(self.match):
                news.append(
                    sentences(tr("The folding is over."), None if stopped else tr("Press Enter."))
                )
            elif any(left <= mark < before for mark in ANNOUNCED_SECONDS):
                news.append(tr("{ceil} seconds are left.", ceil=math.ceil(left)))
            if news:
                echo(joined(["", *news, "" if stopped else prompt], "\n"), nl=False)
            if stopped:
                return

    def _seconds_left(self) -> float:
        race = folding_race(self.match)
        if race is None or race.folding.deadline is None:
            return math.inf
        return race.folding.deadline - (self.seconds or 0)
