"""The effects that a spell, an event, a Second Salemer or a character may have, as data."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import Data, DataFault, unknown_name
from magicfold.words import component, joined, sentences, tr, trc, trn

Token = Literal["red", "blue", "yellow", "green", "joker"]
Wording = dict[str, Callable[..., str]]

_RESOURCES = {
    "red": trc("token", "red"),
    "blue": trc("token", "blue"),
    "yellow": trc("token", "yellow"),
    "green": trc("token", "green"),
    "joker": trc("token", "joker"),
}


def resource(face: str) -> str:
    """A token's face as people say it: a resource, or else a beast."""
    return _RESOURCES.get(face) or component(face)


class Effect(Data):
    """A family's `wording` lists its kinds. A kind takes the fields that its wording asks for."""

    wording: ClassVar[Wording]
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
            words = unknown_name(self.kind, self.wording, tr("an effect of such a card"))
            raise DataFault(
                ("kind",), sentences(words, tr("The kinds are {kinds}", kinds=joined(self.wording)))
            )
        for field in sorted(self.model_fields_set - {"kind"}):
            if field not in signature(self.wording[self.kind]).parameters:
                raise DataFault(
                    (field,), tr('"{kind}" takes no {field}', kind=self.kind, field=field)
                )
        return self

    @cached_property
    def text(self) -> str:
        words = self.wording[self.kind]
        return words(*(getattr(self, field) for field in signature(words).parameters))


class SpellEffect(Effect):
    wording: ClassVar[Wording] = {
        "peek": lambda: tr("Look in secret at any one token."),
        "peek_around": lambda: tr("Look in secret at the tokens next to you."),
        "reveal_nearby": lambda: tr(
            "After moving, turn over a token next to you as if you had landed on it."
        ),
        "extra_move": lambda: tr("After moving, roll and move again."),
        "choose_roll": lambda: tr("Choose your number in place of rolling."),
        "blink": lambda: tr("Go to any Apparition square, without turning its token."),
        "steal": lambda: tr("Take a resource of your choice from an opponent."),
        "exchange": lambda: tr("Swap one of your resources for one of an opponent's."),
        "recover": lambda: tr("Take a resource from among the spent ones."),
        "discount": lambda amount: trn(
            "Your next capture this turn costs {count} token less.",
            "Your next capture this turn costs {count} tokens less.",
            amount,
        ),
        "slow": lambda amount: tr(
            "An opponent's next roll counts {amount} less, but at least 1.", amount=amount
        ),
        "banish": lambda: tr("Send an opponent back to Start."),
        "ward": lambda: tr("No spell can be aimed at you until your next turn."),
        "draw_spells": lambda amount: trn("Draw {count} spell.", "Draw {count} spells.", amount),
    }


class EventEffect(Effect):
    wording: ClassVar[Wording] = {
        "nothing": lambda: tr("Nothing happens."),
        "gain": lambda amount, color: trn(
            "Gain {count} {color} token.",
            "Gain {count} {color} tokens.",
            amount,
            color=resource(color),
        ),
        "lose": lambda amount: trn(
            "Lose {count} token of the color that you hold most.",
            "Lose {count} tokens of the color that you hold most.",
            amount,
        ),
        "gain_actions": lambda amount: trn("Gain {count} action.", "Gain {count} actions.", amount),
        "lose_actions": lambda amount: trn("Lose {count} action.", "Lose {count} actions.", amount),
        "place_salem": lambda amount: trn(
            "The location deck places {count} Salem token.",
            "The location deck places {count} Salem tokens.",
            amount,
        ),
        "salem_here": lambda: tr("A Salem token is due on your square."),
        "clear_salem": lambda amount: trn(
            "Remove {count} Salem token, the nearest first.",
            "Remove {count} Salem tokens, the nearest first.",
            amount,
        ),
        "advance_frieze": lambda amount: trn(
            "Add {count} token to the Salem frieze.",
            "Add {count} tokens to the Salem frieze.",
            amount,
        ),
        "calm_frieze": lambda amount: trn(
            "Take {count} token off the Salem frieze.",
            "Take {count} tokens off the Salem frieze.",
            amount,
        ),
        "beast_flees": lambda: tr("The nearest beast flees to the next free location in the deck."),
        "carried_off": lambda: tr("Go to the next location in the deck."),
    }


class SalemerEffect(Effect):
    wording: ClassVar[Wording] = {
        "harder_rolls": lambda amount: tr(
            "A roll against a Salem token must be {amount} higher.", amount=amount
        ),
        "failed_roll_loses": lambda amount: trn(
            "A failed roll costs {count} token of the color you hold most.",
            "A failed roll costs {count} tokens of the color you hold most.",
            amount,
        ),
        "extra_salem": lambda amount: trn(
            "As each round ends, the location deck places {count} more Salem token.",
            "As each round ends, the location deck places {count} more Salem tokens.",
            amount,
        ),
        "dearer_apparition": lambda amount: trn(
            "Apparition costs {count} more action.",
            "Apparition costs {count} more actions.",
            amount,
        ),
        "dearer_captures": lambda amount: trn(
            "A capture costs {count} more token, of any color.",
            "A capture costs {count} more tokens, of any color.",
            amount,
        ),
        "restless_beasts": lambda: tr(
            "As each round ends, one beast strays to a free square next to it."
        ),
        "slow_starter": lambda amount: trn(
            "The first player has {count} action fewer.",
            "The first player has {count} actions fewer.",
            amount,
        ),
    }


class Power(Effect):
    wording: ClassVar[Wording] = {
        "lure": lambda: tr("For an action, draw a beast from a square next to you onto yours."),
        "summon": lambda: tr(
            "For an action, bring a player whom no Salem token holds to your square."
        ),
        "reach": lambda: tr("You may collect from a square next to you."),
        "haggle": lambda amount: tr(
            "The first time you collect in a turn, take {amount} more of that color.", amount=amount
        ),
        "roll_bonus": lambda amount: tr(
            "Add {amount} to your rolls against Salem tokens.", amount=amount
        ),
        "slip_past": lambda: tr("A Salem token does not stop you leaving its square."),
    }
