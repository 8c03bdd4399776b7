"""The match rule: whether a face meets a card, and with how many Djinn."""

from collections.abc import Sequence
from itertools import permutations
from typing import Literal

from magicfold.card import Card, Entry, check_djinn
from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.verdict import Pairing, Verdict
from magicfold.words import listed, tr, trn
from magicfold.words.messages import named


def match(face: Face, card: Card, *, djinn: int = 0) -> Verdict:
    """Judge a face by the rule alone, for a player who holds `djinn` Djinn."""
    check_djinn(djinn)
    icons = face.icons
    if face.shape != card.shape:
        code, reason = _wrong_shape(face, card)
        return Verdict("no_match", 0, reason, code, card=card, face=face)

    positions = _best_positions(icons, card.entries)
    pairs = list(zip(card.entries, positions, strict=True))
    unmet = [entry for entry, position in pairs if not entry.is_met_by(icons[position])]
    nothing_met = 0 < len(unmet) == sum(not entry.is_wild for entry in card.entries)
    needed = None if nothing_met else len(unmet)
    matches = needed is not None and needed <= djinn
    code, reason = _explain(unmet, needed, djinn)
    return Verdict(
        "match" if matches else "no_match",
        len(unmet) if matches else 0,
        reason,
        code,
        card=card,
        face=face,
        djinn_needed=needed,
        pairings=tuple(
            Pairing(entry, position, icons[position], _how(entry, icons[position], matches))
            for entry, position in pairs
        ),
    )


def _best_positions(icons: Sequence[Icon], entries: Sequence[Entry]) -> tuple[int, ...]:
    """A cell for each entry, meeting as many as can be met. There are at most 24 ways to try."""
    # Of equally good ways, meet the full icons: a Djinn on "blue" beside a blue cell looks wrong.
    worth = [
        [(11 if entry.icon else 10) if entry.is_met_by(icon) else 0 for icon in icons]
        for entry in entries
    ]
    return max(
        permutations(range(len(icons))), key=lambda cells: sum(map(list.__getitem__, worth, cells))
    )


def _how(entry: Entry, icon: Icon, matches: bool) -> Literal["met", "wild", "djinn", "missing"]:
    if entry.is_wild:
        return "wild"
    if entry.is_met_by(icon):
        return "met"
    return "djinn" if matches else "missing"


def _wrong_shape(face: Face, card: Card) -> tuple[str, str]:
    shown, wanted = len(face.icons), len(card.entries)
    if shown != wanted:
        return "wrong_count", (
            trn(
                "The card needs exactly {count} cell, and the carpet shows {shown}. Djinn "
                "cannot mend that.",
                "The card needs exactly {count} cells, and the carpet shows {shown}. Djinn "
                "cannot mend that.",
                wanted,
                shown=shown,
            )
        )
    return "not_square", (
        tr(
            "A card of four icons needs a 2×2 square, and this is a 1×4 strip. Djinn "
            "cannot mend that."
        )
    )


def _explain(unmet: Sequence[Entry], needed: int | None, held: int) -> tuple[str, str]:
    if not unmet:
        return "matched", tr("Every entry of the card is met.")
    missing = listed(map(describe, unmet))
    if needed is None:
        return "nothing_met", (
            tr(
                "Missing: {missing}. Djinn cannot help, since at least one entry must be truly "
                "met.",
                missing=missing,
            )
        )
    if needed <= held:
        return "matched_with_djinn", trn(
            "{count} Djinn stands in for {missing}.",
            "{count} Djinn stand in for {missing}.",
            needed,
            missing=missing,
        )
    if not held:  # None are held by default too, so this says nothing of the player.
        return "entries_missing", trn(
            "Missing: {missing}. {count} Djinn would mend it.",
            "Missing: {missing}. {count} Djinn would mend it.",
            needed,
            missing=missing,
        )
    return "entries_missing", trn(
        "Missing: {missing}. {count} Djinn would have mended it, and the player holds {held}.",
        "Missing: {missing}. {count} Djinn would have mended it, and the player holds {held}.",
        needed,
        missing=missing,
        held=held,
    )


def describe(entry: Entry) -> str:
    """An entry as part of a sentence: `the red camel`, `a blue cell`, `a moon`."""
    if entry.icon:
        return tr("the {icon}", icon=entry.icon)
    if entry.is_wild:
        return tr("a cell of any kind")
    name = named(entry.color, entry.symbol)
    takes_an = name[0] in "aeiou"
    if entry.symbol:
        return tr("an {symbol}", symbol=name) if takes_an else tr("a {symbol}", symbol=name)
    return tr("an {color} cell", color=name) if takes_an else tr("a {color} cell", color=name)
