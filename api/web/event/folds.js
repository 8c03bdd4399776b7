// Starting a ruling: by photo, by tapping in what shows, or by eye.

import { hasLiveVideo, liveCamera, photoButton } from "../components/camera.js";
import { pickCard } from "../components/card-picker.js";
import { djinnChoice } from "../components/claim.js";
import { button, field, select } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { pickFace } from "../components/face-picker.js";
import { withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { go } from "../lib/router.js";
import { LONG_SIDES, shrunk } from "../lib/shrink.js";
import { tr, trc } from "../lib/words.js";
import { cardsOf } from "./box.js";
import { keptNote, send } from "./outbox.js";

const BY_EYE = tr("Judge by eye for now.");
const REASONS = [
  tr("The camera misread it"),
  tr("The fold was touched"),
  tr("Too late"),
  tr("Used both hands"),
];

/** The ruling that this phone made last, so that it shows at once and with no second download. */
export const latest = { path: null, ruling: null, photo: null };

export function foldActions(feed, spot) {
  const onphoto = async (photo) => makeRuling(feed, spot, { photo: await shrunk(photo) });
  async function tapIn() {
    const carpet = await feed.carpet();
    const face = await pickFace({ carpet });
    const card = face && (await pickCard({ carpet, cards: cardsOf(feed, carpet) }));
    if (card) await makeRuling(feed, { ...spot, face, card, carpet: carpet.id });
  }
  async function byEye() {
    const said = await askVerdict(tr("Judge by eye"), { players: playersAt(feed, spot) });
    if (said) await makeRuling(feed, { ...spot, ...said });
  }
  async function onTablePhoto(whole) {
    const photo = await shrunk(whole, LONG_SIDES.table);
    const path = `${feed.path}/rulings/table`;
    const rulings = await send({ path, fields: spot, photo, text: tr("a photo of a table") });
    if (!rulings) return toast(`${keptNote()} ${BY_EYE}`);
    go(`${feed.address}/folds/${rulings.map(({ id }) => id).join("/")}`);
  }
  async function live() {
    const stop = new AbortController();
    const photo = await sheet(tr("Live camera"), (close) =>
      liveCamera({ path: `${feed.path}/watch`, signal: stop.signal, onphoto: close }),
    );
    stop.abort();
    // The server knows the frame by its bytes, and judges from all the frames of its hold.
    if (photo) await makeRuling(feed, spot, { photo });
  }
  return [
    photoButton({ label: tr("Photograph the fold"), onphoto, kind: "gold" }),
    photoButton({
      label: tr("Photograph the whole table"),
      onphoto: onTablePhoto,
      kind: null,
      big: false,
    }),
    h(
      "div.tools",
      hasLiveVideo() && button(tr("Live"), live, { icon: "video" }),
      button(tr("Tap it in"), tapIn, { icon: "tap" }),
      button(tr("By eye"), byEye, { icon: "eye" }),
    ),
  ];
}

export function playersAt(feed, { round, table }) {
  return (feed.table(round, table)?.players ?? []).map((player) => [player, feed.name(player)]);
}

/** The id of the ruling that this phone made as a retake of this one. */
export function retakeOf({ id, photo }) {
  return draft(`retake ${id} ${photo}`);
}

/** `retaken` is the last ruling on this fold, and `then` the address to go back to. */
export async function makeRuling(feed, fields, { photo, retaken, then } = {}) {
  const where = feed.table(fields.round, fields.table)?.label.toLowerCase();
  const nowhere = photo ? tr("a photo") : tr("a ruling");
  const atTable = photo
    ? tr("a photo from {table}", { table: where })
    : tr("a ruling from {table}", { table: where });
  const text = where ? atTable : nowhere;
  const ruling = await send({ path: `${feed.path}/rulings`, fields, photo, text });
  if (!ruling) return toast(fields.verdict ? keptNote() : `${keptNote()} ${BY_EYE}`);
  Object.assign(latest, { path: feed.path, ruling, photo });
  if (retaken) retakeOf(retaken).save(ruling.id);
  go(withQuery(`${feed.address}/ruling/${ruling.id}`, { then }), { replace: Boolean(retaken) });
}

/**
 * Ask for a match or a miss. Resolves to `{verdict, djinn_used}`, with `player` and `why` if asked.
 * The sheet stays open, with what was typed, until `commit` has taken the answer.
 */
export function askVerdict(title, { players = [], reason = false, commit }) {
  return sheet(title, (close) => {
    const djinn = djinnChoice(tr("Djinn spent on a match"), 0);
    const player = players.length > 0 && select([[null, tr("Not said")], ...players], null);
    const why = reason && reasonInput(REASONS);
    async function answer(verdict) {
      if (why && !why.given()) return;
      const extras = { ...(player && { player: player.value }), ...(why && { why: why.given() }) };
      const said = { verdict, djinn_used: djinn.value, ...extras };
      await commit?.(said);
      close(said);
    }
    const match = button(trc("verdict", "Match"), () => answer("match"), {
      kind: "good",
      big: true,
      icon: "check",
    });
    const miss = button(trc("verdict", "No match"), () => answer("no_match"), {
      kind: "danger",
      big: true,
      icon: "cross",
    });
    return [why, player && field(tr("Whose fold"), player), djinn, h("div.actions", match, miss)];
  });
}

/** Ask why a reading is being changed. The usual reason takes one tap. */
export function askReason(title) {
  return sheet(title, (close) => {
    const why = reasonInput([]);
    const usual = button(REASONS[0], () => close(REASONS[0]), { kind: "primary", big: true });
    return [
      usual,
      why,
      button(tr("Save with this reason"), () => why.given() && close(why.given())),
    ];
  });
}

function reasonInput(usual) {
  const input = h("input", { type: "text", required: true, maxlength: 300, pattern: ".*\\S.*" });
  const chips = usual.map((text) =>
    h("button.chip.reason", { onclick: () => (input.value = text) }, text),
  );
  const element = h(
    "div.stack.tight",
    field(usual.length ? tr("Reason") : tr("Another reason"), input),
    h("div.row", chips),
  );
  return Object.assign(element, { given: () => input.reportValidity() && input.value.trim() });
}
