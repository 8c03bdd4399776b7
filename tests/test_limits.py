"""Input far past each limit of docs/limits.md is refused, under caps on memory and CPU time.

The caps bind a whole process, so this file runs itself as one, and the tests read its report.
"""

import contextlib
import io
import itertools
import json
import re
import signal
import struct
import subprocess
import sys
import zipfile
import zlib
from importlib import import_module
from pathlib import Path

import pytest

SPARE_BYTES = 300_000_000  # Over what the imports took. A photo is read up to its 100 MB.
CPU_SECONDS = 10  # For one input: a guard against a hang, not a measure of speed.
HUGE = 3_000_000_000
DEEP = "[" * 100_000 + "]" * 100_000


def sparse(size, head=b"", tail=b""):
    def write(file):
        file.write(head)
        file.truncate(size)
        file.seek(size - len(tail))
        file.write(tail)

    return write


def text(content):
    return lambda file: file.write(content.encode())


def zipped(members):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members().items():
                archive.writestr(name, content)

    return write


def png_claiming(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(bytes(99)))
    return lambda file: file.write(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND"))


def zip_with_a_list_of(size):
    end = struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, size, 0, 0)
    return sparse(size + len(end), b"PK\x01\x02", end)


def roster(players):
    return text("".join(f"Player {number}\n" for number in range(players)))


PHOTO = "judge FILE --card red"
CARPET = "faces --carpet FILE"
DECK = "cards check FILE"
ROSTER = "event new Cup --players FILE"
ARCHIVE = "event import FILE"
GAME_DATA = "simulate voodoo --games 1 --components FILE"
MATCH = "play --resume FILE"

# The command, what writes its FILE, and the error's code.
COMMANDS = {
    "photo bytes": (PHOTO, sparse(HUGE, b"\xff\xd8\xff"), "file_too_large"),
    "photo pixels": (PHOTO, png_claiming(60_000), "too_many_pixels"),
    "carpet bytes": (CARPET, sparse(HUGE, b"PK\x03\x04"), "carpet_too_large"),
    "carpet nesting": (CARPET, zipped(lambda: {"carpet.json": DEEP}), "damaged_carpet"),
    "layout bytes": (CARPET, sparse(HUGE), "file_too_large"),
    "grid": (CARPET, text(("red a," * 100 + "\n") * 100), "layout_too_large"),
    "card length": ("solve --card " + "red," * 100_000, None, "text_too_long"),
    "deck bytes": (DECK, sparse(HUGE), "file_too_large"),
    "pictured deck bytes": (DECK, sparse(HUGE, b"PK\x03\x04"), "file_too_large"),
    "deck cards": (DECK, text("red camel\n" * 90_000), "deck_too_large"),
    "cards asked for": ("cards --count 1000000000", None, "deck_too_large"),
    "players printed for": ("print --players 1000000000", None, "too_many_players"),
    "roster bytes": (ROSTER, sparse(HUGE), "file_too_large"),
    "roster players": (ROSTER, roster(100_000), "too_many_players"),
    "players at a game": ("simulate voodoo --players 1000000000", None, "bad_options"),
    "games simulated": ("simulate voodoo --games 1000000000", None, "bad_count"),
    "archive bytes": (ARCHIVE, sparse(7 * HUGE), "archive_too_large"),
    "archive swelling": (
        ARCHIVE,
        zipped(lambda: {"log.jsonl": bytes(20_000_000)}),
        "archive_too_large",
    ),
    "archive list of files": (ARCHIVE, zip_with_a_list_of(HUGE), "archive_too_large"),
    "archive nesting": (
        ARCHIVE,
        zipped(lambda: {"archive.json": DEEP, "log.jsonl": ""}),
        "bad_archive",
    ),
    "game data bytes": (GAME_DATA, sparse(HUGE), "file_too_large"),
    "game data nesting": (GAME_DATA, text(f"a = {DEEP}"), "too_deep"),
    "game data JSON nesting": (GAME_DATA, text(f'{{"a": {DEEP}}}'), "too_deep"),
    "game data just too deep": (GAME_DATA, text("a = " + "[" * 32 + "]" * 32), "too_deep"),
    "game data dotted key": (GAME_DATA, text("a." * 120_000 + "a = 1"), "too_deep"),
    "game data dotted table": (GAME_DATA, text("[" + '"a" . ' * 40_000 + "a]"), "too_deep"),
    "match bytes": (MATCH, sparse(HUGE), "file_too_large"),
    "match nesting": (MATCH, text(DEEP), "not_a_match"),
}

FORM, JSON = "multipart/form-data; boundary=b", "application/json"
# The path, the body's type, the body or the length that is claimed for it, and the status.
REQUESTS = {
    "upload": ("/v1/judge", FORM, HUGE, 413),
    "request": ("/v1/check", JSON, HUGE, 413),
    "uploaded archive": ("/v1/event-archives", "application/zip", 2 * HUGE, 413),
    "request nesting": ("/v1/check", JSON, DEEP, 400),
    "match option nesting": (
        "/v1/matches",
        JSON,
        '{"game": "voodoo", "seats": [{}, {}], "options": {"a": ' + "[" * 900 + "]" * 900 + "}}",
        400,
    ),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("The caps are Linux's")
    done = subprocess.run(
        [sys.executable, __file__], cwd=tmp_path_factory.mktemp("limits"), stdout=subprocess.PIPE
    )
    return json.loads(done.stdout)


@pytest.mark.slow
def test_input_past_each_limit_is_refused_under_the_caps(outcomes):
    expected = {name: case[-1] for name, case in (COMMANDS | REQUESTS).items()}
    assert outcomes == expected | {"request rate": 429, "the cap itself": "MemoryError"}


# A row of the page, and the constants that its numbers state, in their order.
STATED = {
    "A photo file": "vision.photo.photo_file.MAX_BYTES",
    "A baseline JPEG": "vision.photo.photo_file.MAX_BASELINE_MEGAPIXELS",
    "Any other [kind of photo](photo-files.md#photos)": "vision.photo.photo_file.MAX_MEGAPIXELS",
    "A photo's side": "vision.photo.photo_file.MAX_SIDE",
    "Scans in a JPEG": "vision.photo.jpeg.MAX_SCANS",
    "A video's side": "vision.live.frames.MAX_SIDE",
    "Photos of one carpet": "api.enrolling.MAX_PHOTOS",
    "A labels file for `evaluate`": "vision.evaluate.labels.MAX_PHOTOS "
    "vision.evaluate.labels.MAX_BYTES",
    "Grid": "files.layout_file.MAX_SIDE files.layout_file.MAX_SIDE",
    "A color's or symbol's name": "names.MAX_NAME_LENGTH",
    "A layout file": "files.layout_file.MAX_LAYOUT_BYTES",
    "A carpet file": "box.carpet_file.MAX_BYTES box.carpet_file.MAX_PICTURES",
    "A saved carpet's or deck's name": "api.library.carpets.MAX_NAME",
    "A typed card or face": "notation.MAX_NOTATION_LENGTH",
    "A deck": "deck.MAX_DECK_CARDS",
    "A deck file": "files.text.MAX_TEXT_BYTES solver.decks.deck_file._LONGEST_LINE",
    "One printed file": "api.printing.MAX_PLAYERS api.printing.MAX_PRINTED_CARDS "
    "api.printing.MAX_PIXELS api.printing._MOST_LEARNED",
    "A data file": "games.data_file.MAX_FILE_BYTES games.data_file.MAX_NESTING",
    "A saved match": "games.match.MAX_FILE_BYTES games.match.MAX_MOVES games.match.MAX_UNDOS",
    "A player's name": "games.match.MAX_NAME_LENGTH",
    "A simulation": "games.simulation.MAX_GAMES",
    "A typed list of Fairy Tale cards": "games.fairy_tale.scorer.MAX_TEXT",
    "A hand for Voodoo's odds": "games.voodoo.odds.MAX_HAND",
    "Players": "tournament.settings.MAX_PLAYERS",
    "Rounds before the final": "tournament.settings.MAX_ROUNDS",
    "A name": "tournament.conduct.people.MAX_NAME_LENGTH",
    "A reason": "tournament.conduct.people.MAX_REASON_LENGTH",
    "A roster file": "tournament.roster.reading.MAX_ROSTER_BYTES",
    "Carpets in an event": "tournament.conduct.actor.MAX_CARPETS",
    "Saved cards in an event": "tournament.conduct.actor.MAX_CARDS",
    "Photos in one scan of cards": "api.scanning.MAX_PHOTOS",
    "Renamings of a carpet": "layout.MAX_RENAMES",
    "Colors in a design": "art.artwork.designing.MAX_COLORS",
    "An SVG picture": "art.drawing.svg_file.MAX_BYTES art.drawing.svg_mending.MAX_EMBEDDED_PIXELS "
    "art.drawing.svg_file.MAX_SECONDS art.drawing.svg_file.MAX_MEGABYTES",
    "A `.deck` file": "box.deck_archive.MAX_BYTES box.deck_archive.MAX_PICTURES",
    "A workbook": "files.workbook.MAX_UNPACKED_BYTES files.workbook.MAX_SHEETS "
    "files.workbook.MAX_COLUMNS files.workbook._MOST_CELLS",
    "A time trial": "tournament.log.actions.MAX_TRIAL_CARDS "
    "tournament.log.actions.MAX_TRIAL_SECONDS",
    "A penalty": "tournament.log.actions.MAX_PENALTY_POINTS",
    "Events in a season": "tournament.scoring.seasons.MAX_SEASON_EVENTS",
    "Guests' matches under way": "tournament.store.matches.MAX_MATCHES_PER_GUEST "
    "tournament.store.matches.MAX_GUEST_MATCHES tournament.store.matches.GUEST_MATCH_HOURS",
    "Answers kept for repeats": "api.http.kept_answers.MOST_ANSWERS "
    "api.http.kept_answers.MOST_BYTES api.http.kept_answers.KEPT_DAYS",
    "Links": "tournament.store.links.MAX_LINKS tournament.store.links.MAX_PHONES_PER_LINK",
    "An archive, unpacked": "tournament.store.archive.MAX_ARCHIVE_BYTES "
    "tournament.store.archive._MAX_SWELLING",
    "In an archive": "tournament.store.archive.MAX_LOG_BYTES "
    "tournament.store.archive._MAX_FILE_BYTES",
}
UNITS = {"": 1, "kB": 10**3, "MB": 10**6, "GB": 10**9, "million": 10**6}


def test_the_page_states_the_limits_that_the_code_has(root):
    from magicfold.api.http.limits import Limits

    def constant(name):
        module, _, attribute = f"magicfold.{name}".rpartition(".")
        return getattr(import_module(module), attribute)

    def numbers(cell):
        found = re.findall(r"(\d[\d.]*) ?([kMG]B|million)?", cell.replace(",", ""))
        return [float(number) * UNITS[unit] for number, unit in found]

    server = Limits()
    expected = {row: list(map(constant, names.split())) for row, names in STATED.items()} | {
        "A form with files": [server.upload_bytes],
        "Any other body": [server.json_bytes],
        "An uploaded archive": [server.archive_bytes],
        "Requests from one sender": [server.burst, server.burst / server.requests_per_second],
    }
    # These constants are not in the unit that the page uses.
    expected["An SVG picture"][1] /= 10**6
    expected["An SVG picture"][3] *= 10**6
    expected["One printed file"][2] /= 10**6
    page = (root / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| (.+?) \| (.+?) \|", page, re.MULTILINE))
    assert {row: numbers(rows[row]) for row in expected} == expected


def refusal_of(command, write):
    """The code of the command's error, which `run` would print as its one line."""
    from magicfold.api.cli.main import _dispatch
    from magicfold.errors import MagicfoldError

    with Path("FILE").open("wb") as file:
        if write:
            write(file)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return _dispatch(command.split())
    except MagicfoldError as error:
        return error.code
    finally:
        Path("FILE").unlink()


def status_of(client, path, kind, body):
    if isinstance(body, int):
        headers = {"content-type": kind, "content-length": str(body)}
        return client.post(path, headers=headers).status_code
    return client.post(path, content=body, headers={"content-type": kind}).status_code


def first_refusal(client):
    statuses = (client.get("/v1/health").status_code for _ in itertools.count())
    return next(status for status in statuses if status != 200)


def capped(job, *arguments):
    import resource

    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    in_use = int(status["VmData"].split()[0]) * 1024
    _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + SPARE_BYTES, ceiling))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        return job(*arguments)
    except BaseException as error:
        return type(error).__name__


def report():
    from fastapi.testclient import TestClient

    import magicfold.api.judging  # noqa: F401 - its libraries load before the caps.
    from magicfold.api.http.app import create_app
    from magicfold.api.http.limits import Limits

    signal.signal(signal.SIGPROF, signal.default_int_handler)
    found = {name: capped(refusal_of, *case[:-1]) for name, case in COMMANDS.items()}
    app = create_app(Path("served"), limits=Limits(requests_per_second=1, burst=20))
    signed_in = {"Authorization": f"Bearer {app.state.access.keyring.organizer_token}"}
    with TestClient(app, base_url="http://localhost", headers=signed_in) as client:
        found |= {name: capped(status_of, client, *case[:-1]) for name, case in REQUESTS.items()}
        found["request rate"] = capped(first_refusal, client)
    found["the cap itself"] = capped(lambda: len(bytearray(2 * SPARE_BYTES)))
    return found


if __name__ == "__main__":
    print(json.dumps(report()))
