// The lobby: start a game, go on with one, or open a tool for a real table.

import { button, fileButton } from "../components/controls.js";
import { ask } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { fill, h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { language, tr, trc } from "../lib/words.js";
import { drawing } from "./drawings.js";
import { openMatchFile } from "./opening.js";
import { GAMES, forgetMatch, savedMatches } from "./shelf.js";

const STATUSES = new Map([
  ["just begun", tr("just begun")],
  ["your move", tr("your move")],
  ["waiting", trc("match", "waiting")],
  ["finished", trc("match", "finished")],
]);
const DATES = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

export function render(root, route) {
  route.setTitle(tr("Games"), { back: "#/" });
  const saved = savedMatches();
  const race = {
    title: "Magic Fold",
    blurb: tr("Race your carpet to the palace, against friends or bots."),
  };
  fill(
    root,
    saved.length > 0 &&
      h("section.panel", h("h2", tr("Your matches")), h("ul.list", saved.map(savedRow))),
    box("magic-fold", race, glyph("carpet"), "#/race"),
    [...GAMES].map(([name, game]) => box(name, game, drawing(game.picture), `#/games/new/${name}`)),
    fileButton(tr("Open a saved match"), ([file]) => openMatchFile(file), { icon: "upload" }),
    h(
      "p.muted.small",
      tr(
        "The rulebooks list few of the cards, so most cards and the New York board are our " +
          "own stand-ins. You can load the set from your own box when you start a game.",
      ),
    ),
  );
}

function box(name, { title, blurb, tool }, picture, href) {
  return h(
    "section.panel.game-box",
    h("div.game-emblem", { dataset: { game: name } }, picture),
    h("div.grow", h("h2", title), h("p.muted.small", blurb)),
    h(
      "div.actions",
      h("a.button.primary", { href, "aria-label": tr("Play {title}", { title }) }, tr("Play")),
      tool && h("a.button", { href: tool[0] }, tool[1]),
    ),
  );
}

function savedRow({ id, game, names, status, changed }) {
  const { title } = GAMES.get(game);
  async function forget() {
    const text = tr("This device will no longer be able to play it.");
    if (!(await ask(tr("Forget this match?"), text, { yes: tr("Forget"), danger: true }))) return;
    forgetMatch(id);
    refresh();
  }
  return h(
    "li",
    h(
      "a.grow.game-saved",
      { href: `#/games/match/${encodeURIComponent(id)}` },
      h("strong", `${title}: ${STATUSES.get(status)}`),
      h("span.muted.small", names.join(", ")),
      changed && h("time.muted.small", { datetime: changed }, DATES.format(new Date(changed))),
    ),
    button(null, forget, {
      kind: "quiet",
      icon: "trash",
      "aria-label": tr("Forget this {title} match", { title }),
    }),
  );
}
