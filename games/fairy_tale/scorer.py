"""The scorer for people at a real table: cards as they are typed, checked against the set."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from magicfold.errors import LimitError, MagicfoldError
from magicfold.games.data_file import unknown_name
from magicfold.games.fairy_tale.cards import CardSet
from magicfold.games.fairy_tale.game import GAME
from magicfold.games.fairy_tale.options import MAX_PLAYERS, TABLEAU_SIZE
from magicfold.games.fairy_tale.scoring import Score, most_among, score
from magicfold.names import quoted
from magicfold.words import component, joined, listed, tr

MAX_TEXT = 4000
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,3})(?:\s*[x×*]\s+|\s*×|\s+)(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?:\s[x*]|\s?×)\s?(?P<count>\d{1,3})", re.IGNORECASE)

Listing = str | Iterable[str]


def score_fairy_tale(
    cards: Listing,
    *,
    rivals: Sequence[Listing] = (),
    most: Iterable[str] = (),
    card_set: CardSet | None = None,
) -> Score:
    """Score a player's open cards, such as "4 Homesteaders, Castle, Bard x2".

    A story that needs the most cards of a kind is judged against the open cards of the `rivals`.
    Or name in `most` the kinds of which nobody has more. With neither, it scores 0, with a note.
    """
    card_set = card_set or GAME.own_components
    if len(rivals) >= MAX_PLAYERS:
        raise MagicfoldError(
            tr("A player has at most {max_players} rivals.", max_players=MAX_PLAYERS - 1),
            code="bad_cards",
        )
    own = parse_cards(cards, card_set)
    others = [parse_cards(listing, card_set) for listing in rivals]
    _check_copies([own, *others], card_set)

    contested = list(dict.fromkeys(kind for name in own if (kind := card_set.by_name[name].most)))
    kinds = [card.most for card in card_set.cards if card.most]
    claimed = {_look_up(kind, kinds, tr("a kind that a story counts")) for kind in most}
    counts = most_among(others, card_set)
    to_equal = {kind: counts[kind] for kind in contested if others and kind not in claimed}
    unknown = [kind for kind in contested if not others and kind not in claimed]
    result = score(own, card_set, rivals_most=to_equal | dict.fromkeys(unknown, TABLEAU_SIZE * 2))

    lines = tuple(
        replace(
            line, why=tr("needs the most {kind} cards, which is not known", kind=component(kind))
        )
        if (kind := card_set.by_name[line.card].most) in unknown
        else line
        for line in result.lines
    )
    notes = [
        tr(
            "Does nobody have more open {kind} cards than you? Say so, or list your rivals' cards.",
            kind=component(kind),
        )
        for kind in unknown
    ]
    if ours := [line.card for line in lines if _has_stand_in_value(line.card, card_set)]:
        notes.append(
            tr(
                "Check our stand-in values against your cards: {ours}.",
                ours=joined(map(component, ours)),
            )
        )
    return Score(lines, tuple(notes), tuple(ours))


def parse_cards(listing: Listing, card_set: CardSet) -> list[str]:
    """Names in any letter case, or the start of one, each with an optional count."""
    text = listing if isinstance(listing, str) else "\n".join(listing)
    if len(text) > MAX_TEXT:
        raise LimitError(
            tr("A list of cards holds at most {max_text} characters.", max_text=MAX_TEXT),
            code="too_large",
        )
    text = re.sub(r",\s?(?=chapter\b)", " ", text, flags=re.IGNORECASE)
    names: list[str] = []
    for item in (item for line in text.splitlines() for item in _items(line)):
        counted = _COUNT_FIRST.fullmatch(item) or _COUNT_LAST.fullmatch(item)
        name, count = (counted["name"], int(counted["count"])) if counted else (item, 1)
        names += [_look_up(name, card_set.by_name, tr("a Fairy Tale card"))] * count
    if len(names) > TABLEAU_SIZE:
        raise MagicfoldError(
            tr(
                "That lists {number} cards, and a player has at most {tableau_size}.",
                number=len(names),
                tableau_size=TABLEAU_SIZE,
            ),
            code="bad_cards",
        )
    return names


def _items(line: str) -> list[str]:
    items = [" ".join(field.strip(' "').split()) for field in re.split(r"[,;\t|]", line)]
    items = [item for item in items if item]
    if len(items) == 2 and any(item.isdigit() for item in items):  # A spreadsheet's row.
        return [" ".join(sorted(items, key=str.isdigit, reverse=True))]
    return items


def _look_up(typed: str, names: Iterable[str], what: str) -> str:
    names = list(names)
    by_key = {_key(spelling): name for name in names for spelling in (str(component(name)), name)}
    key = _key(typed)
    for spelling in (key, key.removesuffix("s")):
        if spelling in by_key:
            return by_key[spelling]
    begun = list(
        dict.fromkeys(
            name for other, name in by_key.items() if len(key) >= 3 and other.startswith(key)
        )
    )
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise MagicfoldError(
            tr("{typed} could be {begun}.", typed=quoted(typed), begun=listed(begun, "or")),
            code="unknown_card",
        )
    raise MagicfoldError(unknown_name(typed, names, what), code="unknown_card")


def _key(name: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
    return "".join(word for word in words if word not in ("the", "chapter"))


def _check_copies(tableaux: Iterable[Iterable[str]], card_set: CardSet) -> None:
    for name, count in Counter(name for names in tableaux for name in names).items():
        if count > (printed := card_set.by_name[name].count):
            raise MagicfoldError(
                tr(
                    "That lists {number} of {name}, and the game has only {printed}.",
                    number=count,
                    name=component(name),
                    printed=printed,
                ),
                code="bad_cards",
            )


def _has_stand_in_value(name: str, card_set: CardSet) -> bool:
    return not {"points", "per", "needs", "most"}.isdisjoint(card_set.by_name[name].stand_in)
