// The Players tab: the roster, latecomers and those who leave.

import { button, empty, field } from "../components/controls.js";
import { ask, askText, sheet } from "../components/dialog.js";
import { fill, h } from "../lib/dom.js";
import { tr, trc, trn } from "../lib/words.js";
import { givePenalty } from "./appeals.js";
import { findable, named } from "./parts.js";
import { rosterInput } from "./roster-input.js";
import { changeSeat } from "./seat-changes.js";

export function playersTab(feed, signal) {
  const bottom = h("div.stack");
  const list = findable({
    label: tr("Find a player"),
    words: (player) => [player.label, player.division, player.club].join("\n"),
    draw: (players) =>
      players.length
        ? h(
            "ul.list.panel.roster",
            players.map((player) => playerRow(feed, player)),
          )
        : empty(tr("No players yet")),
  });
  feed.watch(signal, () => {
    const { players } = feed.event;
    const playing = players.filter((player) => player.playing).map(({ id }) => id);
    list.show([...players].sort((first, second) => first.label.localeCompare(second.label)));
    fill(
      bottom,
      feed.isOrganizer &&
        playing.length > 1 &&
        button(tr("Drop everyone"), () => dropAll(feed, playing), { kind: "quiet" }),
    );
  });
  return [
    feed.isOrganizer && button(tr("Add players"), () => addPlayers(feed), { icon: "plus" }),
    list,
    bottom,
  ];
}

function playerRow(feed, { id, name, label, playing, division, club, disqualified }) {
  async function rename() {
    const typed = await askText(tr("Rename"), tr("Name"), { value: name, maxlength: 80 });
    if (typed && typed !== name)
      await feed.change(
        `/players/${id}`,
        { name: typed },
        { method: "patch", done: tr("Renamed") },
      );
  }
  async function more() {
    const round = feed.event.rounds.at(-1);
    const act = await sheet(label, (close) => [
      button(tr("Rename"), () => close(rename), { icon: "edit" }),
      button(tr("Division and club"), () => close(() => setGroups(feed, id)), { icon: "list" }),
      round &&
        button(
          tr("Move or swap in {round}", { round: round.name.toLowerCase() }),
          () => close(() => changeSeat(feed, round, id)),
          { icon: "people" },
        ),
      button(tr("Warning or penalty"), () => close(() => givePenalty(feed, id)), {
        icon: "warning",
      }),
    ]);
    await act?.();
  }
  const done = playing
    ? tr("{name} has left", { name: label })
    : tr("{name} is back", { name: label });
  const flip = () => feed.change("/attendance", { players: [id], playing: !playing }, { done });
  const verb = playing ? trc("player", "Drop") : tr("Bring back");
  return h(
    "li",
    h(
      "span.grow",
      { class: playing ? "" : "muted" },
      named(label),
      (division || club) && h("div.muted.small", [division, club].filter(Boolean).join(" · ")),
    ),
    // The badge takes the place of Drop, so that a second tap there does nothing.
    feed.isOrganizer &&
      !disqualified &&
      button(verb, flip, { kind: "quiet", "aria-label": `${verb} ${label}` }),
    !playing &&
      h("span.absence", h("span.badge", disqualified ? tr("Disqualified") : trc("player", "Left"))),
    feed.isOrganizer && [
      button(null, more, {
        kind: "quiet",
        icon: "more",
        "aria-label": tr("More for {label}", { label }),
      }),
    ],
  );
}

/** A field for a division or a club, which suggests those that the event has. */
function groupField(feed, key, label, value = "") {
  const known = new Set(feed.event.players.map((player) => player[key]).filter(Boolean));
  const input = h("input", { type: "text", maxlength: 80, list: `known-${key}`, value });
  const options = h(
    "datalist",
    { id: `known-${key}` },
    [...known].map((name) => h("option", { value: name })),
  );
  return Object.assign(h("div", field(label, input), options), { input });
}

async function setGroups(feed, id) {
  const player = feed.event.players.find((one) => one.id === id);
  const groups = await sheet(player.label, (close) => {
    const division = groupField(feed, "division", tr("Division"), player.division);
    const club = groupField(feed, "club", tr("Club or family"), player.club);
    function onsubmit(event) {
      event.preventDefault();
      close({ division: division.input.value, club: club.input.value });
    }
    return h("form.stack", { onsubmit }, division, club, h("button.primary.big", tr("Save")));
  });
  if (groups) await feed.change("/groups", { players: [id], ...groups }, { done: tr("Saved") });
}

function addPlayers(feed) {
  return sheet(tr("Add players"), (close) => {
    const roster = rosterInput({ autofocus: true });
    const known = feed.event.divisions.filter(Boolean);
    const division = known.length > 0 && groupField(feed, "division", tr("Division"), known[0]);
    async function add() {
      const { names, clubs, divisions: listed } = await roster.players();
      const divisions = listed.length || !division ? listed : names.map(() => division.input.value);
      const { entry } = await feed.change("/players", { names, divisions, clubs });
      close();
      feed.offerUndo(trn("Added {count} player", "Added {count} players", names.length), entry);
    }
    const late =
      feed.event.rounds.length > 0 &&
      h(
        "p.muted.small",
        tr("Latecomers start with no points, and are seated from the next round."),
      );
    return [roster, division, late, button(tr("Add them"), add, { kind: "primary", big: true })];
  });
}

async function dropAll(feed, players) {
  const text = tr(
    "Do this to take a roll call: then bring back each player who is here. All results stay.",
  );
  if (!(await ask(tr("Drop everyone?"), text, { yes: tr("Drop all"), danger: true }))) return;
  await feed.change(
    "/attendance",
    { players, playing: false },
    { done: trn("Dropped {count} player", "Dropped {count} players", players.length) },
  );
}
