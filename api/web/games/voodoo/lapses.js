// Forgetting a curse: owning up, catching somebody, and settling a denial.

import { button, notice } from "../../components/controls.js";
import { h } from "../../lib/dom.js";

/** @typedef {{view: any, table: any, local: number[],
 *   play: (move: object, seat: number) => unknown}} Context */
/** @typedef {{name: string, text: string, caster: number | null, lapsed: boolean,
 *   may_own_up: boolean, reporters: number[]}} Affliction */

/** @param {any} view @param {number} seat @returns {Affliction[]} */
export function afflictions(view, seat) {
  return view.players[seat].afflictions;
}

/** A report from this device, if one of its players may make it: its holder before the others.
 * @param {Context} context @param {number} victim @param {Affliction} curse */
function reportOf({ table, local, play }, victim, { name, reporters }) {
  const reporter = [table.seat, ...local].find((seat) => reporters.includes(seat));
  if (reporter === undefined) return null;
  return () => play({ type: "report", curse: name, victim }, reporter);
}

/** Lapses that are known, and wait for somebody at this device to report them.
 * @param {Context} context */
export function knownLapses(context) {
  const { view, table } = context;
  return [...view.players.keys()].map((seat) =>
    afflictions(view, seat).map((curse) => {
      const report = curse.lapsed && reportOf(context, seat, curse);
      if (!report) return null;
      const words = h("span", h("bdi", table.seats[seat].name), ` forgot ${curse.name}.`);
      return notice(
        "warn",
        h("div.voodoo-lapse", words, button("Report", report, { kind: "danger" })),
      );
    }),
  );
}

/** What this device's players can say about one curse on `seat`.
 * @param {Context} context @param {number} seat @param {Affliction} curse */
export function lapseButtons(context, seat, curse) {
  const { table, local, play } = context;
  const report = !curse.lapsed && reportOf(context, seat, curse);
  const mayOwnUp = curse.may_own_up && local.includes(seat);
  if (!report && !mayOwnUp) return null;
  return h(
    "span.voodoo-owning",
    mayOwnUp &&
      button("Own up", () => play({ type: "lapse", curse: curse.name }, seat), {
        "aria-label": `Own up to forgetting ${curse.name}`,
      }),
    report &&
      button("Caught them", report, {
        "aria-label": `Caught them: ${table.seats[seat].name} forgot ${curse.name}`,
      }),
  );
}

/** The question that a report puts to the next person at this device, if any.
 * @param {Context} context */
export function disputeQuestion({ view: { dispute }, table, local, play }) {
  const asked = local.find((seat) => table.to_move.includes(seat));
  const [reporter, victim] = [dispute.reporter, dispute.victim].map((one) => table.seats[one].name);
  const charge = `${reporter} says that ${victim} forgot ${dispute.curse}. ${dispute.text}`;
  if (asked === undefined) return { aside: charge };
  /** @type {[string, object][]} */
  const answers = dispute.denied
    ? [
        ["They kept it", { type: "vote", lapsed: false }],
        ["They forgot", { type: "vote", lapsed: true }],
      ]
    : [
        ["I kept it", { type: "deny" }],
        ["I forgot", { type: "accept" }],
      ];
  return {
    aside: dispute.denied ? `${charge} ${victim} denies it.` : charge,
    asked,
    prompt: dispute.denied ? "What did you see?" : "Is that so?",
    actions: answers.map(([label, move]) => button(label, () => play(move, asked))),
  };
}
