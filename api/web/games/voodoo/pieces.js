// Voodoo's dice and cards.

import { h } from "../../lib/dom.js";
import { component, tr } from "../../lib/words.js";
import { drawing } from "../drawings.js";

const WILD = "*";

/** A die. With `onclick` it is a button. */
export function die(face, properties = {}) {
  const name = face === WILD ? tr("any ingredient") : component(face);
  const own = properties.onclick ? {} : { role: "img" };
  return h(
    properties.onclick ? "button.voodoo-die" : "span.voodoo-die",
    { "data-face": face, "aria-label": name, title: name, ...own, ...properties },
    face === WILD ? h("b", "∗") : drawing(face),
  );
}

export function handful(faces) {
  return h(
    "span.voodoo-handful",
    faces.map((face) => die(face)),
  );
}

export function curseCard(curse, ...foot) {
  return h(
    "article.voodoo-card",
    h("header", h("h3", component(curse.name)), handful(curse.cost)),
    h("p", curse.everyone && h("strong", tr("All opponents."), " "), curse.text),
    h(
      "footer",
      h(
        "span.muted",
        tr("Scores {points}, and {more} if they forget it", {
          points: curse.points,
          more: curse.lapse_points,
        }),
      ),
      foot,
    ),
  );
}

export function artifactCard(artifact, action) {
  return h(
    "article.voodoo-card.artifact",
    h("header", h("div", h("h3", component(artifact.name)), h("p", artifact.text)), action),
  );
}

/** A chance in percent. Only what is certain shows as 0 or 100. */
export function percent({ chance }) {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 1 ? ">99%" : `${rounded}%`;
}
