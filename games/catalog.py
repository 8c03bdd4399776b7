"""The games by name. Each is imported only when it is asked for."""

from importlib import import_module

from magicfold.errors import NotFoundError
from magicfold.games.data_file import unknown_name
from magicfold.games.game import AnyGame

GAME_NAMES = ("magic-fold", "fairy-tale", "voodoo", "fantastic-beasts")


def find_game(name: str) -> AnyGame:
    spelled = "-".join(name.casefold().replace("_", " ").split())
    if spelled not in GAME_NAMES:
        words = unknown_name(name, GAME_NAMES, "a game here")
        raise NotFoundError(f"{words} The games are {', '.join(GAME_NAMES)}.", code="unknown_game")
    game: AnyGame = import_module(f"magicfold.games.{spelled.replace('-', '_')}.game").GAME
    return game
