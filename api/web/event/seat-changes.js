// Moving a player to a free seat, or swapping two, by hand.

import { button } from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { findable, named } from "./parts.js";

/** @import {Close, Feed, Round, Table} from "./shapes.js" */
/** @typedef {{label: string, players: number[], table?: Table}} Seats */

const FULL_TABLE = 4;

/** @param {Feed} feed @param {string} title @param {number[]} players
 * @returns {Promise<number | undefined>} */
export function pickPlayer(feed, title, players) {
  return sheet(title, (/** @type {Close<number>} */ close) =>
    players.map((player) => button(named(feed.name(player)), () => close(player), { big: true })),
  );
}

/** @param {Feed} feed @param {Round} round @param {number} player */
export async function changeSeat(feed, round, player) {
  const name = feed.name(player);
  const own = round.tables.find((table) => table.players.includes(player));
  /** @type {{other?: number, table?: Table} | undefined} */
  const choice = await sheet(
    tr("Move or swap {name}", { name }),
    (/** @type {Close<object>} */ close) => {
      /** @param {Seats} seats */
      const choices = ({ label, players, table }) =>
        h(
          "div.field",
          h("span.label", label),
          h(
            "div.row",
            players.map((other) =>
              h("button.chip", { onclick: () => close({ other, table }) }, named(feed.name(other))),
            ),
            table &&
              players.length < FULL_TABLE &&
              h(
                "button.chip.free-seat",
                { onclick: () => close({ table }) },
                tr("Free seat at {label}", { label: label.toLowerCase() }),
              ),
          ),
        );
      const list = findable({
        label: tr("Find a player or a table"),
        words: (/** @type {Seats} */ seats) =>
          [seats.label, ...seats.players.map((one) => feed.name(one))].join("\n"),
        draw: (/** @type {Seats[]} */ all) => all.map(choices),
      });
      const offered = otherSeats(feed, round, player, own);
      list.show(offered);
      return [
        h(
          "p.muted",
          offered.length
            ? tr("Tap whom to swap with, or a free seat.")
            : tr("There is no other table."),
        ),
        list,
      ];
    },
  );
  if (!choice) return;
  const { other, table } = choice;
  const entered = [own, table].some((one) => one?.reports.length);
  if (other) {
    const text = tr("Each takes the other's seat, and the place that was entered for it.");
    if (entered && !(await ask(tr("Swap after play?"), text, { yes: tr("Swap") }))) return;
    const done = tr("Swapped {name} and {name2}", { name, name2: feed.name(other) });
    await feed.change("/swaps", { round: round.number, players: [player, other] }, { done });
  } else if (table) {
    const text = [
      own?.reports.length &&
        tr("The places at {label} close up.", { label: own.label.toLowerCase() }),
      table.reports.length &&
        tr("The result of {label} must be entered again.", { label: table.label.toLowerCase() }),
    ];
    if (
      entered &&
      !(await ask(tr("Move after play?"), text.filter(Boolean).join(" "), { yes: tr("Move") }))
    )
      return;
    const done = tr("{name} sits at {label}", { name, label: table.label.toLowerCase() });
    await feed.change("/moves", { round: round.number, player, table: table.number }, { done });
  }
}

/** The other tables of the player's division, and those of it who have no seat.
 * @param {Feed} feed @param {Round} round @param {number} player @param {Table | undefined} own
 * @returns {Seats[]} */
function otherSeats(feed, round, player, own) {
  const { players } = feed.event;
  const division = players.find(({ id }) => id === player)?.division;
  const seated = new Set(round.tables.flatMap((table) => table.players));
  const waiting = players.filter(
    (one) => one.playing && one.division === division && !seated.has(one.id),
  );
  const tables = round.tables.filter((table) => table !== own && table.division === division);
  return [
    ...tables.map((table) => ({ label: table.label, players: table.players, table })),
    ...(own && waiting.length
      ? [{ label: tr("Not seated"), players: waiting.map(({ id }) => id) }]
      : []),
  ];
}
