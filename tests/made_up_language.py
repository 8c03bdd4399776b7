"""A language of no Latin letters, added as a user would add one: what is still Latin is English."""

import re

from babel.messages.pofile import read_po, write_po

from magicfold.words.languages import CATALOGUES
from magicfold.words.messages import PARAMETER

CODE = "qaa"  # set aside for private use
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_GREEK = "αβψδεφγηιξκλμνοπςρστθωшχυζ"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _GREEK + _GREEK.upper())


def made_up(english):
    """The text as that language has it. Parameters stay."""
    either = re.compile(f"({PARAMETER.pattern})|[A-Za-z]+")
    return either.sub(lambda found: found[1] or found[0].translate(_LETTERS), english)


def write_catalogue(folder):
    with (CATALOGUES / "fr.po").open("rb") as file:
        catalogue = read_po(file)
    for entry in list(catalogue)[1:]:
        entry.string = tuple(map(made_up, entry.id)) if entry.pluralizable else made_up(entry.id)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue, width=0)
