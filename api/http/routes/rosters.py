"""Lists of players, read before anybody is entered."""

from dataclasses import replace

from fastapi import APIRouter, UploadFile

from magicfold.api.http.schemas.list_fields import ListChoices, previewed
from magicfold.api.http.workers import SlowPool
from magicfold.tournament.roster.reading import MAX_ROSTER_BYTES, Roster, read_roster
from magicfold.words import translated

router = APIRouter(prefix="/v1", tags=["Events"])


@router.post("/rosters")
async def parse_roster(roster: UploadFile, choices: ListChoices, pool: SlowPool) -> Roster:
    """Read the names in a list, a CSV file or a workbook, with notes on anything that was guessed.

    Where the file reads in two ways, the refusal holds `details.preview`.
    """

    def job() -> Roster:
        with previewed():
            read = read_roster(roster.file.read(MAX_ROSTER_BYTES + 1), choices=choices)
        return replace(read, notes=translated(read.notes))

    return await pool.run(job)
