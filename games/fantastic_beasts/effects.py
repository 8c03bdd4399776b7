"""The effects that a spell, an event, a Second Salemer or a character may have, as data."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import Data, DataFault, unknown_name

Token = Literal["red", "blue", "yellow", "green", "joker"]


class Effect(Data):
    """Each family's `wording` lists its kinds. A kind takes the fields that its wording shows."""

    wording: ClassVar[dict[str, str]]
    kind: str
    amount: Annotated[int, Field(ge=1, le=5)] = 1
    color: Token = "joker"

    @model_validator(mode="before")
    @classmethod
    def _either_spelling(cls, data: Any) -> Any:
        if isinstance(data, dict) and "colour" in data and "color" not in data:
            return {"color" if key == "colour" else key: value for key, value in data.items()}
        return data

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.kind not in self.wording:
            words = unknown_name(self.kind, self.wording, "an effect of such a card")
            raise DataFault(("kind",), f"{words} The kinds are {', '.join(self.wording)}")
        for field in sorted(self.model_fields_set - {"kind"}):
            if f"{{{field}}}" not in self.wording[self.kind]:
                raise DataFault((field,), f'"{self.kind}" takes no {field}')
        return self

    @property
    def text(self) -> str:
        plural = "" if self.amount == 1 else "s"
        return self.wording[self.kind].format(amount=self.amount, color=self.color, s=plural)


class SpellEffect(Effect):
    wording: ClassVar[dict[str, str]] = {
        "peek": "Look in secret at any one token.",
        "peek_around": "Look in secret at the tokens next to you.",
        "reveal_nearby": "After moving, turn over a token next to you as if you had landed on it.",
        "extra_move": "After moving, roll and move again.",
        "choose_roll": "Choose your number in place of rolling.",
        "blink": "Go to any Apparition square, without turning its token.",
        "steal": "Take a resource of your choice from an opponent.",
        "exchange": "Swap one of your resources for one of an opponent's.",
        "recover": "Take a resource from among the spent ones.",
        "discount": "Your next capture this turn costs {amount} token{s} less.",
        "slow": "An opponent's next roll counts {amount} less, but at least 1.",
        "banish": "Send an opponent back to Start.",
        "ward": "No spell can be aimed at you until your next turn.",
        "draw_spells": "Draw {amount} spell{s}.",
    }


class EventEffect(Effect):
    wording: ClassVar[dict[str, str]] = {
        "nothing": "Nothing happens.",
        "gain": "Gain {amount} {color} token{s}.",
        "lose": "Lose {amount} token{s} of the color that you hold most.",
        "gain_actions": "Gain {amount} action{s}.",
        "lose_actions": "Lose {amount} action{s}.",
        "place_salem": "The location deck places {amount} Salem token{s}.",
        "salem_here": "A Salem token is due on your square.",
        "clear_salem": "Remove {amount} Salem token{s}, the nearest first.",
        "advance_frieze": "Add {amount} token{s} to the Salem frieze.",
        "calm_frieze": "Take {amount} token{s} off the Salem frieze.",
        "beast_flees": "The nearest beast flees to the next free location in the deck.",
        "carried_off": "Go to the next location in the deck.",
    }


class SalemerEffect(Effect):
    wording: ClassVar[dict[str, str]] = {
        "harder_rolls": "A roll against a Salem token must be {amount} higher.",
        "failed_roll_loses": "A failed roll costs {amount} token{s} of the color you hold most.",
        "extra_salem": "As each round ends, the location deck places {amount} more Salem token{s}.",
        "dearer_apparition": "Apparition costs {amount} more action{s}.",
        "dearer_captures": "A capture costs {amount} more token{s}, of any color.",
        "restless_beasts": "As each round ends, one beast strays to a free square next to it.",
        "slow_starter": "The first player has {amount} action{s} fewer.",
    }


class Power(Effect):
    wording: ClassVar[dict[str, str]] = {
        "lure": "For an action, draw a beast from a square next to you onto yours.",
        "summon": "For an action, bring a player whom no Salem token holds to your square.",
        "reach": "You may collect from a square next to you.",
        "haggle": "The first time you collect in a turn, take {amount} more of that color.",
        "roll_bonus": "Add {amount} to your rolls against Salem tokens.",
        "slip_past": "A Salem token does not stop you leaving its square.",
    }
