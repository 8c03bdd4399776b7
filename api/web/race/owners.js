// What a race that keeps places must hear of a photo's folds. A photo cannot say from which side of
// the table it was taken, so whose fold is whose is always asked.

import { button } from "../components/controls.js";
import { dock } from "../components/dock.js";
import { cloudButtons, countClouds, mayEarn, standing } from "../components/table-folds.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { meepleButton } from "./meeples.js";

/** @typedef {import("./types.js").Race} Race */
/** @typedef {import("../components/table-folds.js").JudgedTable} JudgedTable */

/**
 * Each fold's seat and token as they were said. Where all are in use, the last needs no asking.
 * @param {Race} race @param {JudgedTable} table
 */
export function owners({ people, view }, { folds }) {
  /** @param {(number | undefined)[]} said @param {number[]} all */
  function completed(said, all) {
    const left = all.filter((one) => !said.includes(one));
    return said.length === all.length && left.length === 1
      ? said.map((one) => one ?? left[0])
      : said;
  }
  const seats = completed(
    folds.map((fold) => fold.seat),
    people.map(({ number }) => number),
  );
  const tokens = completed(
    folds.map((fold) => fold.token),
    view.offers.map(({ token }) => token),
  );
  return seats.map((seat, index) => ({ seat, token: tokens[index] }));
}

/**
 * The first thing that is still unsaid, or else the button that tells the round.
 * @param {Race} race @param {JudgedTable} table
 * @param {import("../components/table-judge.js").TableJudge} judge @param {() => unknown} tell
 * @returns {HTMLElement}
 */
export function nextQuestion(race, table, judge, tell) {
  const { people, view, carpet, saved } = race;
  const { folds } = table;
  const verdicts = folds.map((fold) => standing(table, fold));
  const told = owners(race, table);
  /** @param {() => unknown} change */
  const answer = (change) => (change(), judge.changed());

  const open = verdicts.findIndex(({ verdict }) => verdict === "retake");
  if (open >= 0) {
    const look = () => judge.open(folds[open]);
    return dock(
      null,
      button(tr("Settle fold {number}", { number: open + 1 }), look, {
        kind: "primary",
        big: true,
      }),
    );
  }
  const uncounted = verdicts.findIndex((verdict) => mayEarn(verdict) && !verdict.clouds);
  if (uncounted >= 0) {
    const [{ card }, box] = [verdicts[uncounted], { carpet, deck: saved.deck }];
    return dock(
      tr("How many clouds are on the card of fold {number}?", { number: uncounted + 1 }),
      cloudButtons(table.rewards, (clouds) => answer(() => countClouds(table, card, clouds, box))),
    );
  }
  const index = told.findIndex(({ seat, token }) => seat == null || token == null);
  const [fold, seat] = [folds[index], told[index]?.seat];
  const forget = () => folds.forEach((one) => (one.seat = one.token = undefined));
  const anew = button(tr("Start over"), () => answer(forget), { kind: "quiet", icon: "undo" });
  if (fold && seat == null) {
    const choices = people.map((person) =>
      meepleButton(person, () => answer(() => (fold.seat = person.number)), {
        disabled: told.some((one) => one.seat === person.number),
      }),
    );
    const nobody = button(tr("Not a claim"), () => judge.dismiss(fold), { kind: "quiet" });
    return dock(
      tr("Whose is fold {number}?", { number: index + 1 }),
      h("div.owners", choices, nobody, index > 0 && anew),
    );
  }
  if (fold && seat != null) {
    const choices = view.offers.map(({ token }) =>
      button(String(token), () => answer(() => (fold.token = token)), {
        "aria-label": tr("Token {token}", { token }),
        disabled: told.some((one) => one.token === token),
      }),
    );
    return dock(
      tr("Which token did {name} take?", { name: people[seat].name }),
      h("div.take-tokens", choices),
      anew,
    );
  }
  const idle = people.filter(({ number }) => !told.some((one) => one.seat === number));
  return dock(
    idle.map(({ name }) => h("span", tr("{name} has no card.", { name }))),
    anew,
    button(tr("Move the meeples"), tell, { kind: "primary", disabled: !folds.length }),
  );
}
