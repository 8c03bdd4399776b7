// Print and play: the PDFs, and the carpet's art for a fabric shop.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, field, segmented, select, stepper, toggle } from "../components/controls.js";
import { api, download } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { deckOptions, loadDeck } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { keepFields } from "../lib/drafts.js";
import { choosePaper, usualPaper } from "../lib/paper.js";
import { exportCards } from "./card-export.js";

const MOST_PLAYERS = 300;
const PIECES = [
  ["carpet", "Carpet", "Both sides, aligned for duplex printing"],
  ["cards", "Spell cards", "Poker size, with cut marks and backs"],
  ["solutions", "Solutions", "A booklet with a fold for every card"],
  ["report", "Report", "How the deck is spread, on one sheet"],
  ["track", "Track", "From the start to the Sky Palace"],
  ["tokens", "Tokens", "Initiative, Djinn, cobras and meeples"],
  ["rules", "Rules", "One page"],
];
const USES_THE_DECK = ["kit", "cards", "solutions", "report"];

export async function render(root, route) {
  route.setTitle("Print and play", { back: "#/" });
  const carpet = await loadCarpet();
  const [decks, { boards }] = await Promise.all([deckOptions(carpet), api.get("/v1/boards")]);
  const board = select(
    [[null, "magicfold's own track"], ...boards.map(({ name }) => [name, name])],
    null,
  );
  const deck = select(decks, "");
  const papers = [
    ["a4", "A4"],
    ["letter", "Letter"],
  ];
  const paper = segmented({
    label: "Paper",
    options: papers,
    value: usualPaper(),
    onchange: choosePaper,
  });
  const players = stepper({ label: "Players", min: 2, max: MOST_PLAYERS, value: 4 });
  const grayscale = toggle("Grayscale", false);
  const singleSided = toggle("Single-sided: fold and glue", false);
  const solutions = toggle("With the solutions", false);
  const deckText = async () => (deck.value ? (await loadDeck(carpet, deck.value)).text : undefined);

  async function print(what, more) {
    const body = {
      what,
      carpet: carpet.name,
      deck: USES_THE_DECK.includes(what) ? await deckText() : undefined,
      board: board.value,
      paper: paper.value,
      grayscale: grayscale.value,
      single_sided: singleSided.value,
      ...more,
    };
    await download("/v1/print", { body });
  }

  const piece = ([what, title, text]) =>
    h(
      "li",
      h("div.grow", h("strong", title), h("p.muted.small", text)),
      button("PDF", () => print(what), { icon: "download", "aria-label": `${title} as PDF` }),
    );
  const art = (side) =>
    ["svg", "png"].map((format) =>
      button(
        `${side === "front" ? "Front" : "Back"}, ${format.toUpperCase()}`,
        () => print("carpet", { format, side, single_sided: false }),
        { icon: "download" },
      ),
    );
  fill(
    root,
    h(
      "section.panel.stack.tight",
      paper,
      grayscale,
      singleSided,
      decks.length > 1 && field("Deck", deck),
      boards.length > 0 && field("Board", board),
    ),
    h(
      "section.panel.stack",
      h("h2", "The whole game"),
      h(
        "p.muted",
        "A carpet for each player, and for each table a deck, the track and the tokens, with one page of rules. Print at actual size, turning on the long edge.",
      ),
      players,
      solutions,
      button("Download the kit", () => print("kit", { players: players.value, solutions: solutions.value }), {
        kind: "primary",
        big: true,
        icon: "download",
      }),
    ),
    h(
      "section.panel.stack",
      h("h2", "Learn to fold"),
      h(
        "p.muted",
        "Worksheets for children, from one fold upward with one new idea at a time, and an answer key.",
      ),
      button("Download the worksheets", () => print("course"), { icon: "download" }),
    ),
    h("section.panel", h("h2", "One piece"), h("ul.list", PIECES.map(piece))),
    h(
      "section.panel.stack",
      h("h2", "Cards for a print shop"),
      h("p.muted", "Any size, with bleed and your own back. Also for Tabletop Simulator."),
      button("Export the cards", async () => void exportCards(carpet, await deckText()), { icon: "cards" }),
    ),
    h(
      "section.panel.stack",
      h("h2", "For a fabric shop"),
      h("p.muted", "The carpet's art alone. The PNG is 300 dpi."),
      h("div.tiles.tight-buttons", art("front"), art("back")),
    ),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
  keepFields("print", root);
}
