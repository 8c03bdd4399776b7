"""The languages that have a catalogue, and the one that is being spoken.

English needs no catalogue, and so never loads Babel.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from magicfold.errors import MagicfoldError

CATALOGUES = Path(__file__).parent / "data"
_ON_PAGE = (".js", ".toml")
Key = tuple[str | None, str]
"""A message's context, and its English text."""


@dataclass(frozen=True, eq=False)
class Language:
    """`forms` holds each message's translations, of which `plural` picks one for a number.

    `plain` is for a player at the page, who can use no command line and no field's name.
    """

    code: str = "en"
    forms: Mapping[Key, tuple[str, ...]] = field(default_factory=dict, repr=False)
    plural: Callable[[int], int] = lambda number: int(number != 1)
    on_page: frozenset[Key] = field(default=frozenset(), repr=False)
    plain: bool = False

    def word(self, context: str, english: str) -> str:
        return self.forms.get((context, english), (english,))[0]


ENGLISH = Language()
spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def language_code() -> str:
    """The language being spoken. Whatever keeps a finished text or picture needs it in its key."""
    return spoken.get().code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Within this, `str` of a message, and every page and picture that is made, is in `code`."""
    token = spoken.set(find_language(code))
    try:
        yield
    finally:
        spoken.reset(token)


def catalogue_files() -> Mapping[str, Path]:
    """Ours, and before them those in the folder that MAGICFOLD_LANGUAGES names."""
    return _catalogue_files(os.environ.get("MAGICFOLD_LANGUAGES"))


@cache
def _catalogue_files(own: str | None) -> dict[str, Path]:
    folders = [CATALOGUES, Path(own)] if own else [CATALOGUES]
    return {_tag(path.stem): path for folder in folders for path in sorted(folder.glob("*.po"))}


def best_code(wanted: Iterable[str]) -> str | None:
    """The first that we speak of tags such as `fr-CA` or `ko_KR.UTF-8`."""
    for tag in map(_tag, wanted):
        for code in (tag, tag.partition("-")[0]):
            if code == "en" or code in catalogue_files():
                return code
    return None


def find_language(tag: str, *, plain: bool = False) -> Language:
    code = best_code([tag])
    if code is None:
        known = ", ".join(sorted({"en", *catalogue_files()}))
        # In English, since the language to say it in is what is missing.
        message = f"There is no language {tag[:20]!r}. Choose one of {known}."
        raise MagicfoldError(message, code="unknown_language")
    language = ENGLISH if code == "en" else _read(code, catalogue_files()[code])
    return replace(language, plain=True) if plain else language


def _tag(name: str) -> str:
    return name.partition(".")[0].partition("@")[0].strip().lower().replace("_", "-")


@cache
def _read(code: str, path: Path) -> Language:
    from gettext import c2py

    from babel.messages.pofile import PoFileError, read_po

    try:
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        plural = c2py(catalogue.plural_expr)
    except (PoFileError, ValueError, LookupError) as error:
        message = f"{path.name} is not a valid catalogue: {error}"
        raise MagicfoldError(message, code="bad_catalogue") from error
    forms: dict[tuple[str | None, str], tuple[str, ...]] = {}
    on_page = set()
    for entry in catalogue:
        texts = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())
        if entry.id and texts and all(texts) and not entry.fuzzy:
            key = entry.context, entry.id if isinstance(entry.id, str) else entry.id[0]
            forms[key] = texts
            if not entry.locations or any(name.endswith(_ON_PAGE) for name, _ in entry.locations):
                on_page.add(key)
    return Language(code, forms, plural, frozenset(on_page))
