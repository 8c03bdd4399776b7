"""Who may call each route. A route that is not listed here is the organizer's alone.

What a caller sees within an event is decided by `tournament/conduct/secrecy.py`.
"""

import re
from typing import Literal

from magicfold.tournament.conduct.people import Role

Credential = Role | Literal["none", "loopback", "seat"]
"""A link's role; or no token at all; or none but on this computer; or a match's seat token."""
Audience = frozenset[Credential]

ORGANIZER: Audience = frozenset({"organizer"})
JUDGES: Audience = ORGANIZER | {"judge"}
HALL: Audience = JUDGES | {"spectator"}
PLAYERS: Audience = JUDGES | {"guest"}
TOOL_USERS: Audience = PLAYERS | {"loopback"}
BOX_READERS: Audience = TOOL_USERS | {"spectator"}
AT_THE_MATCH: Audience = HALL | {"guest", "seat"}
ANYBODY: Audience = BOX_READERS | {"none"}

# A line has one method, and paths under /v1.
_ROUTES = {
    ANYBODY: """
        GET /health /session
        POST /session
        DELETE /session
    """,
    # They store nothing for a guest, and tell nothing of events or matches.
    TOOL_USERS: """
        POST /judge /verdict /overlay /table /table/overlay /watch /read /preview
        POST /check /solve /lesson /faces /course /course/judge
        POST /cards /cards/check /cards/parse /cards/scan /cards/report /cards/daily
        POST /print /print/designed /practice
        POST /games/{game}/components /games/{game}/components/file
        POST /games/fairy-tale/score /games/voodoo/odds
    """,
    # What a screen needs to judge and play with the owner's carpets and decks.
    BOX_READERS: """
        GET /carpets /carpet /carpets/design
        GET /decks /deck /deck/picture /deck/likely /boards
        GET /games /games/{game}/components /games/{game}/components/file
    """,
    PLAYERS: """
        POST /matches /matches/import
        DELETE /matches/{match_id}
    """,
    AT_THE_MATCH: """
        GET /matches/{match_id} /matches/{match_id}/log /matches/{match_id}/export
        GET /matches/{match_id}/hint
        POST /matches/{match_id}/seat /matches/{match_id}/consent
        POST /matches/{match_id}/moves /matches/{match_id}/undo
    """,
    HALL: """
        GET /carpet/file /deck/file
        GET /events /events/{event} /events/{event}/version /events/{event}/history
        GET /events/{event}/rulings /events/{event}/rulings/{ruling}
        GET /events/{event}/rulings/{ruling}/photo /events/{event}/carpets/{carpet}
        GET /events/{event}/deals/{round} /events/{event}/deals/{round}/sheet
        GET /events/{event}/trial/cards /events/{event}/trial/times/{player}/{card}/photo
        GET /events/{event}/appeals/{appeal}/sheet /events/{event}/exports/{name}
        GET /seasons /seasons/{season} /seasons/{season}/exports/{name}
    """,
    JUDGES: """
        POST /deck/learn
        POST /events/{event}/results /events/{event}/undo /events/{event}/cards
        POST /events/{event}/rulings /events/{event}/rulings/table
        POST /events/{event}/rulings/{ruling}/amendments
        POST /events/{event}/readings /events/{event}/watch
        POST /events/{event}/table-races
        POST /events/{event}/appeals /events/{event}/penalties /events/{event}/trial/times
    """,
    ORGANIZER: """
        GET /access /access/links/{link}/card
        PUT /access/network
        POST /access/links
        DELETE /access/network /access/links/{link} /access/phones/{phone}

        POST /survey /enroll /carpets /carpets/design /carpet/names /carpet/photos
        PUT /carpets/default
        DELETE /carpet

        POST /decks /decks/scan /decks/scan/answers /decks/open
        PUT /deck-in-use /board
        DELETE /deck /board

        GET /events/{event}/archive
        POST /events /event-archives /rosters
        POST /events/{event}/players /events/{event}/attendance /events/{event}/groups
        POST /events/{event}/rounds /events/{event}/swaps /events/{event}/moves
        POST /events/{event}/clock /events/{event}/confirmations /events/{event}/finish
        POST /events/{event}/carpets /events/{event}/deal/hands
        POST /events/{event}/appeals/{appeal}/decision
        POST /events/{event}/trial /events/{event}/trial/close
        PUT /events/{event}/deal
        PATCH /events/{event} /events/{event}/players/{player}
        DELETE /events/{event}/deal /events/{event}/deck /events/{event}/carpets/{carpet}

        POST /seasons /seasons/{season}/events /seasons/{season}/merges
        POST /seasons/{season}/assignments /seasons/{season}/undo
        PATCH /seasons/{season}
        DELETE /seasons/{season}/events/{event}
    """,
}
AUDIENCES = {
    f"{words[0]} /v1{path}": audience
    for audience, lines in _ROUTES.items()
    for words in map(str.split, lines.splitlines())
    for path in words[1:]
}
PAGES = {"GET /", "GET /docs", "GET /static/lib/catalogue.js"}
"""Open to anybody, like the static files."""
# Those with fewer blanks come first, so that a blank never stands for another route's word.
_PATTERNS = [
    (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route)), AUDIENCES[route])
    for route in sorted(AUDIENCES, key=lambda route: route.count("{"))
]


def audience_of(method: str, path: str) -> tuple[Audience, dict[str, str]] | None:
    """Who may send a request, and the blanks in its path. None for one that is not listed."""
    if not path.startswith("/v1/"):
        return (ANYBODY, {}) if method in ("GET", "HEAD") else None
    for pattern, audience in _PATTERNS:
        if found := pattern.fullmatch(f"{method} {path}"):
            return audience, found.groupdict()
    return None
