"""The role that each request needs. Unless listed here, all may read and the organizer write."""

import re

from magicfold.tournament.conduct.people import Role

_READS = ("GET", "HEAD")
_RANK: dict[Role, int] = {"spectator": 0, "judge": 1, "organizer": 2}

_OPEN = re.compile(r"/v1/(health|session|openapi\.json)")
_ORGANIZER_READS = re.compile(r"/v1/(access|events/[^/]+/archive)(/.*)?", re.DOTALL)
_JUDGE_WRITES = re.compile(
    r"""/v1/(
        judge | read | overlay | preview | check | solve | lesson | faces | course(/judge)? | print
        | cards(/(check | parse | scan))?
        | verdict | watch | table(/overlay)? | deck/learn | events/[^/]+/watch
        | games/.+
        | matches(/.+)?
        | events/[^/]+/(results | rulings(/.+)? | readings | cards | undo | races)
        | events/[^/]+/(appeals | penalties | trial/times | table-races)
    )""",
    re.VERBOSE,
)
_SEAT_ROUTES = re.compile(r"/v1/matches/(\w+)(/log|/moves|/undo)?")


def needed_role(method: str, path: str) -> Role | None:
    """The least role that may send this request; None where a stranger may."""
    if _OPEN.fullmatch(path) or (method in _READS and not path.startswith("/v1")):
        return None
    if method in _READS:
        return "organizer" if _ORGANIZER_READS.fullmatch(path) else "spectator"
    return "judge" if _JUDGE_WRITES.fullmatch(path) else "organizer"


def match_of(method: str, path: str) -> str | None:
    """The match whose seat tokens open this route too, for a friend who was dealt into a game."""
    route = _SEAT_ROUTES.fullmatch(path)
    return route[1] if route and method in (*_READS, "POST") else None


def allows(role: Role, needed: Role) -> bool:
    return _RANK[role] >= _RANK[needed]
