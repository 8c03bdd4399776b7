// What the card picker and the face picker share: a palette, and a tray that taps on it fill.

import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { entryName, entryPicture } from "./pictures.js";

const MOST_ENTRIES = 4;
const MOST_COLUMNS = 7;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A carpet's icons, a row for each color. `partial` adds colors, symbols and "?". */
export function palette(carpet, onpick, { partial = false } = {}) {
  const ofColor = (color) =>
    carpet.symbols
      .map((symbol) => `${color} ${symbol}`)
      .filter((icon) => carpet.icons.includes(icon));
  const rows = carpet.colors.map((color, index) =>
    ofColor(color).concat(partial ? carpet.color_entries[index] : []),
  );
  if (!rows.length) rows.push([...carpet.icons]);
  const columns = !carpet.colors.length
    ? 4
    : Math.min(MOST_COLUMNS, Math.max(4, ...rows.map((row) => row.length)));
  // Where no symbol repeats, asking for a symbol is asking for its one icon.
  const symbolsRepeat = carpet.icons.length > carpet.symbols.length;
  if (partial) rows.push([...(symbolsRepeat ? carpet.symbol_entries : []), "?"]);
  const key = (entry, index) =>
    h(
      "button.key",
      { type: "button", class: index === 0 && "first", onclick: () => onpick(entry) },
      entryPicture(carpet, entry),
    );
  const properties = { role: "group", "aria-label": tr("Icons"), style: { "--columns": columns } };
  return h(
    "div.palette",
    { ...properties, onkeydown: stepWithArrows },
    rows.map((row) => row.map(key)),
  );
}

/** The arrow keys move to the nearest key in their direction. */
function stepWithArrows(event) {
  const [across, down] = ARROWS[event.key] ?? [];
  if (across === undefined) return;
  event.preventDefault();
  const from = event.target;
  const offsets = [...event.currentTarget.children]
    .map((key) => [key, key.offsetLeft - from.offsetLeft, key.offsetTop - from.offsetTop])
    .filter(([, x, y]) => (down ? y * down > 0 : !y && x * across > 0));
  offsets.sort((one, other) => Math.hypot(one[1], one[2]) - Math.hypot(other[1], other[2]));
  offsets[0]?.[0].focus();
}

/** Up to four entries. A tap on one takes it out, and the next pick goes in its place. */
export function tray(carpet, { entries, hint, partial, onchange }) {
  const slots = [...entries.slice(0, MOST_ENTRIES)];
  const shown = h("div.tray-slots");
  const caption = h("p.tray-caption", { "aria-live": "polite" });
  const keys = palette(carpet, add, { partial });
  const chosen = () => slots.filter(Boolean);

  function add(entry) {
    if (chosen().length === MOST_ENTRIES) {
      caption.textContent = tr("Four is the most. Tap one to take it out.");
      return;
    }
    slots[slots.includes(null) ? slots.indexOf(null) : slots.length] = entry;
    changed();
  }

  function remove(index) {
    slots[index] = null;
    while (slots.at(-1) === null) slots.pop();
    changed();
    keys.firstChild.focus({ preventScroll: true });
  }

  function slot(_, index) {
    const entry = slots[index];
    if (!entry) return h("span.slot-open");
    const label = tr("Take out {name}", { name: entryName(carpet, entry) });
    const properties = { type: "button", "aria-label": label, onclick: () => remove(index) };
    return h("button.key", properties, entryPicture(carpet, entry));
  }

  function draw() {
    fill(shown, Array.from({ length: MOST_ENTRIES }, slot));
    caption.textContent =
      chosen()
        .map((entry) => entryName(carpet, entry))
        .join(", ") || hint;
  }

  function changed() {
    draw();
    onchange(chosen());
  }

  draw();
  return [h("div.tray", shown, caption), keys];
}
