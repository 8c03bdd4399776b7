"""The `.deck` format: a zip of deck.json and a JPEG for each picture of a card."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from magicfold.box.card_picture import MAX_PICTURE_BYTES, CardPicture
from magicfold.card import Card
from magicfold.deck import MAX_DECK_CARDS, SpellCard
from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.layout import Layout
from magicfold.solver.decks.difficulty import grade
from magicfold.words import sentences, technical, tr

FORMAT = "magicfold-deck"
VERSION = 2
MAX_PICTURES = 300
MAX_BYTES = 10_000_000  # that many pictures, and the index
_INDEX = "deck.json"
_MAX_INDEX_BYTES = 1_000_000
# zipfile and json raise all of these on a damaged file.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, LookupError, RuntimeError,
    OverflowError, TypeError,
)  # fmt: skip

Contents = tuple[tuple[SpellCard, ...], tuple[CardPicture, ...]]


def is_deck_archive(data: bytes) -> bool:
    """Whether these bytes are meant as a `.deck` file, and not as a list of cards in text."""
    return data.startswith(b"PK\x03\x04") and data[30:].startswith(_INDEX.encode())


def pack(layout: Layout, spells: Sequence[SpellCard], pictures: Sequence[CardPicture]) -> bytes:
    """The same deck always gives the same bytes."""
    files = {f"cards/{number:03}.jpg": picture for number, picture in enumerate(pictures)}
    index = {
        "format": FORMAT,
        "version": VERSION,
        "layout": str(layout),
        "cards": [
            {"card": str(s.card), "clouds": s.clouds, "counted": s.counted, "set": s.kind}
            for s in spells
        ],
        "pictures": [
            {"card": str(picture.card), "file": file, **picture.standing()}
            for file, picture in files.items()
        ],
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(_INDEX), json.dumps(index, indent=1))
        for file, picture in files.items():
            archive.writestr(zipfile.ZipInfo(file), picture.jpeg)
    return packed.getvalue()


def unpack(data: bytes, layout: Layout, label: str) -> Contents:
    """The graded cards and their pictures. `label` names the file in a refusal."""
    if not data:
        raise MagicfoldError(tr("{label} is empty (0 bytes).", label=label), code="empty_file")
    if len(data) > MAX_BYTES:
        raise too_large(label)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _index(archive, label)
            if len(index["cards"]) > MAX_DECK_CARDS or len(index["pictures"]) > MAX_PICTURES:
                raise too_large(label)
            jpegs = [_content(archive, p["file"], MAX_PICTURE_BYTES) for p in index["pictures"]]
        return _contents(index, jpegs, layout, label)
    except _DAMAGE as error:
        raise _damaged(
            label, tr("It is cut short, or a part of it is missing or changed.")
        ) from error


def too_large(label: str) -> LimitError:
    return LimitError(
        tr(
            "{label} is too large: a deck holds at most {max_deck_cards:,} cards and "
            "{max_pictures} pictures, in {max_bytes} MB.",
            label=label,
            max_deck_cards=MAX_DECK_CARDS,
            max_pictures=MAX_PICTURES,
            max_bytes=MAX_BYTES // 10**6,
        ),
        code="deck_too_large",
    )


def _content(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    member = archive.getinfo(name)
    bounded = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not bounded or member.file_size > limit:
        raise ValueError(f"{name} may unpack to any size")
    with archive.open(member) as file:
        return file.read(limit + 1)


def _index(archive: zipfile.ZipFile, label: str) -> dict[str, Any]:
    listed = _INDEX in archive.namelist()
    index = json.loads(_content(archive, _INDEX, _MAX_INDEX_BYTES)) if listed else None
    if not isinstance(index, dict) or index.get("format") != FORMAT:
        cause = tr("{label} is not a deck.", label=label)
        advice = tr(
            "Make one from photos of the cards: magicfold cards scan PHOTO... --out FILE.deck"
        )
        raise MagicfoldError(sentences(cause, technical(advice)), code="not_a_deck")
    if index["version"] > VERSION:
        raise StorageError(
            tr(
                "{label} is from a newer magicfold (deck format {version}; this one reads up "
                "to {ours}). Upgrade magicfold to open it.",
                label=label,
                version=index["version"],
                ours=VERSION,
            ),
            code="newer_version",
        )
    return index


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value


def _as_named(text: object, layout: Layout, label: str) -> Layout:
    """The carpet under the names that it had when the deck was made."""
    try:
        made_for = Layout.parse(_text(text))
    except MagicfoldError as error:
        raise _damaged(label, error.message) from error
    if named := layout.as_named_in(made_for):
        return named
    raise MagicfoldError(
        tr(
            "{label} was made for another carpet. Choose that carpet, or scan the cards "
            "again with this one.",
            label=label,
        ),
        code="other_carpet",
    )


def _contents(index: dict[str, Any], jpegs: list[bytes], layout: Layout, label: str) -> Contents:
    named = _as_named(index["layout"], layout, label)

    def card_of(listed: dict[str, Any]) -> Card:
        return layout.carried(named.card(_text(listed["card"])), named)

    if any(type(s["clouds"]) is not int or s["clouds"] not in (1, 2, 3) for s in index["cards"]):
        raise ValueError("a reward is not 1, 2 or 3 clouds")
    try:
        spells = tuple(
            replace(
                grade(layout, card_of(listed)),
                clouds=listed["clouds"],
                counted=listed.get("counted") is not False,
                advanced=listed["set"] == "advanced",
            )
            for listed in index["cards"]
        )
        shown = [card_of(listed) for listed in index["pictures"]]
    except MagicfoldError as error:
        raise _damaged(label, error.message) from error
    return spells, tuple(map(CardPicture.restored, shown, jpegs, index["pictures"]))


def _damaged(label: str, cause: str) -> StorageError:
    return StorageError(
        tr(
            "{label} is damaged. {cause} Copy it again, or scan the cards again.",
            label=label,
            cause=cause,
        ),
        code="damaged_deck",
    )
