"""A view of Fantastic Beasts as plain text, for the terminal."""

from typing import Any

from magicfold.games.fantastic_beasts.city import spoken
from magicfold.games.state import View

_DOING = {
    "before": "is about to roll",
    "found": "has found a beast",
    "after": "has moved",
    "over": "moved last",
}


def render(view: View) -> str:
    together = view["level"] == "certified"
    sections = [
        [_heading(view)],
        _board(view),
        _friezes(view) if together else [],
        _beasts(view),
        [line for seat in range(len(view["players"])) for line in _player(view, seat)],
        _turn(view),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _heading(view: View) -> str:
    if view["level"] == "certified":
        return f"Fantastic Beasts, round {view['round']}. Capture every beast together."
    return f"Fantastic Beasts. The first to capture {view['goal']} beasts wins."


def _board(view: View) -> list[str]:
    """A line for each square: where it leads, and what is known to be on it."""
    width = max(len(square["name"]) for square in view["squares"])
    lines = [f"    {'Square':<{width}}  {'Leads to':<16}  (* Apparition)"]
    for number, square in enumerate(view["squares"]):
        beside = sorted(sum(link) - number for link in view["links"] if number in link)
        exits = " ".join(map(str, beside))
        gate = "*" if number in view["apparition"] else " "
        things = ", ".join(_contents(view, number))
        lines.append(f"{number:>2}{gate} {square['name']:<{width}}  {exits:<16}  {things}".rstrip())
    return lines


def _contents(view: View, number: int) -> list[str]:
    if view["level"] == "certified":
        things = ["SALEM"] * (number in view["salem"])
        things += [beast["name"] for beast in view["beasts"] if beast["square"] == number]
        things += [f"offers {s['color']}" for s in view["frieze"] if s["square"] == number]
    else:
        token = view["squares"][number]["token"]
        things = [token] if token else []
    return things + [f"<{p['name']}>" for p in view["players"] if p["square"] == number]


def _friezes(view: View) -> list[str]:
    spaces = [f"{space['color']}: {space['square'] or '-'}" for space in view["frieze"]]
    marks = "".join(
        "#" if at <= view["salem_frieze"] else "o" if at in view["orange_spaces"] else "."
        for at in range(1, view["losing_token"] + 1)
    )
    return [
        f"Location frieze: {' | '.join(spaces)} -> Salem",
        f"Salem frieze: [{marks}] {view['salem_frieze']}; you lose at {view['losing_token']}.",
        *(f"  {card['name']}. {card['text']}" for card in view["salemers"]),
    ]


def _beasts(view: View) -> list[str]:
    if view["level"] == "learning":
        return []
    free = [b for b in view["beasts"] if b.get("square") or b.get("caught_by", 0) is None]
    extra = f", and {view['surcharge']} of any color" if view.get("surcharge") else ""
    return [f"  {beast['name']}: {spoken(beast['cost'])}{extra}" for beast in free]


def _player(view: View, seat: int) -> list[str]:
    player: dict[str, Any] = view["players"][seat]
    facts = [f"on {player['square']}"]
    if view["level"] != "learning":
        facts.append(spoken(player["tokens"]))
    if "beasts" in player:
        facts.append(f"caught: {', '.join(player['beasts']) or 'none'}")
    if view["level"] == "apprentice":
        facts.append(f"spells: {player['spells']}")
        facts += [state for state in ("slowed", "warded") if player[state]]
    mark = ">" if seat == view["active"] else " "
    lines = [f"{mark} {player['name']} as {player['character']}: {'; '.join(facts)}"]
    if "power" in player:
        lines.append(f"      {player['actions']} actions. {player['power']['text']}")
    return lines


def _turn(view: View) -> list[str]:
    name = view["players"][view["active"]]["name"]
    if view["phase"] == "acting":
        lines = [f"{name}: actions left {view['actions']}; a roll needs {view['needed_roll']}+."]
    elif view["phase"] == "moving":
        lines = [f"{name} is moving; steps left: {view['steps_left']}."]
    else:
        lines = [f"{name} {_DOING[view['phase']]}."]
    if paying := view["paying"]:
        lines.append(f"Still owed for the {paying['beast']}: {paying['left']}.")
    if view.get("hand"):
        lines += ["Your spells:", *(f"  {card['name']}. {card['text']}" for card in view["hand"])]
    return lines
