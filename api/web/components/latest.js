// Answers that never outlive their question.

import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { button, notice } from "./controls.js";

/**
 * Gives a function that makes a signal for each new request, and aborts the one before.
 * @param {AbortSignal} [leaving] Aborts the last one too.
 * @returns {() => AbortSignal}
 */
export function latestOnly(leaving) {
  let last = new AbortController();
  leaving?.addEventListener("abort", () => last.abort());
  return () => {
    last.abort();
    last = new AbortController();
    if (leaving?.aborted) last.abort();
    return last.signal;
  };
}

/**
 * An element that shows what `work` gives. `update()` asks again: meanwhile the old answer is
 * dimmed and takes no tap, and a failure replaces it with the cause and "Try again".
 * @param {(signal: AbortSignal) => Promise<unknown>} work Resolves to the children to show.
 * @param {AbortSignal} [leaving]
 * @returns {HTMLElement & {update: () => Promise<void>}}
 */
export function liveAnswer(work, leaving) {
  const element = h("div.stack.live-answer", { "aria-live": "polite" });
  const next = latestOnly(leaving);
  async function update() {
    const signal = next();
    element.setAttribute("aria-busy", "true");
    const shown = await work(signal).catch((error) => failure(error, update));
    if (signal.aborted) return;
    element.removeAttribute("aria-busy");
    fill(element, shown);
  }
  return Object.assign(element, { update });
}

/** @param {Error} error @param {() => unknown} again */
export function failure(error, again) {
  if (!["ApiError", "AbortError", "Error"].includes(error.name)) reportError(error);
  return notice("bad", h("div.row", h("span.grow", error.message), button(tr("Try again"), again)));
}
