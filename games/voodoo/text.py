"""A view of Voodoo as plain text, for the terminal."""

from typing import Any

from magicfold.games.state import View
from magicfold.games.voodoo.dice import spoken
from magicfold.words import component, joined, sentences, tr, trc


def render(view: View) -> str:
    names = [player["name"] for player in view["players"]]
    skulls = ", ".join(map(str, view["big_skulls"])) or trc("skulls", "none")
    text: list[str] = [
        tr(
            "Voodoo, turn {turn}. First to {points}; Big Skulls: {skulls}.",
            turn=view["turn"],
            points=view["winning_score"],
            skulls=skulls,
        )
    ]
    for seat in range(len(names)):
        text += _player(view, seat)
    curses, artifacts = view["decks"]["curses"], view["decks"]["artifacts"]
    decks = tr("Decks: curses {curses}, artifacts {artifacts}.", curses=curses, artifacts=artifacts)
    text += [decks, "", _doing(names[view["active"]], view["phase"])]
    if view["phase"] != "ready":
        text.append(tr("Bag: {dice}", dice=spoken(tuple(view["dice"]))))
    if cast := view["declared"]:
        victims, curse = joined(names[seat] for seat in cast["victims"]), component(cast["name"])
        text.append(
            tr(
                "Aimed at {victims}: {curse}. {text}",
                victims=victims,
                curse=curse,
                text=cast["text"],
            )
        )
    if dispute := view["dispute"]:
        name, other = names[dispute["reporter"]], names[dispute["victim"]]
        charge = tr(
            "{name} says that {other} lapsed in {curse}.",
            name=name,
            other=other,
            curse=component(dispute["curse"]),
        )
        text.append(
            sentences(charge, tr("{name} denies it.", name=other) if dispute["denied"] else None)
        )
    if hand := view["hand"]:
        text += [
            "",
            tr("Your hand:") if hand["curses"] or hand["artifacts"] else tr("Your hand is empty."),
        ]
        for held in hand["curses"]:
            text += _held_curse(held)
        text += [
            "  " + tr("{card} (artifact). {text}", card=component(card["name"]), text=card["text"])
            for card in hand["artifacts"]
        ]
    return "\n".join(map(str, text))


def _doing(name: str, phase: str) -> str:
    return {
        "ready": tr("{name} is about to roll.", name=name),
        "rolling": tr("{name} is rolling.", name=name),
        "stopped": tr("{name} has stopped rolling.", name=name),
        "acting": tr("{name} is acting.", name=name),
        "casting": tr("{name} is casting.", name=name),
        "over": tr("{name} had the doll last.", name=name),
    }[phase]


def _player(view: View, seat: int) -> list[str]:
    player = view["players"][seat]
    name = tr("{name} (you)", name=player["name"]) if seat == view["seat"] else player["name"]
    held = tr(
        "{name}: curses {curses}, artifacts {artifacts}",
        name=name,
        curses=player["curses"],
        artifacts=player["artifacts"],
    )
    target = tr("holds the Target Card") if seat == view["target_card"] else None
    lines = [
        f"{'>' if seat == view['active'] else ' '} {player['score']:>2}  {joined([held, target])}"
    ]
    for curse in player["afflictions"]:
        if curse["caster"] is None:
            origin = trc("curse", "permanent")
        else:
            origin = trc("curse", "from {name}", name=view["players"][curse["caster"]]["name"])
        notes = joined([origin, trc("curse", "LAPSED") if curse["lapsed"] else None])
        lines.append(f"        {component(curse['name'])} ({notes}). {curse['text']}")
    return lines


def _held_curse(curse: dict[str, Any]) -> list[str]:
    scores = tr(
        "scores {points}, and {more} for a lapse",
        points=curse["points"],
        more=curse["lapse_points"],
    )
    notes = f"{joined([scores, tr('hits all opponents') if curse['everyone'] else None], '; ')}"
    notes += f"  <- {tr('your dice pay for it')}" if curse["affordable"] else ""
    cost = joined(map(component, curse["cost"]), " + ")
    return [f"  {component(curse['name'])} [{cost}] {notes}", f"      {curse['text']}"]
