"""A carpet as the page needs it: its names, and a picture for every entry that a card can have."""

import base64
from functools import lru_cache

from pydantic import BaseModel, Field

from magicfold.api.pictures import entry_picture
from magicfold.box.carpet import Carpet
from magicfold.card import Card
from magicfold.icon import IconRows
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.words import language_code, translated


class CarpetSummary(BaseModel):
    name: str
    is_own: bool = Field(description="Whether this is magicfold's own carpet.")
    fingerprint: str = Field(description="Changes with the layout or the pictures.")
    namings: list[str] = Field(
        description="Tells the cloth under today's names, and then under each of its earlier ones."
    )
    rows: int
    columns: int


class CarpetView(CarpetSummary):
    is_designed: bool = Field(description="Whether it was designed here, and not enrolled.")
    colors: list[str]
    symbols: list[str]
    icons: list[str] = Field(description="Each distinct icon once.")
    front: list[list[str]]
    back: list[list[str]] | None = Field(description="Null where the back repeats the front.")
    color_entries: list[str] = Field(description="How a card asks for each of `colors` alone.")
    symbol_entries: list[str] = Field(description="How a card asks for each of `symbols` alone.")
    pictures: dict[str, str] = Field(description="A `data:` address for each icon and entry.")
    renamed: dict[str, dict[str, str]] = Field(
        description="For each earlier one of `namings`, the entries that are now written otherwise."
    )
    notice: str | None


def carpet_summary(carpet: Carpet) -> CarpetSummary:
    return CarpetSummary(
        name=carpet.name,
        is_own=carpet.is_own,
        fingerprint=carpet.fingerprint,
        namings=[named.cloth_fingerprint for named in carpet.layout.namings],
        rows=carpet.layout.rows,
        columns=carpet.layout.columns,
    )


def carpet_view(carpet: Carpet) -> CarpetView:
    """The pictures come inline, so that a phone that has lost the Wi-Fi can still draw any card."""
    return _view(carpet, carpet.layout.earlier, language_code())


@lru_cache(maxsize=8)
def _view(carpet: Carpet, earlier: tuple[Layout, ...], _language: str) -> CarpetView:
    layout = carpet.layout
    icons = sorted({layout.entry(icon.color, icon.symbol) for icon in layout.icons}, key=str)
    colors = [layout.entry(color, None) for color in layout.colors]
    symbols = [layout.entry(None, symbol) for symbol in layout.symbols if colors]
    return CarpetView(
        **carpet_summary(carpet).model_dump(),
        is_designed=carpet.design is not None,
        colors=list(layout.colors),
        symbols=list(layout.symbols),
        icons=[str(icon) for icon in icons],
        front=_names(layout.front),
        back=_names(layout.back) if layout.back else None,
        color_entries=[str(entry) for entry in colors],
        symbol_entries=[str(entry) for entry in symbols],
        pictures={
            str(entry): data_url(*entry_picture(carpet, entry))
            for entry in (*icons, *colors, *symbols)
        },
        renamed={named.cloth_fingerprint: _renamed(named, layout) for named in earlier},
        notice=translated(notice_for(layout)),
    )


def data_url(picture: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(picture).decode()}"


def _renamed(old: Layout, new: Layout) -> dict[str, str]:
    entries = [old.entry(c, s) for c in (None, *old.colors) for s in (None, *old.symbols)]
    pairs = {str(entry): str(new.carried(Card((entry,)), old)) for entry in entries}
    return {before: after for before, after in pairs.items() if before != after}


def _names(rows: IconRows) -> list[list[str]]:
    return [[str(icon) for icon in row] for row in rows]
