// A round with the box's own cards: one photo of the table, and every verdict.

import { photoButton } from "../components/camera.js";
import { button } from "../components/controls.js";
import { dock } from "../components/dock.js";
import { mayEarn, standing } from "../components/table-folds.js";
import { tableJudge } from "../components/table-judge.js";
import { fill, h } from "../lib/dom.js";
import { fileDraft } from "../lib/file-drafts.js";
import { tr } from "../lib/words.js";
import { takesByHand } from "./by-hand.js";
import { askArrivals } from "./corrections.js";
import { nextQuestion, owners } from "./owners.js";
import { cobraNotices } from "./rounds.js";

/** @typedef {import("./types.js").Race} Race */
/** @typedef {import("../components/table-folds.js").JudgedTable} JudgedTable */

const HOW = tr("Deal and fold. When the sand has run out, lay each card by its fold.");

/** @param {Race} race */
export function takePanel(race) {
  const { view, saved, carpet, people, signal } = race;
  if (people.some(({ token }) => token != null)) return takesByHand(race);
  /** @type {ReturnType<typeof fileDraft<{race: string, table: JudgedTable}>>} */
  const kept = fileDraft("race-table");
  const name = `${saved.id}/${view.race}`;
  const element = h("div.stack.box-round");
  /** @type {JudgedTable | undefined} */
  let latest;
  let lastTold = "";

  /** With no track, the race hears each round's verdicts as they stand. @param {JudgedTable} table */
  function onchange(table) {
    latest = table;
    void kept.save({ race: name, table });
    const move = roundMove(table, race);
    if (view.track || JSON.stringify(move) === lastTold) return;
    lastTold = JSON.stringify(move);
    void race.note(move);
  }

  /** @param {string} label @param {() => number} round @param {object} [look] */
  function camera(label, round, look) {
    /** @param {Blob} photo */
    const onphoto = (photo) => judge.usePhoto(photo, round());
    return photoButton({ label, onphoto, ...look });
  }

  const arrival = () =>
    button(tr("At the palace"), () => askArrivals(race), { kind: "quiet", icon: "trophy" });
  const byHand = () =>
    button(tr("Enter the round by hand"), () => fill(element, takesByHand(race)), {
      kind: "quiet",
    });
  const invitation = () => [
    cobraNotices(race),
    h("p.muted.center", HOW, !view.track && [" ", tr("Move the meeples on your own board.")]),
    view.track ? byHand() : arrival(),
    dock(null, camera(tr("Photograph the table"), race.nextRound)),
  ];

  /** @param {JudgedTable} table */
  function actions(table) {
    const small = { kind: "quiet", big: false };
    const retake = camera(tr("Retake"), () => table.round ?? view.round, small);
    if (!view.track) {
      const next = camera(tr("Photograph the next round"), race.nextRound);
      return [
        h("div.actions", retake, arrival()),
        h("p.muted.small.center", tr("A miss, or no card, earns a Djinn.")),
        dock(null, next),
      ];
    }
    const tell = () => race.move(roundMove(table, race));
    return [h("div.actions", retake, byHand()), nextQuestion(race, table, judge, tell)];
  }

  /** @param {import("../components/table-folds.js").TableFold} fold */
  function whose(fold) {
    const { seat, token } = (latest && owners(race, latest)[latest.folds.indexOf(fold)]) ?? {};
    const who = seat == null ? undefined : people[seat].name;
    return who && token ? tr("{name}, token {token}", { name: who, token }) : who;
  }

  const box = { carpet, deck: saved.deck, signal, asksDjinn: !view.track };
  const judge = tableJudge({ ...box, invitation, actions, onchange, whose });
  void kept.load().then((found) => {
    const table = found?.race === name ? found.table : undefined;
    // A round that the laptop never heard of lies one ahead.
    const stands = table && [view.round, race.nextRound()].includes(table.round ?? 0);
    latest = stands && table.carpet === carpet.fingerprint ? table : undefined;
    if (latest?.round === view.round && race.nextRound() > view.round)
      lastTold = JSON.stringify(roundMove(latest, race));
    judge.show(latest);
  });
  return fill(element, judge);
}

/** @param {JudgedTable} table @param {Race} race */
function roundMove(table, race) {
  const told = owners(race, table);
  const folds = table.folds.map((fold, index) => {
    const verdict = standing(table, fold);
    const { card, face, clouds, djinn_needed: needed } = verdict;
    const isOpen = verdict.verdict === "retake" || (verdict.djinn_asked && !needed);
    const matched = isOpen ? null : mayEarn(verdict);
    return { card, face, clouds, matched, djinn: (matched && needed) || 0, ...told[index] };
  });
  return { type: "round", round: table.round, folds };
}
