// Buttons, inputs and notices. An input has `.value`, and calls `onchange` with the new one.

import { h } from "../lib/dom.js";
import { tr, trc } from "../lib/words.js";
import { showError } from "./dialog.js";
import { glyph } from "./glyphs.js";

let groups = 0;

/** A button. While an async `onclick` runs it takes no second tap, and a failure is shown. */
export function button(label, onclick, { kind, icon, big, ...properties } = {}) {
  const element = h(
    "button",
    { type: "button", class: [kind, big && "big"].filter(Boolean).join(" "), ...properties },
    icon && glyph(icon),
    label ? h("span", label) : null,
  );
  element.addEventListener("click", (event) => whileBusy(element, () => onclick?.(event)));
  return element;
}

/** Mark `element` as busy while `work` runs. Not `disabled`, which would drop keyboard focus. */
export async function whileBusy(element, work) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    showError(error);
  } finally {
    element.removeAttribute("aria-busy");
  }
}

/** A button that opens the device's files, or with `capture` its camera. */
export function fileButton(label, onfiles, { kind, icon, big, ...inputProperties } = {}) {
  const input = h("input.visually-hidden", { type: "file", ...inputProperties });
  const classes = [kind, big && "big"].filter(Boolean).join(" ");
  const element = h(
    "label.button",
    { class: classes },
    input,
    icon && glyph(icon),
    h("span", label),
  );
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) whileBusy(element, () => onfiles(files));
  });
  return element;
}

export function field(label, input, hint) {
  const labelled = h("label.field", h("span.label", label), input);
  return hint ? h("div.field", labelled, h("p.muted.small", hint)) : labelled;
}

function withValue(element, get, set) {
  return Object.defineProperty(element, "value", { get, set });
}

/** One choice of a few. `options` are `[value, text]` pairs. */
export function segmented({ label, options, value, onchange }) {
  const name = `choice-${++groups}`;
  const inputs = options.map(([option]) =>
    h("input", {
      type: "radio",
      name,
      checked: option === value,
      onchange: () => onchange?.(option),
    }),
  );
  const choices = options.map(([, text], index) => h("label", inputs[index], h("span", text)));
  return withValue(
    h("fieldset.field", label && h("legend.label", label), h("div.segmented", choices)),
    () => options[inputs.findIndex((input) => input.checked)]?.[0],
    (next) => inputs.forEach((input, index) => (input.checked = options[index][0] === next)),
  );
}

export function stepper({ label, min = 0, max = 99, value = min, onchange }) {
  const input = h("input", { type: "number", inputmode: "numeric", min, max, "aria-label": label });
  const less = button(null, () => change(value - 1), {
    icon: "minus",
    "aria-label": trc("number", "Fewer"),
  });
  const more = button(null, () => change(value + 1), {
    icon: "plus",
    "aria-label": trc("number", "More"),
  });
  function set(next) {
    value = Math.min(max, Math.max(min, Math.round(next) || 0));
    input.value = value;
    less.disabled = value === min;
    more.disabled = value === max;
  }
  function change(next) {
    set(next);
    onchange?.(value);
  }
  input.addEventListener("change", () => change(Number(input.value)));
  set(value);
  const parts = [h("span.label", label), h("div.stepper", less, input, more)];
  return withValue(
    h("div.setting", { role: "group", "aria-label": label }, parts),
    () => value,
    set,
  );
}

export function toggle(label, checked, onchange) {
  const input = h("input.switch", { type: "checkbox", role: "switch", checked: Boolean(checked) });
  input.addEventListener("change", () => onchange?.(input.checked));
  return withValue(
    h("label.setting", h("span.label", label), input),
    () => input.checked,
    (next) => (input.checked = next),
  );
}

/** One choice of many. The values keep their types. */
export function select(options, value, onchange) {
  const choices = options.map(([option, text]) => h("option", { value: String(option) }, text));
  const element = withValue(
    h("select", choices),
    () => options[element.selectedIndex]?.[0],
    (next) =>
      (element.selectedIndex = Math.max(
        0,
        options.findIndex(([one]) => one === next),
      )),
  );
  element.value = value;
  element.addEventListener("change", () => onchange?.(element.value));
  return element;
}

const NOTICE_GLYPHS = { info: "info", good: "check", warn: "warning", bad: "warning" };

export function notice(kind, ...children) {
  const role = kind === "bad" ? "alert" : "note";
  return h("div.notice", { class: kind, role }, glyph(NOTICE_GLYPHS[kind]), h("div", children));
}

export function empty(title, text, ...actions) {
  const buttons = actions.length > 0 && h("div.actions", actions);
  return h("div.empty", h("h2", title), text && h("p.muted", text), buttons);
}

export function spinner(text = tr("Working")) {
  return h("div.spinner", { role: "status" }, h("span.wheel"), text);
}
