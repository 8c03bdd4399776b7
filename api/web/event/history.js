// Everything that was entered, newest first. Nothing is ever erased: an undo is one more entry.

import { button } from "../components/controls.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { byline } from "./parts.js";

const PAGE = 50;

export function renderHistory(root, route, feed) {
  route.setTitle(tr("History"), { back: `${feed.address}/more` });
  return showPages(root, route, feed, {
    path: `${feed.path}/history`,
    key: (line) => line.entry,
    draw: (lines) =>
      h(
        "ul.list.panel.history",
        lines.map((line) => historyRow(feed, line)),
      ),
  });
}

/** Show the newest page of a list that the server gives newest first, and more on request. */
export async function showPages(root, route, feed, { path, key, draw }) {
  let pages = 1;
  async function show() {
    const items = [];
    for (let page = 0; page < pages && items.length === page * PAGE; page++) {
      const before = items.length ? key(items.at(-1)) : null;
      items.push(...(await api.get(path, { before, most: PAGE }, { signal: route.signal })));
    }
    const older = () => (pages++, show());
    fill(root, draw(items), items.length === pages * PAGE && button(tr("Show older"), older));
  }
  feed.addEventListener("change", show, { signal: route.signal });
  await show();
}

function historyRow(feed, line) {
  const { entry, kind, text, undone, may_undo: mayUndo } = line;
  const [verb, done] =
    kind === "undone" ? [tr("Take back"), tr("Taken back")] : [tr("Undo"), tr("Undone")];
  const what =
    kind === "ruled" && !undone ? h("a", { href: `${feed.address}/ruling/${entry}` }, text) : text;
  return h(
    "li",
    h(
      "div.grow",
      h(undone ? "s.muted" : "span", what),
      h("div.muted.small", `${entry} · ${byline(line)}`),
    ),
    undone && h("span.badge", tr("Undone")),
    mayUndo &&
      button(verb, () => feed.undo(entry, done), {
        kind: "quiet",
        "aria-label": `${verb}: ${text}`,
      }),
  );
}
