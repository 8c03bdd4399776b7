// What enrollment asks about a photo: the icons' names or a layout, more photos, and a name.

import { field, fileButton, notice, toggle, whileBusy } from "../components/controls.js";
import { fill, h, plural } from "../lib/dom.js";

const USUAL_SYMBOLS = ["camel", "lamp", "moon", "palace"];
const PLAIN_TEXT = { type: "text", required: true, autocapitalize: "none", autocomplete: "off" };

/** `survey` is the server's grouping of the cells, or null, and then a layout is needed. */
export function enrollForm({ photo, survey, suggestedName, onenroll }) {
  const naming = survey && namingFields(survey);
  const layout = layoutFields((given) => naming && (naming.disabled = naming.hidden = given));
  const more = morePhotos();
  const name = h("input", { type: "text", required: true, maxlength: 64, value: suggestedName });
  const asDefault = toggle("Make it the default carpet", true);
  const trouble = h("div");
  const submit = h("button.primary.big", "Enroll");

  function onsubmit(event) {
    event.preventDefault();
    const names = naming && !naming.disabled ? naming.names() : { layout: layout.given() };
    const request = {
      photos: [photo, ...more.photos],
      name: name.value,
      default: asDefault.value,
      ...names,
    };
    const failed = (error) => fill(trouble, notice("bad", error.message));
    fill(trouble);
    whileBusy(submit, () => onenroll(request).catch(failed));
  }

  return h(
    "form.stack",
    { onsubmit },
    naming,
    naming
      ? h("details", h("summary", "Grouped wrongly? Give the layout instead"), layout)
      : layout,
    h("details", h("summary", "Add more photos"), more),
    field("The carpet's name", name),
    asDefault,
    trouble,
    submit,
  );
}

function namingFields(survey) {
  const symbols = survey.symbols.map((_, index) =>
    h("input", { ...PLAIN_TEXT, list: "usual-symbols", "aria-label": `Symbol ${index + 1}` }),
  );
  const colors = survey.colors.map((value, index) =>
    h("input", { ...PLAIN_TEXT, value, "aria-label": `Color ${index + 1}` }),
  );
  const row = (src, index) =>
    h(
      "div.row",
      h("strong", `#${index + 1}`),
      h("img.entry", { src, alt: "" }),
      h("div.grow", symbols[index]),
    );
  const suggestions = USUAL_SYMBOLS.map((value) => h("option", { value }));
  const element = h(
    "fieldset.stack",
    h("h2", "Name each symbol"),
    h("p.muted.small", "Where two pictures show one symbol, give them one name."),
    h("div.symbol-names", survey.symbols.map(row)),
    h("datalist", { id: "usual-symbols" }, suggestions),
    h("h3", "And check the colors' names"),
    h("div.grid", colors),
  );
  const values = (inputs) => inputs.map((input) => input.value.trim());
  return Object.assign(element, {
    names: () => ({ symbols: values(symbols), colors: values(colors) }),
  });
}

/** A layout, typed or as a file; the later one counts. `ongiven` hears whether there is one. */
function layoutFields(ongiven) {
  const text = h("textarea", { rows: 5, spellcheck: "false", autocapitalize: "none", oninput });
  let file;

  function oninput() {
    file = null;
    text.placeholder = "";
    ongiven(Boolean(text.value.trim()));
  }

  function useFile([chosen]) {
    file = chosen;
    Object.assign(text, { value: "", placeholder: `Using ${file.name}` });
    ongiven(true);
  }

  const element = h(
    "div.stack",
    field("Layout", text, "One line for each row: red camel, blue lamp, …"),
    fileButton("Open a layout file", useFile, { icon: "upload" }),
  );
  return Object.assign(element, { given: () => file ?? text.value });
}

function morePhotos() {
  const photos = [];
  const why = "The back, the venue's light, or one column folded over, to show what lies behind.";
  const added = h("p", { role: "status" });

  function add(files) {
    photos.push(...files);
    added.textContent = `${plural(photos.length, "photo")} added.`;
  }

  const choose = fileButton("Add photos", add, { icon: "plus", accept: "image/*", multiple: true });
  return Object.assign(h("div.stack.tight", h("p.muted.small", why), choose, added), { photos });
}
