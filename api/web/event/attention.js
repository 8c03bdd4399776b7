// What keeps the event from its next step, and what the organizer should know. On every tab.

import { button, notice } from "../components/controls.js";
import { fill, h } from "../lib/dom.js";
import { tr, trn } from "../lib/words.js";

/** @import {Blocker, Feed} from "./shapes.js" */

const MOST_NAMED = 5;
/** @type {Record<string, string>} */
const WAITING = {
  over: tr("A result is disputed"),
  pending: tr("The final standings wait for this"),
};

/** @param {Feed} feed @param {AbortSignal} signal */
export function attentionNotices(feed, signal) {
  const element = h("div.stack");
  feed.watch(signal, () => {
    const { cautions, stage } = feed.event;
    const isDue = stage === "over" || (feed.isOrganizer && stage === "between_rounds");
    fill(
      element,
      blocked(feed),
      isDue && cautions.map((text) => notice("warn", text)),
      feed.isOrganizer && stage === "registration" && unevenPoints(feed),
    );
    element.hidden = !element.hasChildNodes();
  });
  return element;
}

/** Tables of the latest round that are only playing, or waiting for a tap, need no notice.
 * @param {Feed} feed */
function blocked(feed) {
  const { blockers, rounds, stage } = feed.event;
  /** @param {Blocker} blocker */
  const statusOf = ({ round, table }) => feed.table(round, table)?.status ?? "";
  const stuck = blockers.filter(
    (one) =>
      stage === "pending" ||
      one.round < rounds.length ||
      ["disputed", "appealed"].includes(statusOf(one)),
  );
  if (!stuck.length) return null;
  /** @param {Blocker} blocker */
  function line(blocker) {
    const page =
      statusOf(blocker) === "appealed" ? "appeals" : `table/${blocker.round}/${blocker.table}`;
    return h("li", h("a", { href: `${feed.address}/${page}` }, blocker.text));
  }
  const rest = stuck.length - MOST_NAMED;
  return notice(
    "warn",
    h("strong", WAITING[stage] ?? tr("The next step waits for this")),
    h(
      "ul.plain-list",
      stuck.slice(0, MOST_NAMED).map(line),
      rest > 0 && h("li", trn("and {count} more", "and {count} more", rest)),
    ),
  );
}

/** @param {Feed} feed */
function unevenPoints(feed) {
  if (!feed.event.points_uneven) return null;
  const settings = feed.event.balanced_points;
  const use = () =>
    feed.change("", { settings }, { method: "patch", done: tr("Points are balanced") });
  return notice(
    "info",
    tr("Some tables will be short, and these points pay them differently. We recommend {points}", {
      points: balancedText(settings),
    }),
    h("div", button(tr("Use balanced points"), use, { kind: "quiet" })),
  );
}

/** @param {Record<string, number[]>} points */
export function balancedText(points) {
  const sizes = Object.values(points).map((each) =>
    tr("{points} at a table of {players}", { points: each.join(", "), players: each.length }),
  );
  return `${sizes.join("; ")}.`;
}
