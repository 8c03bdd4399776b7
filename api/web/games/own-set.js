// The cards from the owner's own box, in place of our stand-ins. This device keeps the file.

import { button, fileButton, notice } from "../components/controls.js";
import { api, download, form } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { forget, recall, remember } from "../lib/store.js";
import { tr, trNodes } from "../lib/words.js";

/** @param {string} game @returns {{name: string, text: string, notes?: string[]} | null} */
export function ownSet(game) {
  return recall(`own-set.${game}`);
}

/** The components that this device plays `game` with. @param {string} game */
export function loadComponents(game) {
  const [path, own] = [`/v1/games/${game}/components`, ownSet(game)];
  return own ? api.post(path, { components: own.text }) : api.get(path);
}

/** Says which set is in use, and changes it; the screen is then drawn afresh.
 * @param {string} game */
export function setChoice(game) {
  const own = ownSet(game);
  const path = `/v1/games/${game}/components/file`;
  const trouble = h(
    "div",
    own?.notes?.map((note) => notice("info", note)),
  );
  /** @param {File[]} files */
  async function use([file]) {
    try {
      remember(`own-set.${game}`, { name: file.name, ...(await api.post(path, form({ file }))) });
    } catch (error) {
      return fill(
        trouble,
        notice(
          "bad",
          tr("{file} was not loaded. {reason}", { file: file.name, reason: error.message }),
        ),
      );
    }
    refresh();
  }
  function useOurs() {
    forget(`own-set.${game}`);
    refresh();
  }
  return h(
    "div.stack.tight",
    h(
      "p.muted.small",
      own
        ? trNodes("The cards are from {file}.", { file: h("bdi", own.name) })
        : tr(
            "Many of these cards are our stand-ins. Type yours into our spreadsheet, and open it " +
              "here.",
          ),
    ),
    h(
      "div.actions",
      fileButton(tr("Open my card file"), use, { icon: "upload" }),
      own
        ? button(tr("Use the stand-ins"), useOurs)
        : [
            button(tr("Get our spreadsheet"), () => download(`${path}?format=csv`)),
            button(tr("Get our data file"), () => download(path), { kind: "quiet" }),
          ],
    ),
    trouble,
  );
}
