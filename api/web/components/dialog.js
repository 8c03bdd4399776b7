// Sheets that slide up over the screen, questions, and passing messages.

import { fill, h } from "../lib/dom.js";
import { glyph } from "./glyphs.js";

const TOAST_MILLISECONDS = { plain: 4000, long: 9000 };

/** Show `content(close)`. Resolves to what `close` is given, or to undefined when dismissed. */
export function sheet(title, content) {
  return new Promise((resolve) => {
    const body = h("div.sheet-body.stack");
    const dismiss = h(
      "button.quiet",
      { "aria-label": "Close", onclick: () => close() },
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
    dialog.addEventListener("click", (event) => event.target === dialog && close());
    fill(body, content(close));
    document.body.append(dialog);
    dialog.showModal();
    body.querySelector("[autofocus]")?.focus();
  });
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

export async function ask(title, text, { yes = "Yes", no = "Cancel", danger = false } = {}) {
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

export function askText(title, label, { yes = "Save", value = "", maxlength = 200 } = {}) {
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

export function toast(text, { kind = "info", action } = {}) {
  document.querySelector(".toast")?.remove();
  const element = h("div.toast", { class: kind, role: kind === "bad" ? "alert" : "status" });
  function act() {
    element.remove();
    action.run();
  }
  // Under an open sheet the rest of the page is inert, so the message goes inside the sheet.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(element);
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
