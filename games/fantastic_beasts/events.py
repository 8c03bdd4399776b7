"""Event cards. None offers a choice, so each is over as soon as it is revealed."""

from magicfold.games.fantastic_beasts.team_table import TeamTable
from magicfold.words import component, tr


def reveal_event(table: TeamTable) -> None:
    """Apply the top card to the active player, and put it under the deck (B19)."""
    table.disclose()
    table.last_event = table.event_deck.pop(0)
    table.event_deck.append(table.last_event)
    effect = table.box.event[table.last_event].effect
    table.say(tr("Event: {event}. {text}", event=component(table.last_event), text=effect.text))
    seat, amount = table.active, effect.amount
    here = table.pawns[seat]
    distance = table.box.board.distances(here)
    match effect.kind:
        case "gain":
            table.purses[seat][effect.color] += amount
        case "lose":
            table.lose_tokens(amount)
        case "gain_actions":
            table.actions += amount
        case "lose_actions":
            table.actions = max(0, table.actions - amount)
        case "place_salem":
            table.salem_from_deck(amount)
        case "salem_here" if here in table.box.locations:
            table.salem_due(here)
        case "clear_salem":
            for square in sorted(table.salem, key=lambda at: (distance[at], at))[:amount]:
                table.salem.remove(square)
                table.say(tr("The Salem token leaves {place}.", place=table.box.place(square)))
        case "advance_frieze":
            for _ in range(min(amount, table.losing_token - table.salem_frieze)):
                table.advance_frieze()
        case "calm_frieze":
            table.salem_frieze = max(0, table.salem_frieze - amount)
        case "beast_flees":
            _flee(table, min(table.beasts, key=lambda beast: distance[table.beasts[beast]]))
        case "carried_off":
            table.pawns[seat] = table.turn_location()
            table.say(
                tr(
                    "{name} ends up at {place}.",
                    name=table.names[seat],
                    place=table.box.place(table.pawns[seat]),
                )
            )


def _flee(table: TeamTable, beast: str) -> None:
    for _ in range(len(table.location_deck)):
        if table.is_free(square := table.turn_location()):
            table.move_beast(beast, square)
            return
