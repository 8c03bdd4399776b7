// The whole table: one photo, and everybody sees every verdict.

import { carpetBar } from "../components/carpet-choice.js";
import { button } from "../components/controls.js";
import { tableJudge } from "../components/table-judge.js";
import { chooseCarpet, loadCarpet } from "../lib/carpets.js";
import { fill } from "../lib/dom.js";
import { keptTable } from "../lib/kept-photo.js";
import { refresh } from "../lib/router.js";

/**
 * @param {HTMLElement} root
 * @param {{signal: AbortSignal, setTitle: (title: string, more: {back: string}) => void}} route
 */
export async function render(root, route) {
  route.setTitle("The whole table", { back: "#/judge" });
  const [carpet, waiting] = await Promise.all([loadCarpet(), keptTable.load()]);

  /** @param {import("../components/table-judge.js").Table} table */
  function actions({ folds }) {
    const other = folds.find((fold) => fold.other_carpet)?.other_carpet;
    // The photo waits for a change of carpet, but an old round must not greet the next visit.
    if (!folds.some((fold) => fold.reason_code === "unknown_carpet")) keptTable.drop();
    function change() {
      chooseCarpet(other);
      refresh();
    }
    return other && button("Judge it with that carpet", change, { kind: "primary", big: true });
  }

  const judge = tableJudge({ carpet, signal: route.signal, actions, onphoto: keptTable.save });
  fill(root, judge, carpetBar(carpet));
  if (waiting) judge.usePhoto(waiting);
}
