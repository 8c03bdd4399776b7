"""A deck for Tabletop Simulator: sheets of fronts, a back, and the saved object that names them.

The fields are those of https://kb.tabletopsimulator.com/custom-content/save-file-format/.
"""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image

from magicfold.art.artwork.deck_look import DeckLook
from magicfold.art.drawing.shapes import Group
from magicfold.art.drawing.stamps import painted
from magicfold.art.sheets.card_pages import back_page, card_page
from magicfold.deck import Deck

_MOST_ACROSS, _MOST_DOWN = 10, 7
_FEWEST = 2
# The game keeps a sheet's last place for what others see of a card in a hand.
_CARDS_A_SHEET = _MOST_ACROSS * _MOST_DOWN - 1
_MOST_PIXELS, _LONGEST_CARD = 4096, 1024
_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}


@dataclass(frozen=True)
class TabletopDeck:
    """`images` are by their files' names. Each of the `sheets` is a name, across and down."""

    deck: Deck
    title: str
    images: dict[str, bytes]
    sheets: tuple[tuple[str, int, int], ...]
    back: str

    def saved_object(self, folder_url: str) -> bytes:
        """The JSON file, for images that lie in that folder."""
        base = folder_url.rstrip("/") + "/" if folder_url else ""
        sheets = {
            str(number): {
                "FaceURL": base + name,
                "BackURL": base + self.back,
                "NumWidth": across,
                "NumHeight": down,
                "BackIsHidden": True,
                "UniqueBack": False,
            }
            for number, (name, across, down) in enumerate(self.sheets, start=1)
        }
        cards = []
        for index, spell in enumerate(self.deck):
            sheet, slot = divmod(index, _CARDS_A_SHEET)
            own = {str(sheet + 1): sheets[str(sheet + 1)]}
            cards.append(
                _thing("Card", str(spell), CardID=100 * (sheet + 1) + slot, CustomDeck=own)
            )
        ids = [card["CardID"] for card in cards]
        pile = _thing(
            "DeckCustom", self.title, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=cards
        )
        # The game has no deck of one card.
        saved = {"SaveName": self.title, "ObjectStates": [pile] if cards[1:] else cards}
        return json.dumps(saved, indent=2).encode()


def tabletop_deck(
    deck: Deck, fronts: Sequence[Group], look: DeckLook, *, grayscale: bool
) -> TabletopDeck:
    images: dict[str, bytes] = {}

    across = min(len(fronts) + 1, _MOST_ACROSS)
    most_down = min(len(fronts) // across + 1, _MOST_DOWN)
    fitting = (_MOST_PIXELS // n / mm for n, mm in zip((across, most_down), look.size, strict=True))
    pages = [back_page(look, 0), *(card_page(front, look, 0) for front in fronts)]
    sides = painted(pages, min(*fitting, _LONGEST_CARD / max(look.size)), grayscale=grayscale)
    back = next(sides)

    def keep(stem: str, image: Image.Image) -> str:
        image.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        # The game caches an image by its address, and would show an earlier deck's.
        name = f"{stem}-{hashlib.sha256(file.getvalue()).hexdigest()[:8]}.jpg"
        images[name] = file.getvalue()
        return name

    sheets: list[tuple[str, int, int]] = []
    for start in range(0, len(fronts), _CARDS_A_SHEET):
        count = min(len(fronts) - start, _CARDS_A_SHEET)
        down = max(count // across + 1, _FEWEST)
        sheet = Image.new("RGB", (across * back.width, down * back.height))
        sheet.paste(back, (sheet.width - back.width, sheet.height - back.height))
        for slot in range(count):
            at = slot % across * back.width, slot // across * back.height
            sheet.paste(next(sides), at)
        sheets.append((keep(f"sheet-{len(sheets) + 1}", sheet), across, down))
    return TabletopDeck(deck, look.title or "magicfold", images, tuple(sheets), keep("back", back))


def _thing(kind: str, nickname: str, **fields: Any) -> dict[str, Any]:
    transform = _FACE_DOWN | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
    return {"Name": kind, "Transform": transform, "Nickname": nickname, **fields}
