// Scanning the box: each card's photo beside what it was read as, to fix the few and save.

import { cardPicker } from "../components/card-picker.js";
import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, empty, fileButton, notice, segmented, spinner } from "../components/controls.js";
import { ask, mayLose, sheet } from "../components/dialog.js";
import { bringIntoView, dock } from "../components/dock.js";
import { goodPhoto } from "../components/good-photo.js";
import { cardPicture } from "../components/pictures.js";
import { api, form } from "../lib/api.js";
import { loadDeck } from "../lib/decks.js";
import { fill, h, plural } from "../lib/dom.js";
import { carpetDraft } from "../lib/drafts.js";
import { returnAddress } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { LONG_SIDES, shrunk } from "../lib/shrink.js";
import { tr } from "../lib/words.js";
import { REWARDS, cardPhoto, freeDeckName, saveDeck, saveDeckAs } from "./deck-parts.js";

/**
 * A card as the server read it. `checked` once a person has confirmed or corrected it.
 * @typedef {object} Scanned
 * @property {string | null} card
 * @property {number | null} clouds
 * @property {boolean} sure
 * @property {string | null} source
 * @property {string | null} doubt
 * @property {number[]} doubtful
 * @property {string} picture
 * @property {boolean} [checked]
 */
/** `into` names the saved deck that is added to. @typedef {{into: string | null, cards: Scanned[]}} Scan */
/** @typedef {import("../lib/drafts.js").KnownCloth & {name: string, notice: string | null}} Carpet */

const CAMERA = { icon: "camera", accept: "image/*", capture: "environment" };
const GALLERY = { icon: "picture", accept: "image/*", multiple: true };

/** @param {Carpet} carpet @returns {ReturnType<typeof carpetDraft<Scan>>} */
export function scanDraft(carpet) {
  return carpetDraft("scan", carpet);
}

/** @param {Scanned} scanned */
const isSettled = ({ sure, checked }) => sure || checked;

/** @param {HTMLElement} root @param {any} route @param {Carpet} carpet */
export async function renderScan(root, route, carpet) {
  const kept = scanDraft(carpet);
  const waiting = kept.load();
  /** @type {Scan} */
  const scan = waiting?.cards.length ? waiting : { into: null, cards: [] };
  scan.into = route.query.get("into") ?? scan.into;
  route.setTitle(scan.into ? `Add to ${scan.into}` : "Scan your cards", { back: "#/decks" });
  if (!(await isOrganizer())) {
    fill(root, empty("Only the organizer can scan a deck", "Do it on the laptop, or ask them."));
    return;
  }
  const status = h("div");

  /** @param {Scanned[]} cards */
  function change(cards) {
    scan.cards = cards;
    kept.save(scan);
    draw();
  }

  /** @param {Scanned} scanned @param {Scanned[]} others Itself changed, or nothing. */
  const replace = (scanned, others) =>
    change(scan.cards.flatMap((one) => (one === scanned ? others : one)));

  /** @param {File[]} files */
  async function addPhotos(files) {
    fill(status, spinner("Reading the cards"));
    bringIntoView(status);
    try {
      const photos = [];
      for (const file of files) photos.push(await shrunk(file, LONG_SIDES.table));
      const request = form({ photos, carpet: carpet.name, deck: scan.into });
      /** @type {{cards: Scanned[]}} */
      const { cards } = await api.post("/v1/decks/scan", request, { signal: route.signal });
      const had = new Set(scan.cards.map(({ picture }) => picture));
      fill(status);
      change([...scan.cards, ...cards.filter(({ picture }) => !had.has(picture))]);
    } catch (error) {
      fill(status, notice("bad", /** @type {Error} */ (error).message));
      bringIntoView(status);
    }
  }

  /** @param {Scanned} scanned */
  async function fix(scanned) {
    const fixed = await fixingSheet(carpet, scanned);
    if (fixed) replace(scanned, fixed);
  }

  async function save() {
    const settled = scan.cards.filter(isSettled);
    const open = scan.cards.length - settled.length;
    const question = `Save without the ${plural(open, "card")} that you have not checked?`;
    const later = "Each is learned when somebody taps it in during a game.";
    if (open && !(await ask(question, later, { yes: "Save the rest", no: "Check them" }))) return;
    const scanned = settled
      .filter(({ source, checked }) => checked || source !== "learned")
      .map(({ card, picture, clouds }) => ({ card, picture, clouds }));
    const [box, contents] = [tr("My box"), { scanned, pictures: [], use: true }];
    if (route.guided) {
      const name = await freeDeckName(carpet, box);
      return saveDeck(carpet, { ...contents, name }, kept.drop, returnAddress(route));
    }
    if (!scan.into) return saveDeckAs(carpet, box, contents, kept.drop);
    const { name, text } = await loadDeck(carpet, scan.into).catch((/** @type {any} */ error) => {
      // The deck was removed meanwhile, so the next Save makes a new one.
      if (error.code === "deck_not_found") scan.into = null;
      throw error;
    });
    await saveDeck(carpet, { name, text, scanned, overwrite: true, use: true }, kept.drop);
  }

  async function startOver() {
    if (await mayLose(plural(scan.cards.length, "scanned card"))) change([]);
  }

  /** @param {Scanned} scanned */
  function pair({ picture, card, clouds, doubtful, checked }) {
    const proposal = cardPicture(carpet, card ?? "", { clouds, djinn: clouds === 1 });
    const entries = proposal.querySelectorAll(".entry");
    for (const index of checked ? [] : doubtful) entries[index]?.classList.add("in-doubt");
    return h("span.card-pair", cardPhoto(picture), card && proposal);
  }

  /** A checked card keeps its place and its buttons, so that the next tap meets what it aimed at.
   * @param {Scanned} scanned */
  function doubtfulCard(scanned) {
    const { card, checked, doubt } = scanned;
    const confirm = () => replace(scanned, [{ ...scanned, checked: true }]);
    return h(
      "li.panel.doubtful-card",
      pair(scanned),
      h(
        "div.stack.tight",
        card &&
          button(checked ? "Checked" : "Right", confirm, {
            icon: "check",
            disabled: checked,
          }),
        button(card ? "Fix" : "Tap it in", () => fix(scanned), { icon: "edit" }),
      ),
      doubt && h("p.muted.small", doubt),
    );
  }

  function draw() {
    const { cards } = scan;
    if (!cards.length) {
      fill(
        root,
        instructions(addPhotos),
        status,
        !route.guided && [carpet.notice && ownCarpetNotice(), carpetBar(carpet)],
      );
      return;
    }
    const [sure, doubtful] = [true, false].map((is) => cards.filter((one) => one.sure === is));
    const open = cards.filter((one) => !isSettled(one)).length;
    const sureCard = (/** @type {Scanned} */ scanned) =>
      h("button.card-choice", { type: "button", onclick: () => fix(scanned) }, pair(scanned));
    fill(
      root,
      doubtful.length > 0 && [
        h("h2", `${plural(doubtful.length, "card")} to check`),
        h("ul.plain-list.stack", doubtful.map(doubtfulCard)),
      ],
      sure.length > 0 && [
        h("h2", `${plural(sure.length, "card")} read`),
        h("p.muted", "Tap any that is wrong."),
        h("div.card-grid.of-pairs", sure.map(sureCard)),
      ],
      status,
      fileButton("Choose more photos", addPhotos, GALLERY),
      button("Start over", startOver, { kind: "quiet", icon: "trash" }),
      dock(
        `${plural(cards.length, "card")}, ${open ? `${open} still to check` : "none left to check"}`,
        fileButton("Next photo", addPhotos, CAMERA),
        button("Save", save, { kind: "primary", disabled: open === cards.length }),
      ),
    );
  }

  draw();
}

/** @param {(files: File[]) => Promise<void>} addPhotos */
function instructions(addPhotos) {
  return [
    h("h2", tr("Photograph your cards once")),
    goodPhoto("cards"),
    h("p", tr("Lay a dozen face up, a little apart and without glare. Then the next dozen.")),
    fileButton("Photograph the cards", addPhotos, { ...CAMERA, kind: "primary", big: true }),
    fileButton("Choose photos", addPhotos, GALLERY),
  ];
}

/**
 * Resolves to the cards that take this one's place: itself corrected, or none.
 * @param {Carpet} carpet @param {Scanned} scanned
 * @returns {Promise<Scanned[] | undefined>}
 */
function fixingSheet(carpet, scanned) {
  return sheet("What does it show?", (/** @type {(cards: Scanned[]) => void} */ close) => {
    const onchange = (/** @type {string} */ card) => (keep.disabled = !card);
    const icons = cardPicker({ carpet, value: scanned.card ?? "", onchange });
    const clouds = segmented({ label: "Clouds", options: REWARDS, value: scanned.clouds });
    const corrected = () =>
      close([{ ...scanned, card: icons.value, clouds: clouds.value ?? null, checked: true }]);
    const keep = button("Done", corrected, { kind: "primary", disabled: !icons.value });
    const photo = cardPhoto(scanned.picture);
    photo.classList.add("scan-sheet-photo");
    const leaveOut = button("Leave it out", () => close([]), { icon: "trash" });
    return [h("div.deck-card-head", photo, h("div.grow.stack", keep, leaveOut)), icons, clouds];
  });
}
