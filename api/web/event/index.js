// Tournaments. `#/join` lets phones in, `#/event` lists the events, and `#/event/ID/…` runs one.
// Every screen is imported here, so that a phone that loses the Wi-Fi can still open each.

import { useStyles } from "../lib/dom.js";
import { renderAppeals } from "./appeals.js";
import { renderBox } from "./box.js";
import { renderDeal } from "./deal.js";
import { renderEvents } from "./events.js";
import { openFeed } from "./feed.js";
import { renderHistory } from "./history.js";
import { renderHub } from "./hub.js";
import { renderJoin } from "./join.js";
import { renderNewEvent } from "./new-event.js";
import { renderProjector } from "./projector.js";
import { renderRuling } from "./ruling.js";
import { renderRulings } from "./ruling-list.js";
import { renderSeason } from "./season.js";
import { renderSettings } from "./settings.js";
import { renderTable } from "./table.js";
import { renderTableRulings } from "./table-rulings.js";
import { renderTiming } from "./timing.js";
import { renderTrial } from "./trial.js";

const SCREENS = new Map([
  ["table", renderTable],
  ["ruling", renderRuling],
  ["rulings", renderRulings],
  ["folds", renderTableRulings],
  ["history", renderHistory],
  ["settings", renderSettings],
  ["box", renderBox],
  ["deal", renderDeal],
  ["appeals", renderAppeals],
  ["trial", renderTrial],
  ["timing", renderTiming],
  ["projector", renderProjector],
]);

export async function render(root, route) {
  await Promise.all(["event.css", "projector.css"].map((file) => useStyles(import.meta.url, file)));
  const [id, screen, ...parts] = route.parts;
  if (route.section === "join") return renderJoin(root, route);
  if (!id && route.query.has("season")) return renderSeason(root, route);
  if (!id) return (route.query.has("new") ? renderNewEvent : renderEvents)(root, route);
  const feed = await openFeed(id, route.signal);
  await (SCREENS.get(screen) ?? renderHub)(root, route, feed, ...parts.map(Number));
}
