"""Start a match of any of the four games, or let bots play many."""

import os
import pkgutil
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from magicfold.errors import MagicfoldError
from magicfold.files.text import log_note
from magicfold.games import simulation
from magicfold.games.bots import Bot
from magicfold.games.card_sheet import load_components
from magicfold.games.catalog import find_game
from magicfold.games.data_file import Components
from magicfold.games.game import AnyGame
from magicfold.games.match import MAX_NAME_LENGTH, Match
from magicfold.games.playing import hint, play_bots
from magicfold.games.simulation import Simulation
from magicfold.names import tidy
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.api.library.carpets import CarpetRef, DataDir
    from magicfold.api.library.saved_boards import BoardRef
    from magicfold.deck import Deck
    from magicfold.layout import Layout

__all__ = ["hint", "new_match", "play_bots", "simulate"]

USUAL_PLAYERS = 4

ComponentsRef = Components | str | os.PathLike[str] | None


def new_match(
    game: str,
    players: int | Sequence[str | None] = USUAL_PLAYERS,
    *,
    bots: Sequence[str | Bot | None] | None = None,
    mode: str | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    components: ComponentsRef = None,
    deck: "Deck | None" = None,
    board: "BoardRef" = None,
    strict: bool = False,
) -> Match:
    """A match for a number of players, or for their names.

    `bots` holds "random", "smart", "search", your own function or None (a person) for each seat:
    `play_bots` makes their moves.
    `components` is a data file or a spreadsheet, and `deck` the spell cards of a race.
    `board` is the race's board: a saved name, or a data file. Players of one name are numbered.
    In a `strict` match, a seat may not undo a move after which something was revealed.
    """
    found = find_game(game)
    count = players if isinstance(players, int) else len(players)
    checked = found.options(count, mode, **(options or {}))
    typed = [None] * count if isinstance(players, int) else players
    names = [
        name or _usual_name(seat, is_bot=bool(bots and seat < len(bots) and bots[seat]))
        for seat, name in enumerate(typed)
    ]
    names = _told_apart(names)
    box = _components(found, components, deck, board)
    bots = bots and [None if bot is None else find_bot(bot) for bot in bots]
    return Match(found, checked, seed=seed, components=box, names=names, bots=bots, strict=strict)


def simulate(
    game: str,
    players: int = USUAL_PLAYERS,
    *,
    games: int = 1000,
    seed: int = 0,
    bots: Sequence[str | Bot] = ("random",),
    mode: str | None = None,
    options: Mapping[str, Any] | None = None,
    components: ComponentsRef = None,
    deck: "Deck | None" = None,
    rotate: bool = False,
    jobs: int | None = None,
    progress: Callable[[], None] | None = None,
) -> Simulation:
    """Play whole games between bots. The last of `bots` also takes any seats that are left.

    With `rotate` the bots move on one seat after each game. The games are spread over `jobs`
    processes, by default one for each core, and `progress` is called after each.
    """
    bots = [find_bot(bot) for bot in bots]
    found = find_game(game)
    return simulation.simulate(
        found,
        found.options(players, mode, **(options or {})),
        games=games,
        seed=seed,
        bots=[*bots, *list(bots[-1:]) * (players - len(bots))],
        components=_components(found, components, deck),
        rotate=rotate,
        jobs=jobs,
        progress=progress,
    )


def find_bot(bot: str | Bot) -> str | Bot:
    """One of our bots by its name, or the function that "package.module:function" imports."""
    if not isinstance(bot, str):
        return bot
    if ":" not in bot:
        return bot.lower()
    try:
        found: Bot = pkgutil.resolve_name(bot)
    except (Exception, SystemExit) as error:
        message = tr(
            "The bot {bot} cannot be loaded. {name}: {error}",
            bot=bot,
            name=type(error).__name__,
            error=error,
        )
        raise MagicfoldError(message, code="unknown_bot") from error
    if not callable(found):
        raise MagicfoldError(tr("The bot {bot} is not a function.", bot=bot), code="unknown_bot")
    return found


def race_deck(
    carpet: "CarpetRef | Layout" = None,
    deck_file: str | os.PathLike[str] | None = None,
    *,
    data: "DataDir" = None,
) -> "Deck":
    """The deck of a race: a typed-in one, or else the one that is printed for that carpet."""
    from magicfold.api.decks import load_deck, make_deck
    from magicfold.api.library.carpets import open_layout

    layout = open_layout(carpet, data=data)
    if not deck_file:
        return make_deck(carpet=layout)
    deck = load_deck(deck_file, carpet=layout)
    for warning in deck.warnings:
        log_note(warning)
    return deck


def _usual_name(seat: int, *, is_bot: bool) -> str:
    """In the language of whoever makes the match. From then on it is a name like any other."""
    return str(
        tr("Bot {number}", number=seat + 1) if is_bot else tr("Player {number}", number=seat + 1)
    )


def _told_apart(names: Sequence[str]) -> list[str]:
    """Names that are alike get their seat's number, so that the log and the result say who."""
    alike = Counter(map(tidy, names))
    return [
        f"{name.strip()[: MAX_NAME_LENGTH - 2]} {seat}" if alike[tidy(name)] > 1 else name
        for seat, name in enumerate(names, 1)
    ]


def _components(
    game: AnyGame, ref: ComponentsRef, deck: "Deck | None", board: "BoardRef" = None
) -> Components:
    if isinstance(ref, str | os.PathLike):
        ref = load_components(game, ref)
    components: Components = ref or game.own_components
    if deck is None and board is None:
        return components
    from magicfold.games.magic_fold.components import RaceSet

    if not isinstance(components, RaceSet):
        raise MagicfoldError(
            tr("{title} takes no carpet, deck or board.", title=game.title), code="bad_options"
        )
    if board is not None:
        from magicfold.api.library.saved_boards import open_board

        components = components.with_board(open_board(board))
    return components if deck is None else components.with_deck(deck)
