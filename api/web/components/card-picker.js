// Choosing a spell card: tapped together, picked from those at hand, scanned or typed.

import { api, form } from "../lib/api.js";
import { allDecks } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { shrunk } from "../lib/shrink.js";
import { tr, trc } from "../lib/words.js";
import { button, field, fileButton, segmented, whileBusy } from "./controls.js";
import { sheet } from "./dialog.js";
import { cardEntries, cardPicture } from "./pictures.js";
import { tray } from "./tray.js";

const MOST_LIKELY = 8;

/** The palette and its tray. `.value` is the card's notation, or "" while it is empty. */
export function cardPicker({ carpet, value = "", onchange }) {
  const element = h("div.picker");
  function changed(entries) {
    element.value = entries.join(", ");
    onchange?.(element.value);
  }
  const hint = tr("Tap the card's icons, in any order");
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
 * the card's photo. `likely` are guesses, shown above every other way. Resolves to the notation.
 */
export function pickCard({
  carpet,
  cards = [],
  value = "",
  decks,
  codes = false,
  picture,
  likely = [],
  title = tr("Which card?"),
}) {
  return sheet(title, (close) => {
    const ways = [
      cards.length > 0 && [trc("cards", "Saved"), () => cardChoices(carpet, cards, close)],
      [trc("way to name a card", "Tap"), () => tapTogether(carpet, value, close)],
      decks && [tr("From a deck"), () => fromDecks(carpet, decks, close)],
      codes && [trc("way to name a card", "Scan"), () => scanOrType(carpet, close)],
    ].filter(Boolean);
    const body = h("div.stack");
    const show = (index) => fill(body, ways[index][1]());
    const options = ways.map(([name], index) => [index, name]);
    show(0);
    return [
      picture && h("img.seen-card", { src: picture, alt: tr("The card in the photo") }),
      likely.length > 0 &&
        h(
          "div.likely-cards",
          { role: "group", "aria-label": tr("The likeliest cards") },
          cardChoices(carpet, likely, close),
        ),
      ways.length > 1 && segmented({ options, value: 0, onchange: show }),
      body,
    ];
  });
}

/** Ask for the card of the fold in `attempt`, if there is one, with the likeliest others first. */
export async function pickClaimedCard({ carpet, deck, value, attempt }) {
  const { seen, verdict } = attempt ?? {};
  const card = value || verdict?.card || seen?.card;
  const read = (verdict ?? seen)?.reading?.grid.map((row) => row.map((cell) => cell.candidates[0]));
  const face = attempt?.face ?? (read?.map((row) => row.join(", ")).join(" / ") || null);
  const guesses = seen?.card_choices ?? [];
  const query = { carpet: carpet.name, deck, face, card: card || guesses[0] };
  // Without the laptop the card can still be tapped together.
  const ranked = attempt && (await api.get("/v1/deck/likely", query).catch(() => null));
  const likely = new Set([seen?.card_in_photo, ...guesses, ...(ranked?.cards ?? [])]);
  return pickCard({
    carpet,
    value: card || guesses[0] || "",
    likely: [...likely].filter((one) => one && one !== card).slice(0, MOST_LIKELY),
    picture: seen?.card_picture,
    decks: () => allDecks(carpet),
    codes: true,
  });
}

function tapTogether(carpet, value, done) {
  const picker = cardPicker({ carpet, value, onchange: (card) => (use.disabled = !card) });
  const use = button(tr("Use this card"), () => done(picker.value), { kind: "primary", big: true });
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
  const submit = h("button", tr("Use what I typed"));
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
  const hint = tr("The short code under the QR code, or words such as: red camel, blue, ?");
  return [
    h("p.muted", tr("Cards printed by magicfold carry a QR code that names them.")),
    fileButton(tr("Photograph the card"), scan, camera),
    h("form.stack", { onsubmit }, field(tr("Or type it"), text, hint), submit),
  ];
}
