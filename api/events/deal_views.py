"""A round's deal as JSON: the hand that the hall sees, and the whole of it."""

from pydantic import BaseModel, Field

from magicfold.tournament.log.actions import Deal, GradedCard
from magicfold.tournament.rounds.dealer import shown_cards
from magicfold.tournament.rounds.tables import Round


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
