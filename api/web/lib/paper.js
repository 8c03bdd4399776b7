// The paper that every PDF from this device is made for.

import { recall, remember } from "./store.js";

const USES_LETTER = /-(US|CA|MX|PH)$/i;

/** The last choice, else the usual size where the browser's language is spoken. */
export function usualPaper() {
  return recall("paper", USES_LETTER.test(navigator.language) ? "letter" : "a4");
}

export function choosePaper(size) {
  remember("paper", size);
}
