// What enrollment asks about a photo: the icons' names or a layout, more photos, and a name.

import { button, field, fileButton, notice, toggle, whileBusy } from "../components/controls.js";
import { bringIntoView, dock } from "../components/dock.js";
import { fill, h } from "../lib/dom.js";
import { inWords, tr } from "../lib/words.js";
import { morePhotos } from "./enroll-photos.js";

const USUAL_SYMBOLS = ["camel", "lamp", "moon", "palace"];
const PLAIN_TEXT = { type: "text", required: true, autocapitalize: "none", autocomplete: "off" };

/**
 * `work` is `{photo, survey, more, layoutFile, turns}`, and `onchange` hears when it changes.
 * `survey` is the server's grouping of the cells, or null, and then a layout is needed.
 */
export function enrollForm({ work, suggestedName, submitLabel, preview, onchange, onenroll }) {
  const { photo, survey } = work;
  const naming = survey && namingFields(work, onchange);
  const layout = layoutFields(work, onchange, (given) => {
    if (naming) naming.disabled = naming.hidden = given;
    if (given) layoutBox.open = true;
  });
  const layoutBox = h(
    "details",
    h("summary", tr("Grouped wrongly? Give the layout instead")),
    naming && layout,
  );
  const name = h("input", { type: "text", required: true, maxlength: 64, value: suggestedName });
  const asDefault = toggle(tr("Make it the default carpet"), true);
  const trouble = h("div");
  const submit = h("button.primary.big", submitLabel);

  function onsubmit(event) {
    event.preventDefault();
    const names = naming && !naming.disabled ? naming.names() : { layout: layout.given() };
    const request = {
      photos: [photo, ...work.more],
      name: name.value,
      default: asDefault.value,
      ...names,
    };
    const failed = (error) => bringIntoView(fill(trouble, notice("bad", error.message)));
    fill(trouble);
    whileBusy(submit, () => onenroll(request).catch(failed));
  }

  layout.showFile();
  return h(
    "form.stack",
    { onsubmit },
    naming,
    preview,
    naming ? layoutBox : layout,
    h(
      "details",
      { open: work.more.length > 0 },
      h("summary", tr("Add more photos")),
      morePhotos(work.more, onchange),
    ),
    field(tr("The carpet's name"), name),
    asDefault,
    trouble,
    dock(null, submit),
  );
}

function namingFields({ survey, turns }, onchange) {
  const symbols = survey.symbols.map((_, index) =>
    h("input", { ...PLAIN_TEXT, "aria-label": tr("Symbol {index}", { index: index + 1 }) }),
  );
  const colors = survey.colors.map((value, index) =>
    h("input", {
      ...PLAIN_TEXT,
      value: inWords(value),
      "aria-label": tr("Color {index}", { index: index + 1 }),
    }),
  );
  function row(src, index) {
    const picture = h("img.entry", { src, alt: "", style: { rotate: `${turns[index]}deg` } });
    function turn() {
      turns[index] = (turns[index] + 90) % 360;
      picture.style.rotate = `${turns[index]}deg`;
      onchange();
    }
    const usual = USUAL_SYMBOLS.map((name) =>
      button(inWords(name), () => (symbols[index].value = inWords(name)), { kind: "chip" }),
    );
    return h(
      "div.symbol-name",
      { role: "group", "aria-label": tr("Picture {index}", { index: index + 1 }) },
      h("figure", picture, h("figcaption", `#${index + 1}`)),
      symbols[index],
      button(null, turn, {
        icon: "retake",
        "aria-label": tr("Turn picture {index}", { index: index + 1 }),
      }),
      h("div.usual-names", usual),
    );
  }
  const element = h(
    "fieldset.stack",
    h("h2", tr("Name each symbol")),
    h(
      "p.muted.small",
      tr(
        "Tap a name or type one. Two pictures of one symbol get one name. Turn any that is " +
          "not upright.",
      ),
    ),
    h("div.symbol-names", survey.symbols.map(row)),
    h("h3", tr("And check the colors' names")),
    h("div.grid", colors),
  );
  // A name that we offered is kept as ours, so that every phone shows it in its own language.
  const ours = new Map([...USUAL_SYMBOLS, ...survey.colors].map((name) => [inWords(name), name]));
  const values = (inputs) => inputs.map(({ value }) => ours.get(value.trim()) ?? value.trim());
  return Object.assign(element, {
    names: () => ({
      symbols: values(symbols),
      colors: values(colors),
      upright: turns.some(Boolean) ? turns : null,
    }),
  });
}

/** A layout, typed or as a file; the later one counts. `ongiven` hears whether there is one. */
function layoutFields(work, onchange, ongiven) {
  const text = h("textarea", { rows: 5, spellcheck: "false", autocapitalize: "none", oninput });
  const chosen = h("div.row");

  function oninput() {
    if (work.layoutFile && text.value.trim()) useFile(null);
    else show();
  }

  function useFile(file) {
    work.layoutFile = file;
    onchange();
    show();
  }

  function show() {
    const file = work.layoutFile;
    const drop = button(tr("Remove the file"), () => useFile(null), { kind: "quiet" });
    fill(chosen, file && [h("span.grow", tr("Using {name}", { name: file.name })), drop]);
    ongiven(Boolean(file ?? text.value.trim()));
  }

  const element = h(
    "div.stack",
    field(tr("Layout"), text, tr("One line for each row: red camel, blue lamp, …")),
    fileButton(tr("Open a layout file"), ([file]) => useFile(file), { icon: "upload" }),
    chosen,
  );
  return Object.assign(element, { given: () => work.layoutFile ?? text.value, showFile: show });
}
