// One question of a scan: a picture that several cards share, and what it was read as.

import { cardPicker } from "../components/card-picker.js";
import { button, segmented } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { cardPicture, entryPicture } from "../components/pictures.js";
import { palette } from "../components/tray.js";
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/words.js";
import { REWARDS, cardPhoto } from "./deck-parts.js";

/**
 * A card as the server read it. All of it goes back with each answer.
 * @typedef {object} Scanned
 * @property {string | null} card
 * @property {number | null} clouds
 * @property {boolean} sure
 * @property {string | null} source
 * @property {string | null} doubt
 * @property {number[]} doubtful
 * @property {string} picture
 */
/**
 * @typedef {object} Question
 * @property {"entry" | "clouds" | "card"} about
 * @property {number[]} cards
 * @property {string | null} [proposal]
 * @property {number[][]} [boxes]
 */
/** @typedef {{answer?: string | number, clouds?: number | null, but?: number[]}} Reply */

/** A card's photo beside its reading. @param {object} carpet @param {Scanned} scanned */
export function cardPair(carpet, { picture, card, clouds, doubtful }) {
  const proposal = cardPicture(carpet, card ?? "", { clouds, djinn: clouds === 1 });
  const entries = proposal.querySelectorAll(".entry");
  for (const index of doubtful) entries[index]?.classList.add("in-doubt");
  return h("span.card-pair", cardPhoto(picture), card && proposal);
}

/** @param {string} picture @param {number[]} box */
function entryPhoto(picture, [left, top, right, bottom]) {
  const photo = cardPhoto(picture);
  const [width, height] = [right - left, bottom - top];
  Object.assign(photo.style, {
    width: `${100 / width}%`,
    height: `${100 / height}%`,
    left: `${(-100 * left) / width}%`,
    top: `${(-100 * top) / height}%`,
  });
  return h("span.entry-photo", photo);
}

/**
 * @param {object} carpet
 * @param {Question} question
 * @param {Scanned[]} cards
 * @param {(reply: Reply) => Promise<void>} send
 * @param {(index: number) => Promise<void>} fix Asks for the whole of one card.
 */
export function questionPanel(carpet, question, cards, send, fix) {
  const { about, proposal, boxes = [] } = question;
  const [first, ...more] = question.cards;
  /** @type {Set<number>} */
  const apart = new Set();
  /** @param {string | number} [answer] */
  const reply = (answer) => send({ answer, but: [...apart] });

  /** @param {number} index @param {number} at */
  function shown(index, at) {
    const { picture } = cards[index];
    if (about === "card") {
      const pair = cardPair(carpet, cards[index]);
      return h("button.card-choice", { type: "button", onclick: () => fix(index) }, pair);
    }
    function onclick() {
      if (!apart.delete(index)) apart.add(index);
      toggle.setAttribute("aria-pressed", String(apart.has(index)));
    }
    const properties = { type: "button", "aria-label": tr("This one differs"), onclick };
    const photo = about === "entry" ? entryPhoto(picture, boxes[at]) : cardPhoto(picture);
    const toggle = h("button.card-choice", { ...properties, "aria-pressed": "false" }, photo);
    return toggle;
  }

  async function pickEntry() {
    const entry = await sheet(tr("What does it show?"), (/** @type {any} */ close) => [
      entryPhoto(cards[first].picture, boxes[0]),
      palette(carpet, close, { partial: true }),
    ]);
    if (entry) await reply(entry);
  }

  const counts = [1, 2, 3].filter((count) => String(count) !== proposal);
  const { title, others } = {
    entry: () => ({
      title: [tr("Is it this?"), entryPicture(carpet, proposal)],
      others: button(tr("Fix"), pickEntry, { icon: "edit" }),
    }),
    clouds: () => ({
      title: proposal
        ? trn("{count} cloud on each?", "{count} clouds on each?", Number(proposal))
        : tr("How many clouds?"),
      others: counts.map((count) => button(String(count), () => reply(count))),
    }),
    card: () => ({
      title: cards[first].card ? tr("Read right?") : tr("Which card is this?"),
      others:
        !more.length &&
        button(cards[first].card ? tr("Fix") : tr("Tap it in"), () => fix(first), { icon: "edit" }),
    }),
  }[about]();
  const proposed = about === "card" ? cards[first].card : proposal;
  return h(
    "section.panel.stack.scan-question",
    { dataset: { about } },
    h("h2", title),
    h(
      "div.scan-answers",
      proposed && button(tr("Right"), () => reply(), { kind: "primary", icon: "check" }),
      others,
    ),
    about === "card" && h("p.muted.small", cards[first].doubt),
    more.length > 0 && h("p.muted.small", tr("First tap any that differs.")),
    h("div.scan-photos", question.cards.map(shown)),
  );
}

/**
 * Resolves to the card's name and clouds, or to null if it is to be left out.
 * @param {object} carpet @param {Scanned} scanned
 * @returns {Promise<Reply | null | undefined>}
 */
export function fixingSheet(carpet, scanned) {
  return sheet(tr("What does it show?"), (/** @type {(reply: Reply | null) => void} */ close) => {
    const onchange = (/** @type {string} */ card) => (keep.disabled = !card);
    const icons = cardPicker({ carpet, value: scanned.card ?? "", onchange });
    const clouds = segmented({ label: tr("Clouds"), options: REWARDS, value: scanned.clouds });
    const corrected = () => close({ answer: icons.value, clouds: clouds.value ?? null });
    const keep = button(tr("Done"), corrected, { kind: "primary", disabled: !icons.value });
    const photo = cardPhoto(scanned.picture);
    photo.classList.add("scan-sheet-photo");
    const leaveOut = button(tr("Leave it out"), () => close(null), { icon: "trash" });
    return [h("div.deck-card-head", photo, h("div.grow.stack", keep, leaveOut)), icons, clouds];
  });
}
