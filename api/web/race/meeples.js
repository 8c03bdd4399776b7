// The racers: a color and a shape for each, so that color is never the only cue.

import { button } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { h, s } from "../lib/dom.js";
import { shortNames } from "../lib/names.js";
import { tr, trc, trn } from "../lib/words.js";

const FIGURE =
  "M0-12a4.2 4.2 0 0 1 3.3 6.8Q11-3.5 11-1q0 2.2-5.5 2Q9 7 9 10H2.5L0 6l-2.5 4H-9q0-3 3.5-9Q-11 1.2-11-1q0-2.5 7.7-4.2A4.2 4.2 0 0 1 0-12z";

export function meepleColor({ number, rider }) {
  return rider ? "#3a3547" : `var(--seat-${number})`;
}

/** A meeple about the origin, 24 units high, with its seat's number on its chest. */
export function meepleFigure(meeple) {
  const body = s("path", { d: FIGURE, style: { fill: meepleColor(meeple) } });
  return s(
    "g.meeple",
    body,
    s(
      "text",
      { y: 3.6 },
      meeple.rider ? trc("the Shadow Rider's initial", "S") : String(meeple.number + 1),
    ),
  );
}

export function meepleBadge(meeple) {
  return s(
    "svg.meeple-badge",
    { viewBox: "-13 -14 26 26", "aria-hidden": true },
    meepleFigure(meeple),
  );
}

/** A button with a racer's meeple and name. */
export function meepleButton(meeple, onclick, properties) {
  const element = button(meeple.name, onclick, properties);
  element.prepend(meepleBadge(meeple));
  return element;
}

/** What the cobras have done to a racer this round, in words. */
export function penalties({ one_hand: hand, no_djinn: noDjinn }) {
  return [
    hand && (hand === "left" ? tr("left hand only") : tr("right hand only")),
    noDjinn && tr("no Djinn"),
  ].filter(Boolean);
}

/** With `oncorrect(meeple)`, each racer takes a tap. */
export function racerList(view, oncorrect) {
  const names = shortNames(
    view.meeples.map(({ name }) => name),
    oncorrect ? 6 : 9,
  );
  const racer = (meeple) => {
    const coming = penalties({ one_hand: meeple.next_one_hand, no_djinn: meeple.next_no_djinn });
    const djinn = h(
      "span.racer-djinn",
      { role: "img", "aria-label": trn("{count} Djinn", "{count} Djinn", meeple.djinn) },
      glyph("djinn"),
      meeple.djinn,
    );
    const facts = [
      meepleBadge(meeple),
      h(
        "span.racer-name",
        { title: meeple.name },
        meeple.rider ? meeple.name : names[meeple.number],
      ),
      view.track && h("span.visually-hidden", tr("on space {space}", { space: meeple.space })),
      view.track && !meeple.rider && djinn,
      view.races > 1 && h("span.badge.gold", trn("{count} point", "{count} points", meeple.points)),
      penalties(meeple).map((text) => h("span.badge.bad", text)),
      coming.map((text) => h("span.badge.warn", tr("next: {penalty}", { penalty: text }))),
    ];
    const correcting = { type: "button", onclick: () => oncorrect(meeple) };
    const verb = h("span.visually-hidden", trc("verb", "Correct"), " ");
    return h(
      "li",
      oncorrect ? h("button.racer", correcting, verb, facts, glyph("edit")) : h("div.racer", facts),
    );
  };
  return h("ul.racers", view.meeples.map(racer));
}
