"""Deals, appeals, penalties and the time trial as JSON. Nothing here gives a hidden card away."""

from typing import Literal

from pydantic import BaseModel, Field

from magicfold.tournament.event import Appeal, Event, Penalty, Statement
from magicfold.tournament.log.actions import Deal, GradedCard, PenaltyKind
from magicfold.tournament.rounds.dealer import shown_cards
from magicfold.tournament.rounds.tables import Round
from magicfold.tournament.rounds.trials import leaderboard, trial_of


class DealtCard(BaseModel):
    card: str
    clouds: int
    djinn: int
    difficulty: float


class DealView(BaseModel):
    carpet: int
    races: int
    hands: int = Field(description="Of four cards each. After the last the stack starts again.")
    started: bool
    race: int
    hand: int = Field(description="The hand that the hall sees. 0: none.")
    cards: list[DealtCard] = Field(description="That hand, for tokens 1 to 4.")


class WholeDeal(BaseModel):
    carpet: int
    races: list[list[list[DealtCard]]] = Field(description="Each race's hands, the top one first.")


class AppealView(BaseModel):
    id: int
    round: int
    table: int | None
    player: int
    ruling: int | None = Field(description="Null: it is against the table's result.")
    outcome: Literal["open", "upheld", "rejected"]
    filed: Statement
    decided: Statement | None


class PenaltyView(BaseModel):
    player: int
    penalty: PenaltyKind
    points: int
    round: int | None
    given: Statement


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


def _dealt(graded: GradedCard) -> DealtCard:
    return DealtCard(**graded.model_dump(exclude={"advanced"}))


def deal_view(played: Round) -> DealView | None:
    if played.deal is None:
        return None
    race, hand = played.shown or (1, 0)
    return DealView(
        carpet=played.deal.carpet,
        races=len(played.deal.stacks),
        hands=len(played.deal.hands(1)),
        started=played.shown is not None,
        race=race,
        hand=hand,
        cards=[_dealt(card) for card in shown_cards(played)],
    )


def whole_deal_view(deal: Deal) -> WholeDeal:
    races = (deal.hands(race) for race in range(1, len(deal.stacks) + 1))
    dealt = [[[_dealt(card) for card in hand] for hand in hands] for hands in races]
    return WholeDeal(carpet=deal.carpet, races=dealt)


def appeal_view(event: Event, appeal: Appeal) -> AppealView:
    table = event.seat_of(appeal.round, appeal.player)
    return AppealView(
        id=appeal.id,
        round=appeal.round,
        table=table.number if table else None,
        player=appeal.player,
        ruling=appeal.ruling,
        outcome=appeal.outcome,
        filed=appeal.filed,
        decided=appeal.decided,
    )


def penalty_view(penalty: Penalty) -> PenaltyView:
    return PenaltyView(given=penalty.statement, **penalty.given.model_dump(exclude={"why"}))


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
