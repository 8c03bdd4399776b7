// Run a race: `#/race` sets one up, `#/race/ID` is its table, and `#/race/board` describes a board.

import { useStyles } from "../lib/dom.js";
import { renderBoard } from "./board.js";
import { renderSetup } from "./setup.js";
import { renderTable } from "./table.js";

export async function render(root, route) {
  await Promise.all(
    ["race.css", "track.css", "box-round.css"].map((file) => useStyles(import.meta.url, file)),
  );
  const [id] = route.parts;
  if (id === "board") return renderBoard(root, route);
  await (id ? renderTable(root, route, id) : renderSetup(root, route));
}
