// Sheets that slide up over the screen, questions, and passing messages.

import { fill, h } from "../lib/dom.js";
import { addSheetEntry, onBackFromSheet } from "../lib/router.js";
import { SETTLE_MILLISECONDS } from "../lib/steady.js";
import { tr } from "../lib/words.js";
import { glyph } from "./glyphs.js";

const TOAST_MILLISECONDS = { plain: 4000, long: 9000 };

const openSheets = () => [...document.querySelectorAll("dialog[open]")];

onBackFromSheet(() => {
  const open = openSheets();
  open.at(-1)?.close();
  if (open.length > 1) addSheetEntry();
  return open.length > 0;
});

/** Show `content(close)`. Resolves to what `close` is given, or to undefined when dismissed. */
export function sheet(title, content) {
  return new Promise((resolve) => {
    const body = h("div.sheet-body.stack");
    const dismiss = h(
      "button.quiet",
      { "aria-label": tr("Close"), onclick: () => close() },
      glyph("cross"),
    );
    const head = h("div.sheet-head", h("h2", { tabindex: -1, autofocus: true }, title), dismiss);
    const dialog = h("dialog.sheet", { "aria-label": title }, head, body);
    function close(value) {
      resolve(value);
      dialog.close();
      dialog.remove();
    }
    dialog.addEventListener("close", () => close());
    // The second half of a double tap lands beside the sheet that the first half opened.
    const settled = performance.now() + SETTLE_MILLISECONDS;
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog && performance.now() > settled) close();
    });
    fill(body, content(close));
    document.body.append(dialog);
    dialog.showModal();
    addSheetEntry();
    body.querySelector("[autofocus]")?.focus();
  });
}

export function closeSheets() {
  for (const dialog of openSheets()) dialog.close();
}

export async function ask(
  title,
  text,
  { yes = tr("Yes"), no = tr("Cancel"), danger = false } = {},
) {
  const answer = await sheet(title, (close) => [
    text && h("p", text),
    h(
      "div.actions",
      h("button", { onclick: () => close(false) }, no),
      h("button", { class: danger ? "danger" : "primary", onclick: () => close(true) }, yes),
    ),
  ]);
  return answer === true;
}

/** Ask before `what` ("12 unsaved cards") is lost. Resolves to whether it may go. */
export function mayLose(what) {
  return ask(tr("Lose {what}?", { what }), null, {
    yes: tr("Yes, lose that"),
    no: tr("Keep"),
    danger: true,
  });
}

export function askText(title, label, { yes = tr("Save"), value = "", maxlength = 200 } = {}) {
  return sheet(title, (close) => {
    const input = h("input", { type: "text", required: true, autofocus: true, maxlength, value });
    function onsubmit(event) {
      event.preventDefault();
      if (input.value.trim()) close(input.value.trim());
    }
    const labelled = h("label.field", h("span.label", label), input);
    return h("form.stack", { onsubmit }, labelled, h("button.primary", yes));
  });
}

/** Whether nobody has acted since the toast appeared, so that it is about what comes next. */
let toastIsFresh = false;
for (const type of ["click", "popstate"]) {
  addEventListener(type, () => (toastIsFresh = false), { capture: true });
}

/** A toast follows to another screen only if the same action made both. */
export function dropOldToast() {
  if (!toastIsFresh) document.querySelector(".toast")?.remove();
  toastIsFresh = false;
}

export function toast(text, { kind = "info", action } = {}) {
  document.querySelector(".toast")?.remove();
  toastIsFresh = true;
  const element = h("div.toast", { class: kind, role: kind === "bad" ? "alert" : "status" });
  function act() {
    element.remove();
    action.run();
  }
  // Under an open sheet the rest of the page is inert, so the message goes inside the sheet.
  (openSheets().at(-1) ?? document.body).append(element);
  fill(element, h("span", text), action && h("button", { onclick: act }, action.label));
  setTimeout(
    () => element.remove(),
    TOAST_MILLISECONDS[action || kind === "bad" ? "long" : "plain"],
  );
}

export function showError(error) {
  if (error.name === "AbortError") return;
  toast(error.message, { kind: "bad" });
  if (!["ApiError", "Error"].includes(error.name)) reportError(error);
}
