"""Routes for joining: a phone's own session, and the organizer's links and list of phones."""

import time
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from magicfold.api.answers import Worded
from magicfold.api.events.exports import Paper
from magicfold.api.http.access.control import COOKIES, Access, AccessControl, Sender, link_revoked
from magicfold.api.http.access.invitation import base_url, qr_picture
from magicfold.api.http.access.lan import join_url
from magicfold.api.http.access.organizer_token import MAX_TOKEN_LENGTH
from magicfold.api.http.schemas.fields import Body, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.errors import ConflictError, NotFoundError
from magicfold.tournament.conduct.people import MAX_NAME_LENGTH, Role
from magicfold.tournament.settings import MAX_TABLES
from magicfold.tournament.store.links import Holder, Link
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Access"])

_COOKIE_SECONDS = 400 * 24 * 3600  # as long as browsers allow
_RANK: dict[Role, int] = {"guest": 0, "spectator": 0, "judge": 1, "organizer": 2}
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")

TableNumbers = Annotated[
    list[Annotated[int, Field(ge=1, le=MAX_TABLES)]], Field(max_length=MAX_TABLES)
]


class Session(Worded):
    role: Role | None = Field(description="Null for a phone that has not joined.")
    name: str
    tables: list[int] = Field(description="A judge's tables. Empty means all.")
    laptop: bool = Field(description="The request came from the server's own computer.")
    signs_entries: bool = Field(description="Joining by this token takes a name, for the log.")


class Joining(Body):
    token: str = Field(max_length=MAX_TOKEN_LENGTH, description="The end of the join link.")
    name: str = Field("", max_length=MAX_NAME_LENGTH, description="Recorded with each entry.")


class NewLink(Body):
    role: Role
    label: str = Field("", max_length=MAX_NAME_LENGTH)
    tables: TableNumbers = Field([], description="Restricts a judge. Empty means all.")


class LinkView(Worded):
    id: int
    role: Role
    label: str
    usual: bool = Field(description="It has no label but its role's.")
    tables: list[int]
    token: str = Field(description="Programs send it as `Authorization: Bearer TOKEN`.")
    url: str
    qr: str = Field(description="The address as a QR code, in a `data:` URL.")


class PhoneView(Worded):
    id: int
    name: str
    device: str
    role: Role
    link: str
    joined: str
    seconds_since_seen: int | None = Field(description="Null if not seen since the server began.")


class AccessView(BaseModel):
    lan: bool
    may_close: bool = Field(description="The network was opened by request, and not by `--lan`.")
    https: bool
    public_url: str | None = Field(description="Where a hosted server is reached.")
    addresses: list[str]
    certificate_sha256: str
    links: list[LinkView]
    phones: list[PhoneView]


@router.get("/session")
async def get_session(request: Request, access: Access, sender: Sender) -> Session:
    """Say who the server takes you for."""
    return _session(sender, access, request)


@router.post("/session")
def join(joining: Joining, request: Request, response: Response, access: Access) -> Session:
    """Join by a link. The answer sets this phone's own cookie; a higher role is kept."""
    invited = access.keyring.admit(joining.token)
    request.app.state.rates.count(request, invited.identity if invited else "")
    if invited is None:
        raise link_revoked()
    cookies, role = access.cookies(request), invited.person.role
    if present := access.holder(cookies):
        is_back = present.link == invited.link and not _signs_entries(invited)
        if is_back or _RANK[role] < _RANK[present.person.role]:
            return _session(present, access, request)
    if invited.link is None:
        token = access.keyring.organizer_cookie
    else:
        agent = request.headers.get("user-agent", "")
        device = next((name for name in _DEVICES if name in agent), "")
        token = access.keyring.join(invited.link, joining.name, device=device, earlier=cookies)
    scheme = access.scheme(request)
    response.set_cookie(
        COOKIES[scheme],
        token,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="strict",
        secure=scheme == "https",
    )
    return _session(access.keyring.admit(token), access, request)


@router.delete("/session", status_code=204)
async def leave(response: Response) -> None:
    """Forget this phone's cookie."""
    for name in COOKIES.values():
        response.delete_cookie(name)


@router.get("/access")
def get_access(request: Request, access: Access, address: str | None = None) -> AccessView:
    """List the open links, with their QR codes for `address`, and the phones that joined."""
    public_url = access.hosting.public_url
    addresses = access.lan.addresses() if access.lan and not public_url else []
    links = {link.id: link for link in access.keyring.links if not link.revoked}
    base = base_url(request, access, address)
    now = time.monotonic()
    return AccessView(
        lan=access.lan is not None,
        may_close=request.app.state.door.is_open,
        https=access.lan.https if access.lan and not public_url else base.startswith("https:"),
        public_url=public_url,
        addresses=addresses,
        certificate_sha256=access.lan.certificate_sha256 if access.lan else "",
        links=[_link_view(link, base) for link in links.values()],
        phones=[
            PhoneView(
                id=phone.id,
                name=phone.name,
                device=phone.device,
                role=links[phone.link].role,
                link=links[phone.link].title,
                joined=phone.joined,
                seconds_since_seen=(
                    int(max(0, now - access.last_seen[phone.id]))
                    if phone.id in access.last_seen
                    else None
                ),
            )
            for phone in access.keyring.phones
            if phone.link in links and not phone.revoked
        ],
    )


@router.put("/access/network", status_code=204)
async def open_network(request: Request, access: Access) -> None:
    """Let phones on its networks reach this server over HTTPS until it stops. Each needs a link."""
    if access.lan is None and access.hosting.public_url is None:
        await request.app.state.door.open()
        await run_in_threadpool(access.keyring.open_hall_links)


@router.delete("/access/network", status_code=204)
async def close_network(request: Request, access: Access) -> None:
    """Close the network again. Links stay good for the next time."""
    if access.lan and not request.app.state.door.is_open:
        message = tr("This server was started with --lan. Start it without, to close the network.")
        raise ConflictError(message, code="opened_at_start")
    request.app.state.door.close()


@router.post("/access/links", status_code=201)
def add_link(new: NewLink, request: Request, access: Access) -> LinkView:
    """Make a join link for a role."""
    link = access.keyring.add_link(new.role, label=new.label, tables=new.tables)
    return _link_view(link, base_url(request, access))


@router.get("/access/links/{link}/card", **file_answer("application/pdf"))
async def print_guest_card(
    link: int,
    request: Request,
    access: Access,
    pool: SlowPool,
    address: str | None = None,
    paper: Paper = "a4",
) -> Response:
    """Download a page of "Scan to play" cards for a guests' link."""
    from magicfold.art.sheets.scan_to_play import scan_to_play_pdf

    found = next((each for each in access.keyring.links if each.id == link), None)
    if found is None or found.revoked or found.role != "guest":
        raise NotFoundError(
            tr("There is no guests' link {link}.", link=link), code="link_not_found"
        )
    is_hosted = access.hosting.public_url is not None
    if not is_hosted and not (access.lan and access.lan.addresses()):
        message = tr("No phone can reach this computer yet. Join a network, and open it to phones.")
        raise ConflictError(message, code="no_network")
    url = join_url(base_url(request, access, address), found.token)
    warns = not is_hosted and bool(access.lan and access.lan.certificate_sha256)
    pdf = await pool.run(
        lambda: scan_to_play_pdf(url, on_wifi=not is_hosted, warns=warns, paper=paper)
    )
    return attachment(pdf, f"{tr('Scan to play')}.pdf", "application/pdf")


@router.delete("/access/links/{link}", status_code=204)
def revoke_link(link: int, access: Access) -> None:
    """Close a link, and shut out the phones that came in by it. What they entered stays."""
    access.keyring.revoke_link(link)


@router.delete("/access/phones/{phone}", status_code=204)
def revoke_phone(phone: int, access: Access) -> None:
    """Shut out one phone."""
    access.keyring.revoke_phone(phone)


def _session(holder: Holder | None, access: AccessControl, request: Request) -> Session:
    return Session(
        role=holder.person.role if holder else None,
        name=holder.title if holder else "",
        tables=list(holder.person.tables) if holder else [],
        laptop=access.is_laptop(request),
        signs_entries=holder is not None and _signs_entries(holder),
    )


def _signs_entries(holder: Holder) -> bool:
    return holder.link is not None and holder.link.role in ("judge", "organizer")


def _link_view(link: Link, base: str) -> LinkView:
    url = join_url(base, link.token)
    return LinkView(
        id=link.id,
        role=link.role,
        label=link.title,
        usual=link.is_usual,
        tables=list(link.tables),
        token=link.token,
        url=url,
        qr=qr_picture(url),
    )
