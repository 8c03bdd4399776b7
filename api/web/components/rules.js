// How to play, in a sheet.

import { h } from "../lib/dom.js";
import { sheet } from "./dialog.js";

/** A heading, and then its points. @typedef {[string, ...(string | false)[]]} RulesSection */

/** @param {string} title @param {(RulesSection | false)[]} sections */
export function showRules(title, sections) {
  /** @param {RulesSection} section */
  const part = ([heading, ...points]) =>
    h(
      "section.stack.tight",
      h("h3", heading),
      h(
        "ul.rules",
        points.map((point) => point && h("li", point)),
      ),
    );
  return sheet(title, () => sections.map((section) => section && part(section)));
}
