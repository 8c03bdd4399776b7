// Choosing a spell card: tapped together, picked from those at hand, scanned or typed.

import { api, form } from "../lib/api.js";
import { allDecks } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { shrunk } from "../lib/shrink.js";
import { button, field, fileButton, segmented, whileBusy } from "./controls.js";
import { sheet } from "./dialog.js";
import { cardEntries, cardPicture } from "./pictures.js";
import { tray } from "./tray.js";

/** The palette and its tray. `.value` is the card's notation, or "" while it is empty. */
export function cardPicker({ carpet, value = "", onchange }) {
  const element = h("div.picker");
  function changed(entries) {
    element.value = entries.join(", ");
    onchange?.(element.value);
  }
  const hint = "Tap the card's icons, in any order";
  element.value = value ?? "";
  return fill(
    element,
    tray(carpet, { entries: cardEntries(value), hint, partial: true, onchange: changed }),
  );
}

/** Cards as pictures to tap, none preselected. Each is notation or `{card, clouds, djinn}`. */
export function cardChoices(carpet, cards, onpick) {
  const choice = (one) => {
    const { card, ...reward } = typeof one === "string" ? { card: one } : one;
    const picture = cardPicture(carpet, card, reward);
    return h("button.card-choice", { type: "button", onclick: () => onpick(card) }, picture);
  };
  return h("div.card-grid", cards.map(choice));
}

/**
 * Ask for a card. `cards` are offered first as pictures; `decks` is an async function that gives
 * more of them, as `[{name, cards}]`; `codes` adds scanning and typing. `picture` is the address of
 * the card's photo, where `cards` are guesses at it. Resolves to the notation.
 */
export function pickCard({
  carpet,
  cards = [],
  value = "",
  decks,
  codes = false,
  picture,
  title = "Which card?",
}) {
  return sheet(title, (close) => {
    const ways = [
      cards.length > 0 && [picture ? "Likely" : "Saved", () => cardChoices(carpet, cards, close)],
      ["Tap", () => tapTogether(carpet, value, close)],
      decks && ["From a deck", () => fromDecks(carpet, decks, close)],
      codes && ["Scan", () => scanOrType(carpet, close)],
    ].filter(Boolean);
    const body = h("div.stack");
    const show = (index) => fill(body, ways[index][1]());
    const options = ways.map(([name], index) => [index, name]);
    show(0);
    return [
      picture && h("img.seen-card", { src: picture, alt: "The card in the photo" }),
      ways.length > 1 && segmented({ options, value: 0, onchange: show }),
      body,
    ];
  });
}

/** Ask for the card of a fold. `seen` is the server's answer on its photo, if there is one. */
export function pickClaimedCard({ carpet, value, seen }) {
  return pickCard({
    carpet,
    value: value || seen?.card || seen?.card_choices[0] || "",
    cards: value ? [] : (seen?.card_choices ?? []),
    picture: seen?.card_picture,
    decks: () => allDecks(carpet),
    codes: true,
  });
}

function tapTogether(carpet, value, done) {
  const picker = cardPicker({ carpet, value, onchange: (card) => (use.disabled = !card) });
  const use = button("Use this card", () => done(picker.value), { kind: "primary", big: true });
  use.disabled = !picker.value;
  return [picker, use];
}

function fromDecks(carpet, decks, done) {
  const list = h("div.stack");
  const section = ({ name, cards }) => [h("h3", name), cardChoices(carpet, cards, done)];
  whileBusy(list, async () => fill(list, (await decks()).map(section)));
  return list;
}

function scanOrType(carpet, done) {
  async function scan([photo]) {
    done(
      (await api.post("/v1/cards/scan", form({ photo: await shrunk(photo), carpet: carpet.name })))
        .card,
    );
  }
  const text = h("input", {
    type: "text",
    required: true,
    autocapitalize: "none",
    spellcheck: "false",
  });
  const submit = h("button", "Use what I typed");
  function onsubmit(event) {
    event.preventDefault();
    const request = { card: text.value, carpet: carpet.name };
    whileBusy(submit, async () => done((await api.post("/v1/cards/parse", request)).card));
  }
  const camera = {
    kind: "primary",
    big: true,
    icon: "qr",
    accept: "image/*",
    capture: "environment",
  };
  const hint = "The short code under the QR code, or words such as: red camel, blue, ?";
  return [
    h("p.muted", "Cards printed by magicfold carry a QR code that names them."),
    fileButton("Photograph the card", scan, camera),
    h("form.stack", { onsubmit }, field("Or type it", text, hint), submit),
  ];
}
