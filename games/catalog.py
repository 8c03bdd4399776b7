"""The games by name. Each is imported only when it is asked for."""

from importlib import import_module

from magicfold.errors import NotFoundError
from magicfold.games.data_file import unknown_name
from magicfold.games.game import AnyGame
from magicfold.words import joined, tr

GAME_NAMES = ("magic-fold", "fairy-tale", "voodoo", "fantastic-beasts")


def find_game(name: str) -> AnyGame:
    spelled = "-".join(name.casefold().replace("_", " ").split())
    if spelled not in GAME_NAMES:
        words = unknown_name(name, GAME_NAMES, tr("a game here"))
        raise NotFoundError(
            tr("{words} The games are {game_names}.", words=words, game_names=joined(GAME_NAMES)),
            code="unknown_game",
        )
    game: AnyGame = import_module(f"magicfold.games.{spelled.replace('-', '_')}.game").GAME
    return game
