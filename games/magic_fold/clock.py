"""Real time at a table: bots finish their folds, and the sand runs out."""

from magicfold.games.magic_fold.moves import Wait
from magicfold.games.magic_fold.position import Position
from magicfold.games.match import Match
from magicfold.games.playing import play_bots


def folding_race(match: Match) -> Position | None:
    """The race, if people are folding real carpets against the clock just now."""
    race = match.state
    return race if isinstance(race, Position) and race.phase == "fold" and race.real_seats else None


def pass_time(match: Match, seconds: float) -> None:
    """Play what falls due by that second, one thing at a time, so that a beaten bot tries again."""
    while race := folding_race(match):
        due = [when for when in (race.folding.next_finish, race.folding.deadline) if when]
        if not due or min(due) > seconds:
            return
        match.play(race.real_seats[0], Wait(min(due)))
        play_bots(match)
