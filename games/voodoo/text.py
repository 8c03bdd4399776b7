"""A view of Voodoo as plain text, for the terminal."""

from typing import Any

from magicfold.games.state import View
from magicfold.games.voodoo.dice import spoken

_DOING = {
    "ready": "is about to roll",
    "rolling": "is rolling",
    "stopped": "has stopped rolling",
    "acting": "is acting",
    "casting": "is casting",
    "over": "had the doll last",
}


def render(view: View) -> str:
    skulls = ", ".join(map(str, view["big_skulls"])) or "none"
    lines = [
        f"Voodoo, turn {view['turn']}. First to {view['winning_score']}; Big Skulls: {skulls}."
    ]
    for seat in range(len(view["players"])):
        lines += _player(view, seat)
    decks = view["decks"]
    lines += [f"Decks: curses {decks['curses']}, artifacts {decks['artifacts']}.", ""]
    lines.append(f"{view['players'][view['active']]['name']} {_DOING[view['phase']]}.")
    if view["phase"] != "ready":
        lines.append(f"Bag: {spoken(view['dice'])}")
    if cast := view["declared"]:
        victims = ", ".join(view["players"][seat]["name"] for seat in cast["victims"])
        lines.append(f"Aimed at {victims}: {cast['name']}. {cast['text']}")
    if dispute := view["dispute"]:
        reporter, victim = (view["players"][dispute[who]]["name"] for who in ("reporter", "victim"))
        denial = f" {victim} denies it." if dispute["denied"] else ""
        lines.append(f"{reporter} says that {victim} lapsed in {dispute['curse']}.{denial}")
    if hand := view["hand"]:
        lines += [
            "",
            "Your hand:" if hand["curses"] or hand["artifacts"] else "Your hand is empty.",
        ]
        for curse in hand["curses"]:
            lines += _held_curse(curse)
        lines += [f"  {card['name']} (artifact). {card['text']}" for card in hand["artifacts"]]
    return "\n".join(lines)


def _player(view: View, seat: int) -> list[str]:
    player = view["players"][seat]
    you = " (you)" if seat == view["seat"] else ""
    target = ", holds the Target Card" if seat == view["target_card"] else ""
    lines = [
        f"{'>' if seat == view['active'] else ' '} {player['score']:>2}  {player['name']}{you}: "
        f"curses {player['curses']}, artifacts {player['artifacts']}{target}"
    ]
    for curse in view["curses"]:
        if seat in curse["victims"]:
            caster = view["players"][curse["caster"]]["name"]
            lines.append(_duty(curse, f"from {caster}", curse["lapsed_by"] == seat))
    return lines + [_duty(curse, "permanent", curse["lapsed"]) for curse in player["permanent"]]


def _duty(curse: dict[str, Any], origin: str, lapsed: bool) -> str:
    return f"        {curse['name']} ({origin}{', LAPSED' if lapsed else ''}). {curse['text']}"


def _held_curse(curse: dict[str, Any]) -> list[str]:
    notes = f"scores {curse['points']}, and {curse['lapse_points']} for a lapse"
    notes += "; hits all opponents" if curse["everyone"] else ""
    notes += "  <- your dice pay for it" if curse["affordable"] else ""
    return [f"  {curse['name']} [{' + '.join(curse['cost'])}] {notes}", f"      {curse['text']}"]
