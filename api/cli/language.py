"""The language of a command's results: `--language`, else LANGUAGE, else the locale."""

import os
import sys

from magicfold.errors import MagicfoldError
from magicfold.words.languages import best_code

OPTION = "--language"
HELP = "The language of any command's results: en, ko or fr. Left out: LANGUAGE, else the locale."


def take_language(words: list[str]) -> str:
    """The language to speak. The option may stand anywhere, and is taken out of `words`."""
    for place, word in enumerate(words):
        if word == "--":
            break
        if word.startswith(f"{OPTION}="):
            return words.pop(place).partition("=")[2]
        if word == OPTION:
            if place + 1 == len(words):
                raise MagicfoldError(f"{OPTION} needs a language, such as fr.", code="usage")
            del words[place]
            return words.pop(place)
    return best_code([*os.environ.get("LANGUAGE", "").split(":"), _locale()]) or "en"


def _locale() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
