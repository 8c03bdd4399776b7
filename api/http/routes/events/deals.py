"""Routes for the shared deal, and for a table that races on a phone."""

from fastapi import APIRouter, Response
from pydantic import Field

from magicfold.api.events.deal_views import WholeDeal, whole_deal_view
from magicfold.api.events.dealing import event_deck, first_carpet, start_race
from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import deal_sheet
from magicfold.api.http.routes import matches
from magicfold.api.http.schemas.event_fields import Actor, Recorded, recorded
from magicfold.api.http.schemas.fields import Body, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.api.library.saved_decks import open_deck
from magicfold.tournament.log.actions import MAX_SEED
from magicfold.tournament.rounds import dealer

router = APIRouter(prefix="/v1/events/{event}", tags=["Events"])


class DealDeck(Body):
    deck: str | None = Field(
        None,
        description="A saved deck. Null: the event's saved cards if there are 8, else the deck in "
        "use, else our generated deck.",
    )
    standard: bool = Field(False, description="Our generated deck, whatever else there is.")
    carpet: int | None = Field(None, description="One of the event's. Null: the first.")
    seed: int | None = Field(None, ge=0, le=MAX_SEED, description="Null: a secret one.")


class ShownHand(Body):
    race: int | None = Field(None, description="Of a Championship. Null: the same race.")
    hand: int | None = Field(None, description="0 shows no card. Null: 0, and then each next one.")


class RacingTable(Body):
    round: int
    table: int


@router.put("/deal")
async def share_deal(chosen: DealDeck, actor: Actor, pool: SlowPool) -> Recorded:
    """Give every table the same cards in each round that has not begun."""

    def job() -> Recorded:
        carpet, layout = first_carpet(actor, chosen.carpet)
        name, deck = (
            open_deck(actor.store.log, layout, chosen.deck)
            if chosen.deck
            else event_deck(actor, layout, standard=chosen.standard)
        )
        return recorded(dealer.choose_deck(actor, name, carpet, deck.cards, seed=chosen.seed))

    return await pool.run(job)


@router.delete("/deal")
def stop_sharing_deal(actor: Actor) -> Recorded:
    """Let each table shuffle its own box again."""
    return recorded(dealer.stop_dealing(actor))


@router.post("/deal/hands")
def show_hand(shown: ShownHand, actor: Actor) -> Recorded:
    """Start the latest round's deal, and then show the hall its hands."""
    return recorded(dealer.show_hand(actor, race=shown.race, hand=shown.hand))


@router.get("/deals/{round}")
def get_deal(round: int, actor: Actor) -> WholeDeal:
    """Get a whole deal: the organizer at any time, judges once it starts, others afterward."""
    return whole_deal_view(dealer.whole_deal(actor.event.round(round), actor.by))


@router.get("/deals/{round}/sheet", **file_answer("application/pdf"))
async def print_deal(round: int, actor: Actor, pool: SlowPool, paper: Paper = "a4") -> Response:
    """Download the sheet that tells a table how to stack its box. It is as hidden as the deal."""
    file = await pool.run(deal_sheet, actor, round, paper)
    return attachment(file.data, file.filename, file.media_type)


@router.post("/table-races", status_code=201)
async def start_table_race(
    at: RacingTable, actor: Actor, store: matches.Store, pool: SlowPool
) -> matches.CreatedMatch:
    """Start a table's race on a phone. It follows the round's deal, once that has started."""
    return await pool.run(
        lambda: matches.created(store, start_race(actor, store, at.round, at.table))
    )
