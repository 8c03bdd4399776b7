// Run a race: `#/race` sets one up, and `#/race/ID` is its table.

import { useStyles } from "../lib/dom.js";
import { renderSetup } from "./setup.js";
import { renderTable } from "./table.js";

export async function render(root, route) {
  await Promise.all(
    ["race.css", "track.css", "box-round.css"].map((file) => useStyles(import.meta.url, file)),
  );
  await (route.parts[0] ? renderTable(root, route, route.parts[0]) : renderSetup(root, route));
}
