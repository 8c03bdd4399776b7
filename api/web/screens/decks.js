// Decks: the list, making a new one, and typing in the cards that one owns.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { columnPicker } from "../components/column-picker.js";
import {
  button,
  field,
  fileButton,
  notice,
  segmented,
  select,
  stepper,
  toggle,
  whileBusy,
} from "../components/controls.js";
import { bringIntoView } from "../components/dock.js";
import { glyph } from "../components/glyphs.js";
import { api, form, withQuery } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { STANDARD_DECK } from "../lib/decks.js";
import { fill, h, useStyles } from "../lib/dom.js";
import { carpetDraft } from "../lib/drafts.js";

import { go } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { inWords, tr, trn } from "../lib/words.js";
import { renderScan, scanDraft } from "./deck-scan.js";
import { keepDraft, keptDraft, mayReplaceDraft, renderDeck } from "./deck.js";

const ANY = [null, tr("Any")];
const numbers = (...values) => values.map((value) => [value, String(value)]);
const ASKS_FOR_CHOICES = new Set(["unclear_table", "unknown_encoding", "bad_deck"]);
const LIST_ROLES = [
  ["column", tr("Card")],
  ["clouds_column", tr("Clouds")],
];
const PARTS = new Map([
  ["new", renderMaker],
  ["type", renderTyping],
  ["scan", renderScan],
]);

export async function render(root, route) {
  const [carpet] = await Promise.all([
    loadCarpet(),
    useStyles(import.meta.url, "../styles/decks.css"),
  ]);
  const [part] = route.parts;
  await (part ? (PARTS.get(part) ?? renderDeck) : renderList)(root, route, carpet);
}

async function renderList(root, route, carpet) {
  route.setTitle(tr("Decks"), { back: "#/" });
  const { decks, in_use } = await api.get("/v1/decks", { carpet: carpet.name });
  const organizer = await isOrganizer();
  const scanned = scanDraft(carpet).load()?.cards.length;
  const unsaved = keptDraft(carpet);
  const notSaved = (count) => trn("{count} card, not saved", "{count} cards, not saved", count);
  const row = (href, title, text) =>
    h(
      "li",
      h(
        "a.deck-link",
        { href },
        glyph("cards"),
        h("span.grow", h("strong", title), h("span.muted.small", text)),
        glyph("next"),
      ),
    );
  fill(
    root,
    h(
      "ul.panel.list",
      unsaved &&
        row("#/decks/draft", unsaved.name ?? tr("A new deck"), notSaved(unsaved.cards.length)),
      scanned > 0 && row("#/decks/scan", tr("Scanned cards"), notSaved(scanned)),
      decks.map(({ name, cards }) =>
        row(
          withQuery("#/decks/saved", { name }),
          name,
          name === in_use
            ? trn("{count} card, known in photos", "{count} cards, known in photos", cards)
            : trn("{count} card", "{count} cards", cards),
        ),
      ),
      row(
        "#/decks/standard",
        STANDARD_DECK,
        tr("Made for this carpet, as the kit prints it. Not the cards in the box."),
      ),
    ),
    organizer &&
      h(
        "a.button.primary.big",
        { href: "#/decks/scan" },
        glyph("camera"),
        tr("Scan the cards in your box"),
      ),
    h("a.button.big", { href: "#/decks/new" }, glyph("dice"), tr("Make a new deck")),
    h("a.button.big", { href: "#/decks/type" }, glyph("edit"), tr("Enter the cards that you own")),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
}

/** A form that asks the server for a deck, and opens it as the draft. */
function deckForm(carpet, label, request, ...fields) {
  const trouble = h("div.stack");
  const submit = h("button.primary.big", label);
  const element = h("form.stack", { onsubmit }, fields, trouble, submit);

  async function use(deck) {
    if (!(await mayReplaceDraft(carpet))) return;
    keepDraft(carpet, deck);
    element.onopened?.();
    go("#/decks/draft");
  }

  /** `ask(choices)` sends the request. A list that is refused or guessed at shows its columns. */
  async function open(ask, choices = {}) {
    const onchange = (next) => whileBusy(trouble, () => open(ask, next));
    const picker = (preview) => columnPicker({ preview, roles: LIST_ROLES, choices, onchange });
    let deck;
    try {
      deck = await ask(choices);
    } catch (error) {
      if (error.name === "AbortError") return;
      const preview = error.details?.preview;
      const chooses = ASKS_FOR_CHOICES.has(error.code) || (preview && ask.isFile);
      fill(trouble, notice("bad", error.message), chooses && picker(preview));
      return bringIntoView(trouble);
    }
    if (!deck.preview?.code_page && !Object.keys(choices).length) return use(deck);
    fill(
      trouble,
      deck.warnings.map((warning) => notice("warn", warning)),
      picker(deck.preview),
      button(trn("Use {count} card", "Use {count} cards", deck.cards.length), () => use(deck), {
        kind: "primary",
      }),
    );
    bringIntoView(trouble);
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, () => open(request));
  }
  return Object.assign(element, { open });
}

function renderMaker(root, route, carpet) {
  route.setTitle(tr("Make a new deck"), { back: "#/decks" });
  const inputs = {
    count: stepper({ label: tr("Cards"), min: 1, max: 2000, value: 44 }),
    kind: segmented({
      label: tr("Kind"),
      options: [
        [null, tr("Both")],
        ["basic", tr("Basic")],
        ["advanced", tr("Advanced")],
      ],
      value: null,
    }),
    difficulty: segmented({
      label: tr("Difficulty"),
      options: [ANY, ["easy", tr("Easy")], ["medium", tr("Medium")], ["hard", tr("Hard")]],
      value: null,
    }),
    icons: segmented({
      label: tr("Icons on a card"),
      options: [ANY, ...numbers(1, 2, 3, 4)],
      value: null,
    }),
    distinct: toggle(tr("No face meets two cards"), false),
    min_folds: select([ANY, ...numbers(2, 3, 4, 5, 6)], null),
    max_folds: select([ANY, ...numbers(2, 3, 4, 5, 6)], null),
    max_layers: select([ANY, ...numbers(4, 6, 8, 9, 12, 16)], null),
    tucks: toggle(tr("Admit cards that need a tuck"), false),
  };
  const counts = [tr("Easy"), tr("Medium"), tr("Hard")].map((label) =>
    stepper({ label, max: 2000, value: 15 }),
  );
  const amount = h("div.stack", inputs.count, inputs.difficulty);
  const mixed = toggle(tr("Choose how many of each level"), false, (on) =>
    fill(amount, on ? counts : [inputs.count, inputs.difficulty]),
  );
  const seed = h("input", {
    type: "number",
    required: true,
    min: 0,
    max: 1e9,
    value: Math.floor(Math.random() * 1e4),
  });
  function request() {
    const options = Object.fromEntries(
      Object.entries(inputs).map(([name, input]) => [name, input.value]),
    );
    if (mixed.value)
      Object.assign(options, { count: null, difficulty: null, mix: counts.map((one) => one.value) });
    return api.post(
      "/v1/cards",
      { carpet: carpet.name, seed: Number(seed.value), ...options },
      { signal: route.signal },
    );
  }
  const more = h(
    "details",
    h("summary", tr("More options")),
    h(
      "div.stack",
      h(
        "div.tiles",
        field(tr("Fewest folds"), inputs.min_folds),
        field(tr("Most folds"), inputs.max_folds),
        field(tr("Most layers"), inputs.max_layers),
      ),
      h(
        "p.muted.small",
        tr("Paper is stiffer than cloth, so a printed carpet likes fewer layers."),
      ),
      inputs.tucks,
      field(tr("Seed"), seed, tr("The same seed and options always give the same deck.")),
    ),
  );
  const panel = h(
    "section.panel.stack",
    amount,
    mixed,
    inputs.kind,
    inputs.icons,
    inputs.distinct,
    more,
  );
  fill(root, deckForm(carpet, tr("Make the deck"), request, panel), carpetBar(carpet));
}

async function renderTyping(root, route, carpet) {
  route.setTitle(tr("Enter your cards"), { back: "#/decks" });
  const [first, second] = carpet.icons;
  const partial = [carpet.color_entries[0], carpet.symbol_entries[0], "?"].filter(Boolean);
  const example = `${inWords(`${first}, ${second}`)}; 2\n${inWords(partial.join(", "))}; 1`;
  const typed = carpetDraft("deck-typing", carpet);
  const text = h("textarea", {
    value: typed.load() ?? "",
    oninput: () => typed.save(text.value),
    rows: 8,
    required: true,
    spellcheck: "false",
    autocapitalize: "none",
    placeholder: example,
  });
  // Only the organizer may store the photos that a .deck file brings.
  const path = (await isOrganizer()) ? "/v1/decks/open" : "/v1/cards/check";
  const check = (deck, choices) =>
    api.post(path, form({ deck, carpet: carpet.name, ...choices }), { signal: route.signal });
  const [colors, symbols] = [carpet.colors, carpet.symbols].map((all) => inWords(all.join(", ")));
  const hint = [
    tr("One card on each line, then its clouds if you like."),
    colors && tr("Colors: {colors}.", { colors }),
    tr("Symbols: {symbols}.", { symbols }),
  ]
    .filter(Boolean)
    .join(" ");
  const typing = deckForm(
    carpet,
    tr("Check the cards"),
    (choices) => {
      typing.onopened = typed.drop;
      return check(text.value, choices);
    },
    field(tr("The cards"), text, hint),
  );
  async function tapIn() {
    if (!(await mayReplaceDraft(carpet))) return;
    keepDraft(carpet, { cards: [], warnings: [], notice: carpet.notice });
    go("#/decks/draft");
  }
  function openFile([file]) {
    typing.onopened = null;
    return typing.open(Object.assign((choices) => check(file, choices), { isFile: true }));
  }
  fill(
    root,
    h(
      "div.actions",
      button(tr("Tap them in"), tapIn, { icon: "tap" }),
      fileButton(tr("Open a file"), openFile, { icon: "upload" }),
    ),
    typing,
    carpetBar(carpet),
  );
}
