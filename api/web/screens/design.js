// Design a carpet: pictures, colors and a size give a carpet that prints and needs no enrolling.

import { button, field, fileButton, notice, select, spinner } from "../components/controls.js";
import { ask, askText, sheet, toast } from "../components/dialog.js";
import { bringIntoView } from "../components/dock.js";
import { latestOnly } from "../components/latest.js";
import { api, form } from "../lib/api.js";
import { chooseCarpet } from "../lib/carpets.js";
import { fill, h, useStyles } from "../lib/dom.js";
import { fileDraft } from "../lib/file-drafts.js";
import { go, returnAddress } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { inWords, tr } from "../lib/words.js";

const SIDES = [2, 3, 4, 5, 6];
const SIZES = SIDES.flatMap((rows) =>
  SIDES.filter((columns) => columns >= rows).map((columns) => [
    `${rows}x${columns}`,
    `${rows} × ${columns}`,
  ]),
);

/**
 * @typedef {{file: File, name: string}} Picture
 * @typedef {{pictures: Picture[], symbols: string[], colors: string[], size: string, seed: number,
 *   name: string, placed?: {rows: string[][], offered: string[]}}} Wishes
 */

/** @param {HTMLElement} root @param {any} route */
export async function render(root, route) {
  route.setTitle(tr("Design a carpet"), { back: "#/carpets" });
  if (!(await isOrganizer()))
    return fill(root, notice("info", tr("The organizer designs carpets.")));
  /** @type {ReturnType<typeof fileDraft<Wishes>>} */
  const kept = fileDraft("design");
  const [offer, stored] = await Promise.all([
    api.get("/v1/carpets/design"),
    kept.load(),
    useStyles(import.meta.url, "design.css"),
  ]);
  const colors = Object.keys(offer.colors).slice(0, 4);
  /** @type {Wishes} */
  const wishes = stored ?? { pictures: [], symbols: [], colors, size: "4x4", seed: 0, name: "" };
  const result = h("div.stack");
  const next = latestOnly(route.signal);
  const pictures = h("div.stack");
  const drawPictures = () => fill(pictures, pictureList(wishes.pictures, changed, route.signal));
  drawPictures();

  /** A carpet that was shown for other wishes must not be taken for the one that is saved. */
  function changed() {
    delete wishes.placed;
    next();
    fill(result);
    void kept.save(wishes);
  }

  /** @param {object} more */
  function design(more = {}) {
    const body = form({
      pictures: wishes.pictures.map(({ file }) => file),
      names: wishes.pictures.map(({ name }) => name),
      symbols: wishes.symbols,
      colors: wishes.colors.length ? wishes.colors : "none",
      size: wishes.size,
      seed: wishes.seed,
      layout: wishes.placed?.rows.map((row) => row.join(", ")).join("\n"),
      ...more,
    });
    return api.post("/v1/carpets/design", body, { signal: next() });
  }

  /** @returns {Promise<void>} */
  async function show() {
    fill(result, spinner(tr("Looking for a good layout")));
    bringIntoView(result);
    try {
      fill(result, preview(await design()));
    } catch (error) {
      const { name, message, details } = /** @type {Error & {details?: any}} */ (error);
      if (name === "AbortError") return;
      fill(result, notice("bad", message));
      const unnamed = wishes.pictures[details?.picture];
      if (unnamed) return askForName(unnamed, message);
    }
    bringIntoView(result);
  }

  /** @param {Picture} picture @param {string} why @returns {Promise<void>} */
  async function askForName(picture, why) {
    const title = tr("What does {name} show?", { name: picture.file.name });
    const name = await askText(title, why, {
      yes: tr("Name it"),
      value: picture.name,
      maxlength: 40,
    });
    if (!name) return;
    picture.name = name;
    changed();
    drawPictures();
    await show();
  }

  function another() {
    wishes.seed++;
    delete wishes.placed;
    void kept.save(wishes);
    return show();
  }

  /** @param {string[][]} rows @param {number} y @param {number} x */
  async function place(rows, y, x) {
    const offered = wishes.placed?.offered ?? rows.flat();
    const icon = await chooseIcon(offered, rows[y][x], wishes.colors.length > 0);
    if (!icon) return;
    rows[y][x] = icon;
    wishes.placed = { rows, offered };
    void kept.save(wishes);
    await show();
  }

  /** @param {{preview: string, layout: string[][], warnings: string[]}} made */
  function preview(made) {
    const alt = made.layout.map((row) => inWords(row.join(", "))).join(`; ${tr("next row:")} `);
    const name = h("input", { type: "text", maxlength: 64, value: wishes.name, oninput });
    function oninput() {
      wishes.name = name.value;
      void kept.save(wishes);
    }
    return [
      h(
        "div.design-cloth",
        h("img.design-preview", { src: made.preview, alt }),
        h(
          "div.design-cells",
          { style: { "--columns": made.layout[0].length } },
          made.layout.map((row, y) =>
            row.map((icon, x) =>
              button(null, () => place(made.layout, y, x), { "aria-label": inWords(icon) }),
            ),
          ),
        ),
      ),
      h("p.muted.small.center", tr("Tap a cell to place an icon by hand. Icons may repeat.")),
      made.warnings.map((warning) => notice("warn", warning)),
      field(tr("The carpet's name"), Object.assign(name, { placeholder: tr("My carpet") })),
      h(
        "div.actions",
        button(tr("Another layout"), another),
        button(tr("Save and print"), () => save(), { kind: "primary", icon: "print" }),
      ),
    ];
  }

  /** @returns {Promise<void>} */
  async function save(overwrite = false) {
    const name = wishes.name.trim() || tr("My carpet");
    try {
      const { carpet } = await design({ name, overwrite });
      await kept.drop();
      chooseCarpet(carpet.name);
      go(returnAddress(route) ?? "#/print");
      toast(tr("Saved {name}. The camera already knows it.", { name: carpet.name }));
    } catch (error) {
      if (/** @type {any} */ (error).code !== "already_exists") throw error;
      const text = tr("Cards and decks that were made for the old carpet may not fit this one.");
      if (await ask(tr("Replace {name}?", { name }), text, { yes: tr("Replace"), danger: true }))
        await save(true);
    }
  }

  /** @param {string[]} chosen @param {string} name @param {HTMLElement} picture */
  function choice(chosen, name, picture) {
    const pressed = () => ({ "aria-pressed": chosen.includes(name) });
    const element = h("button", { type: "button", onclick, ...pressed() }, picture, inWords(name));
    function onclick() {
      if (chosen.includes(name)) chosen.splice(chosen.indexOf(name), 1);
      else chosen.push(name);
      element.setAttribute("aria-pressed", chosen.includes(name));
      changed();
    }
    return element;
  }

  const symbols = Object.entries(offer.symbols).map(([name, src]) =>
    choice(wishes.symbols, name, h("img", { src, alt: "" })),
  );
  const swatches = Object.entries(offer.colors).map(([name, background]) =>
    choice(wishes.colors, name, h("span.design-swatch", { style: { background } })),
  );
  const size = select(SIZES, wishes.size, (/** @type {string} */ value) => {
    wishes.size = value;
    changed();
  });
  fill(
    root,
    h(
      "section.panel.stack",
      h("h2", tr("Pictures")),
      h(
        "p.muted",
        tr("Photograph drawings on white paper, or add files. With none, ours are used."),
      ),
      pictures,
      h(
        "details",
        { open: wishes.symbols.length > 0 },
        h("summary", tr("Choose from our symbols")),
        h("div.design-choices", { role: "group", "aria-label": tr("Our symbols") }, symbols),
      ),
    ),
    h(
      "section.panel.stack",
      h("h2", tr("Colors")),
      h(
        "p.muted",
        tr("Up to {most_colors}, each with its pattern. None gives symbols alone.", {
          most_colors: offer.most_colors,
        }),
      ),
      h("div.design-choices", { role: "group", "aria-label": tr("Colors") }, swatches),
      field(tr("Size"), size),
    ),
    button(tr("Show the carpet"), show, { kind: "primary", big: true }),
    result,
  );
}

/**
 * Any color and any symbol that the `offered` icons have.
 * @param {string[]} offered @param {string} icon @param {boolean} hasColors
 * @returns {Promise<string | undefined>}
 */
function chooseIcon(offered, icon, hasColors) {
  const parts = (/** @type {string} */ name) => (hasColors ? name.split(/ (.*)/, 2) : [name]);
  const labels = hasColors ? [tr("Color"), tr("Symbol")] : [tr("Symbol")];
  const choices = parts(icon).map((value, index) => {
    const names = [...new Set(offered.map((one) => parts(one)[index]))].sort();
    return select(
      names.map((name) => [name, inWords(name)]),
      value,
    );
  });
  return sheet(tr("This cell"), (/** @type {(icon: string) => void} */ close) => [
    choices.map((choice, index) => field(labels[index], choice)),
    button(tr("Place it"), () => close(choices.map(({ value }) => value).join(" ")), {
      kind: "primary",
    }),
  ]);
}

/** @param {Picture[]} pictures @param {() => void} changed @param {AbortSignal} leaving */
function pictureList(pictures, changed, leaving) {
  const list = h("div.stack.tight");

  /** @param {Picture} picture */
  function row(picture) {
    const src = URL.createObjectURL(picture.file);
    leaving.addEventListener("abort", () => URL.revokeObjectURL(src));
    const name = h("input", {
      type: "text",
      value: picture.name,
      maxlength: 40,
      autocapitalize: "none",
      "aria-label": tr("Name of the picture {name}", { name: picture.file.name }),
      oninput() {
        picture.name = name.value;
        changed();
      },
    });
    function remove() {
      pictures.splice(pictures.indexOf(picture), 1);
      element.remove();
      changed();
    }
    const bin = button(null, remove, {
      icon: "trash",
      "aria-label": tr("Remove {name}", { name: picture.file.name }),
    });
    const element = h("div.design-row", h("img", { src, alt: "" }), name, bin);
    return element;
  }

  /** @param {File[]} files */
  function add(files) {
    for (const file of files) {
      // A phone's camera gives every photo the same name.
      const stem = file.name.replace(/\.[^.]*$/, "").slice(0, 36);
      let name = stem;
      for (let n = 2; pictures.some((other) => other.name === name); n++) name = `${stem} ${n}`;
      const picture = { file, name };
      pictures.push(picture);
      list.append(row(picture));
    }
    changed();
  }

  fill(list, pictures.map(row));
  const accept = "image/png,image/jpeg,image/svg+xml,image/webp";
  return [list, fileButton(tr("Add pictures"), add, { icon: "camera", multiple: true, accept })];
}
