"""What a language does to the words next to a parameter, which no translator can know ahead.

The page does the same in lib/grammar.js, and one list of cases tests both.
"""

import re

_PARTICLE = re.compile(r"이\(가\)|은\(는\)|을\(를\)|과\(와\)|\(으\)로|\(이\)")
_CLOSERS = "\"'”’»)」 "
_FIRST_SYLLABLE, _SYLLABLES, _ENDINGS, _RIEUL = 0xAC00, 11172, 28, 8
_DIGITS_READ = "영일이삼사오육칠팔구"

_ELIDED = {"le": "l’", "la": "l’", "de": "d’", "que": "qu’", "du": "de l’", "au": "à l’"}
_ELIDING = re.compile(rf"(?<!\w)({'|'.join(_ELIDED)}) $", re.IGNORECASE)
_VOWELS = "aeiouàâéèêîïôœ"


def fitted(code: str, before: str, value: str, after: str) -> tuple[str, str]:
    """The text `before` a parameter's `value` and the text `after` it, as they are beside it."""
    language = code.partition("-")[0]
    if language == "ko":
        return before, _with_particle(value, after)
    if language == "fr":
        return _elided(before, value), after
    return before, after


def _with_particle(value: str, after: str) -> str:
    """`낙타을(를)` is `낙타를`. After a word in other letters both forms stay, as is usual."""
    start = len(after) - len(after.lstrip(_CLOSERS))
    particle, last = _PARTICLE.match(after, start), value.rstrip(_CLOSERS)[-1:]
    if not particle or not last:
        return after
    syllable = ord(_DIGITS_READ[int(last)] if last in "0123456789" else last) - _FIRST_SYLLABLE
    if not 0 <= syllable < _SYLLABLES:
        return after
    ending, both = syllable % _ENDINGS, particle[0]
    if both == "(으)로":
        chosen = "로" if ending in (0, _RIEUL) else "으로"
    elif both == "(이)":
        chosen = "이" if ending else ""
    else:
        chosen = both[0] if ending else both[2]
    return after[:start] + chosen + after[particle.end() :]


def _elided(before: str, value: str) -> str:
    """`la étoile` is `l’étoile`."""
    word = _ELIDING.search(before) if value and value[0].lower() in _VOWELS else None
    if not word:
        return before
    short = _ELIDED[word[1].lower()]
    return before[: word.start()] + (short.capitalize() if word[1][0].isupper() else short)
