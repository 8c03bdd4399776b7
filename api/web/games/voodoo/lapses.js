// Forgetting a curse: owning up, catching somebody, and settling a denial.

import { button, notice } from "../../components/controls.js";
import { h } from "../../lib/dom.js";

/** @typedef {{view: any, table: any, local: number[],
 *   play: (move: object, seat: number) => unknown}} Context */
/** @typedef {{name: string, text: string, caster?: number, everyone?: boolean, lapsed: boolean,
 *   owed: boolean, reporters: number[]}} Affliction */

/** Each of a player's curses, with who may report a lapse in it.
 * @param {any} view @param {number} seat @returns {Affliction[]} */
export function afflictions(view, seat) {
  const others = [...view.players.keys()].filter((other) => other !== seat);
  /** @type {any[][]} */
  const [laid, permanent] = [view.curses, view.players[seat].permanent];
  return [
    ...laid
      .filter((curse) => curse.victims.includes(seat))
      .map((curse) => ({
        ...curse,
        lapsed: curse.lapsed_by === seat,
        owed: curse.lapsed_by === null,
        reporters: [curse.caster],
      })),
    ...permanent.map((curse) => ({
      ...curse,
      owed: curse.penalty > 0 && !curse.lapsed,
      reporters: others,
    })),
  ];
}

/** Who reports from this device: its holder, if they may.
 * @param {Context} context @param {Affliction} curse */
function reporterOf({ table, local }, { reporters }) {
  return [table.seat, ...local].find((seat) => reporters.includes(seat));
}

/** Lapses that are known, and wait for somebody at this device to report them.
 * @param {Context} context */
export function knownLapses(context) {
  const { view, table, play } = context;
  if (table.result || view.dispute) return null;
  return [...view.players.keys()].map((seat) =>
    afflictions(view, seat).map((curse) => {
      const reporter = reporterOf(context, curse);
      if (!curse.lapsed || reporter === undefined) return null;
      const report = () => play({ type: "report", curse: curse.name }, reporter);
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
  const { view, table, local, play } = context;
  if (table.result || view.dispute || !curse.owed) return null;
  const { name, bot } = table.seats[seat];
  const reporter = bot ? undefined : reporterOf(context, curse);
  const report = { type: "report", curse: curse.name, ...(curse.everyone && { victim: seat }) };
  return h(
    "span.voodoo-owning",
    local.includes(seat) &&
      button("Own up", () => play({ type: "lapse", curse: curse.name }, seat), {
        "aria-label": `Own up to forgetting ${curse.name}`,
      }),
    reporter !== undefined &&
      button("Caught them", () => play(report, reporter), {
        "aria-label": `Caught them: ${name} forgot ${curse.name}`,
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
