"""The games themselves: their modes and components, the Fairy Tale scorer and the Voodoo odds."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response, UploadFile
from pydantic import BaseModel, Field

from magicfold.api.answers import Worded
from magicfold.api.http.schemas.answers import Answer
from magicfold.api.http.schemas.fields import Body, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.games.card_sheet import our_sheet, read_components
from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.data_file import MAX_FILE_BYTES, Components
from magicfold.games.game import AnyGame
from magicfold.names import quoted
from magicfold.words import tr, translated

router = APIRouter(prefix="/v1/games", tags=["Games"])

GameName = Literal["magic-fold", "fairy-tale", "voodoo", "fantastic-beasts"]
Words = Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=40)]
DataFileText = Annotated[
    str | None,
    Field(
        max_length=MAX_FILE_BYTES, description="A data file's or a CSV's text, in place of our set."
    ),
]


class ModeAnswer(Worded):
    name: str
    description: str
    players: list[int]
    options: dict[str, Any]
    cooperative: bool


class GameAnswer(Worded):
    name: GameName
    title: str
    modes: list[ModeAnswer]
    options: dict[str, Any] = Field(description="The JSON schema of each option.")


class GameList(BaseModel):
    games: list[GameAnswer]


class ScoreRequest(Body):
    cards: Words = Field(examples=[["4 Homesteaders", "Castle"]])
    rivals: list[Words] = Field(default=[], max_length=4, description="Their open cards.")
    most: Words = Field(default=[], description="The kinds of which no rival has more.")
    components: DataFileText = None


class ScoreLine(Worded):
    card: str
    count: int
    points: int
    why: str


class ScoreAnswer(Worded):
    total: int
    lines: list[ScoreLine]
    notes: list[str]
    stand_ins: list[str] = Field(description="The scored cards whose values are ours.")


class ComponentsRequest(Body):
    components: str = Field(min_length=1, max_length=MAX_FILE_BYTES, description="A data file.")


class ComponentsFile(Worded):
    text: str = Field(description="The set as a data file, to send as `components`.")
    notes: list[str]


class OddsRequest(Body):
    dice: Words = Field(examples=[["pumpkin", "pumpkin", "ghost", "ghost", "crow"]])
    hand: Words = Field(examples=[["Happynum", "skull+bat+*"]], description="Names or costs.")
    free_reroll: bool = False
    rerolls_left: int | None = Field(default=None, ge=0, le=10)
    components: DataFileText = None


class OddsAnswer(Answer):
    dice: list[str]
    castable: list[str]
    rerolls: list[dict[str, Any]] = Field(description="Every reroll with its odds, the best first.")


@router.get("")
def list_games() -> GameList:
    """List the four games, with their modes and options."""
    return GameList(games=[_described(find_game(name)) for name in GAME_NAMES])


@router.get("/{game}/components")
def game_components(game: GameName) -> dict[str, Any]:
    """Get our set of a game's cards, board and tokens."""
    components: Components = find_game(game).own_components
    return translated(components.to_json())


@router.post("/{game}/components")
def check_components(game: GameName, request: ComponentsRequest) -> dict[str, Any]:
    """Check the text of your own data file, and get its set in the same form."""
    components: Components = typed_components(game, request.components)
    return translated(components.to_json())


@router.get("/{game}/components/file", **file_answer("application/octet-stream"))
def components_file(game: GameName, format: Literal["toml", "csv"] = "toml") -> Response:
    """Download our data file, or our cards as a spreadsheet, to type in those of your own box."""
    found = find_game(game)
    content = our_sheet(found) if format == "csv" else found.data_file.read_bytes()
    return attachment(content, f"{game}.{format}", "application/octet-stream")


@router.post("/{game}/components/file")
async def read_components_file(game: GameName, file: UploadFile, pool: SlowPool) -> ComponentsFile:
    """Read your own set from a spreadsheet of cards or a data file."""
    content, source = await file.read(MAX_FILE_BYTES + 1), quoted(file.filename or tr("Your file"))
    own, notes = await pool.run(lambda: read_components(find_game(game), content, source=source))
    return ComponentsFile(
        text=own.model_dump_json(by_alias=True, exclude_unset=True), notes=[*notes]
    )


@router.post("/fairy-tale/score")
def score_fairy_tale(request: ScoreRequest) -> ScoreAnswer:
    """Score a player's open Fairy Tale cards, explained card by card."""
    from magicfold.games.fairy_tale import scorer

    score = scorer.score_fairy_tale(
        request.cards,
        rivals=request.rivals,
        most=request.most,
        card_set=typed_components("fairy-tale", request.components),
    )
    return ScoreAnswer(**score.to_json(), stand_ins=list(score.stand_ins))


@router.post("/voodoo/odds")
async def voodoo_odds(request: OddsRequest, pool: SlowPool) -> OddsAnswer:
    """Say what a Voodoo roll can cast, and give the exact odds of each reroll."""
    from magicfold.games.voodoo.odds import reckon

    odds = await pool.run(
        lambda: reckon(
            request.dice,
            request.hand,
            typed_components("voodoo", request.components),
            free_reroll=request.free_reroll,
            rerolls_left=request.rerolls_left,
        )
    )
    return OddsAnswer(**odds.to_json())


def typed_components(game: str, text: str | None) -> Any:
    """The game's components from the text of a data file, or None for our own."""
    if not text:
        return None
    return read_components(find_game(game), text, source=tr("Your file"))[0]


def _described(game: AnyGame) -> GameAnswer:
    modes = [vars(mode) | {"players": list(mode.players)} for mode in game.modes]
    options = game.options_model.model_json_schema()["properties"]
    return GameAnswer.model_validate(
        {"name": game.name, "title": game.title, "modes": modes, "options": options}
    )
