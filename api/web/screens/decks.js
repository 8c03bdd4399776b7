// Decks: the list, making a new one, and typing in the cards that one owns.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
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
import { glyph } from "../components/glyphs.js";
import { api, form, withQuery } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { STANDARD_DECK } from "../lib/decks.js";
import { fill, h, plural } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { keepDraft, keptDraft, renderDeck } from "./deck.js";

const ANY = [null, "Any"];
const numbers = (...values) => values.map((value) => [value, String(value)]);
const PARTS = new Map([
  ["new", renderMaker],
  ["type", renderTyping],
]);

export async function render(root, route) {
  const carpet = await loadCarpet();
  const [part] = route.parts;
  await (part ? (PARTS.get(part) ?? renderDeck) : renderList)(root, route, carpet);
}

async function renderList(root, route, carpet) {
  route.setTitle("Decks", { back: "#/" });
  const { decks } = await api.get("/v1/decks", { carpet: carpet.name });
  const draft = keptDraft(carpet);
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
      draft &&
        row(
          "#/decks/draft",
          draft.name ?? "A new deck",
          `${plural(draft.cards.length, "card")}, not saved`,
        ),
      decks.map(({ name, cards }) =>
        row(withQuery("#/decks/saved", { name }), name, plural(cards, "card")),
      ),
      row("#/decks/standard", STANDARD_DECK, "Basic and advanced, as the kit prints it"),
    ),
    h("a.button.primary.big", { href: "#/decks/new" }, glyph("dice"), "Make a new deck"),
    h("a.button.big", { href: "#/decks/type" }, glyph("edit"), "Enter the cards that you own"),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
}

/** A form that asks the server for a deck, and opens it as the draft. */
function deckForm(carpet, label, request, ...fields) {
  const trouble = h("div");
  const submit = h("button.primary.big", label);
  const open = (asked) =>
    asked.then(
      (deck) => {
        keepDraft(carpet, deck);
        go("#/decks/draft");
      },
      (error) => fill(trouble, notice("bad", error.message)),
    );
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, () => open(request()));
  }
  return Object.assign(h("form.stack", { onsubmit }, fields, trouble, submit), { open });
}

function renderMaker(root, route, carpet) {
  route.setTitle("Make a new deck", { back: "#/decks" });
  const inputs = {
    count: stepper({ label: "Cards", min: 1, max: 2000, value: 44 }),
    kind: segmented({
      label: "Kind",
      options: [
        [null, "Both"],
        ["basic", "Basic"],
        ["advanced", "Advanced"],
      ],
      value: null,
    }),
    difficulty: segmented({
      label: "Difficulty",
      options: [ANY, ["easy", "Easy"], ["medium", "Medium"], ["hard", "Hard"]],
      value: null,
    }),
    icons: segmented({
      label: "Icons on a card",
      options: [ANY, ...numbers(1, 2, 3, 4)],
      value: null,
    }),
    max_folds: select([ANY, ...numbers(2, 3, 4, 5, 6)], null),
    max_layers: select([ANY, ...numbers(4, 6, 8, 9, 12, 16)], null),
    tucks: toggle("Admit cards that need a tuck", false),
  };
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
    return api.post(
      "/v1/cards",
      { carpet: carpet.name, seed: Number(seed.value), ...options },
      { signal: route.signal },
    );
  }
  const more = h(
    "details",
    h("summary", "More options"),
    h(
      "div.stack",
      h(
        "div.tiles",
        field("Most folds", inputs.max_folds),
        field("Most layers", inputs.max_layers),
      ),
      h("p.muted.small", "Paper is stiffer than cloth, so a printed carpet likes fewer layers."),
      inputs.tucks,
      field("Seed", seed, "The same seed and options always give the same deck."),
    ),
  );
  const panel = h(
    "section.panel.stack",
    inputs.count,
    inputs.kind,
    inputs.difficulty,
    inputs.icons,
    more,
  );
  fill(root, deckForm(carpet, "Make the deck", request, panel), carpetBar(carpet));
}

function renderTyping(root, route, carpet) {
  route.setTitle("Enter your cards", { back: "#/decks" });
  const [first, second] = carpet.icons;
  const example = `${first}, ${second}; 2\n${carpet.color_entries[0]}, ${carpet.symbol_entries[0]}, ?; 1`;
  const text = h("textarea", {
    rows: 8,
    required: true,
    spellcheck: "false",
    autocapitalize: "none",
    placeholder: example,
  });
  const check = (deck) =>
    api.post("/v1/cards/check", form({ deck, carpet: carpet.name }), { signal: route.signal });
  const hint = `One card on each line, then its clouds if you like. Colors: ${carpet.colors.join(", ")}. Symbols: ${carpet.symbols.join(", ")}.`;
  const typing = deckForm(
    carpet,
    "Check the cards",
    () => check(text.value),
    field("The cards", text, hint),
  );
  function tapIn() {
    keepDraft(carpet, { cards: [], warnings: [], notice: carpet.notice });
    go("#/decks/draft");
  }
  fill(
    root,
    h(
      "div.actions",
      button("Tap them in", tapIn, { icon: "tap" }),
      fileButton("Open a list", ([file]) => typing.open(check(file)), { icon: "upload" }),
    ),
    typing,
    carpetBar(carpet),
  );
}
