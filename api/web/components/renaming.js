// New names for a saved carpet's colors and symbols.

import { api } from "../lib/api.js";
import { fill, h, useStyles } from "../lib/dom.js";
import { keepFields } from "../lib/drafts.js";
import { refresh } from "../lib/router.js";
import { inWords, tr } from "../lib/words.js";
import { notice, whileBusy } from "./controls.js";
import { sheet, toast } from "./dialog.js";
import { entryPicture } from "./pictures.js";

/** @param {any} carpet As `loadCarpet` gives it. */
export async function renameIcons(carpet) {
  await useStyles(import.meta.url, "../screens/design.css");
  /** @type {string[]} */
  const entries = carpet.colors.length
    ? [...carpet.color_entries, ...carpet.symbol_entries]
    : carpet.symbols;
  const rows = [...carpet.colors, ...carpet.symbols].map((name, index) => ({
    name,
    entry: entries[index],
    input: h("input", {
      type: "text",
      value: inWords(name),
      required: true,
      maxlength: 40,
      autocapitalize: "none",
      "aria-label":
        index < carpet.colors.length
          ? tr("New name for the color {name}", { name: inWords(name) })
          : tr("New name for the symbol {name}", { name: inWords(name) }),
    }),
  }));
  const trouble = h("div");
  const save = h("button.primary.big", tr("Rename"));
  const form = h(
    "form.stack.tight",
    { onsubmit },
    h("p.muted", tr("Saved decks and printed cards keep working.")),
    rows.map(({ entry, input }) => h("div.design-row", entryPicture(carpet, entry), input)),
    trouble,
    save,
  );
  const kept = keepFields(`rename.${carpet.fingerprint}`, form);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    void whileBusy(save, rename);
  }

  async function rename() {
    const changed = rows.filter(({ name, input }) => input.value.trim() !== inWords(name));
    const names = Object.fromEntries(changed.map(({ entry, input }) => [entry, input.value]));
    try {
      const { warnings } = await api.post("/v1/carpet/names", { carpet: carpet.name, names });
      kept.drop();
      refresh();
      toast([tr("Renamed."), ...warnings].join(" "));
    } catch (error) {
      fill(trouble, notice("bad", /** @type {Error} */ (error).message));
    }
  }

  void sheet(tr("Rename colors or symbols"), () => form);
}
