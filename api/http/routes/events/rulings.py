"""Routes for judging folds in an event, and for the carpets and cards that it holds."""

from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, Query, Response, UploadFile
from pydantic import Field

from magicfold.api.events.camera import event_boxes, keep_held_fold, read_on_carpets
from magicfold.api.events.opening import add_carpet, carpets_to_try, event_carpet
from magicfold.api.events.rulings import Claim, amend, offered_cards, rule, rule_table
from magicfold.api.events.views import RulingView, ruling_view
from magicfold.api.http.routes.judging import DjinnField, RetakesField
from magicfold.api.http.schemas.answers import ReadingAnswer, SightingAnswer
from magicfold.api.http.schemas.carpet_view import CarpetView, carpet_view
from magicfold.api.http.schemas.event_fields import Actor, Recorded, recorded
from magicfold.api.http.schemas.fields import Body, DataDir, Photo, file_answer
from magicfold.api.http.watches import WatchField, watch_frame
from magicfold.api.http.workers import Pool
from magicfold.api.library.carpets import open_saved
from magicfold.errors import NotFoundError
from magicfold.notation import MAX_FACE_CELLS
from magicfold.tournament.conduct.actor import MAX_CARDS, EventActor
from magicfold.tournament.conduct.rulings import FoldOrigin
from magicfold.tournament.event import Ruling
from magicfold.words import tr

router = APIRouter(prefix="/v1/events/{event}", tags=["Rulings"])


class RulingWithCards(RulingView):
    cards: list[str] = Field(description="The event's saved cards, nearest to the face first.")


class Amendment(Body):
    """Whatever is left out stays as it was. With nothing at all, the photo is read again."""

    card: str | None = None
    djinn: int | None = Field(None, description="The number held.")
    player: int | None = None
    taps: dict[int, str] = Field(
        {},
        max_length=MAX_FACE_CELLS,
        description="A cell's position, row by row from 0, to its icon.",
    )
    face: str | None = Field(None, description="The whole face, in place of the camera's reading.")
    verdict: Literal["match", "no_match"] | None = Field(None, description="Overrules.")
    djinn_used: int = Field(0, description="With `verdict`.")
    why: str = Field("", description="Needed to correct a sure cell, or to overrule.")
    learn: bool = Field(False, description="With `card`: the camera misnamed the card; teach it.")


class SavedCarpet(Body):
    name: str


class NewCards(Body):
    cards: list[str] = Field(min_length=1, max_length=MAX_CARDS)
    carpet: int


def _with_cards(actor: EventActor, ruling: Ruling) -> RulingWithCards:
    cards = offered_cards(actor, ruling)
    return RulingWithCards(**dict(ruling_view(ruling)), cards=cards)


@router.post("/rulings", status_code=201)
async def make_ruling(
    actor: Actor,
    pool: Pool,
    photo: Annotated[UploadFile | None, File()] = None,
    card: Annotated[str | None, Form(description="Left out: the card in the photo.")] = None,
    djinn: Annotated[int | None, Form(description="The number held. Left out, asked.")] = None,
    face: Annotated[str | None, Form(description="The icons that show, with no photo.")] = None,
    verdict: Annotated[Literal["match", "no_match"] | None, Form(description="By eye.")] = None,
    djinn_used: Annotated[int, Form(description="With `verdict`.")] = 0,
    round: Annotated[int | None, Form(description="Left out: the latest.")] = None,
    table: Annotated[int | None, Form()] = None,
    player: Annotated[int | None, Form()] = None,
    carpet: Annotated[int | None, Form(description="The event's carpet to try first.")] = None,
    retakes: RetakesField = 0,
    retake_of: Annotated[int | None, Form(description="The last ruling on this fold.")] = None,
) -> RulingWithCards:
    """Judge a fold and keep the ruling. A photo with no card is kept too, to be amended."""
    claim = Claim(
        card or None,
        djinn,
        carpet,
        face=face,
        verdict=verdict,
        djinn_used=djinn_used,
        retakes=retakes,
    )

    def job() -> RulingWithCards:
        content = photo.file.read() if photo else None
        origin = FoldOrigin(round, table, player)
        return _with_cards(actor, rule(actor, origin, claim, content, retake_of=retake_of))

    return await pool.run(job)


@router.post("/rulings/table", status_code=201)
async def make_table_rulings(
    actor: Actor,
    pool: Pool,
    photo: Photo,
    round: Annotated[int | None, Form(description="Left out: the latest.")] = None,
    table: Annotated[int | None, Form()] = None,
) -> list[RulingWithCards]:
    """Judge every fold in a photo of a table. Name each ruling's player by an amendment."""

    def job() -> list[RulingWithCards]:
        rulings = rule_table(actor, FoldOrigin(round, table), photo.file.read())
        return [_with_cards(actor, ruling) for ruling in rulings]

    return await pool.run(job)


@router.post("/rulings/{ruling}/amendments")
async def amend_ruling(ruling: int, new: Amendment, actor: Actor, pool: Pool) -> RulingWithCards:
    """Name the card, the Djinn held or the player; correct a cell; or overrule the verdict."""
    claim = Claim(**new.model_dump(exclude={"player", "why", "learn"}))

    def job() -> RulingWithCards:
        changed = amend(actor, ruling, claim, player=new.player, why=new.why, learn=new.learn)
        return _with_cards(actor, changed)

    return await pool.run(job)


@router.post("/readings")
async def read_in_event(photo: UploadFile, actor: Actor, pool: Pool) -> ReadingAnswer:
    """Read a photo on the event's carpets. Nothing is kept."""
    reading = await pool.run(lambda: read_on_carpets(actor, photo.file.read()))
    return ReadingAnswer(**reading.to_json())


@router.post("/watch")
async def watch_in_event(
    photo: Photo,
    actor: Actor,
    pool: Pool,
    watch: WatchField = None,
    card: Annotated[str | None, Form(description="Left out: the card in view.")] = None,
    djinn: DjinnField = 0,
    carpet: Annotated[int | None, Form(description="The event's carpet to try first.")] = None,
) -> SightingAnswer:
    """Follow a live camera on the event's carpets. A ruling on a frame uses its whole hold."""

    def job() -> SightingAnswer:
        frame, carpets = photo.file.read(), carpets_to_try(actor, carpet)
        boxes = event_boxes(actor, carpets, reads_cards=not card)
        spell = boxes[0].carpet.card(card) if card else None
        seen, answer = watch_frame(watch, frame, boxes, spell, djinn)
        if seen.fold and (seen.verdict or seen.question):
            keep_held_fold(actor, frame, carpets[seen.fold.place], seen.fold)
        return answer

    return await pool.run(job)


@router.get("/rulings")
def list_rulings(
    actor: Actor,
    round: int | None = None,
    table: int | None = None,
    before: int | None = None,
    most: Annotated[int, Query(ge=1, le=500)] = 50,
) -> list[RulingView]:
    """List the rulings below the id `before`, newest first."""
    found = [
        ruling
        for ruling in reversed(actor.event.rulings.values())
        if round in (None, ruling.round)
        and table in (None, ruling.table)
        and (before is None or ruling.id < before)
    ]
    return [ruling_view(ruling, details=False) for ruling in found[:most]]


@router.get("/rulings/{ruling}")
def get_ruling(ruling: int, actor: Actor) -> RulingWithCards:
    """Show a ruling again, with every reading and verdict that it has had."""
    return _with_cards(actor, actor.event.ruling(ruling))


@router.get("/rulings/{ruling}/photo", **file_answer("image/jpeg"))
def get_ruling_photo(ruling: int, actor: Actor) -> Response:
    """Get the photo that was judged. It holds no location or other metadata."""
    digest = actor.event.ruling(ruling).photo
    if digest is None:
        raise NotFoundError(tr("This ruling has no photo to show."), code="no_photo")
    return Response(actor.store.log.blob(digest), media_type="image/jpeg")


@router.get("/carpets/{carpet}")
def get_event_carpet(carpet: int, actor: Actor) -> CarpetView:
    """Get one of the event's carpets, with its pictures."""
    return carpet_view(event_carpet(actor, carpet))


@router.post("/carpets")
def add_event_carpet(saved: SavedCarpet, actor: Actor, data: DataDir) -> Recorded:
    """Copy a saved carpet into the event."""
    return recorded(add_carpet(actor, open_saved(saved.name, data=data)))


@router.delete("/carpets/{carpet}")
def remove_event_carpet(carpet: int, actor: Actor) -> Recorded:
    """Stop judging with a carpet. Its rulings can still be shown."""
    return recorded(actor.remove_carpet(carpet))


@router.post("/cards")
def add_event_cards(new: NewCards, actor: Actor) -> Recorded:
    """Put cards in the event's deck ahead of play. A card that is judged joins by itself."""
    carpet = event_carpet(actor, new.carpet)
    return recorded(actor.add_cards([str(carpet.card(card)) for card in new.cards]))


@router.delete("/deck")
def remove_event_card(card: str, actor: Actor) -> Recorded:
    """Take a card out of the event's deck."""
    return recorded(actor.remove_card(card))
