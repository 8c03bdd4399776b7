// Starting a ruling: by photo, by tapping in what shows, or by eye.

import { hasLiveVideo, liveCamera, photoButton } from "../components/camera.js";
import { pickCard } from "../components/card-picker.js";
import { djinnChoice } from "../components/claim.js";
import { button, field, select } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { pickFace } from "../components/face-picker.js";
import { api, form, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { cardsOf } from "./box.js";
import { send } from "./outbox.js";

const REASONS = ["The camera misread it", "The fold was touched", "Too late", "Used both hands"];

/** The ruling that this phone made last, so that it shows at once and with no second download. */
export const latest = { path: null, ruling: null, photo: null };

export function foldActions(feed, spot) {
  const onphoto = (photo) => makeRuling(feed, spot, { photo });
  async function tapIn() {
    const carpet = await feed.carpet();
    const face = await pickFace({ carpet });
    const card = face && (await pickCard({ carpet, cards: cardsOf(feed, carpet) }));
    if (card) await makeRuling(feed, { ...spot, face, card, carpet: carpet.id });
  }
  async function byEye() {
    const said = await askVerdict("Judge by eye", { players: playersAt(feed, spot) });
    if (said) await makeRuling(feed, { ...spot, ...said });
  }
  async function live() {
    const stop = new AbortController();
    const read = (photo) =>
      api.post(`${feed.path}/readings`, form({ photo }), { signal: stop.signal });
    const photo = await sheet("Live camera", (close) =>
      liveCamera({ read, signal: stop.signal, onphoto: close }),
    );
    stop.abort();
    if (photo) await onphoto(photo);
  }
  return [
    photoButton({ label: "Photograph the fold", onphoto, kind: "gold" }),
    h(
      "div.tools",
      hasLiveVideo() && button("Live", live, { icon: "video" }),
      button("Tap it in", tapIn, { icon: "tap" }),
      button("By eye", byEye, { icon: "eye" }),
    ),
  ];
}

export function playersAt(feed, { round, table }) {
  return (feed.table(round, table)?.players ?? []).map((player) => [player, feed.name(player)]);
}

/** `retakes` counts the attempts at this fold that gave no verdict. */
export async function makeRuling(feed, fields, { photo, retakes } = {}) {
  const where = feed.table(fields.round, fields.table)?.label.toLowerCase();
  const text = `${photo ? "a photo" : "a ruling"}${where ? ` from ${where}` : ""}`;
  const ruling = await send({ path: `${feed.path}/rulings`, fields, photo, text });
  if (!ruling)
    return toast(
      `Kept on this phone until the laptop answers.${fields.verdict ? "" : " Judge by eye for now."}`,
    );
  Object.assign(latest, { path: feed.path, ruling, photo });
  go(withQuery(`${feed.address}/ruling/${ruling.id}`, { retakes }), { replace: Boolean(retakes) });
}

/** Ask for a match or a miss. Resolves to `{verdict, djinn_used}`, with `player` and `why` if asked. */
export function askVerdict(title, { players = [], reason = false }) {
  return sheet(title, (close) => {
    const djinn = djinnChoice("Djinn spent on a match", 0);
    const player = players.length > 0 && select([[null, "Not said"], ...players], null);
    const why = reason && reasonInput(REASONS);
    function answer(verdict) {
      if (why && !why.given()) return;
      const extras = { ...(player && { player: player.value }), ...(why && { why: why.given() }) };
      close({ verdict, djinn_used: djinn.value, ...extras });
    }
    const match = button("Match", () => answer("match"), {
      kind: "good",
      big: true,
      icon: "check",
    });
    const miss = button("No match", () => answer("no_match"), {
      kind: "danger",
      big: true,
      icon: "cross",
    });
    return [why, player && field("Whose fold", player), djinn, h("div.actions", match, miss)];
  });
}

/** Ask why a reading is being changed. The usual reason takes one tap. */
export function askReason(title) {
  return sheet(title, (close) => {
    const why = reasonInput([]);
    const usual = button(REASONS[0], () => close(REASONS[0]), { kind: "primary", big: true });
    return [usual, why, button("Save with this reason", () => why.given() && close(why.given()))];
  });
}

function reasonInput(usual) {
  const input = h("input", { type: "text", required: true, maxlength: 300, pattern: ".*\\S.*" });
  const chips = usual.map((text) =>
    h("button.chip.reason", { onclick: () => (input.value = text) }, text),
  );
  const element = h(
    "div.stack.tight",
    field(usual.length ? "Reason" : "Another reason", input),
    h("div.row", chips),
  );
  return Object.assign(element, { given: () => input.reportValidity() && input.value.trim() });
}
