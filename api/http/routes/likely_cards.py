"""The cards to offer where a person names the one beside a fold."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from magicfold.api.http.schemas.fields import DataDir
from magicfold.api.library.carpets import open_saved
from magicfold.api.library.saved_decks import pictured_deck
from magicfold.errors import MagicfoldError
from magicfold.solver.decks.likely import likeliest

router = APIRouter(prefix="/v1", tags=["Judging"])

_MOST = 12


class LikelyCards(BaseModel):
    cards: list[str]


@router.get("/deck/likely")
def likely_cards(
    http: Request,
    data: DataDir,
    face: Annotated[str | None, Query(description="What the fold seems to show.")] = None,
    card: Annotated[str | None, Query(description="What the card was taken for.")] = None,
    carpet: str | None = None,
    deck: Annotated[str | None, Query(description="Left out, the deck in use.")] = None,
) -> LikelyCards:
    """List the deck's cards that are likeliest to lie beside a fold, the likeliest first."""
    layout = open_saved(carpet, data=data).layout
    spells = pictured_deck(http.app.state.log, layout, deck) or ()
    shown = None
    with suppress(MagicfoldError):  # A doubtful reading need not be a face.
        shown = layout.face(face) if face else None
    cards = {spell.card.key: spell.card for spell in spells}.values()
    ranked = likeliest(cards, shown, layout.card(card) if card else None)
    return LikelyCards(cards=[str(each) for each in ranked[:_MOST]])
