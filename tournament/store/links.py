"""Who holds a key: the organizer's token, join links, and the phones that came in by them."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from magicfold.errors import LimitError, NotFoundError
from magicfold.tournament.conduct.people import (
    MAX_NAME_LENGTH,
    ORGANIZER,
    Person,
    Role,
    clean_name,
)
from magicfold.tournament.store.log import Log, LogEntry
from magicfold.words import tr

STREAM = "access"
MAX_LINKS = 500
MAX_PHONES_PER_LINK = 5000
_TOKEN_BYTES = 16
_DEFAULT_LABELS: dict[Role, str] = {
    "organizer": tr("Organizers"),
    "judge": tr("Judges"),
    "spectator": tr("Spectators"),
    "guest": tr("Guests"),
}


@dataclass(frozen=True)
class Link:
    id: int
    token: str
    role: Role
    label: str
    tables: tuple[int, ...]
    revoked: bool = False

    @property
    def is_usual(self) -> bool:
        return self.label == _DEFAULT_LABELS[self.role]

    @property
    def title(self) -> str:
        """The label, which is in the reader's language unless somebody typed it."""
        return _DEFAULT_LABELS[self.role] if self.is_usual else self.label


@dataclass(frozen=True)
class Phone:
    """`first_id` is the id that it had when it first joined, by this link or another."""

    id: int
    first_id: int
    link: int
    name: str
    device: str
    joined: str
    revoked: bool = False


@dataclass(frozen=True)
class Holder:
    """Whoever has a good token. With no `link`, it is the organizer's own."""

    person: Person
    identity: str
    """Tells holders apart. A phone keeps it when it joins again."""
    link: Link | None = None
    phone: Phone | None = None

    @property
    def title(self) -> str:
        return self.link.title if self.link and not self.phone else self.person.name


class Keyring:
    """Who may come in. One server holds a data folder, so the list is read once and kept."""

    def __init__(self, log: Log, organizer_token: str) -> None:
        self._log = log
        self.organizer_token = organizer_token
        # Unlike the token, this needs no quoting in a cookie. It ends with the token.
        self.organizer_cookie = _hash(f"cookie {organizer_token}")
        self._organizer_hashes = {_hash(organizer_token), _hash(self.organizer_cookie)}
        self._links: dict[int, Link] = {}
        self._phones: dict[int, Phone] = {}
        self._by_token_hash: dict[str, int] = {}
        for entry in log.entries(STREAM):
            self._apply(entry)

    @property
    def links(self) -> list[Link]:
        return list(self._links.values())

    @property
    def phones(self) -> list[Phone]:
        return list(self._phones.values())

    def add_link(self, role: Role, *, label: str = "", tables: Iterable[int] = ()) -> Link:
        if sum(not link.revoked for link in self.links) >= MAX_LINKS:
            raise LimitError(
                tr("There are {max_links} links already. Revoke one first.", max_links=MAX_LINKS),
                code="too_many_links",
            )
        number = self._record(
            "link_added",
            token=secrets.token_urlsafe(_TOKEN_BYTES),
            role=role,
            label=clean_name(label.strip() or _DEFAULT_LABELS[role], tr("A link's label")),
            tables=sorted(set(tables)) if role == "judge" else [],
        )
        return self._links[number]

    def _open_link(self, role: Role) -> Link | None:
        """The role's link for all tables, made on first use but not again after a revocation."""
        links = [link for link in self.links if link.role == role]
        if not links:
            return self.add_link(role)
        return next((link for link in links if not link.revoked and not link.tables), None)

    def open_hall_links(self) -> Link | None:
        """Make the judges' and spectators' links on first use, and give the judges'."""
        judges = self._open_link("judge")
        self._open_link("spectator")
        return judges

    def revoke_link(self, number: int) -> None:
        """Close a link, and shut out every phone that came in by it."""
        if number not in self._links:
            raise NotFoundError(
                tr("There is no link {number}.", number=number), code="link_not_found"
            )
        self._record("link_revoked", link=number)

    def revoke_phone(self, number: int) -> None:
        if number not in self._phones:
            raise NotFoundError(
                tr("There is no phone {number}.", number=number), code="phone_not_found"
            )
        self._record("phone_revoked", phone=number)

    def join(self, link: Link, name: str, *, device: str = "", earlier: Iterable[str] = ()) -> str:
        """Let a phone in, and return its own token. `earlier` are tokens that it held before."""
        if link.role == "guest":  # A café has no end of them, so none is written down.
            return f"{link.token}.{secrets.token_urlsafe(_TOKEN_BYTES)}"
        if sum(phone.link == link.id for phone in self.phones) >= MAX_PHONES_PER_LINK:
            raise LimitError(
                tr(
                    "{max_phones_per_link} phones have used this link. Ask for a new one.",
                    max_phones_per_link=MAX_PHONES_PER_LINK,
                ),
                code="too_many_phones",
            )
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        known = (self._phones.get(self._by_token_hash.get(_hash(each), 0)) for each in earlier)
        self._record(
            "phone_joined",
            link=link.id,
            name=_no_other_role(clean_name(name.strip() or link.role.title()), link.role),
            device=device,
            token_hash=_hash(token),
            first_id=next((phone.first_id for phone in known if phone), None),
        )
        return token

    def admit(self, token: str) -> Holder | None:
        """The token's holder, or None if it is unknown or revoked."""
        if _hash(token) in self._organizer_hashes:
            return Holder(ORGANIZER, "organizer")
        token, _, visit = token.partition(".")
        number = self._by_token_hash.get(_hash(token), 0)
        phone = self._phones.get(number)
        link = self._links.get(phone.link if phone else number)
        if link is None or link.revoked or (phone and phone.revoked):
            return None
        if visit and link.role != "guest":
            return None
        person = Person(phone.name if phone else link.label, link.role, link.tables)
        return Holder(person, f"{phone.first_id if phone else link.id}/{visit}", link, phone)

    def _record(self, kind: str, **body: object) -> int:
        entry = self._log.append(STREAM, kind, body)
        self._apply(entry)
        return entry.number

    def _apply(self, entry: LogEntry) -> None:
        body, number = entry.body, entry.number
        match entry.kind:
            case "link_added":
                tables = tuple(body["tables"])
                self._links[number] = Link(
                    number, body["token"], body["role"], body["label"], tables
                )
                self._by_token_hash[_hash(body["token"])] = number
            case "link_revoked":
                self._links[body["link"]] = replace(self._links[body["link"]], revoked=True)
            case "phone_joined":
                first_id = body.get("first_id") or number
                self._phones[number] = Phone(
                    number, first_id, body["link"], body["name"], body["device"], entry.time
                )
                self._by_token_hash[body["token_hash"]] = number
            case "phone_revoked":
                self._phones[body["phone"]] = replace(self._phones[body["phone"]], revoked=True)


def _no_other_role(name: str, role: Role) -> str:
    """A judge who calls themselves "Organizer" is not to be taken for one in the log."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold())))
    claimed = letters.removeprefix("the").removesuffix("s").replace("organiser", "organizer")
    if claimed not in _DEFAULT_LABELS or claimed == role:
        return name
    return f"{name[: MAX_NAME_LENGTH - len(role) - 3]} ({role})"


def _hash(token: str) -> str:
    """Looking a token up by its hash also keeps the time taken from telling anything of it."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
