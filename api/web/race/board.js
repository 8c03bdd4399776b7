// Describing the board in one's own box: its length, what lies on its spaces, and its cobras.

import { button, field, segmented, select, whileBusy } from "../components/controls.js";
import { ask } from "../components/dialog.js";
import { dock } from "../components/dock.js";
import { api, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { go } from "../lib/router.js";
import { recall, remember } from "../lib/store.js";
import { tr, trc } from "../lib/words.js";

/** @typedef {{kind: string, amount: number, hand: string | null, text: string}} Cobra */
/**
 * `shortcuts` go from start to end, and `cobras` are known by `kindOf`.
 * @typedef {{name: string, palace: number, rainbow?: number, cobraSpaces: number[],
 *   shortcuts: Record<number, number>, cobras: string[]}} Described
 */

const [SHORTEST, LONGEST] = [5, 120];
const COBRAS_IN_THE_BOX = 8;
const FEWEST_COLUMNS = 6;
const MARKS = [
  ["rainbow", tr("Rainbow")],
  ["cobra", tr("Cobras")],
  ["shortcut", tr("Shortcuts")],
];
/** @type {Record<string, string>} */
const HINTS = {
  rainbow: tr("Tap the space of the Rainbow Cloud."),
  cobra: tr("Tap each space on which a cobra lies. Tap it again to clear it."),
  shortcut: tr("Tap where a shortcut starts, then where it ends. Tap its start to clear it."),
};

/**
 * @param {HTMLElement} root
 * @param {{query: URLSearchParams, setTitle: (title: string, more: {back: string}) => void}} route
 */
export async function renderBoard(root, route) {
  route.setTitle(tr("Your board"), { back: "#/race" });
  /** @type {{boards: any[], cobra_kinds: Cobra[]}} */
  const { boards, cobra_kinds: kinds } = await api.get("/v1/boards");
  const saved = boards.find(({ name }) => name === route.query.get("name"));
  /** @type {ReturnType<typeof draft<Described>>} */
  const kept = draft(`board ${saved?.name ?? ""}`);
  const board = kept.load() ?? described(saved);
  /** @param {() => unknown} edit */
  const change = (edit) => (edit(), kept.save(board));

  const spaces = spaceGrid(board, change);
  const name = h("input", { type: "text", required: true, maxlength: 64, value: board.name });
  name.addEventListener("input", () => change(() => (board.name = name.value)));
  const limits = { min: SHORTEST, max: LONGEST, required: true, inputmode: "numeric" };
  const length = h("input", { type: "number", value: board.palace || "", ...limits });
  length.addEventListener("input", () => {
    change(() => (board.palace = length.checkValidity() ? Number(length.value) : 0));
    spaces.draw();
  });
  const options = [["", tr("Not said")], ...kinds.map((cobra) => [kindOf(cobra), cobra.text])];
  const cobras = board.cobras.map((kind, index) =>
    field(
      tr("Cobra {number}", { number: index + 1 }),
      select(options, kind, (/** @type {string} */ one) =>
        change(() => (board.cobras[index] = one)),
      ),
    ),
  );

  /** @param {boolean} overwrite @returns {Promise<void>} */
  async function save(overwrite) {
    if (!board.rainbow || board.rainbow >= board.palace) throw new Error(HINTS.rainbow);
    const body = { name: board.name, board: asData(board, kinds), overwrite };
    try {
      const stored = await api.put("/v1/board", body);
      remember("race-board", stored.name);
    } catch (error) {
      if (/** @type {{code: string}} */ (error).code !== "already_exists") throw error;
      const look = { yes: tr("Replace"), danger: true };
      if (
        await ask(
          tr("Replace {name}?", { name: board.name }),
          tr("A board of that name is saved."),
          look,
        )
      )
        await save(true);
      return;
    }
    leave();
  }

  async function remove() {
    const text = tr("Races that were begun on it go on.");
    if (
      !(await ask(tr("Remove {name}?", { name: saved.name }), text, {
        yes: tr("Remove"),
        danger: true,
      }))
    )
      return;
    await api.delete(withQuery("/v1/board", { name: saved.name }));
    if (recall("race-board") === saved.name) remember("race-board", "");
    leave();
  }

  function leave() {
    kept.drop();
    go("#/race", { replace: true });
  }

  const submit = h("button.primary.big", tr("Save the board"));
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    void whileBusy(submit, () => save(board.name === saved?.name));
  }
  const counting = tr(
    "The starting line is 0. Count the clouds from there, and the palace as the last.",
  );
  fill(
    root,
    h(
      "form.stack",
      { onsubmit },
      field(tr("The board's name"), name),
      field(tr("Steps to the Sky Palace"), length, counting),
      spaces,
      h(
        "section.panel.stack.tight",
        h("h2", tr("The cobra tokens")),
        h("p.muted.small", tr("Turn them all up, and say what each does.")),
        h("div.owners", cobras),
      ),
      saved && button(tr("Remove this board"), remove, { kind: "quiet", icon: "trash" }),
      dock(null, submit),
    ),
  );
}

/** @param {Described} board @param {(edit: () => unknown) => void} change */
function spaceGrid(board, change) {
  /** The start of a shortcut that has no end yet. */
  let from = 0;
  const mark = segmented({
    label: tr("Mark"),
    options: MARKS,
    value: "rainbow",
    onchange: restart,
  });
  const [hint, grid] = [h("p.muted.small", { role: "status" }), h("div.board-spaces")];
  const element = h("section.panel.stack.tight", mark, hint, grid);

  function restart() {
    from = 0;
    draw();
  }

  /** @param {number} space */
  function tap(space) {
    const { cobraSpaces, shortcuts } = board;
    const others = cobraSpaces.filter((other) => other !== space);
    if (from && space > from) shortcuts[from] = space;
    else if (space === board.palace) return;
    else if (mark.value === "rainbow") board.rainbow = space;
    else if (mark.value === "cobra") {
      board.cobraSpaces = cobraSpaces.includes(space) ? others : [...others, space];
      delete shortcuts[space];
    } else if (shortcuts[space]) delete shortcuts[space];
    else if (space !== from) return void (from = space);
    if (from && shortcuts[from]) board.cobraSpaces = cobraSpaces.filter((other) => other !== from);
    from = 0;
  }

  /** @param {unknown} _ @param {number} index */
  function key(_, index) {
    const space = index + 1;
    const marks = [
      space === board.palace && trc("on the track", "palace"),
      space === board.rainbow && trc("on the track", "rainbow"),
      board.cobraSpaces.includes(space) && trc("on the track", "cobra"),
      board.shortcuts[space] && tr("to {space}", { space: board.shortcuts[space] }),
    ].filter(Boolean);
    const element = button(String(space), () => (change(() => tap(space)), draw()), {
      "aria-label": [tr("Space {space}", { space }), ...marks].join(" "),
      "aria-pressed": marks.length > 0 || space === from,
      "data-key": `space ${space}`,
    });
    element.append(...marks.flatMap((words) => [" ", h("small", words)]));
    return element;
  }

  function draw() {
    element.hidden = !board.palace;
    fill(
      hint,
      from ? tr("Now tap where the shortcut from {from} ends.", { from }) : HINTS[mark.value],
    );
    fill(grid, Array.from({ length: board.palace }, key));
  }

  draw();
  return Object.assign(element, { draw });
}

/** @param {Cobra} cobra */
function kindOf({ kind, amount, hand }) {
  return [kind, amount, hand].join(" ");
}

/** @param {any} saved @returns {Described} */
function described(saved) {
  const {
    palace = 0,
    rainbow_cloud: rainbow,
    cobra_spaces = [],
    shortcuts = [],
  } = saved?.track ?? {};
  /** @type {string[]} */
  const cobras = (saved?.cobras ?? []).map(kindOf);
  while (cobras.length < COBRAS_IN_THE_BOX) cobras.push("");
  /** @param {{start: number, end: number}} shortcut */
  const pair = ({ start, end }) => [start, end];
  const name = saved?.name ?? tr("My board");
  const ends = Object.fromEntries(shortcuts.map(pair));
  return { name, palace, rainbow, cobraSpaces: cobra_spaces, shortcuts: ends, cobras };
}

/** Marks that a shorter track has left behind are no part of it.
 * @param {Described} board @param {Cobra[]} kinds */
function asData({ palace, rainbow, cobraSpaces, shortcuts, cobras }, kinds) {
  const track = {
    palace,
    rainbow_cloud: rainbow,
    cobra_spaces: cobraSpaces.filter((space) => space < palace).sort((one, other) => one - other),
    shortcuts: Object.entries(shortcuts)
      .map(([start, end]) => ({ start: Number(start), end }))
      .filter(({ start }) => start < palace),
    columns: Math.max(FEWEST_COLUMNS, Math.ceil(Math.sqrt(palace + 1))),
  };
  const chosen = cobras.flatMap((kind) => kinds.filter((cobra) => kindOf(cobra) === kind));
  return { track, cobras: chosen.map(({ kind, amount, hand }) => ({ kind, amount, hand })) };
}
