// This phone's language. Each is listed by its own name, so that anybody can find theirs.

import { capitalized, h } from "../lib/dom.js";
import { chooseLanguage, language, languages, tr } from "../lib/words.js";
import { select } from "./controls.js";

export function languageSwitch() {
  const options = languages.map((code) => [code, ownName(code)]);
  const choice = select(options, language, chooseLanguage);
  choice.setAttribute("translate", "no");
  return h("label.setting", h("span.label", tr("Language")), choice);
}

/** @param {string} code */
function ownName(code) {
  return capitalized(new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code);
}
