// What keeps a host who plays honest: their pleas, and who has opened which seat.

import { button, notice } from "../components/controls.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";

/** @typedef {{table: any, saved: {isHost?: boolean}, answer: (agreed: boolean) => Promise<void>}} Sitting */

/** The host's plea, as a question to those it waits for.
 * @param {Sitting} sitting @param {(request: Promise<void>) => unknown} change */
export function pleaNotice(sitting, change) {
  const { plea, seats, seat } = sitting.table;
  if (!plea) return null;
  const { name } = seats[plea.seat];
  const wish = plea.move
    ? tr("The host asks to make this move: {move}.", { move: plea.move })
    : tr("The host asks to take back the last move of {name}.", { name });
  /** @param {string} label @param {boolean} agreed */
  const answer = (label, agreed) =>
    button(label, () => change(sitting.answer(agreed)), { kind: agreed ? "primary" : null });
  const buttons = plea.waits_for.includes(seat)
    ? [answer(tr("Refuse"), false), answer(tr("Agree"), true)]
    : sitting.saved.isHost && answer(tr("Never mind"), false);
  return notice(
    "warn",
    h("div.stack.tight", h("p", wish, " ", tr("Everybody must agree.")), h("div.actions", buttons)),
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
      .map(({ name, opened }) =>
        notice("warn", tr("The link for {name} was opened {opened} times.", { name, opened })),
      ),
    isRefereed && h("p.muted.small", tr("The host referees this match, and can see every hand.")),
  ];
}
