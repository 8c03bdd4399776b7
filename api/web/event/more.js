// The More tab: the event's other pages, and its files.

import { button } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { download, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { sheetButton } from "./deal.js";
import { linkRow } from "./parts.js";
import { addToSeason } from "./season.js";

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
    linkRow(`${address}/appeals`, "flag", "Appeals and penalties", "Decide, print or undo them"),
    (isOrganizer || feed.event.rounds.at(-1)?.deal) &&
      linkRow(
        `${address}/deal`,
        "cards",
        "The same deal",
        "One order of the cards for every table",
      ),
    (isOrganizer || feed.event.trial) &&
      linkRow(`${address}/trial`, "clock", "Time trial", "The same cards against the clock"),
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
  const round = feed.event.rounds.at(-1);
  return [
    feed.isOrganizer &&
      button("Add to a season", () => addToSeason(feed.event.id), { icon: "list" }),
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
      seated &&
        h(
          "div.tools",
          file("Result slips", "slips.pdf", "print"),
          feed.isOrganizer && round.deal && sheetButton(feed, round),
        ),
    ),
    h(
      "section.panel.stack",
      h("h3", "Export"),
      h(
        "div.tools",
        file("Standings CSV", "standings.csv", "download"),
        file("Results CSV", "results.csv", "download"),
        feed.event.trial && file("Time trial CSV", "trial.csv", "download"),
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
