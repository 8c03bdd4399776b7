// Players' names, pasted or from a file. What was understood is shown before it is used.

import { field, fileButton, notice } from "../components/controls.js";
import { api, form } from "../lib/api.js";
import { fill, h, plural } from "../lib/dom.js";
import { named } from "./parts.js";

const TYPING_MILLISECONDS = 400;
const MOST_SHOWN = 60;
const MOST_NOTES = 5;

/** `await element.names()` gives the names, or throws what is wrong with the list. */
export function rosterInput({ autofocus = false } = {}) {
  const text = h("textarea", {
    rows: 6,
    placeholder: "One name on each line",
    spellcheck: "false",
    autofocus,
    oninput,
  });
  const preview = h("div.stack.tight", { "aria-live": "polite" });
  let source = null;
  let reading = null;
  let timer;

  function oninput() {
    source = text.value.trim() ? new Blob([text.value]) : null;
    reading = null;
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_MILLISECONDS);
  }

  function read() {
    reading ??= source
      ? api.post("/v1/rosters", form({ roster: source }))
      : Promise.resolve({ names: [], notes: [] });
    return reading;
  }

  async function show() {
    const asked = read();
    const view = await asked.then(rosterView, (error) => notice("bad", error.message));
    if (asked === reading) fill(preview, view);
  }

  async function onfile([file]) {
    [source, reading, text.value] = [file, null, ""];
    text.placeholder = `From ${file.name}. Type here to start over.`;
    await show();
  }

  const choose = fileButton("Choose a CSV or text file", onfile, {
    icon: "upload",
    accept: ".csv,.tsv,.txt,text/*",
  });
  const names = async () => (await read()).names;
  return Object.assign(h("div.stack", field("Players", text), choose, preview), { names });
}

function rosterView({ names, notes }) {
  const rest = (list, most) =>
    list.length > most && h("li.muted", `and ${(list.length - most).toLocaleString("en")} more`);
  return [
    names.length > 0 && h("strong", plural(names.length, "player")),
    h(
      "ul.name-cloud",
      names.slice(0, MOST_SHOWN).map((name) => h("li", named(name))),
      rest(names, MOST_SHOWN),
    ),
    notes.length > 0 &&
      notice(
        "info",
        h(
          "ul.plain-list",
          notes.slice(0, MOST_NOTES).map((note) => h("li", note)),
          rest(notes, MOST_NOTES),
        ),
      ),
  ];
}
