// A deck's cards in a designer's own look, for a home printer, a print shop or Tabletop Simulator.

import { button, field, select, toggle } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { download, form } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keepFields } from "../lib/drafts.js";
import { usualPaper } from "../lib/paper.js";
import { tr } from "../lib/words.js";

const FORMATS = [
  ["images", tr("An image for each card")],
  ["shop", tr("PDF, one card to a page")],
  ["pdf", tr("PDF, sheets to cut out")],
  ["tts", "Tabletop Simulator"],
];
const HAS_BLEED = ["images", "shop"];

/** @param {{name: string}} carpet @param {string | undefined} deck A deck file's text. */
export function exportCards(carpet, deck) {
  /** @param {object} properties */
  const text = (properties) => h("input", { type: "text", autocapitalize: "none", ...properties });
  const format = select(FORMATS, "images", showFields);
  const size = text({ value: "63x88" });
  const bleed = h("input", { type: "number", min: 0, step: "any", value: 3 });
  const title = text({ maxlength: 64, autocapitalize: "words" });
  const colors = text({ placeholder: "#241a52, teal, purple" });
  const back = h("input", { type: "file", accept: "image/*" });
  const address = text({ type: "url", placeholder: "https://" });
  const codes = toggle(tr("A code on each card"), true);
  const particular = h("div");

  function showFields() {
    const hint = tr("The game loads the sheets from there. A file:// address serves one computer.");
    fill(
      particular,
      HAS_BLEED.includes(format.value) && field(tr("Bleed, in mm"), bleed),
      format.value === "tts" && field(tr("The folder where you will put the sheets"), address, hint),
    );
  }

  function send() {
    const options = {
      what: "cards",
      carpet: carpet.name,
      deck,
      paper: usualPaper(),
      format: format.value,
      size: size.value || null,
      bleed: HAS_BLEED.includes(format.value) ? Number(bleed.value) : null,
      title: title.value || null,
      colors: colors.value.trim() ? [colors.value] : null,
      codes: codes.value,
      base_url: address.value || null,
    };
    const [picture] = back.files;
    if (!picture) return download("/v1/print", { body: options });
    const body = form({ back: picture, options: JSON.stringify(options) });
    return download("/v1/print/designed", { body });
  }

  const fields = h(
    "div.stack",
    field(tr("Format"), format),
    field(tr("Size, in mm"), size),
    particular,
    field(tr("Title"), title),
    field(tr("A picture for the back"), back, tr("The cards take their colors from it.")),
    field(tr("Colors"), colors, tr("For the border, the basic and the advanced cards.")),
    codes,
  );
  showFields();
  keepFields("card-export", fields);
  return sheet(tr("Export the cards"), () => [
    h("p.muted", tr("What you leave empty comes from the carpet.")),
    fields,
    button(tr("Download"), send, { kind: "primary", big: true, icon: "download" }),
  ]);
}
