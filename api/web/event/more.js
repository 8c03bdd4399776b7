// The More tab: the event's other pages, and its files.

import { button } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { download, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { linkRow } from "./parts.js";

export function moreTab(feed, signal) {
  const element = h("div.stack");
  feed.watch(signal, () => fill(element, pages(feed), files(feed)));
  return element;
}

function pages(feed) {
  const { address, isOrganizer, session } = feed;
  return h(
    "ul.link-list.panel",
    linkRow(`${address}/projector`, "screen", "Projector", "Live, for the wall"),
    linkRow(
      "#/join",
      "qr",
      isOrganizer ? "Phones" : "This phone",
      isOrganizer ? "Let judges and spectators join" : `Joined as ${session.name}`,
    ),
    linkRow(`${address}/rulings`, "camera", "Rulings", "Every judged fold, with its photo"),
    linkRow(
      `${address}/history`,
      "undo",
      "History",
      feed.isJudge ? "See or undo any entry" : "Every entry",
    ),
    linkRow(`${address}/box`, "cards", "Carpets and cards", "What this event judges with"),
    isOrganizer &&
      linkRow(`${address}/settings`, "settings", "Settings", "Tables, points and tie-breaks"),
  );
}

function files(feed) {
  const paper = usualPaper();
  const file = (label, name, icon) =>
    button(label, () => download(withQuery(`${feed.path}/exports/${name}`, { paper })), { icon });
  const seated = feed.event.rounds.length > 0;
  return [
    h(
      "section.panel.stack",
      h("h3", "Print"),
      h(
        "div.tools",
        seated && [
          file("Seating by table", "seating.pdf", "print"),
          file("Seating by name", "players.pdf", "print"),
        ],
        file("Standings", "standings.pdf", "print"),
      ),
    ),
    h(
      "section.panel.stack",
      h("h3", "Export"),
      h(
        "div.tools",
        file("Standings CSV", "standings.csv", "download"),
        file("Results CSV", "results.csv", "download"),
        file("JSON", "event.json", "download"),
      ),
      // A plain link, so that the browser streams gigabytes of photos straight to the disk.
      feed.isOrganizer &&
        h(
          "a.button.primary",
          { href: `${feed.path}/archive`, download: "" },
          glyph("download"),
          "Archive of the whole event",
        ),
      feed.isOrganizer &&
        h(
          "p.muted.small",
          "The archive holds every result, ruling, photo and carpet. Another laptop can open it and carry on.",
        ),
    ),
  ];
}
