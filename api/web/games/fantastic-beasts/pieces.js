// The tokens of Fantastic Beasts.

import { h } from "../../lib/dom.js";
import { component, tr, trc } from "../../lib/words.js";
import { drawing } from "../drawings.js";

export const RESOURCES = ["red", "blue", "yellow", "green", "joker"];

const NAMES = new Map([
  ["red", trc("token", "red")],
  ["blue", trc("token", "blue")],
  ["yellow", trc("token", "yellow")],
  ["green", trc("token", "green")],
  ["joker", trc("token", "joker")],
  ["salem", tr("Salem token")],
]);

/** A token's face as people say it: a resource, or else a beast. */
export const tokenName = (face) => NAMES.get(face) ?? component(face);

/** A resource, "beast" or "salem". Each has its own picture, so color is never the only cue. */
export function token(kind, label = tokenName(kind)) {
  return h(
    "span.city-token",
    { "data-kind": kind, role: "img", "aria-label": label, title: label },
    drawing(kind),
  );
}

export function tokens(counts) {
  const held = RESOURCES.filter((kind) => counts[kind] > 0);
  return h(
    "span.city-tokens",
    held.map((kind) => h("span", h("b", counts[kind]), token(kind))),
  );
}
