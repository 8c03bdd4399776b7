"""Artifacts: when one can be used, the choices that it offers, and what it does."""

from collections.abc import Iterable, Iterator

from magicfold.games.voodoo.components import Artifact, Window
from magicfold.games.voodoo.dice import in_order, spoken, without
from magicfold.games.voodoo.moves import Use
from magicfold.games.voodoo.table import Hex, Table
from magicfold.words import component, tr


def open_windows(table: Table, seat: int) -> tuple[Window, ...]:
    """The moments, as the cards name them, that the present one is for a seat."""
    if table.phase == "stopped":
        return ("opponent_stops",)
    if table.declared is not None:
        aimed_here = seat in table.declared.victims
        return ("cursed", "opponent_casts") if aimed_here else ("opponent_casts",)
    if table.phase == "rolling":
        return ("rolling",)
    return ("acting",) if table.phase == "acting" else ()


def legal_uses(table: Table, seat: int) -> Iterator[Use]:
    for name in sorted(set(table.seats[seat].artifacts)):
        artifact = table.cards.artifact[name]
        if artifact.when in open_windows(table, seat) and _has_a_point(table, artifact):
            yield from uses(
                artifact,
                dice=sorted(set(table.dice)),
                faces=table.cards.ingredients,
                targets=[other for other in table.opponents(seat) if table.seats[other].score],
                curses=[curse for curse, laid in table.hexes.items() if seat in laid.victims],
            )


def uses(
    artifact: Artifact,
    *,
    dice: Iterable[str],
    faces: tuple[str, ...],
    targets: Iterable[int],
    curses: Iterable[str],
) -> list[Use]:
    """The ways to use an artifact, given what there is to choose from."""
    name = artifact.name
    match artifact.effect.kind:
        case "spoil_die":
            return [Use(name, die=die) for die in dice]
        case "turn_die":
            return [Use(name, die=die, face=face) for die in dice for face in faces if face != die]
        case "conjure":
            return [Use(name, face=face) for face in faces]
        case "steal_points":
            return [Use(name, target=target) for target in targets]
        case "cleanse":
            return [Use(name, curse=curse) for curse in curses]
    return [Use(name)]


def _has_a_point(table: Table, artifact: Artifact) -> bool:
    match artifact.effect.kind:
        case "reflect":
            cast = table.declared
            return cast is not None and len(cast.victims) == 1 and not shields_caster(table)
        case "regain_dice":
            return table.dice_given_up > 0
        case "draw_curses":
            return bool(table.curse_deck)
        case "free_reroll":
            return table.rerolls_left() != 0
    return True


def shields_caster(table: Table) -> bool:
    """Whether the Target Card keeps the curse being cast from falling back on its caster (V7)."""
    cast = table.declared
    return table.rules_version > 1 and cast is not None and cast.caster == table.target_card


def use(table: Table, seat: int, move: Use) -> None:
    table.seats[seat].artifacts.remove(move.artifact)
    table.artifact_deck.append(move.artifact)
    effect = table.cards.artifact[move.artifact].effect
    name, artifact = table.names[seat], component(move.artifact)
    match effect.kind:
        case "spoil_die" | "turn_die" | "conjure":
            left = without(table.dice, (move.die,) if move.die else ()) or ()
            table.dice = in_order(left, [move.face] if move.face else [])
            table.say(_bag_after(table, name, artifact))
        case "regain_dice":
            count = min(effect.amount, table.dice_given_up)
            table.dice_given_up -= count
            table.roll_into_bag(table.dice, count)
            table.say(_bag_after(table, name, artifact))
        case "free_reroll":
            table.free_rerolls += 1
            table.say(
                tr(
                    "{name} uses {artifact}: the next reroll costs no die.",
                    name=name,
                    artifact=artifact,
                )
            )
        case "block" | "reflect":
            _stop_the_cast(table, seat, artifact, reflect=effect.kind == "reflect")
        case "gain_points":
            table.say(
                tr(
                    "{name} uses {artifact}, and scores {points}.",
                    name=name,
                    artifact=artifact,
                    points=effect.amount,
                )
            )
            table.add_points(seat, effect.amount)
        case "steal_points":
            assert move.target is not None
            points = min(effect.amount, table.seats[move.target].score)
            table.say(
                tr(
                    "{name} uses {artifact}, and takes {points} from {other}.",
                    name=name,
                    artifact=artifact,
                    points=points,
                    other=table.names[move.target],
                )
            )
            table.add_points(move.target, -points)
            table.add_points(seat, points)
        case "draw_curses":
            table.say(tr("{name} uses {artifact}.", name=name, artifact=artifact))
            for _ in range(min(effect.amount, len(table.curse_deck))):
                table.draw_curse(seat)
        case "cleanse":
            assert move.curse is not None
            table.say(
                tr(
                    "{name} uses {artifact}, and is free of {curse}.",
                    name=name,
                    artifact=artifact,
                    curse=component(move.curse),
                )
            )
            _free(table, seat, table.hexes[move.curse])


def _bag_after(table: Table, name: str, artifact: str) -> str:
    return tr(
        "{name} uses {artifact}. The bag now holds {dice}.",
        name=name,
        artifact=artifact,
        dice=spoken(table.dice),
    )


def _stop_the_cast(table: Table, seat: int, artifact: str, *, reflect: bool) -> None:
    """The dice stay spent, nobody scores and the Target Card stays (V21)."""
    cast, name = table.declared, table.names[seat]
    assert cast is not None
    table.declared = None
    table.responders.clear()
    if reflect:
        table.hexes[cast.curse] = Hex(cast.curse, seat, [cast.caster])
        table.say(
            tr(
                "{name} uses {artifact}: {curse} falls on {other}.",
                name=name,
                artifact=artifact,
                curse=component(cast.curse),
                other=table.names[cast.caster],
            )
        )
    else:
        table.curse_deck.append(cast.curse)
        table.say(
            tr(
                "{name} uses {artifact}: {curse} fails.",
                name=name,
                artifact=artifact,
                curse=component(cast.curse),
            )
        )


def _free(table: Table, seat: int, laid: Hex) -> None:
    laid.victims.remove(seat)
    if table.lapses.get(laid.curse) == seat:
        del table.lapses[laid.curse]
    if not laid.victims:
        table.lift(laid.curse)
