// Making the race agree with the board on the table.

import { button, stepper, toggle } from "../components/controls.js";
import { djinnChoice } from "../components/claim.js";
import { sheet } from "../components/dialog.js";
import { fill, h } from "../lib/dom.js";
import { placeName, tr, trc } from "../lib/words.js";
import { meepleButton } from "./meeples.js";

/** @typedef {import("./types.js").Race} Race */
/** @typedef {import("./types.js").Meeple} Meeple */

/** Ask who reached the palace. In a Championship all who did score, in their order.
 * @param {Race} race */
export async function askArrivals({ view, move }) {
  /** @type {number[]} */
  const order = [];
  /** @param {(meeples: number[]) => void} close */
  function choices(close) {
    const body = h("div.stack");
    /** @param {Meeple} meeple */
    function choice(meeple) {
      const place = order.indexOf(meeple.number) + 1;
      function pick() {
        if (place) order.splice(place - 1, 1);
        else order.push(meeple.number);
        return view.races > 1 ? draw() : close(order);
      }
      const name = place ? `${placeName(place)}: ${meeple.name}` : meeple.name;
      return meepleButton({ ...meeple, name }, pick, { "aria-pressed": place > 0 });
    }
    const look = () => ({ kind: "primary", big: true, disabled: !order.length });
    const draw = () =>
      fill(
        body,
        view.races > 1 && h("p.muted", tr("Finish the round, then tap all who arrived, in order.")),
        h("div.owners", view.meeples.map(choice)),
        view.races > 1 && button(tr("End this race"), () => close(order), look()),
      );
    return draw();
  }
  const meeples = await sheet(tr("Who reached the Sky Palace?"), choices);
  if (meeples) await move({ type: "arrive", meeples });
}

/** @param {Race} race @param {Meeple} meeple */
export async function correctMeeple(race, meeple) {
  const { view, people, move } = race;
  const max = (view.track?.palace ?? 1) - 1;
  const space = stepper({ label: trc("on the track", "Space"), max, value: meeple.space });
  const shownAt = space.value;
  const djinn = !meeple.rider && djinnChoice(tr("Djinn held"), meeple.djinn);
  const barred = !meeple.rider && toggle(tr("No Djinn this round"), meeple.no_djinn);
  const mayArrive = view.phase === "take" && people.every(({ token }) => token == null);
  function correct() {
    const moved = space.value !== shownAt && { space: space.value };
    const held = djinn && { djinn: djinn.value, no_djinn: barred.value };
    return move({ type: "correct", meeple: meeple.number, ...moved, ...held });
  }
  const act = await sheet(
    tr("Correct {name}", { name: meeple.name }),
    (/** @type {(act: unknown) => void} */ close) => [
      space,
      djinn,
      barred,
      mayArrive &&
        button(tr("At the palace"), () => close(() => askArrivals(race)), { icon: "trophy" }),
      button(tr("Correct it"), () => close(correct), { kind: "primary", big: true }),
    ],
  );
  await act?.();
}
