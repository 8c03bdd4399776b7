// Enrolling a carpet: a photo of it lying flat, a name for each symbol, and it is saved.

import { photoButton } from "../components/camera.js";
import {
  button,
  empty,
  field,
  fileButton,
  notice,
  spinner,
  toggle,
  whileBusy,
} from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { facePicture } from "../components/pictures.js";
import { api, form } from "../lib/api.js";
import { chooseCarpet, listCarpets, loadCarpet } from "../lib/carpets.js";
import { capitalized, fill, h, plural } from "../lib/dom.js";
import { keptPhoto } from "../lib/kept-photo.js";
import { returnAddress } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";

const TIPS = [
  "Spread it flat, on a table of another color.",
  "Hold the camera above it, with all four corners in view.",
  "Keep glare, shadows and hands off it.",
];
const USUAL_SYMBOLS = ["camel", "lamp", "moon", "palace"];

export async function render(root, route) {
  const then = returnAddress(route);
  route.setTitle("Enroll a carpet", { back: then ?? "#/carpets" });
  if (!(await isOrganizer())) {
    const tap = h("a.button.primary", { href: "#/judge/tap" }, "Tap what shows");
    return fill(
      root,
      empty("The organizer enrolls carpets", "Until then, any fold can be tapped in.", tap),
    );
  }
  askForPhoto({ root, then, signal: route.signal });
}

function askForPhoto(job, trouble) {
  const onphoto = (photo) => survey(job, photo);
  fill(
    job.root,
    trouble && notice("bad", trouble),
    h(
      "section.panel.stack",
      h("h2", "Photograph the flat carpet"),
      h(
        "ol.tips",
        TIPS.map((tip) => h("li", tip)),
      ),
    ),
    notice(
      "warn",
      "If a fold is waiting for its verdict, leave the fold alone; use another carpet from the box.",
    ),
    photoButton({ onphoto }),
    photoButton({
      label: "Choose a photo or a scan",
      kind: null,
      big: false,
      capture: false,
      onphoto,
    }),
  );
}

async function survey(job, photo) {
  fill(job.root, spinner("Finding the cells"));
  try {
    const found = await api.post("/v1/survey", form({ photo }), { signal: job.signal });
    await askForNames(job, photo, found);
  } catch (error) {
    if (!job.signal.aborted) askForPhoto(job, error.message);
  }
}

async function askForNames(job, photo, found) {
  const text = (properties) =>
    h("input", {
      type: "text",
      required: true,
      autocapitalize: "none",
      autocomplete: "off",
      ...properties,
    });
  const symbols = found.symbols.map((_, index) =>
    text({ list: "usual-symbols", "aria-label": `Symbol ${index + 1}`, placeholder: "Its name" }),
  );
  const colors = found.colors.map((value, index) =>
    text({ value, "aria-label": `Color ${index + 1}` }),
  );
  const taken = (await listCarpets()).carpets.length;
  const name = text({
    value: taken > 1 ? `My carpet ${taken}` : "My carpet",
    maxlength: 64,
    autocapitalize: "sentences",
  });
  const asDefault = toggle("Make it the default carpet", true);
  const photos = [photo];
  const counted = h(
    "p.muted.small",
    "The back, the venue's light, or one column folded over, to show what lies behind.",
  );
  const naming = h(
    "fieldset.stack",
    h("h2", "Name each symbol"),
    h("p.muted.small", "Where two pictures show one symbol, give them one name."),
    h(
      "div.symbol-names",
      found.symbols.map((src, index) =>
        h(
          "div.row",
          h("strong", `#${index + 1}`),
          h("img.entry", { src, alt: "" }),
          h("div.grow", symbols[index]),
        ),
      ),
    ),
    h(
      "datalist",
      { id: "usual-symbols" },
      USUAL_SYMBOLS.map((value) => h("option", { value })),
    ),
    h("h3", "And check the colors' names"),
    h("div.grid", colors),
  );
  const layout = h("textarea", {
    rows: 5,
    spellcheck: "false",
    autocapitalize: "none",
    oninput: layoutChanged,
  });
  const trouble = h("div");
  const submit = h("button.primary.big", "Enroll");
  let layoutFile;

  function layoutChanged() {
    naming.disabled = naming.hidden = Boolean(layoutFile || layout.value.trim());
  }

  function useLayoutFile([file]) {
    layoutFile = file;
    Object.assign(layout, { value: "", placeholder: `Using ${file.name}`, disabled: true });
    layoutChanged();
  }

  function addPhotos(files) {
    photos.push(...files);
    counted.textContent = `${plural(photos.length, "photo")} in all.`;
  }

  function onsubmit(event) {
    event.preventDefault();
    const values = (inputs) => inputs.map((input) => input.value.trim());
    const names = naming.disabled
      ? { layout: layoutFile ?? layout.value }
      : { symbols: values(symbols), colors: values(colors) };
    const request = { photos, name: name.value, default: asDefault.value, ...names };
    const failed = (error) => fill(trouble, notice("bad", error.message));
    fill(trouble);
    whileBusy(submit, () => enroll(job, request).catch(failed));
  }

  fill(
    job.root,
    h(
      "form.stack",
      { onsubmit },
      h("img.survey", {
        src: found.preview,
        alt: "The carpet, with each cell numbered by its symbol",
      }),
      h(
        "p.row.spread",
        h(
          "span.muted",
          `${plural(found.colors.length, "color")} and ${plural(found.symbols.length, "symbol")}`,
        ),
        button("Another photo", () => askForPhoto(job), { kind: "quiet" }),
      ),
      naming,
      h(
        "details",
        h("summary", "Grouped wrongly? Give the layout instead"),
        h(
          "div.stack",
          field("Layout", layout, "One line for each row: red camel, blue lamp, …"),
          fileButton("Open a layout file", useLayoutFile, { icon: "upload" }),
        ),
      ),
      h(
        "details",
        h("summary", "Add more photos"),
        h(
          "div.stack",
          counted,
          fileButton("Add photos", addPhotos, {
            icon: "plus",
            accept: "image/*,.heic",
            multiple: true,
          }),
        ),
      ),
      field("The carpet's name", name),
      asDefault,
      trouble,
      submit,
    ),
  );
}

async function enroll(job, request) {
  try {
    const { carpet, warnings } = await api.post("/v1/enroll", form(request), {
      signal: job.signal,
    });
    chooseCarpet(carpet.name);
    await showEnrolled(job, await loadCarpet(carpet.name), warnings);
  } catch (error) {
    if (error.details?.choices) {
      const orientation = await askOrientation(error);
      if (orientation) await enroll(job, { ...request, orientation });
    } else if (error.code === "already_exists") {
      const replace = await ask(
        `Replace ${request.name}?`,
        "A carpet of that name is already saved.",
        { yes: "Replace it", danger: true },
      );
      if (replace) await enroll(job, { ...request, overwrite: true });
    } else throw error;
  }
}

function askOrientation({ details: { choices, preview } }) {
  return sheet("Which way round?", (close) => [
    h(
      "p",
      "The layout fits this photo in more than one way. Choose the picture whose names are right.",
    ),
    h("img.survey", { src: preview, alt: "Each way that the layout fits" }),
    h(
      "div.actions",
      choices.map((choice) => button(capitalized(choice), () => close(choice))),
    ),
  ]);
}

async function showEnrolled({ root, then }, carpet, warnings) {
  const waiting = await keptPhoto();
  const size = { "--entry": `${Math.floor(260 / carpet.columns)}px` };
  fill(
    root,
    h(
      "section.panel.stack.center",
      h("h2", `${carpet.name} is enrolled`),
      h("div", { style: size }, facePicture(carpet, carpet.front)),
    ),
    warnings.map((warning) => notice("warn", warning)),
    h(
      "a.button.primary.big",
      { href: waiting ? "#/judge" : (then ?? "#/judge") },
      waiting ? "Judge the waiting photo" : then ? "Carry on" : "Judge a fold",
    ),
    h("a.button", { href: "#/carpets" }, "All carpets"),
  );
  scrollTo(0, 0);
}
