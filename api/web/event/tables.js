// The Tables tab: who sits where in each round, and which results are in.

import { button, empty, notice } from "../components/controls.js";
import { ask } from "../components/dialog.js";
import { fill, h } from "../lib/dom.js";
import { tr, trn } from "../lib/words.js";
import { outboxNews } from "./outbox.js";
import { findable, seatList, statusBadge, unsentResult } from "./parts.js";

const URGENCY = { disputed: 0, appealed: 0, unconfirmed: 1, playing: 2, confirmed: 2 };

export function tablesTab(feed, signal) {
  const top = h("div.stack");
  const bottom = h("div.stack");
  let chosen = null;
  let round;
  const list = findable({
    label: tr("Find a player or a table"),
    words: (table) =>
      [table.label, table.division, ...table.players.map((player) => feed.name(player))].join("\n"),
    draw: (tables) =>
      h(
        "div.table-cards",
        tables.map((table) => tableCard(feed, round, table)),
      ),
  });

  function draw() {
    const { rounds } = feed.event;
    round = rounds[chosen - 1] ?? rounds.at(-1);
    list.hidden = bottom.hidden = !round;
    if (!round)
      return fill(top, empty(tr("No round is seated yet"), tr("The tables will appear here.")));
    const pick = (one) => () => ((chosen = one === rounds.at(-1) ? null : one.number), draw());
    const chips = rounds.map((one) =>
      h("button.chip", { "aria-pressed": one === round, onclick: pick(one) }, one.name),
    );
    fill(top, rounds.length > 1 && h("div.row", chips), outdatedNotice(feed));
    // A judge's own tables come first, then whatever needs somebody.
    const order = (table) => (feed.mayJudge(table) ? URGENCY[table.status] : 3);
    list.show([...round.tables].sort((first, second) => order(first) - order(second)));
    const rematches = round.rematches
      ? trn(
          "Seated by standing, with {count} rematch.",
          "Seated by standing, with {count} rematches.",
          round.rematches,
        )
      : tr("Seated by standing, with no rematch.");
    fill(bottom, round.number > 1 && !round.final && h("p.muted.small.center", rematches));
  }

  feed.watch(signal, draw);
  outboxNews.addEventListener("change", draw, { signal });
  return [top, list, bottom];
}

function outdatedNotice(feed) {
  const { seating_outdated: outdated, blockers, rounds } = feed.event;
  async function again() {
    const text = tr(
      "This round is under way, and players will change tables. The clock runs on, rulings " +
        "follow their player, and a race on a phone must start again.",
    );
    if (
      feed.event.under_way &&
      !(await ask(tr("Seat it anew?"), text, { yes: tr("Seat it anew"), danger: true }))
    )
      return;
    await feed.change("/rounds", { again: true }, { done: tr("Seated anew") });
  }
  return (
    feed.isOrganizer &&
    outdated &&
    blockers.every(({ round }) => round === rounds.length) &&
    notice(
      "info",
      tr("Players or results have changed since this round was seated. It can stand as it is."),
      h("div", button(tr("Seat it anew"), again, { kind: "quiet" })),
    )
  );
}

function tableAddress(feed, round, table) {
  return `${feed.address}/table/${round.number}/${table.number}`;
}

function tableCard(feed, round, table) {
  const kept = unsentResult(feed, round.number, table.number);
  const places =
    kept?.body.places.map(({ place }) => place) ??
    table.places ??
    (["unconfirmed", "appealed"].includes(table.status) ? table.reports[0]?.places : null);
  return h(
    "a.table-card.panel",
    { href: tableAddress(feed, round, table), dataset: { status: table.status } },
    h(
      "div.row.spread",
      h("h3", table.label),
      table.division && h("span.muted.small.grow.division", table.division),
      statusBadge(kept ? "unsent" : table.status),
    ),
    seatList(feed, table, places),
  );
}
