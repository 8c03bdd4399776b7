// The first screen: set up the box, judge a fold at once, or go anywhere else.

import { photoButton } from "../components/camera.js";
import { carpetBar } from "../components/carpet-choice.js";
import { button, toggle } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { languageSwitch } from "../components/language-switch.js";
import { facePicture } from "../components/pictures.js";
import { api } from "../lib/api.js";
import { listCarpets, loadCarpet } from "../lib/carpets.js";
import { knowsCards } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { keepPhoto, keptTable } from "../lib/kept-photo.js";
import { go, refresh } from "../lib/router.js";
import { recall, remember } from "../lib/store.js";
import { tr } from "../lib/words.js";

const TILES = [
  ["race", "flag", tr("Run a race"), tr("Deals, times and moves the meeples")],
  ["solve", "fold", tr("Show me how"), tr("The shortest fold for any card")],
  ["practice", "clock", tr("Practice"), tr("Learn to fold, or race the clock")],
  ["event", "trophy", tr("Tournament"), tr("Seating, results and standings")],
  ["decks", "cards", tr("Decks"), tr("Scan your cards, or make new ones")],
  ["print", "print", tr("Print and play"), tr("Carpets, cards and the track")],
  ["carpets", "carpet", tr("Carpets"), tr("Enroll yours, or design one")],
  ["games", "dice", tr("More games"), tr("Fairy Tale, Voodoo, Fantastic Beasts")],
];
const TILE_SEATS = [0, 4, 1, 2, 4, 3, 0, 1];

const REFEREE = tr("The referee for Magic\u00a0Fold.");

export async function render(root) {
  const [carpet, { carpets }, { role }] = await Promise.all([
    loadCarpet(),
    listCarpets(),
    api.get("/v1/session"),
  ]);
  // With no role, this is the laptop before its owner has opened their link.
  const isOwner = role === "organizer" || !role;
  const isFresh = isOwner && carpets.every((one) => one.is_own) && !recall("plays-printed");
  const lacksCards = isOwner && !carpet.is_own && !(await knowsCards(carpet));
  const tiles = TILES.filter(([section]) => role !== "guest" || section !== "event");
  fill(
    root,
    isFresh
      ? welcome(carpet)
      : hero(carpet, tr("Is that fold a match?"), REFEREE, judgeNow("gold")),
    lacksCards &&
      h("a.button", { href: "#/setup" }, glyph("cards"), tr("Next: photograph your cards")),
    carpetBar(carpet),
    isOwner && !isFresh && phoneLink(),
    h("nav.tiles", { "aria-label": tr("Everything else") }, tiles.map(tile)),
    toggle(tr("Sounds"), recall("sound", true), (on) => remember("sound", on)),
    languageSwitch(),
    h(
      "p.colophon",
      tr("Not affiliated with the games' publishers."),
      " ",
      h("a", { href: "/docs" }, tr("HTTP API")),
    ),
  );
}

function hero(carpet, title, text, actions) {
  return h(
    "section.hero",
    h(
      "div.hero-top",
      h("div.grow", h("h2", title), h("p", text)),
      h("div.hero-carpet", { "aria-hidden": true }, facePicture(carpet, carpet.front)),
    ),
    actions,
  );
}

/** No carpet is saved yet, and the one in the owner's box is not ours. */
function welcome(carpet) {
  const setUp = h("a.button.gold.big", { href: "#/setup" }, glyph("camera"), tr("Set up my box"));
  const text = tr("Photograph your carpet and your cards once. Then one photo judges any fold.");
  function keepOurs() {
    remember("plays-printed", true);
    refresh();
  }
  return [
    hero(carpet, tr("A referee for your box"), text, h("div.stack.tight", setUp, phoneLink())),
    h(
      "section.panel.stack",
      h("h2", tr("Printed our carpet instead?")),
      h("p.muted", tr("These judge magicfold's own carpet, and not the one in the box.")),
      judgeNow(null),
      button(tr("I only play with this one"), keepOurs, { kind: "quiet" }),
    ),
  ];
}

function phoneLink() {
  return h("a.button.phone-link", { href: "#/phone" }, glyph("qr"), tr("Use a phone"));
}

function judgeNow(kind) {
  async function onphoto(photo) {
    await keepPhoto(photo);
    go("#/judge");
  }
  async function ontable(photo) {
    await keptTable.save(photo);
    go("#/table");
  }
  return h(
    "div.hero-actions",
    photoButton({ onphoto, kind, big: Boolean(kind) }),
    photoButton({ label: tr("Whole table"), onphoto: ontable, kind: null, big: false }),
    h("a.button", { href: "#/judge/tap" }, glyph("tap"), tr("Tap what shows")),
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
