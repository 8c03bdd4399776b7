// The first screen: judge a fold at once, or go anywhere else.

import { photoButton } from "../components/camera.js";
import { carpetBar } from "../components/carpet-choice.js";
import { toggle } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { facePicture } from "../components/pictures.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { keepPhoto, keptTable } from "../lib/kept-photo.js";
import { go } from "../lib/router.js";
import { recall, remember } from "../lib/store.js";

const TILES = [
  ["race", "flag", "Run a race", "Deals, times and moves the meeples"],
  ["solve", "fold", "Show me how", "The shortest fold for any card"],
  ["practice", "clock", "Practice", "Learn to fold, or race the clock"],
  ["event", "trophy", "Tournament", "Seating, results and standings"],
  ["decks", "cards", "Decks", "Scan your cards, or make new ones"],
  ["print", "print", "Print and play", "Carpets, cards and the track"],
  ["carpets", "carpet", "Carpets", "Enroll yours, or design one"],
  ["games", "dice", "More games", "Fairy Tale, Voodoo, Fantastic Beasts"],
];
const TILE_SEATS = [0, 4, 1, 2, 4, 3, 0, 1];

export async function render(root) {
  const carpet = await loadCarpet();
  async function onphoto(photo) {
    await keepPhoto(photo);
    go("#/judge");
  }
  async function ontable(photo) {
    await keptTable.save(photo);
    go("#/table");
  }
  const words = h(
    "div.grow",
    h("h2", "Is that fold a match?"),
    h("p", "The referee for Magic\u00a0Fold."),
  );
  fill(
    root,
    h(
      "section.hero",
      h(
        "div.hero-top",
        words,
        h("div.hero-carpet", { "aria-hidden": true }, facePicture(carpet, carpet.front)),
      ),
      h(
        "div.hero-actions",
        photoButton({ onphoto, kind: "gold" }),
        photoButton({ label: "Whole table", onphoto: ontable, kind: null, big: false }),
        h("a.button", { href: "#/judge/tap" }, glyph("tap"), "Tap what shows"),
      ),
    ),
    carpetBar(carpet),
    h("nav.tiles", { "aria-label": "Everything else" }, TILES.map(tile)),
    toggle("Sounds", recall("sound", true), (on) => remember("sound", on)),
    h(
      "p.colophon",
      "Not affiliated with the games' publishers. ",
      h("a", { href: "/docs" }, "HTTP API"),
    ),
  );
}

function tile([section, icon, title, text], index) {
  const style = { "--tile": `var(--seat-${TILE_SEATS[index]})` };
  return h(
    "a.tile.panel",
    { href: `#/${section}`, style },
    glyph(icon),
    h("strong", title),
    h("span", text),
  );
}
