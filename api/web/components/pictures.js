// Icons, cards and faces, drawn with a carpet's own pictures.

import { h } from "../lib/dom.js";
import { inWords, listed, tr, trn } from "../lib/words.js";
import { glyph } from "./glyphs.js";

/** The entries of a card, from its notation as the server writes it. */
export function cardEntries(card) {
  return (card ?? "")
    .split(",")
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** The rows of icons of a face, from its notation as the server writes it. */
export function faceRows(face) {
  return (face ?? "")
    .split("/")
    .map(cardEntries)
    .filter((row) => row.length);
}

/** What an entry asks for, in words: "red camel", "any red", "anything". */
export function entryName(carpet, entry) {
  if (entry === "?") return tr("anything");
  const name = inWords(entry.replace(/^\? | \?$/, ""));
  if (carpet.color_entries.includes(entry)) return tr("any {color}", { color: name });
  return carpet.symbol_entries.includes(entry) ? tr("any {symbol}", { symbol: name }) : name;
}

export function entryPicture(carpet, entry) {
  const name = entryName(carpet, entry);
  if (Object.hasOwn(carpet.pictures, entry)) {
    return h("img.entry", {
      src: carpet.pictures[entry],
      alt: name,
      title: name,
      draggable: "false",
    });
  }
  const look = entry === "?" ? "anything" : "unpictured";
  return h(
    "span.entry",
    { class: look, role: "img", "aria-label": name },
    h("span", inWords(entry)),
  );
}

/** A spell card. With `clouds` (and `djinn`) it shows its reward too. */
export function cardPicture(carpet, card, { small = false, clouds, djinn } = {}) {
  const entries = cardEntries(card);
  const names = entries.map((entry) => entryName(carpet, entry)).join(", ");
  const label = clouds
    ? tr("{names}; gives {reward}", { names, reward: rewardText({ clouds, djinn }) })
    : names;
  return h(
    "span.spell-card",
    {
      class: small && "small",
      role: "img",
      "aria-label": label,
      dataset: { size: entries.length },
    },
    h(
      "span.spell-card-entries",
      entries.map((entry) => entryPicture(carpet, entry)),
    ),
    clouds ? reward({ clouds, djinn }) : null,
  );
}

function rewardText({ clouds, djinn }) {
  return listed(
    [clouds && trn("{count} cloud", "{count} clouds", clouds), djinn && tr("a Djinn")].filter(
      Boolean,
    ),
  );
}

export function reward({ clouds, djinn }) {
  const times = (count, name) =>
    Array.from({ length: Number(count ?? 0) }, () => h("span", { class: name }, glyph(name)));
  const label = { role: "img", "aria-label": rewardText({ clouds, djinn }) };
  return h("span.reward", label, times(clouds, "cloud"), times(djinn, "djinn"));
}

/** A face, from its notation or its rows. */
export function facePicture(carpet, face) {
  const rows = Array.isArray(face) ? face : faceRows(face);
  const label = rows
    .map((row) => inWords(row.join(", ")))
    .reduce((upper, lower) => tr("{upper}; next row: {lower}", { upper, lower }));
  return h(
    "span.face",
    { role: "img", "aria-label": label, style: { "--columns": rows[0].length } },
    rows.flat().map((icon) => entryPicture(carpet, icon)),
  );
}
