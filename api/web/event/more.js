// The More tab: the event's other pages, and its files.

import { button } from "../components/controls.js";
import { languageSwitch } from "../components/language-switch.js";
import { glyph } from "../components/glyphs.js";
import { download, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { tr } from "../lib/words.js";
import { sheetButton } from "./deal.js";
import { linkRow, signer } from "./parts.js";
import { addToSeason } from "./season.js";

export function moreTab(feed, signal) {
  const element = h("div.stack");
  feed.watch(signal, () =>
    fill(element, pages(feed), files(feed), h("div.panel", languageSwitch())),
  );
  return element;
}

function pages(feed) {
  const { address, isOrganizer, session } = feed;
  return h(
    "ul.link-list.panel",
    linkRow(`${address}/projector`, "screen", tr("Projector"), tr("Live, for the wall")),
    linkRow(
      "#/join",
      "qr",
      isOrganizer ? tr("Phones") : tr("This phone"),
      isOrganizer
        ? tr("Let judges and spectators join")
        : tr("Joined as {name}", { name: signer(session.name) }),
    ),
    linkRow(`${address}/rulings`, "camera", tr("Rulings"), tr("Every judged fold, with its photo")),
    linkRow(
      `${address}/appeals`,
      "flag",
      tr("Appeals and penalties"),
      tr("Decide, print or undo them"),
    ),
    (isOrganizer || feed.event.rounds.at(-1)?.deal) &&
      linkRow(
        `${address}/deal`,
        "cards",
        tr("The same deal"),
        tr("One order of the cards for every table"),
      ),
    (isOrganizer || feed.event.trial) &&
      linkRow(
        `${address}/trial`,
        "clock",
        tr("Time trial"),
        tr("The same cards against the clock"),
      ),
    linkRow(
      `${address}/history`,
      "undo",
      tr("History"),
      feed.isJudge ? tr("See or undo any entry") : tr("Every entry"),
    ),
    linkRow(`${address}/box`, "cards", tr("Carpets and cards"), tr("What this event judges with")),
    isOrganizer &&
      linkRow(
        `${address}/settings`,
        "settings",
        tr("Settings"),
        tr("Tables, points and tie-breaks"),
      ),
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
      button(tr("Add to a season"), () => addToSeason(feed.event.id), { icon: "list" }),
    h(
      "section.panel.stack",
      h("h3", tr("Print")),
      h(
        "div.tools",
        seated && [
          file(tr("Seating by table"), "seating.pdf", "print"),
          file(tr("Seating by name"), "players.pdf", "print"),
        ],
        file(tr("Standings"), "standings.pdf", "print"),
      ),
      seated &&
        h(
          "div.tools",
          file(tr("Result slips"), "slips.pdf", "print"),
          feed.isOrganizer && round.deal && sheetButton(feed, round),
        ),
    ),
    h(
      "section.panel.stack",
      h("h3", tr("Export")),
      h(
        "div.tools",
        file(tr("Standings CSV"), "standings.csv", "download"),
        file(tr("Results CSV"), "results.csv", "download"),
        feed.event.trial && file(tr("Time trial CSV"), "trial.csv", "download"),
        file("JSON", "event.json", "download"),
      ),
      // A plain link, so that the browser streams gigabytes of photos straight to the disk.
      feed.isOrganizer &&
        h(
          "a.button.primary",
          { href: `${feed.path}/archive`, download: "" },
          glyph("download"),
          tr("Archive of the whole event"),
        ),
      feed.isOrganizer &&
        h(
          "p.muted.small",
          tr(
            "The archive holds every result, ruling, photo and carpet. Another laptop can open " +
              "it and carry on.",
          ),
        ),
    ),
  ];
}
