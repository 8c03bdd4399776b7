"""Why a move of Voodoo is not legal, in words and with the rule."""

from magicfold.games.moves import IllegalMove, Move
from magicfold.games.voodoo import reports
from magicfold.games.voodoo.artifacts import legal_uses, open_windows, shields_caster
from magicfold.games.voodoo.components import DRAW_COST, WINDOW_TEXT
from magicfold.games.voodoo.dice import spoken, wild_payments, without
from magicfold.games.voodoo.moves import (
    Cast,
    Decline,
    DrawArtifact,
    DrawCurse,
    Reroll,
    Roll,
    Stop,
    Use,
    label,
)
from magicfold.games.voodoo.table import Table
from magicfold.names import quoted
from magicfold.words import component, tr


def why_not(table: Table, seat: int, move: Move) -> IllegalMove:
    if table.dispute or isinstance(move, reports.ABOUT_LAPSES):
        return reports.why_not(table, seat, move)
    if isinstance(move, Use):
        return _use(table, seat, move)
    if table.responders:
        waited_for = table.names[table.responders[0]]
        return IllegalMove(
            tr("{name} must first use an artifact or decline.", name=waited_for),
            rule="V20",
        )
    if isinstance(move, Decline):
        return IllegalMove(tr("There is nothing to respond to."), rule="V20")
    if seat != table.active:
        return IllegalMove(tr("{name} has the doll.", name=table.names[table.active]))
    return _out_of_phase(table, move) or _own_turn(table, seat, move)


def _out_of_phase(table: Table, move: Move) -> IllegalMove | None:
    if table.phase == "ready":
        return IllegalMove(tr("A turn begins with a roll."))
    if isinstance(move, Roll):
        return IllegalMove(tr("You have rolled already, and a reroll costs a die."), rule="V3")
    about_rolling = isinstance(move, Reroll | Stop)
    if table.phase == "rolling" and not about_rolling:
        return IllegalMove(tr("Stop rolling before you act."), rule="V4")
    if table.phase == "acting" and about_rolling:
        return IllegalMove(tr("The rolling is over for this turn."), rule="V4")
    return None


def _own_turn(table: Table, seat: int, move: Move) -> IllegalMove:
    bag = tr("Your bag holds {dice}.", dice=spoken(table.dice))
    match move:
        case Reroll() if table.rerolls_left() == 0:
            return IllegalMove(tr("A permanent curse allows you no more rerolls this turn."))
        case Reroll() if len(table.dice) == 1 and not table.free_rerolls:
            return IllegalMove(tr("The last die cannot be rerolled."), rule="V3")
        case Reroll(keep) if without(table.dice, keep) is not None:
            return IllegalMove(tr("Give up one die, and roll at least one of the rest."), rule="V3")
        case DrawCurse() if not table.curse_deck:
            return IllegalMove(tr("The curse deck is empty."), rule="V19")
        case DrawArtifact() if not table.artifact_deck:
            return IllegalMove(tr("The artifact deck is empty."), rule="V19")
        case DrawCurse():
            return IllegalMove(
                tr("A curse costs {price} of your dice. {bag}", price=DRAW_COST, bag=bag)
            )
        case DrawArtifact():
            price = table.artifact_price(seat)
            return IllegalMove(
                tr("An artifact costs {price} of your dice. {bag}", price=price, bag=bag)
            )
        case Cast():
            return _cast(table, seat, move, bag)
    return IllegalMove(tr("You do not have those dice. {bag}", bag=bag), rule="V3")


def _cast(table: Table, seat: int, move: Cast, bag: str) -> IllegalMove:
    if move.curse not in table.seats[seat].curses:
        return IllegalMove(tr("You hold no curse called {curse}.", curse=quoted(move.curse)))
    curse = table.cards.curse[move.curse]
    payments = wild_payments(table.dice, curse.needs, curse.wilds)
    if not payments:
        return IllegalMove(
            tr(
                "{curse} costs {dice}. {bag}",
                curse=component(curse.name),
                dice=spoken(curse.cost),
                bag=bag,
            )
        )
    if move.wild not in payments:
        return IllegalMove(
            tr(
                "Name {wilds} of your other dice as wild for {curse}. {bag}",
                wilds=curse.wilds,
                curse=component(curse.name),
                bag=bag,
            ),
            rule="V9",
        )
    if curse.everyone:
        return IllegalMove(
            tr("{curse} hits all opponents, and takes no target.", curse=component(curse.name)),
            rule="V8",
        )
    if move.target is not None and move.target == table.target_card:
        return IllegalMove(
            tr("{name} holds the Target Card.", name=table.names[move.target]), rule="V7"
        )
    return IllegalMove(
        tr("{curse} needs one opponent as its target.", curse=component(curse.name)), rule="V7"
    )


def _use(table: Table, seat: int, move: Use) -> IllegalMove:
    if move.artifact not in table.seats[seat].artifacts:
        return IllegalMove(
            tr("You hold no artifact called {artifact}.", artifact=quoted(move.artifact))
        )
    window = table.cards.artifact[move.artifact].when
    if seat not in table.to_move() or window not in open_windows(table, seat):
        return IllegalMove(
            tr(
                "{artifact} is used {when}, in seat order.",
                artifact=component(move.artifact),
                when=WINDOW_TEXT[window],
            ),
            rule="V20",
        )
    if table.cards.artifact[move.artifact].effect.kind == "reflect" and shields_caster(table):
        return IllegalMove(
            tr("{name} holds the Target Card.", name=table.names[table.active]), rule="V7"
        )
    ways = [use for use in legal_uses(table, seat) if use.artifact == move.artifact]
    if not ways:
        return IllegalMove(
            tr("{artifact} has nothing to work on now.", artifact=component(move.artifact))
        )
    return IllegalMove(
        tr('It cannot be used that way. One way is "{label}".', label=label(ways[0], table.names))
    )
