// Forgetting a curse: owning up, catching somebody, and settling a denial.

import { button, notice } from "../../components/controls.js";
import { h } from "../../lib/dom.js";
import { component, tr, trNodes, trc } from "../../lib/words.js";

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
      const words = h(
        "span",
        trNodes("{name} forgot {curse}.", {
          name: h("bdi", table.seats[seat].name),
          curse: component(curse.name),
        }),
      );
      return notice(
        "warn",
        h("div.voodoo-lapse", words, button(trc("lapse", "Report"), report, { kind: "danger" })),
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
      button(tr("Own up"), () => play({ type: "lapse", curse: curse.name }, seat), {
        "aria-label": tr("Own up to forgetting {curse}", { curse: component(curse.name) }),
      }),
    report &&
      button(tr("Caught them"), report, {
        "aria-label": tr("Caught them: {name} forgot {curse}", {
          name: table.seats[seat].name,
          curse: component(curse.name),
        }),
      }),
  );
}

/** The question that a report puts to the next person at this device, if any.
 * @param {Context} context */
export function disputeQuestion({ view: { dispute }, table, local, play }) {
  const asked = local.find((seat) => table.to_move.includes(seat));
  const [reporter, victim] = [dispute.reporter, dispute.victim].map((one) => table.seats[one].name);
  const charge = tr("{reporter} says that {victim} forgot {curse}. {text}", {
    reporter,
    victim,
    curse: component(dispute.curse),
    text: dispute.text,
  });
  if (asked === undefined) return { aside: charge };
  /** @type {[string, object][]} */
  const answers = dispute.denied
    ? [
        [tr("They kept it"), { type: "vote", lapsed: false }],
        [tr("They forgot"), { type: "vote", lapsed: true }],
      ]
    : [
        [tr("I kept it"), { type: "deny" }],
        [tr("I forgot"), { type: "accept" }],
      ];
  return {
    aside: dispute.denied ? `${charge} ${tr("{name} denies it.", { name: victim })}` : charge,
    asked,
    prompt: dispute.denied ? tr("What did you see?") : tr("Is that so?"),
    actions: answers.map(([label, move]) => button(label, () => play(move, asked))),
  };
}
