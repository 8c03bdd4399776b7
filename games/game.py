"""A game: what it is called, what it can be set to, and how it makes a state."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from magicfold.errors import MagicfoldError
from magicfold.games.bots import BOT_KINDS
from magicfold.games.chance import Chance
from magicfold.games.data_file import Components, Data, load_data_file, unknown_name, validate
from magicfold.games.moves import Move
from magicfold.games.search import NewGuide
from magicfold.games.state import State, View
from magicfold.names import quoted
from magicfold.words import joined, sentences, tr

SmartBot = Callable[[View, Sequence[Move], random.Random], Move]


class Options(Data):
    """The base of a game's options. Each has a default and a description, for menus and help."""

    players: int
    secret: ClassVar[frozenset[str]] = frozenset()
    """The options that tell what is still to be dealt, and that no seat is shown."""

    def with_bots(self, seats: Sequence[int]) -> Self:
        """The options where bots take these seats, for a game that people play with their hands."""
        return self


@dataclass(frozen=True)
class Mode:
    """A named set of options. The conformance suite plays each mode at each player count."""

    name: str
    description: str
    players: Sequence[int]
    options: Mapping[str, Any]
    cooperative: bool = False


OptionsT = TypeVar("OptionsT", bound=Options)
ComponentsT = TypeVar("ComponentsT", bound=Components)


@dataclass(frozen=True, eq=False)
class Game(Generic[OptionsT, ComponentsT]):
    name: str
    title: str
    rules_version: int
    """Raised whenever the same moves would no longer lead to the same state.

    The earlier rules stay in the code, behind `State.rules_version`, for the matches stored then.
    """
    modes: Sequence[Mode]
    """The default is the first that takes the number of players."""
    options_model: type[OptionsT]
    components_model: type[ComponentsT]
    data_file: Path
    moves: Sequence[type[Move]]
    new_state: Callable[[OptionsT, ComponentsT, Sequence[str], Chance], State]
    smart_bot: Callable[[OptionsT, ComponentsT], SmartBot]
    render: Callable[[View], str]
    """A view as plain text, for the terminal."""
    guide: NewGuide | None = None
    """What the search bot needs, in a game that has one."""
    open_hands: bool = False
    """Whether no seat holds a secret, so that one screen may offer everybody's moves."""

    @cached_property
    def own_components(self) -> ComponentsT:
        return load_data_file(self.data_file, self.components_model)

    def check_bot(self, name: str) -> None:
        """Refuse all but this game's bots, and the names of people's own."""
        kinds = [kind for kind in BOT_KINDS if self.guide or kind != "search"]
        if name not in kinds and ":" not in name:
            raise MagicfoldError(
                tr(
                    "{title} has no bot {name}. It has {kinds}, and takes your own as "
                    "package.module:function.",
                    title=self.title,
                    name=quoted(name),
                    kinds=joined(kinds),
                ),
                code="unknown_bot",
            )

    def mode(self, name: str | None = None, *, players: int | None = None) -> Mode:
        by_name = {mode.name: mode for mode in self.modes}
        if name is None:
            return next((mode for mode in self.modes if players in mode.players), self.modes[0])
        if name.casefold() not in by_name:
            words = unknown_name(name, by_name, tr("a mode of {title}", title=self.title))
            raise MagicfoldError(
                tr("{words} It has: {by_name}.", words=words, by_name=joined(by_name)),
                code="unknown_mode",
            )
        return by_name[name.casefold()]

    def options(self, players: int, mode: str | None = None, /, **changes: Any) -> OptionsT:
        """The options of a mode, with any changes, checked."""
        chosen = self.mode(mode, players=players)
        if players not in chosen.players:
            fewest, most = min(chosen.players), max(chosen.players)
            counts = tr("{fewest} to {most}", fewest=fewest, most=most) if fewest < most else most
            others = [other.name for other in self.modes if players in other.players]
            message = sentences(
                tr(
                    "{title} ({mode}) is for {counts} players, not {players}.",
                    title=self.title,
                    mode=chosen.name,
                    counts=counts,
                    players=players,
                ),
                tr('The mode "{mode}" takes {players}.', mode=others[0], players=players)
                if others
                else None,
            )
            raise MagicfoldError(message, code="bad_options")
        values = {**chosen.options, **changes, "players": players}
        return validate(
            values,
            self.options_model,
            source=tr("{title} options", title=self.title),
            code="bad_options",
        )

    def start(
        self,
        options: OptionsT,
        seed: int | Chance = 0,
        *,
        components: ComponentsT | None = None,
        names: Sequence[str] | None = None,
        rules_version: int | None = None,
    ) -> State:
        """A fresh state. Use a Match where it is to be saved or undone."""
        state = self.new_state(
            options,
            components or self.own_components,
            names or default_names(options.players),
            seed if isinstance(seed, Chance) else Chance(seed),
        )
        state.rules_version = rules_version or self.rules_version
        return state


def default_names(players: int) -> tuple[str, ...]:
    return tuple(str(tr("Player {number}", number=seat + 1)) for seat in range(players))


AnyGame = Game[Any, Any]
