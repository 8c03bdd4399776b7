// What keeps a host who plays honest: their pleas, and who has opened which seat.

import { button, notice } from "../components/controls.js";
import { h } from "../lib/dom.js";

/** @typedef {{table: any, saved: {isHost?: boolean}, answer: (agreed: boolean) => Promise<void>}} Sitting */

/** The host's plea, as a question to those it waits for.
 * @param {Sitting} sitting @param {(request: Promise<void>) => unknown} change */
export function pleaNotice(sitting, change) {
  const { plea, seats, seat } = sitting.table;
  if (!plea) return null;
  const { name } = seats[plea.seat];
  const wish = plea.move
    ? `The host asks to make this move: ${plea.move}.`
    : `The host asks to take back the last move of ${name}.`;
  /** @param {string} label @param {boolean} agreed */
  const answer = (label, agreed) =>
    button(label, () => change(sitting.answer(agreed)), { kind: agreed ? "primary" : null });
  const buttons = plea.waits_for.includes(seat)
    ? [answer("Refuse", false), answer("Agree", true)]
    : sitting.saved.isHost && answer("Never mind", false);
  return notice(
    "warn",
    h("div.stack.tight", h("p", wish, " Everybody must agree."), h("div.actions", buttons)),
  );
}

/** Who else may have seen a hand. @param {Sitting} sitting */
export function secrecyNotes({ table, saved }) {
  if (table.result) return null;
  /** @type {{name: string, opened: number}[]} */
  const seats = table.seats;
  const isRefereed = !saved.isHost && !table.host_seats.length;
  return [
    seats
      .filter(({ opened }) => opened > 1)
      .map(({ name, opened }) => notice("warn", `The link for ${name} was opened ${opened} times.`)),
    isRefereed && h("p.muted.small", "The host referees this match, and can see every hand."),
  ];
}
