// Players' names, pasted or from a file. What was understood is shown before it is used.

import { columnPicker } from "../components/column-picker.js";
import { field, fileButton, notice } from "../components/controls.js";
import { mayLose } from "../components/dialog.js";
import { api, form } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

import { tr, trn } from "../lib/words.js";
import { named } from "./parts.js";

const TYPING_MILLISECONDS = 400;
const MOST_SHOWN = 60;
const MOST_NOTES = 5;
const NOBODY = { names: [], divisions: [], clubs: [], notes: [] };
const ROLES = [
  ["column", tr("Name")],
  ["division_column", tr("Division")],
  ["club_column", tr("Club")],
];

/**
 * `await element.players()` gives `{names, divisions, clubs}`, or throws what is wrong with the
 * list. `onchange` gets what to keep as a draft, and `value` puts that back.
 */
export function rosterInput({ autofocus = false, value, onchange } = {}) {
  const text = h("textarea", {
    rows: 6,
    placeholder: tr("One name on each line"),
    spellcheck: "false",
    autofocus,
    oninput,
  });
  const preview = h("div.stack.tight", { "aria-live": "polite" });
  const picker = h("div");
  let source = null;
  let choices = {};
  let reading = null;
  let timer;

  const typed = () => (text.value.trim() ? new Blob([text.value]) : null);

  function oninput() {
    // The line of the headings moves as a person types, and a file's choices are not the text's.
    [source, choices, reading] = [typed(), {}, null];
    onchange?.({ text: text.value });
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_MILLISECONDS);
  }

  function read() {
    reading ??= source
      ? api.post("/v1/rosters", form({ roster: source, ...choices }))
      : Promise.resolve(NOBODY);
    return reading;
  }

  function choose(next) {
    [choices, reading] = [next, null];
    return show();
  }

  async function show() {
    const asked = read();
    const { error, ...roster } = await asked.catch((error) => ({ error }));
    if (asked !== reading) return;
    // A request that did not get through is sent again when the names are next asked for.
    if (error && (!error.status || error.status >= 500)) reading = null;
    fill(preview, error ? notice("bad", error.message) : rosterView(roster));
    const top = error ? error.details?.preview : roster.preview;
    const offered = top?.rows.length || top?.spellings.length || error?.code === "unknown_encoding";
    const plain = !error && !roster.notes.length && top?.rows.every((row) => row.fields.length < 2);
    const open = !plain || Object.keys(choices).length > 0;
    const scrolled = picker.querySelector(".scroll")?.scrollLeft ?? 0;
    fill(
      picker,
      Boolean(source && offered) &&
        h(
          "details",
          { open },
          h("summary", top?.spellings.length ? tr("Spelling") : tr("Columns and headings")),
          columnPicker({ preview: top, roles: ROLES, choices, onchange: choose }),
        ),
    );
    picker.querySelector(".scroll")?.scrollTo(scrolled, 0);
    if (source?.name && !error)
      onchange?.({ file: source.name, roster: { ...roster, preview: null } });
    else if (source && !source.name) onchange?.({ text: text.value, choices });
  }

  function fromFile(name) {
    text.value = "";
    text.placeholder = tr("From {name}. Type here to start over.", { name });
  }

  async function onfile([file]) {
    if (text.value.trim() && !(await mayLose(tr("the names that you typed")))) return;
    source = file;
    fromFile(file.name);
    await choose({});
  }

  if (value?.roster) {
    fromFile(value.file);
    reading = Promise.resolve(value.roster);
    show();
  } else if (value?.text) {
    text.value = value.text;
    source = typed();
    choose(value.choices ?? {});
  }
  const open = fileButton(tr("Choose a list or workbook"), onfile, {
    icon: "upload",
    accept: ".csv,.tsv,.txt,.xlsx,.ods,text/*",
  });
  async function players() {
    const { names, divisions, clubs } = await read();
    return { names, divisions, clubs };
  }
  const names = async () => (await read()).names;
  const element = h("div.stack", field(tr("Players"), text), open, preview, picker);
  return Object.assign(element, { names, players });
}

function rosterView({ names, divisions, clubs, notes }) {
  const kinds = (values, counted) => {
    const found = [...new Set(values.filter(Boolean))];
    const some = found.slice(0, MOST_NOTES).join(", ") + (found.length > MOST_NOTES ? "…" : "");
    return found.length > 0 && h("p.muted.small", `${counted(found.length)}: ${some}`);
  };
  const noteView = (note) => h("li", note);
  const rest = (list, most) =>
    list.length > most &&
    h("li.muted", trn("and {count} more", "and {count} more", list.length - most));
  return [
    names.length > 0 && h("strong", trn("{count} player", "{count} players", names.length)),
    h(
      "ul.name-cloud",
      names.slice(0, MOST_SHOWN).map((name) => h("li", named(name))),
      rest(names, MOST_SHOWN),
    ),
    kinds(divisions, (count) => trn("{count} division", "{count} divisions", count)),
    kinds(clubs, (count) => trn("{count} club", "{count} clubs", count)),
    notes.length > 0 &&
      notice(
        "info",
        h("ul.plain-list", notes.slice(0, MOST_NOTES).map(noteView)),
        notes.length > MOST_NOTES &&
          h(
            "details",
            h("summary", trn("{count} more note", "{count} more notes", notes.length - MOST_NOTES)),
            h("ul.plain-list", notes.slice(MOST_NOTES).map(noteView)),
          ),
      ),
  ];
}
