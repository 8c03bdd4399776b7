"""A view of Fantastic Beasts as plain text, for the terminal."""

from typing import Any
from unicodedata import east_asian_width

from magicfold.games.fantastic_beasts.city import spoken
from magicfold.games.fantastic_beasts.effects import resource
from magicfold.games.state import View
from magicfold.words import component, joined, tr, trc, trn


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
    return "\n\n".join("\n".join(map(str, lines)) for lines in sections if lines)


def _heading(view: View) -> str:
    if view["level"] == "certified":
        return tr(
            "Fantastic Beasts, round {round}. Capture every beast together.", round=view["round"]
        )
    return tr("Fantastic Beasts. The first to capture {goal} beasts wins.", goal=view["goal"])


def _board(view: View) -> list[str]:
    """A line for each square: where it leads, and what is known to be on it."""
    names = [str(component(square["name"])) for square in view["squares"]]
    width = max(map(_columns, names))
    square, leads = _padded(trc("board", "Square"), width), _padded(tr("Leads to"), 16)
    lines = [f"    {square}  {leads}  (* {tr('Apparition')})"]
    for number, name in enumerate(names):
        beside = sorted(sum(link) - number for link in view["links"] if number in link)
        exits = " ".join(map(str, beside))
        gate = "*" if number in view["apparition"] else " "
        things = joined(_contents(view, number))
        lines.append(f"{number:>2}{gate} {_padded(name, width)}  {exits:<16}  {things}".rstrip())
    return lines


def _columns(text: str) -> int:
    """A Korean letter takes two of a terminal's columns."""
    return sum(1 + (east_asian_width(letter) == "W") for letter in text)


def _padded(text: str, width: int) -> str:
    return f"{text}" + " " * (width - _columns(str(text)))


def _contents(view: View, number: int) -> list[str]:
    if view["level"] == "certified":
        things = [str(tr("SALEM"))] * (number in view["salem"])
        things += [
            component(beast["name"]) for beast in view["beasts"] if beast["square"] == number
        ]
        things += [
            tr("offers {token}", token=resource(space["color"]))
            for space in view["frieze"]
            if space["square"] == number
        ]
    else:
        token = view["squares"][number]["token"]
        things = [resource(token)] if token else []
    return things + [f"<{p['name']}>" for p in view["players"] if p["square"] == number]


def _friezes(view: View) -> list[str]:
    spaces = [f"{resource(space['color'])}: {space['square'] or '-'}" for space in view["frieze"]]
    marks = "".join(
        "#" if at <= view["salem_frieze"] else "o" if at in view["orange_spaces"] else "."
        for at in range(1, view["losing_token"] + 1)
    )
    return [
        tr("Location frieze: {spaces} -> Salem", spaces=joined(spaces, " | ")),
        tr(
            "Salem frieze: [{marks}] {salem_frieze}; you lose at {losing_token}.",
            marks=marks,
            salem_frieze=view["salem_frieze"],
            losing_token=view["losing_token"],
        ),
        *(f"  {component(card['name'])}. {card['text']}" for card in view["salemers"]),
    ]


def _beasts(view: View) -> list[str]:
    if view["level"] == "learning":
        return []
    free = [b for b in view["beasts"] if b.get("square") or b.get("caught_by", 0) is None]
    prices = [spoken(beast["cost"]) for beast in free]
    if extra := view.get("surcharge"):
        prices = [tr("{price}, and {extra} of any color", price=p, extra=extra) for p in prices]
    return [f"  {component(b['name'])}: {price}" for b, price in zip(free, prices, strict=True)]


def _player(view: View, seat: int) -> list[str]:
    player: dict[str, Any] = view["players"][seat]
    facts: list[str] = [tr("on {square}", square=player["square"])]
    if view["level"] != "learning":
        facts.append(spoken(player["tokens"]))
    if "beasts" in player:
        caught = joined(map(component, player["beasts"])) or trc("beasts", "none")
        facts.append(tr("caught: {beasts}", beasts=caught))
    if view["level"] == "apprentice":
        facts.append(tr("spells: {number}", number=player["spells"]))
        facts += [tr("slowed")] * bool(player["slowed"]) + [tr("warded")] * player["warded"]
    mark = ">" if seat == view["active"] else " "
    who = tr("{name} as {character}", name=player["name"], character=component(player["character"]))
    lines = [f"{mark} {who}: {joined(facts, '; ')}"]
    if "power" in player:
        actions = trn("{count} action", "{count} actions", player["actions"])
        lines.append(f"      {actions}. {player['power']['text']}")
    return lines


def _turn(view: View) -> list[str]:
    name = view["players"][view["active"]]["name"]
    lines: list[str]
    if view["phase"] == "acting":
        lines = [
            tr(
                "{name}: actions left {actions}; a roll needs {needed_roll}+.",
                name=name,
                actions=view["actions"],
                needed_roll=view["needed_roll"],
            )
        ]
    elif view["phase"] == "moving":
        lines = [
            tr(
                "{name} is moving; steps left: {steps_left}.",
                name=name,
                steps_left=view["steps_left"],
            )
        ]
    else:
        doing = {
            "before": tr("{name} is about to roll.", name=name),
            "found": tr("{name} has found a beast.", name=name),
            "after": tr("{name} has moved.", name=name),
            "over": tr("{name} moved last.", name=name),
        }
        lines = [doing[view["phase"]]]
    if paying := view["paying"]:
        lines.append(
            tr(
                "Still owed for the {beast}: {left}.",
                beast=component(paying["beast"]),
                left=paying["left"],
            )
        )
    if view.get("hand"):
        lines += [
            tr("Your spells:"),
            *(f"  {component(card['name'])}. {card['text']}" for card in view["hand"]),
        ]
    return lines
