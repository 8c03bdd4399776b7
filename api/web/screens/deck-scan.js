// Scanning the box: one question at a time, above each card's photo and what it was read as.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, empty, fileButton, notice, spinner } from "../components/controls.js";
import { ask, mayLose } from "../components/dialog.js";
import { bringIntoView, dock } from "../components/dock.js";
import { goodPhoto } from "../components/good-photo.js";
import { api, form } from "../lib/api.js";
import { loadDeck } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { carpetDraft } from "../lib/drafts.js";
import { returnAddress } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { LONG_SIDES, shrunk } from "../lib/shrink.js";
import { tr, trn } from "../lib/words.js";
import { freeDeckName, saveDeck, saveDeckAs } from "./deck-parts.js";
import { cardPair, fixingSheet, questionPanel } from "./scan-question.js";

/** @typedef {import("./scan-question.js").Scanned} Scanned */
/** @typedef {import("./scan-question.js").Question} Question */
/** @typedef {{cards: Scanned[], questions: Question[]}} Read */
/** `into` names the saved deck that is added to. @typedef {Read & {into: string | null}} Scan */
/** @typedef {import("../lib/drafts.js").KnownCloth & {name: string, notice: string | null}} Carpet */

const CAMERA = { icon: "camera", accept: "image/*", capture: "environment" };
const GALLERY = { icon: "picture", accept: "image/*", multiple: true };

/** @param {Carpet} carpet @returns {ReturnType<typeof carpetDraft<Scan>>} */
export function scanDraft(carpet) {
  return carpetDraft("scan", carpet);
}

/** @param {HTMLElement} root @param {any} route @param {Carpet} carpet */
export async function renderScan(root, route, carpet) {
  const kept = scanDraft(carpet);
  const waiting = kept.load();
  /** @type {Scan} */
  const scan = waiting?.cards.length ? waiting : { into: null, cards: [], questions: [] };
  scan.into = route.query.get("into") ?? scan.into;
  route.setTitle(scan.into ? tr("Add to {deck}", { deck: scan.into }) : tr("Scan your cards"), {
    back: "#/decks",
  });
  if (!(await isOrganizer())) {
    fill(
      root,
      empty(tr("Only the organizer can scan a deck"), tr("Do it on the laptop, or ask them.")),
    );
    return;
  }
  const status = h("div");

  /** @param {Read} read */
  function change({ cards, questions }) {
    kept.save(Object.assign(scan, { cards, questions }));
    draw();
  }

  /** Has the cards read together. @param {Scanned[]} cards @param {object} [reply] */
  async function settle(cards, reply) {
    if (!cards.length) return change({ cards, questions: [] });
    const request = { cards, ...reply, carpet: carpet.name };
    change(await api.post("/v1/decks/scan/answers", request, { signal: route.signal }));
  }

  /** @param {File[]} files */
  async function addPhotos(files) {
    fill(status, spinner(tr("Reading the cards")));
    bringIntoView(status);
    try {
      const photos = [];
      for (const file of files) photos.push(await shrunk(file, LONG_SIDES.table));
      const request = form({ photos, carpet: carpet.name, deck: scan.into });
      /** @type {Read & {warnings: string[]}} */
      const read = await api.post("/v1/decks/scan", request, { signal: route.signal });
      const had = new Set(scan.cards.map(({ picture }) => picture));
      const added = read.cards.filter(({ picture }) => !had.has(picture));
      if (had.size) await settle([...scan.cards, ...added]);
      else change(read);
      fill(
        status,
        read.warnings.map((warning) => notice("warn", warning)),
      );
      window.scrollTo(0, 0);
    } catch (error) {
      fill(status, notice("bad", /** @type {Error} */ (error).message));
      bringIntoView(status);
    }
  }

  /** @param {number} index */
  async function fix(index) {
    const reply = await fixingSheet(carpet, scan.cards[index]);
    if (reply) await settle(scan.cards, { question: { about: "card", cards: [index] }, ...reply });
    else if (reply === null) await settle(scan.cards.filter((_, other) => other !== index));
  }

  async function save() {
    const settled = scan.cards.filter(({ sure }) => sure);
    const open = scan.cards.length - settled.length;
    const question = trn(
      "Save without the {count} card that you have not checked?",
      "Save without the {count} cards that you have not checked?",
      open,
    );
    const later = tr("You can name the rest during a game.");
    const choices = { yes: tr("Save the rest"), no: tr("Check them") };
    if (open && !(await ask(question, later, choices))) return;
    const scanned = settled
      .filter(({ source }) => source !== "learned")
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
    const what = trn("{count} scanned card", "{count} scanned cards", scan.cards.length);
    if (await mayLose(what)) await settle([]);
  }

  function draw() {
    const { cards, questions } = scan;
    if (!cards.length) {
      fill(
        root,
        instructions(addPhotos),
        status,
        !route.guided && [carpet.notice && ownCarpetNotice(), carpetBar(carpet)],
      );
      return;
    }
    const [question] = questions;
    const open = cards.filter(({ sure }) => !sure).length;
    /** @param {object} reply */
    async function send(reply) {
      await settle(cards, { question, ...reply });
      /** @type {HTMLElement | null} */ (root.querySelector(".scan-answers button"))?.focus();
    }
    /** @param {Scanned} scanned @param {number} index */
    const choice = (scanned, index) =>
      h(
        "button.card-choice",
        { type: "button", onclick: () => fix(index) },
        cardPair(carpet, scanned),
      );
    const size = trn("{count} card", "{count} cards", cards.length);
    fill(
      root,
      status,
      question && questionPanel(carpet, question, cards, send, fix),
      h("h2", tr("The cards so far")),
      h("p.muted", tr("Tap any that is wrong.")),
      h("div.card-grid.of-pairs", cards.map(choice)),
      fileButton(tr("Choose more photos"), addPhotos, GALLERY),
      button(tr("Start over"), startOver, { kind: "quiet", icon: "trash" }),
      dock(
        open
          ? tr("{size}, {open} still to check", { size, open })
          : tr("{size}, none left to check", { size }),
        fileButton(tr("Next photo"), addPhotos, CAMERA),
        button(tr("Save"), save, {
          kind: question ? null : "primary",
          disabled: open === cards.length,
        }),
      ),
    );
  }

  // The first release kept no questions, and marked the cards that a person had checked.
  if (scan.questions) draw();
  else
    await settle(
      scan.cards.map((one) => ("checked" in one ? { ...one, sure: true, source: null } : one)),
    );
}

/** @param {(files: File[]) => Promise<void>} addPhotos */
function instructions(addPhotos) {
  return [
    h("h2", tr("Photograph your cards once")),
    goodPhoto("cards"),
    h("p", tr("Lay a dozen face up, a little apart and without glare. Then the next dozen.")),
    fileButton(tr("Photograph the cards"), addPhotos, { ...CAMERA, kind: "primary", big: true }),
    fileButton(tr("Choose photos"), addPhotos, GALLERY),
  ];
}
