// Print and play: the PDFs, and the carpet's art for a fabric shop.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, field, segmented, select, stepper, toggle } from "../components/controls.js";
import { api, download } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { deckOptions, loadDeck } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { keepFields } from "../lib/drafts.js";
import { choosePaper, usualPaper } from "../lib/paper.js";
import { tr, trc } from "../lib/words.js";
import { exportCards } from "./card-export.js";

const MOST_PLAYERS = 300;
const PIECES = [
  ["carpet", tr("Carpet"), tr("Both sides, aligned for duplex printing")],
  ["cards", tr("Spell cards"), tr("Poker size, with cut marks and backs")],
  ["solutions", tr("Solutions"), tr("A booklet with a fold for every card")],
  ["report", tr("Report"), tr("How the deck is spread, on one sheet")],
  ["track", tr("Track"), tr("From the start to the Sky Palace")],
  ["tokens", tr("Tokens"), tr("Initiative, Djinn, cobras and meeples")],
  ["rules", tr("Rules"), tr("One page")],
];
const USES_THE_DECK = ["kit", "cards", "solutions", "report"];

export async function render(root, route) {
  route.setTitle(tr("Print and play"), { back: "#/" });
  const carpet = await loadCarpet();
  const [decks, { boards }] = await Promise.all([deckOptions(carpet), api.get("/v1/boards")]);
  const board = select(
    [[null, tr("magicfold's own track")], ...boards.map(({ name }) => [name, name])],
    null,
  );
  const deck = select(decks, "");
  const papers = [
    ["a4", "A4"],
    ["letter", "Letter"],
  ];
  const paper = segmented({
    label: tr("Paper"),
    options: papers,
    value: usualPaper(),
    onchange: choosePaper,
  });
  const players = stepper({ label: tr("Players"), min: 2, max: MOST_PLAYERS, value: 4 });
  const grayscale = toggle(tr("Grayscale"), false);
  const singleSided = toggle(tr("Single-sided: fold and glue"), false);
  const solutions = toggle(tr("With the solutions"), false);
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
      button("PDF", () => print(what), {
        icon: "download",
        "aria-label": tr("{title} as PDF", { title }),
      }),
    );
  const art = (side) =>
    ["svg", "png"].map((format) =>
      button(
        `${side === "front" ? trc("side", "Front") : trc("side", "Back")}, ${format.toUpperCase()}`,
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
      decks.length > 1 && field(tr("Deck"), deck),
      field(tr("Board"), board),
    ),
    h(
      "section.panel.stack",
      h("h2", tr("The whole game")),
      h(
        "p.muted",
        tr(
          "A carpet for each player, and for each table a deck, the track and the tokens, with " +
            "one page of rules. Print at actual size, turning on the long edge.",
        ),
      ),
      players,
      solutions,
      button(
        tr("Download the kit"),
        () => print("kit", { players: players.value, solutions: solutions.value }),
        {
          kind: "primary",
          big: true,
          icon: "download",
        },
      ),
    ),
    h(
      "section.panel.stack",
      h("h2", tr("Learn to fold")),
      h(
        "p.muted",
        tr(
          "Worksheets for children, from one fold upward with one new idea at a time, and an " +
            "answer key.",
        ),
      ),
      button(tr("Download the worksheets"), () => print("course"), { icon: "download" }),
    ),
    h("section.panel", h("h2", tr("One piece")), h("ul.list", PIECES.map(piece))),
    h(
      "section.panel.stack",
      h("h2", tr("Cards for a print shop")),
      h("p.muted", tr("Any size, with bleed and your own back. Also for Tabletop Simulator.")),
      button(tr("Export the cards"), async () => void exportCards(carpet, await deckText()), {
        icon: "cards",
      }),
    ),
    h(
      "section.panel.stack",
      h("h2", tr("For a fabric shop")),
      h("p.muted", tr("The carpet's art alone. The PNG is 300 dpi.")),
      h("div.tiles.tight-buttons", art("front"), art("back")),
    ),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
  keepFields("print", root);
}
