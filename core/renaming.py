"""New names for a carpet's colors and symbols, with which its cards and decks keep working."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from magicfold.deck import Deck
from magicfold.errors import LimitError, MagicfoldError
from magicfold.icon import Icon, IconRows
from magicfold.layout import MAX_RENAMES, Layout, differs_in_shape, listings
from magicfold.names import quoted
from magicfold.own_layout import notice_for
from magicfold.words import tr


def renamed(layout: Layout, names: Mapping[str, str]) -> Layout:
    """The layout with each old name replaced by its new one. Two names may be swapped.

    An old name is written as on a card: `orange ?` is the color, and `? orange` the symbol.
    """
    colors: dict[str, str] = {}
    symbols: dict[str, str] = {}
    for old, new in names.items():
        entry, *others = layout.card(old).entries
        if others or bool(entry.color) == bool(entry.symbol):
            message = tr(
                "{old} is not one color or one symbol. Rename them one by one.", old=quoted(old)
            )
            raise MagicfoldError(message, code="bad_name")
        (colors if entry.color else symbols)[entry.color or entry.symbol or ""] = new

    if not all(name.strip() for name in names.values()):
        raise MagicfoldError(tr("A new name cannot be empty."), code="bad_name")
    after = _with_names(layout, colors, symbols)
    if taken := _merged_name(layout, after):
        message = tr(
            "The name {taken} is taken on this carpet. Choose another, or swap them.",
            taken=quoted(taken),
        )
        raise MagicfoldError(message, code="bad_name")
    after = _following(layout, after)
    if any(each.cloth_fingerprint == after.cloth_fingerprint for each in after.earlier):
        raise MagicfoldError(
            tr(
                "With these names the carpet would read as itself turned round, and printed "
                "cards would change their meaning. Choose other names."
            ),
            code="bad_name",
        )
    return after


def succeeding(old: Layout, new: Layout) -> Layout | None:
    """`new` with the memory of `old`, if it is the same cloth with a few names changed.

    It may be listed another way round. It is taken for another cloth where most names differ, where
    names have traded places, or where it is open which became which: a card must never turn into
    another.
    """
    turned = [
        replace(listing, earlier=tuple(listings(each)[way] for each in old.earlier))
        for way, listing in enumerate(listings(old))
    ]
    fitting = [each for each in turned if _differs_in_names_only(each, new)]
    kept = [sum(a == b for _, a, b in _name_pairs(each, new)) for each in fitting]
    best = [each for each, count in zip(fitting, kept, strict=True) if count == max(kept)]
    if not best or 2 * max(kept) <= len(new.colors) + len(new.symbols):
        return None
    if len({_name_pairs(each, new) for each in best}) > 1:
        return None
    return _following(best[0], new)


def changed_names(layout: Layout) -> list[tuple[str, str]]:
    """Each old name with its new one, for the layout's last renaming."""
    pairs = _name_pairs(layout.earlier[-1], layout) if layout.earlier else ()
    return sorted((old, new) for _, old, new in pairs if old != new)


def reused_names(layout: Layout) -> list[str]:
    """The names from the last renaming that once stood for another color or symbol."""
    pairs = {pair for each in layout.earlier for pair in _name_pairs(each, layout)}
    moved_on = {old for _, old, new in pairs if old != new}
    return [new for _, new in changed_names(layout) if new in moved_on]


def knowing(layout: Layout, others: Iterable[Layout]) -> Layout:
    """A copy of a cloth's layout that also knows the names which its other copies have had.

    So an event's carpet, or a file that was kept, reads what was made after a later renaming.
    """
    known, strangers = layout, [each for each in others if each.earlier]
    while link := next(_links(known, strangers), None):
        other, theirs, ours = link
        strangers = [each for each in strangers if each is not other]
        new = (each for each in other.namings if not known.as_named_in(each))
        more = [_with_names(ours, *each.names_since(theirs)) for each in new]
        known = replace(known, earlier=(*more, *known.earlier)) if more else known
    return known


def carried_over(deck: Deck, layout: Layout) -> Deck:
    """A deck that was made under any of the cloth's names, in today's names."""
    if deck.layout == layout:
        return deck
    named = layout.as_named_in(deck.layout)
    if named is None:
        raise MagicfoldError(
            tr("This deck was made for another layout. Name the carpet that it was made for."),
            code="other_layout",
        )
    cards = (replace(spell, card=layout.carried(spell.card, named)) for spell in deck)
    return replace(deck, layout=layout, cards=tuple(cards), notice=notice_for(layout))


def _links(layout: Layout, others: Iterable[Layout]) -> Iterator[tuple[Layout, Layout, Layout]]:
    """Each of `others` that is this cloth, with a naming that they share as each lists it."""
    for other in others:
        for theirs in other.namings:
            if ours := layout.as_named_in(theirs):
                yield other, theirs, ours


def _with_names(layout: Layout, colors: Mapping[str, str], symbols: Mapping[str, str]) -> Layout:
    def side(rows: IconRows) -> IconRows:
        return tuple(
            tuple(Icon(colors.get(i.color, i.color), symbols.get(i.symbol, i.symbol)) for i in row)
            for row in rows
        )

    return Layout(side(layout.front), layout.back and side(layout.back))


def _following(old: Layout, new: Layout) -> Layout:
    known = (*new.earlier, *old.earlier, replace(old, earlier=()))
    earlier = tuple(each for each in reversed(dict.fromkeys(reversed(known))) if each != new)
    if len(earlier) > MAX_RENAMES:
        message = tr(
            "A carpet remembers at most {max_renames} renamings, and this one has had them.",
            max_renames=MAX_RENAMES,
        )
        raise LimitError(message, code="too_many_renames")
    return replace(new, earlier=earlier)


def _name_pairs(old: Layout, new: Layout) -> frozenset[tuple[str, str, str]]:
    def pairs() -> Iterator[tuple[str, str, str]]:
        for before, after in zip(old.icons, new.icons, strict=True):
            if before.color or after.color:
                yield "color", before.color, after.color
            yield "symbol", before.symbol, after.symbol

    return frozenset(pairs())


def _merged_name(old: Layout, new: Layout) -> str | None:
    """A name of `new` that stands for two names of `old`."""
    names = [(kind, after) for kind, _, after in sorted(_name_pairs(old, new))]
    return next((name[1] for name in names if names.count(name) > 1), None)


def _differs_in_names_only(old: Layout, new: Layout) -> bool:
    if differs_in_shape(old, new):
        return False
    pairs = _name_pairs(old, new)
    before = {(kind, name) for kind, name, _ in pairs}
    if any(was != now and (kind, now) in before for kind, was, now in pairs):
        return False
    return _merged_name(old, new) is None and _merged_name(new, old) is None
