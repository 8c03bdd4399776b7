// One deck: its graded cards, which can be changed, saved and printed.

import { pickCard } from "../components/card-picker.js";
import { ownCarpetNotice } from "../components/carpet-choice.js";
import { button, notice, segmented, toggle } from "../components/controls.js";
import { ask, mayLose, sheet, showError } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { effort } from "../components/lesson.js";
import { cardPicture } from "../components/pictures.js";
import { api, download, form, saveFile, withQuery } from "../lib/api.js";
import { cardPhotoAddress, loadDeck } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { carpetKey } from "../lib/drafts.js";

import { go } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { forget, recall, remember } from "../lib/store.js";
import { decimal, inWords, tr, trc, trn } from "../lib/words.js";
import { exportCards } from "./card-export.js";
import { showReport } from "./deck-report.js";
import { REWARDS, cardPhoto, saveDeckAs } from "./deck-parts.js";
import { solveAddress } from "./solve.js";

const SETS = [
  ["basic", tr("Basic")],
  ["advanced", tr("Advanced")],
];
const LEVELS = { easy: tr("easy"), medium: tr("medium"), hard: tr("hard") };
const LEVEL_LOOKS = { easy: "good", hard: "gold" };

const draftKey = (carpet) => carpetKey("draft", carpet);

/** The deck that is being worked on stays on this device until it is saved or thrown away. */
export function keepDraft(carpet, deck) {
  remember(draftKey(carpet), deck);
}

export function keptDraft(carpet) {
  return recall(draftKey(carpet));
}

/** Whether another deck may take the draft's place. It asks if that would lose any card. */
export async function mayReplaceDraft(carpet) {
  const { cards = [], name } = keptDraft(carpet) ?? {};
  const what = name
    ? tr("your unsaved changes to {name}", { name })
    : trn("{count} unsaved card", "{count} unsaved cards", cards.length);
  return !cards.length || mayLose(what);
}

export async function renderDeck(root, route, carpet) {
  const [part] = route.parts;
  const name = part === "saved" ? route.query.get("name") : null;
  let isDraft = part === "draft";
  let deck = isDraft ? keptDraft(carpet) : await loadDeck(carpet, name);
  if (!deck) return go("#/decks", { replace: true });
  const organizer = await isOrganizer();
  route.setTitle(deck.name ?? tr("A new deck"), { back: "#/decks" });

  /** The server grades the changed list, which then is the draft. */
  async function change(cards, pictures = deck.pictures) {
    if (!isDraft && !(await mayReplaceDraft(carpet))) return;
    const text = cards
      .map(({ card, clouds = "", set = "" }) => `"${card}"; ${clouds}; ${set}`)
      .join("\n");
    const list = form({ deck: `card; clouds; set\n${text}`, carpet: carpet.name });
    const graded = cards.length ? await api.post("/v1/cards/check", list) : { ...deck, cards };
    const kept = { name: part === "standard" ? undefined : deck.name, in_use: deck.in_use };
    deck = { ...graded, ...kept, pictures };
    isDraft = true;
    keepDraft(carpet, deck);
    history.replaceState(history.state, "", "#/decks/draft");
    draw();
  }

  const photoOf = (spell) => deck.pictures?.find(({ card }) => card === spell.card)?.picture;

  async function add() {
    const card = await pickCard({ carpet, codes: true, title: tr("Add a card") });
    if (!card) return;
    const clouds = await sheet(tr("How many clouds does it give?"), (close) => [
      h("div.center", cardPicture(carpet, card)),
      h(
        "div.actions",
        REWARDS.map(([count, label]) =>
          button(label, () => close(count), { big: true, icon: "cloud" }),
        ),
      ),
      button(tr("Let its difficulty decide"), () => close(null), { kind: "quiet" }),
    ]);
    if (clouds !== undefined) await change([...deck.cards, { card, clouds: clouds ?? undefined }]);
  }

  async function edit(spell) {
    const changed = await cardSheet(carpet, spell, photoOf(spell));
    if (!changed) return;
    const [{ card } = spell] = changed;
    await change(
      deck.cards.flatMap((other) => (other === spell ? changed : other)),
      deck.pictures?.map((one) => (one.card === spell.card ? { ...one, card } : one)),
    );
  }

  async function report() {
    const rewarded = await showReport(carpet, deck);
    if (rewarded) await change(rewarded);
  }

  async function save() {
    const { text, pictures = [] } = deck;
    const use = pictures.length > 0 && deck.in_use !== false;
    await saveDeckAs(carpet, deck.name ?? "", { text, pictures, use }, () =>
      forget(draftKey(carpet)),
    );
  }

  function use(chosen) {
    const choice = { name: chosen ? deck.name : null, carpet: carpet.name };
    api
      .put("/v1/deck-in-use", choice)
      .then(({ in_use }) => (deck.in_use = in_use === deck.name))
      .catch((error) => {
        draw();
        showError(error);
      });
  }

  async function remove() {
    const title = isDraft
      ? tr("Throw this draft away?")
      : tr("Remove {name}?", { name: deck.name });
    if (
      !(await ask(title, null, { yes: isDraft ? tr("Throw it away") : tr("Remove"), danger: true }))
    )
      return;
    if (isDraft) forget(draftKey(carpet));
    else await api.delete(withQuery("/v1/deck", { name: deck.name, carpet: carpet.name }));
    go("#/decks", { replace: true });
  }

  function draw() {
    const { cards } = deck;
    const flagged = cards.filter(({ solvable }) => solvable !== true).length;
    const pdf = (what) => () =>
      download("/v1/print", {
        body: { what, deck: deck.text, carpet: carpet.name, paper: usualPaper() },
      });
    // The byte-order mark makes Excel read names in any script.
    const list = () =>
      saveFile(new Blob(["\ufeff", deck.text], { type: "text/csv" }), `${deck.name ?? "deck"}.csv`);
    const choice = (spell) =>
      h(
        "button.card-choice.graded",
        { type: "button", onclick: () => edit(spell) },
        photoOf(spell)
          ? h("span.card-pair", cardPhoto(photoOf(spell)), cardPicture(carpet, spell.card, spell))
          : cardPicture(carpet, spell.card, spell),
        grade(spell),
      );
    const isSaved = !isDraft && Boolean(name);
    const pictured = deck.pictures?.length > 0;
    const file = () => download(withQuery("/v1/deck/file", { name, carpet: carpet.name }));
    fill(
      root,
      h(
        "div.row.spread",
        h("h2", trn("{count} card", "{count} cards", cards.length)),
        isDraft && organizer && cards.length > 0 && button(tr("Save"), save, { kind: "primary" }),
      ),
      isDraft &&
        !organizer &&
        notice("info", tr("These cards stay on this device. Only the organizer can save a deck.")),
      isSaved &&
        organizer &&
        h("section.panel", toggle(tr("Know these cards in photos"), deck.in_use, use)),
      deck.warnings.map((warning) => notice("warn", warning)),
      flagged > 0 &&
        notice(
          "bad",
          trn(
            "No fold was found for {count} card. Tap a flagged card to see why.",
            "No fold was found for {count} cards. Tap a flagged card to see why.",
            flagged,
          ),
        ),
      cards.length > 0 &&
        h(
          "div.actions.tight-buttons",
          button(tr("Cards"), pdf("cards"), { icon: "print" }),
          button(tr("Solutions"), pdf("solutions"), { icon: "print" }),
          button(tr("Export"), () => void exportCards(carpet, deck.text), { icon: "cards" }),
          button(tr("Report"), report, { icon: "list" }),
          button(tr("List"), list, { icon: "download" }),
          isSaved && pictured && button(tr("With photos"), file, { icon: "download" }),
        ),
      deck.notice && ownCarpetNotice(),
      h("div.card-grid", { class: pictured && "of-pairs" }, cards.map(choice)),
      button(tr("Add a card"), add, { icon: "plus", kind: cards.length ? null : "primary" }),
      isSaved &&
        organizer &&
        h(
          "a.button",
          { href: withQuery("#/decks/scan", { into: deck.name }) },
          glyph("camera"),
          tr("Scan more cards"),
        ),
      (isDraft || (name && organizer)) &&
        button(isDraft ? tr("Throw this draft away") : tr("Remove this deck"), remove, {
          kind: "quiet",
          icon: "trash",
        }),
    );
  }

  draw();
}

function grade({ solvable, level, difficulty }) {
  if (solvable !== true)
    return h("span.badge.bad", solvable === false ? tr("impossible") : tr("no plain fold"));
  return h("span.badge", { class: LEVEL_LOOKS[level] }, `${LEVELS[level]} ${decimal(difficulty)}`);
}

/** Resolves to the cards that take this one's place: itself changed, or none. */
function cardSheet(carpet, spell, photo) {
  return sheet(tr("This card"), (close) => {
    const clouds = segmented({ label: tr("Clouds"), options: REWARDS, value: spell.clouds });
    const set = segmented({ label: trc("cards", "Set"), options: SETS, value: spell.set });
    const facts = [
      h("strong", inWords(spell.card)),
      h("p.row", grade(spell), spell.solvable && h("span.badge", effort(spell))),
      h("code", spell.code),
    ];
    const changed = (card) => close([{ card, clouds: clouds.value, set: set.value }]);
    async function changeIcons() {
      const picture = photo && cardPhotoAddress(photo);
      const card = await pickCard({ carpet, value: spell.card, picture, title: tr("Its icons") });
      if (card) changed(card);
    }
    return [
      h(
        "div.deck-card-head",
        photo && cardPhoto(photo),
        cardPicture(carpet, spell.card),
        h("div.grow.stack.tight", facts),
      ),
      spell.reason && notice("warn", spell.reason),
      h(
        "a.button",
        { href: solveAddress(spell.card) },
        glyph("fold"),
        spell.solvable ? tr("Show me how") : tr("See the nearest cards"),
      ),
      button(tr("Change its icons"), changeIcons, { icon: "edit" }),
      clouds,
      set,
      h(
        "div.actions",
        button(tr("Take it out"), () => close([]), { icon: "trash" }),
        button(tr("Keep changes"), () => changed(spell.card), {
          kind: "primary",
        }),
      ),
    ];
  });
}
