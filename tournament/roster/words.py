"""What a heading or a value in a roster says of its column."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

Meaning = Literal["whole", "first", "last", "nickname", "division", "club", "other"]

# Headings are compared without accents, case or punctuation.
_PLAYER = (
    r"players?|participants?|attendees?|entrants?|competitors?|spieler(in|innen)?"
    r"|teilnehmer(in|innen)?|joueurs?|jugador(es)?|giocator[ei]|spelers?|gracz|선수|참가자"
)
_CHILD = r"child|kid|student|pupil|kind|kindes|enfant"
_NAME = r"names?|noms?|nombres?|nome|naam|namn|navn|nimi|jmeno|имя|фио|이름|성명|名前|氏名|姓名"
_BOTH_NAMES = (
    r"first( name)? (and )?(last |sur|family )name|vor (und )?nachname|imie i nazwisko"
    r"|nom (et )?prenom|prenom (et )?nom|nombre y apellidos?|nome e cognome|name (and )?surname"
)
_PLAIN = re.compile(
    rf"((your|full|{_PLAYER}) ?(s )?)*({_NAME})( complet| completo)?|{_PLAYER}|{_BOTH_NAMES}"
)
# Of a heading that holds several of these, the first counts.
_MEANINGS: dict[Meaning, str] = {
    "other": r"e ?mail|id|no|nr|number|phone|timestamp|date|parents?|guardians?|mother|father"
    r"|contact|emergency|order|buyer|purchaser|billing|coach|teacher|event|tournament|file|type"
    r"|middle|country|city|paid|notes?|comments?|remarks?|status|rating|rank|place|points|score",
    "division": r"divisions?|categor(y|ia|ie)|age (group|class|category)|class|kategorie"
    r"|(alters)?klasse|부문",
    "club": r"clubs?|teams?|schools?|verein|mannschaft|schule|equipe|equipo|클럽|俱乐部|^family$",
    "nickname": r"nick ?name|user ?name|(display|screen) name|spitzname|닉네임"
    r"|^(nick|handle|alias|pseudo)$",
    "first": r"(first|given|fore) ?name|^first$|vorname|prenom|voornaam|imie",
    "last": r"(last|family|sur) ?name|^last$|nachname|apellidos?|cognome|achternaam|nazwisko"
    r"|фамилия|nom de famille",
    "whole": rf"({_PLAYER}|full)?({_NAME})|^({_CHILD}|who (is|s|are) \w+)$"
    r"|^(guests?|members?|students|pupils|children|kids|people)$",
}
_PATTERNS = {meaning: re.compile(rf"\b(?:{words})\b") for meaning, words in _MEANINGS.items()}
_TWO_IN_ONE = re.compile(rf"\b(?:{_BOTH_NAMES})\b")
# However the question goes on: "Your name and club", "Name of the player in the tournament".
_ASKS_THE_NAME = re.compile(
    rf"\b(your|({_PLAYER}|{_CHILD})( s)?) (full )?name\b|^(full )?name and\b"
    rf"|\bname of (the |your )?({_PLAYER}|{_CHILD})\b(?! s\b)"
)
_HALF = re.compile(r"\((first|last)(?: name)?\)", re.IGNORECASE)
_OF_THE_PLAYER = re.compile(rf"\b(?:{_PLAYER}|{_CHILD})")
_OF_A_CHILD = re.compile(rf"\b(?:{_CHILD})")
# These head a column, but are also what people are called.
_ALSO_A_NAME = re.compile(r"nick|handle|alias|pseudo|first|last|kid|kind|child|guest")
_NOT_A_NAME = re.compile(
    r"[\d\W_]*|\S+@\S+\.\S+|https?://.*|yes|no|ja|nein|oui|non|true|false|x"
    r"|.*\d(:\d\d|[-/.]\d\d?[-/.]\d|\w*,? (\w+ )?20\d\d\b).*|[a-z]{1,4}[-_#]?\d+",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(players|participants|roster|(player|start|entry|guest) list|list of|entrants|sign-?ups?"
    r"|registrations?|export(ed)?|report|tournament|championship|cup|league|magic fold"
    r"|(sheet|tabelle|feuille?|tableau|hoja) ?\d"
    r"|teilnehmer\w*|turnier\w*|tournoi|(19|20)\d\d)\b|:$|명단",
    re.IGNORECASE,
)
_DIVISION = re.compile(
    r"((juniors|seniors|adults|kids|children|teens|teenagers|youth|minis|beginners|advanced|experts"
    r"|masters|veterans|girls|boys|grown ups|junioren|senioren|erwachsene|kinder|jugend(liche)?"
    r"|adultes|enfants|debutants|어린이|성인|(초|중|고)등부|일반부"
    r"|[uo] ?\d\d?s?|(under|over) ?\d\d?s?"
    r"|(ages?|grades?|years?) \d\d?( (to )?\d\d?)?|(division|category) \w+|\w+ (division|category)"
    r")( |$))+"
)
_SEATING = re.compile(r"(table|group|tisch|gruppe|groupe|heat|pool) ([a-h]|\d{1,3})")


def meaning(heading: str) -> Meaning | None:
    """What a column with this heading holds, if the heading says."""
    words = _words(heading)
    if "#" in heading or "№" in heading or words == "age":
        return "other"
    found = next((each for each, pattern in _PATTERNS.items() if pattern.search(words)), None)
    if found in ("first", "last"):
        return "whole" if _TWO_IN_ONE.search(words) else found
    return "whole" if _PLAIN.fullmatch(words) or _ASKS_THE_NAME.search(words) else found


def is_plain_heading(heading: str) -> bool:
    """Such as "Name" or "Player", as against "Ticket name"."""
    return bool(_PLAIN.fullmatch(_words(heading)))


def is_of_the_player(heading: str) -> bool:
    return bool(_OF_THE_PLAYER.search(_words(heading)))


def is_of_a_child(heading: str) -> bool:
    return bool(_OF_A_CHILD.search(_words(heading)))


def heads_names(text: str) -> bool:
    """Whether these words, taken alone, head a column of names and are nobody's own."""
    words = _words(text)
    kinds = ("whole", "first", "last", "nickname")
    if meaning(text) not in kinds or _ALSO_A_NAME.fullmatch(words):
        return False
    # Two words may be somebody: "Ana Nome", "Bo Naam".
    return len(words.split()) != 2 or is_plain_heading(text) or words.endswith("name")


def count_columns(texts: Sequence[str]) -> bool:
    """Whether they are the headings that a program makes up: "Column1, Column2" or "0, 1"."""
    numbered = all(re.fullmatch(r"column ?\d+", text, re.IGNORECASE) for text in texts)
    return numbered or (len(texts) > 1 and list(texts) == [str(n) for n in range(len(texts))])


def names_a_division(text: str) -> bool:
    """Such as "Juniors" or "Under 10"."""
    return bool(_DIVISION.fullmatch(_words(text)))


def names_a_seating(text: str) -> bool:
    """Such as "Table 1" or "Group B"."""
    return bool(_SEATING.fullmatch(_words(text)))


def may_be_a_name(text: str) -> bool:
    """As against a number, a code, a date, an address or a tick."""
    return not _NOT_A_NAME.fullmatch(text[:100])


def looks_like_a_person(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 5 and not text[0].islower() and not re.search(r"[\d?!:@]", text)


def looks_like_a_title(text: str) -> bool:
    return bool(_TITLE.search(text[:200]))


def _words(heading: str) -> str:
    bare = re.sub(r"\(.*\)", "", _HALF.sub(r" \1 name", heading[:100]))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", " ".join(re.findall(r"[^\W_]+", plain)))
