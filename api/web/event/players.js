// The Players tab: the roster, latecomers and those who leave.

import { button, empty } from "../components/controls.js";
import { ask, askText, sheet } from "../components/dialog.js";
import { fill, h, plural } from "../lib/dom.js";
import { findable, named } from "./parts.js";
import { rosterInput } from "./roster-input.js";

export function playersTab(feed, signal) {
  const bottom = h("div.stack");
  const list = findable({
    label: "Find a player",
    words: (player) => player.label,
    draw: (players) =>
      players.length
        ? h(
            "ul.list.panel.roster",
            players.map((player) => playerRow(feed, player)),
          )
        : empty("No players yet"),
  });
  feed.watch(signal, () => {
    const { players } = feed.event;
    const playing = players.filter((player) => player.playing).map(({ id }) => id);
    list.show([...players].sort((first, second) => first.label.localeCompare(second.label)));
    fill(
      bottom,
      feed.isOrganizer &&
        playing.length > 1 &&
        button("Drop everyone", () => dropAll(feed, playing), { kind: "quiet" }),
    );
  });
  return [
    feed.isOrganizer && button("Add players", () => addPlayers(feed), { icon: "plus" }),
    list,
    bottom,
  ];
}

function playerRow(feed, { id, name, label, playing }) {
  async function rename() {
    const typed = await askText("Rename", "Name", { value: name, maxlength: 80 });
    if (typed && typed !== name)
      await feed.change(`/players/${id}`, { name: typed }, { method: "patch", done: "Renamed" });
  }
  const done = playing ? `${label} has left` : `${label} is back`;
  const flip = () => feed.change("/attendance", { players: [id], playing: !playing }, { done });
  const verb = playing ? "Drop" : "Bring back";
  return h(
    "li",
    h(
      "span.grow",
      { class: playing ? "" : "muted" },
      named(label),
      !playing && [" ", h("span.badge", "Left")],
    ),
    feed.isOrganizer && [
      button(null, rename, { kind: "quiet", icon: "edit", "aria-label": `Rename ${label}` }),
      button(verb, flip, { kind: "quiet", "aria-label": `${verb} ${label}` }),
    ],
  );
}

function addPlayers(feed) {
  return sheet("Add players", (close) => {
    const roster = rosterInput({ autofocus: true });
    async function add() {
      const names = await roster.names();
      const { entry } = await feed.change("/players", { names });
      close();
      feed.offerUndo(`Added ${plural(names.length, "player")}`, entry);
    }
    const late =
      feed.event.rounds.length > 0 &&
      h("p.muted.small", "Latecomers start with no points, and are seated from the next round.");
    return [roster, late, button("Add them", add, { kind: "primary", big: true })];
  });
}

async function dropAll(feed, players) {
  const text =
    "Do this to take a roll call: then bring back each player who is here. All results stay.";
  if (!(await ask("Drop everyone?", text, { yes: "Drop all", danger: true }))) return;
  await feed.change(
    "/attendance",
    { players, playing: false },
    { done: `Dropped ${plural(players.length, "player")}` },
  );
}
