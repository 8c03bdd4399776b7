// One deck: its graded cards, which can be changed, saved and printed.

import { pickCard } from "../components/card-picker.js";
import { ownCarpetNotice } from "../components/carpet-choice.js";
import { button, notice, segmented } from "../components/controls.js";
import { ask, askText, sheet, toast } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { effort } from "../components/lesson.js";
import { cardPicture } from "../components/pictures.js";
import { api, download, form, saveFile, withQuery } from "../lib/api.js";
import { loadDeck } from "../lib/decks.js";
import { fill, h, plural } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { go } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { forget, recall, remember } from "../lib/store.js";
import { solveAddress } from "./solve.js";

const REWARDS = [
  [1, "1 and a Djinn"],
  [2, "2"],
  [3, "3"],
];
const SETS = [
  ["basic", "Basic"],
  ["advanced", "Advanced"],
];
const LEVEL_LOOKS = { easy: "good", hard: "gold" };

const draftKey = (carpet) => `draft.${carpet.fingerprint}`;

/** The deck that is being worked on stays on this device until it is saved or thrown away. */
export function keepDraft(carpet, deck) {
  remember(draftKey(carpet), deck);
}

export function keptDraft(carpet) {
  return recall(draftKey(carpet));
}

export async function renderDeck(root, route, carpet) {
  const [part] = route.parts;
  const name = part === "saved" ? route.query.get("name") : null;
  let isDraft = part === "draft";
  let deck = isDraft ? keptDraft(carpet) : await loadDeck(carpet, name);
  if (!deck) return go("#/decks", { replace: true });
  const organizer = await isOrganizer();
  route.setTitle(deck.name ?? "A new deck", { back: "#/decks" });

  /** The server grades the changed list, which then is the draft. */
  async function change(cards) {
    const text = cards
      .map(({ card, clouds = "", set = "" }) => `"${card}"; ${clouds}; ${set}`)
      .join("\n");
    const list = form({ deck: `card; clouds; set\n${text}`, carpet: carpet.name });
    const graded = cards.length ? await api.post("/v1/cards/check", list) : { ...deck, cards };
    deck = { ...graded, name: part === "standard" ? undefined : deck.name };
    isDraft = true;
    keepDraft(carpet, deck);
    history.replaceState(null, "", "#/decks/draft");
    draw();
  }

  async function add() {
    const card = await pickCard({ carpet, codes: true, title: "Add a card" });
    if (!card) return;
    const clouds = await sheet("How many clouds does it give?", (close) => [
      h("div.center", cardPicture(carpet, card)),
      h(
        "div.actions",
        REWARDS.map(([count, label]) =>
          button(label, () => close(count), { big: true, icon: "cloud" }),
        ),
      ),
      button("Let its difficulty decide", () => close(), { kind: "quiet" }),
    ]);
    await change([...deck.cards, { card, clouds }]);
  }

  async function edit(spell) {
    const changed = await cardSheet(carpet, spell);
    if (changed) await change(deck.cards.flatMap((other) => (other === spell ? changed : other)));
  }

  async function save() {
    const wanted = await askText("Save the deck", "Its name", {
      value: deck.name ?? "",
      maxlength: 64,
    });
    if (!wanted) return;
    const send = (overwrite) =>
      api.post("/v1/decks", { name: wanted, text: deck.text, carpet: carpet.name, overwrite });
    const saved = await send(false).catch(async (error) => {
      if (error.code !== "already_exists") throw error;
      const replace = await ask(`Replace ${wanted}?`, "A deck of that name is already saved.", {
        yes: "Replace it",
        danger: true,
      });
      return replace && send(true);
    });
    if (!saved) return;
    forget(draftKey(carpet));
    go(withQuery("#/decks/saved", { name: saved.name }), { replace: true });
    toast(`Saved ${saved.name}.`);
  }

  async function remove() {
    const title = isDraft ? "Throw this draft away?" : `Remove ${deck.name}?`;
    if (!(await ask(title, null, { yes: isDraft ? "Throw it away" : "Remove", danger: true })))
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
        cardPicture(carpet, spell.card, spell),
        grade(spell),
      );
    fill(
      root,
      h(
        "div.row.spread",
        h("h2", plural(cards.length, "card")),
        isDraft && organizer && cards.length > 0 && button("Save", save, { kind: "primary" }),
      ),
      deck.warnings.map((warning) => notice("warn", warning)),
      flagged > 0 &&
        notice(
          "bad",
          `No fold was found for ${plural(flagged, "card")}. Tap a flagged card to see why.`,
        ),
      cards.length > 0 &&
        h(
          "div.actions.tight-buttons",
          button("Cards", pdf("cards"), { icon: "print" }),
          button("Solutions", pdf("solutions"), { icon: "print" }),
          button("List", list, { icon: "download" }),
        ),
      deck.notice && ownCarpetNotice(),
      h("div.card-grid", cards.map(choice)),
      button("Add a card", add, { icon: "plus", kind: cards.length ? null : "primary" }),
      (isDraft || (name && organizer)) &&
        button(isDraft ? "Throw this draft away" : "Remove this deck", remove, {
          kind: "quiet",
          icon: "trash",
        }),
    );
  }

  draw();
}

function grade({ solvable, level, difficulty }) {
  if (solvable !== true)
    return h("span.badge.bad", solvable === false ? "impossible" : "no plain fold");
  return h("span.badge", { class: LEVEL_LOOKS[level] }, `${level} ${difficulty.toFixed(1)}`);
}

/** Resolves to the cards that take this one's place: itself changed, or none. */
function cardSheet(carpet, spell) {
  return sheet("This card", (close) => {
    const clouds = segmented({ label: "Clouds", options: REWARDS, value: spell.clouds });
    const set = segmented({ label: "Set", options: SETS, value: spell.set });
    const facts = [
      h("strong", spell.card),
      h("p.row", grade(spell), spell.solvable && h("span.badge", effort(spell))),
      h("code", spell.code),
    ];
    return [
      h("div.deck-card-head", cardPicture(carpet, spell.card), h("div.grow.stack.tight", facts)),
      spell.reason && notice("warn", spell.reason),
      h(
        "a.button",
        { href: solveAddress(spell.card) },
        glyph("fold"),
        spell.solvable ? "Show me how" : "See the nearest cards",
      ),
      clouds,
      set,
      h(
        "div.actions",
        button("Take it out", () => close([]), { icon: "trash" }),
        button("Keep changes", () => close([{ ...spell, clouds: clouds.value, set: set.value }]), {
          kind: "primary",
        }),
      ),
    ];
  });
}
