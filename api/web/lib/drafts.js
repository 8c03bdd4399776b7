// Work that is not saved yet. It outlasts leaving the screen, and a reload.

import { forget, recall, remember } from "./store.js";

const PREFIX = "draft.";
const KEEP_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;
const FIELDS = "input:not([type=file], [type=password], [readonly]), textarea, select";

/**
 * A value that JSON can hold, kept under `key` until it is dropped.
 * @template T
 * @param {string} key
 * @returns {{load: () => T | null, save: (value: T) => void, drop: () => void}}
 */
export function draft(key) {
  const name = PREFIX + key;
  return {
    load() {
      const kept = recall(name);
      return kept && Date.now() - kept.time < KEEP_MILLISECONDS ? kept.value : null;
    },
    save: (value) => remember(name, { value, time: Date.now() }),
    drop: () => forget(name),
  };
}

/**
 * @typedef {{fingerprint: string, namings: string[],
 *   renamed: Record<string, Record<string, string>>}} KnownCloth
 */

/**
 * The key under which this device keeps something for a carpet, whatever new names or photos that
 * gets. What was kept under earlier names is moved here, and written in today's. `firstKey` is
 * where the first release kept it.
 * @param {string} name
 * @param {KnownCloth} carpet
 */
export function carpetKey(name, carpet, firstKey = `${name}.${carpet.fingerprint}`) {
  const [key, ...earlier] = carpet.namings.map((naming) => `${name}.${naming}`);
  for (const [index, old] of [...earlier, firstKey].entries()) {
    const kept = recall(old);
    if (kept === null) continue;
    const entries = carpet.renamed[carpet.namings[index + 1]] ?? {};
    if (recall(key) === null) remember(key, respelled(kept, entries));
    forget(old);
  }
  return key;
}

/**
 * As `draft`, for work on one carpet.
 * @template T
 * @param {string} name
 * @param {KnownCloth} carpet
 * @returns {ReturnType<typeof draft<T>>}
 */
export function carpetDraft(name, carpet) {
  return draft(carpetKey(`${PREFIX}${name}`, carpet).slice(PREFIX.length));
}

/**
 * The value with each entry of its cards, faces and lists replaced. A deck's name stays.
 * @param {unknown} value
 * @param {Record<string, string>} entries
 */
function respelled(value, entries) {
  const today = (/** @type {string} */ old) => (Object.hasOwn(entries, old) ? entries[old] : old);
  return JSON.parse(JSON.stringify(value), (key, text) =>
    typeof text === "string" && !["name", "into"].includes(key)
      ? text.replace(/[^\s,;/"]+( [^\s,;/"]+)*/g, today)
      : text,
  );
}

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/**
 * Put back what was last entered in the fields within `container`, and keep each change from now
 * on. Fields are told apart by their labels. Call `drop()` once the work is saved.
 * @param {string} key
 * @param {HTMLElement} container
 * @returns {{drop: () => void}}
 */
export function keepFields(key, container) {
  /** @type {ReturnType<typeof draft<Record<string, string | boolean>>>} */
  const kept = draft(key);
  const fields = () => /** @type {Field[]} */ ([...container.querySelectorAll(FIELDS)]);
  const listening = new AbortController();
  const atFirst = entries(fields());
  // One by one, since a restored choice may bring more fields with it.
  for (const [label, value] of Object.entries(kept.load() ?? {})) {
    const field = fields().find((one) => labelOf(one) === label);
    if (field) restore(field, value);
  }
  function save() {
    const now = Object.entries(entries(fields()));
    kept.save(Object.fromEntries(now.filter(([label, value]) => atFirst[label] !== value)));
  }
  // Buttons change fields too, and those fire no input event.
  for (const type of ["input", "change", "click"]) {
    container.addEventListener(type, save, { signal: listening.signal });
  }
  return {
    drop() {
      listening.abort();
      kept.drop();
    },
  };
}

/** @param {Field} field @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}} */
function isTicked(field) {
  return field.type === "checkbox" || field.type === "radio";
}

/** @param {Field} field */
function labelOf(field) {
  const label = field.closest("label");
  const words = (label?.querySelector(".label") ?? label)?.textContent;
  const group = field.closest("fieldset")?.querySelector("legend")?.textContent ?? "";
  return `${group}/${field.getAttribute("aria-label") ?? words ?? field.name}`;
}

/** @param {Field[]} fields @returns {Record<string, string | boolean>} */
function entries(fields) {
  // A select keeps its option's words, which stay the same when the options are reordered.
  const held = (/** @type {Field} */ field) =>
    field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.text ?? "") : field.value;
  return Object.fromEntries(
    fields.map((field) => [labelOf(field), isTicked(field) ? field.checked : held(field)]),
  );
}

/** @param {Field} field @param {string | boolean} value */
function restore(field, value) {
  if (field instanceof HTMLSelectElement) {
    const index = [...field.options].findIndex((option) => option.text === value);
    if (index < 0) return;
    field.selectedIndex = index;
  } else if (isTicked(field)) {
    if (field.type === "radio" && !value) return;
    field.checked = value === true;
  } else field.value = String(value);
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}
