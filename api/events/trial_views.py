"""The time trial as JSON, without its cards."""

from pydantic import BaseModel, Field

from magicfold.tournament.event import Event
from magicfold.tournament.rounds.trials import leaderboard, trial_of


class AttemptView(BaseModel):
    entry: int
    milliseconds: int | None = Field(description="Null: not folded within the limit.")
    photo: bool = Field(description="The camera stopped the clock, and its photo is kept.")


class TrialLineView(BaseModel):
    rank: int = Field(description="Within the division.")
    player: int
    division: str
    milliseconds: int = Field(description="A card that is not folded yet costs the limit.")
    attempts: list[AttemptView | None] = Field(description="One for each card.")


class TrialView(BaseModel):
    carpet: int
    card_count: int
    limit_seconds: int = Field(description="For each card.")
    seeds_round_1: bool
    closed: bool
    leaderboard: list[TrialLineView]


def trial_view(event: Event) -> TrialView:
    trial = trial_of(event)

    def attempt(player: int, card: int) -> AttemptView | None:
        made = trial.attempts[player].get(card)
        if made is None:
            return None
        return AttemptView(
            entry=made.statement.entry, milliseconds=made.milliseconds, photo=bool(made.photo)
        )

    cards = range(1, len(trial.terms.cards) + 1)
    return TrialView(
        carpet=trial.terms.carpet,
        card_count=len(cards),
        limit_seconds=trial.terms.limit_seconds,
        seeds_round_1=trial.terms.seeds_round_1,
        closed=trial.closed or event.over,
        leaderboard=[
            TrialLineView(
                rank=line.rank,
                player=line.player.id,
                division=line.player.division,
                milliseconds=line.milliseconds,
                attempts=[attempt(line.player.id, card) for card in cards],
            )
            for line in leaderboard(event)
        ],
    )
