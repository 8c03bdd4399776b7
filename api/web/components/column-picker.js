// The top of a list as the server read it, with a choice for each column, the headings, the sheet
// and the encoding.

import { fill, h, useStyles } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { button, field, select } from "./controls.js";

/**
 * @typedef {object} Preview
 * @property {{line: number, fields: string[]}[]} rows
 * @property {number} header
 * @property {Record<string, number[]>} columns
 * @property {string | null} sheet
 * @property {string[]} sheets
 * @property {string | null} code_page
 * @property {{encoding: string, words: string[]}[]} spellings
 */
/** The fields to send with the list. @typedef {Record<string, string | number | number[]>} Choices */

const MAIN = "column";
const ENCODINGS = [
  ["cp1252", tr("Western (Windows)")],
  ["mac-roman", tr("Western (Mac)")],
  ["cp1250", tr("Central European")],
  ["cp1251", tr("Cyrillic")],
  ["cp1253", tr("Greek")],
  ["cp1254", tr("Turkish")],
  ["cp1255", tr("Hebrew")],
  ["cp1256", tr("Arabic")],
  ["cp1257", tr("Baltic")],
  ["cp1258", tr("Vietnamese")],
  ["cp874", tr("Thai")],
  ["cp932", tr("Japanese")],
  ["cp949", tr("Korean")],
  ["gb18030", tr("Chinese, simplified")],
  ["cp950", tr("Chinese, traditional")],
  ["utf-8", tr("Unicode")],
];

/**
 * `roles` are the fields that name columns, with their labels; "column" may name several. With no
 * `preview` the file's letters could not be read, and only the encoding is offered. Where they are
 * in doubt, each spelling is a button.
 * @param {{preview?: Preview, roles: string[][], choices: Choices,
 *   onchange: (choices: Choices) => unknown}} options
 * @returns {HTMLElement}
 */
export function columnPicker({ preview, roles, choices, onchange }) {
  useStyles(import.meta.url, "column-picker.css");
  const spellings = preview?.spellings ?? [];
  const { encoding = spellings.length ? null : preview?.code_page, sheet } = choices;
  /** Another sheet or row of headings has other columns. @param {Choices} choice */
  const afresh = (choice) => {
    const lasting = Object.entries({ encoding: choices.encoding, sheet });
    onchange({ ...Object.fromEntries(lasting.filter(([, value]) => value)), ...choice });
  };
  const letters = select(
    encoding ? ENCODINGS : [["", tr("Choose")], ...ENCODINGS],
    encoding ?? "",
    (/** @type {string} */ chosen) => onchange({ ...choices, encoding: chosen }),
  );
  if (spellings.length) {
    const ways = spellings.map((way) =>
      button(way.words.join(", "), () => onchange({ ...choices, encoding: way.encoding })),
    );
    return h("div.stack", ways, field(tr("Other letters"), letters));
  }
  const element = h(
    "div.stack",
    (encoding || !preview) && field(tr("The file's letters"), letters),
  );
  if (!preview?.rows.length) return element;

  const sheets = preview.sheets.map((name) => [name, name]);
  if (sheets.length > 1) {
    const options = sheet ? sheets : [["", tr("Choose")], ...sheets];
    const choose = (/** @type {string} */ name) => afresh({ sheet: name });
    element.append(field(tr("Sheet"), select(options, sheet ?? "", choose)));
  }
  // Asked whether a line holds headings, a person must be able to say yes too.
  const open = choices.header === undefined && !preview.columns[MAIN]?.length;
  const lines = preview.rows.map(({ line, fields }) => [
    line,
    tr("Line {line}: {fields}", { line, fields: fields.join(", ") }),
  ]);
  const headings = select(
    [...(open ? [[-1, tr("Choose")]] : []), [0, tr("There are none")], ...lines],
    open ? -1 : preview.header,
    (/** @type {number} */ header) => header >= 0 && afresh({ header }),
  );
  element.append(table(preview, roles, choices, onchange), field(tr("Headings"), headings));
  return element;
}

/**
 * @param {Preview} preview
 * @param {string[][]} roles
 * @param {Choices} choices
 * @param {(choices: Choices) => unknown} onchange
 */
function table(preview, roles, choices, onchange) {
  const width = Math.max(...preview.rows.map(({ fields }) => fields.length));
  const numbers = Array.from({ length: width }, (_, index) => index + 1);
  const used = Object.fromEntries(roles.map(([role]) => [role, preview.columns[role] ?? []]));
  const roleOf = (/** @type {number} */ number) =>
    roles.find(([role]) => used[role].includes(number))?.[0] ?? "";
  const next = { ...choices };
  const body = h("tbody");

  /** @param {number} number @param {string} role */
  function assign(number, role) {
    const before = roleOf(number);
    if (before) used[before] = used[before].filter((other) => other !== number);
    if (role) used[role] = role === MAIN ? [...used[role], number] : [number];
    for (const changed of [before, role].filter(Boolean)) {
      next[changed] = used[changed].length ? used[changed] : "none";
    }
    drawRows();
    // Between giving up one main column and choosing another there is nothing to read.
    if (next[MAIN] !== "none")
      onchange(preview.header ? { ...next, header: preview.header } : next);
  }

  function drawRows() {
    const row = (/** @type {Preview["rows"][0]} */ { line, fields }) =>
      h(
        "tr",
        { class: line === preview.header ? "headings" : null },
        numbers.map((number) =>
          h(
            "td",
            { class: line >= preview.header && roleOf(number) ? "used" : null },
            fields[number - 1],
          ),
        ),
      );
    fill(body, preview.rows.map(row));
  }

  const chooser = (/** @type {number} */ number) => {
    const options = [["", tr("Unused")], ...roles];
    const input = select(options, roleOf(number), (/** @type {string} */ role) =>
      assign(number, role),
    );
    input.setAttribute("aria-label", tr("Column {number}", { number }));
    return h("th", { scope: "col" }, input);
  };
  drawRows();
  return h("div.scroll", h("table.list-preview", h("thead", h("tr", numbers.map(chooser))), body));
}
