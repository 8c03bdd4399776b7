// The cards from the owner's own box, in place of our stand-ins. This device keeps the file.

import { button, fileButton, notice } from "../components/controls.js";
import { api, download } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { forget, recall, remember } from "../lib/store.js";

/** @param {string} game @returns {{name: string, text: string} | null} */
export function ownSet(game) {
  return recall(`own-set.${game}`);
}

/** @param {string} game @param {string} [text] A data file's; without it, our own set is read. */
function read(game, text) {
  const path = `/v1/games/${game}/components`;
  return text === undefined ? api.get(path) : api.post(path, { components: text });
}

/** The components that this device plays `game` with. @param {string} game */
export function loadComponents(game) {
  return read(game, ownSet(game)?.text);
}

/** Says which set is in use, and changes it; the screen is then drawn afresh.
 * @param {string} game */
export function setChoice(game) {
  const own = ownSet(game);
  const trouble = h("div");
  /** @param {File[]} files */
  async function use([file]) {
    const text = await file.text();
    try {
      await read(game, text);
    } catch (error) {
      return fill(trouble, notice("bad", `${file.name} was not loaded. ${error.message}`));
    }
    remember(`own-set.${game}`, { name: file.name, text });
    refresh();
  }
  function useOurs() {
    forget(`own-set.${game}`);
    refresh();
  }
  const template = () => download(`/v1/games/${game}/components/file`);
  return h(
    "div.stack.tight",
    h(
      "p.muted.small",
      own
        ? ["The cards are from ", h("bdi", own.name), "."]
        : "Many of these cards are our stand-ins. Type yours into our file, and open it here.",
    ),
    h(
      "div.actions",
      fileButton("Open my card file", use, { icon: "upload" }),
      own ? button("Use the stand-ins", useOurs) : button("Get our file", template),
    ),
    trouble,
  );
}
