// The carpet in the middle of a lesson: where the next fold goes, and the fold itself.

import { fill, h, percent, s } from "../lib/dom.js";
import { entryPicture } from "./pictures.js";

const FOLD_MILLISECONDS = 950;
const SETTLE_MILLISECONDS = 380;
// Shares of the stage's side: the whole cloth, and the most that one cell takes.
const CLOTH_SHARE = 0.84;
const LARGEST_CELL = 0.3;

/** A square stage. `show(view, step)` draws a state; `await perform(step)` animates a step. */
export function clothStage(carpet) {
  const stage = h("div.stage", { "aria-hidden": true });
  let cloth;

  function show(view, step) {
    const cell = cellShare(view);
    const size = { width: percent(cell * view[0].length), height: percent(cell * view.length) };
    cloth = h("div.cloth", { style: size }, patch(carpet, view), step && guide(step));
    fill(stage, cloth);
  }

  async function perform(step) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    show(step.before);
    const moving = cloth;
    if (step.edge) await fold(carpet, moving, step);
    else if (step.kind === "turn_over") await turnOver(carpet, moving, step);
    else await run(moving, { opacity: [1, 0], scale: [1, 0.6] }, SETTLE_MILLISECONDS);
  }

  return Object.assign(stage, { show, perform });
}

function cellShare(view) {
  return Math.min(LARGEST_CELL, CLOTH_SHARE / Math.max(view.length, view[0].length));
}

function run(element, keyframes, duration) {
  return element
    .animate(keyframes, { duration, easing: "ease-in-out", fill: "forwards" })
    .finished.catch(() => {});
}

function patch(carpet, rows, style = {}) {
  const cell = (layer) => {
    const picture = entryPicture(carpet, `${layer.color} ${layer.symbol}`.trim());
    picture.style.scale = `${layer.mirrored_x ? -1 : 1} ${layer.mirrored_y ? -1 : 1}`;
    return picture;
  };
  return h(
    "div.patch",
    { style: { "--columns": rows[0].length, ...style } },
    rows.flat().map(cell),
  );
}

/** The `count` rows or columns at the step's edge of a view, and the others. */
function split(view, { edge, count }) {
  const first = edge === "left" || edge === "top";
  const cut = (line) =>
    first ? [line.slice(0, count), line.slice(count)] : [line.slice(-count), line.slice(0, -count)];
  if (edge === "top" || edge === "bottom") return cut(view);
  return [0, 1].map((part) => view.map((row) => cut(row)[part]));
}

async function fold(carpet, cloth, step) {
  const { edge, before, behind } = step;
  const vertical = step.axis === "vertical";
  const share = step.count / (vertical ? before[0].length : before.length);
  const facing = { left: "right", right: "left", top: "bottom", bottom: "top" }[edge];
  const [lifted, rest] = split(before, step);
  // The flap's underside is what lies uppermost of it once it has landed.
  const landed = step.layers?.map((row) =>
    row.map((stack) => stack.find((layer) => layer.moved) ?? stack[0]),
  );
  const [underside] = split(landed ?? step.after, step);
  const rotate = vertical ? "rotateY" : "rotateX";
  const flap = h(
    "div.flap",
    { style: { [facing]: percent(1 - share), transformOrigin: facing } },
    patch(carpet, lifted),
    !behind && patch(carpet, underside, { transform: `${rotate}(180deg)` }),
  );
  const still = patch(carpet, rest, { [edge]: percent(share) });
  fill(cloth, behind ? [flap, still] : [still, flap]);
  const sign = (edge === "left" || edge === "bottom" ? 1 : -1) * (behind ? -1 : 1);
  const turn = (degrees) => `perspective(900px) ${rotate}(${sign * degrees}deg)`;
  await run(flap, { transform: [turn(0), turn(180)] }, FOLD_MILLISECONDS);
  if (step.kind === "tuck") await run(flap.lastChild, { opacity: [1, 0] }, SETTLE_MILLISECONDS);
  const scale = cellShare(step.after) / cellShare(before);
  const shift = percent(((edge === "left" || edge === "top" ? -1 : 1) * share * scale) / 2);
  const translate = vertical ? `${shift} 0` : `0 ${shift}`;
  await run(cloth, { translate: ["0 0", translate], scale: [1, scale] }, SETTLE_MILLISECONDS);
}

function turnOver(carpet, cloth, step) {
  const sides = [
    patch(carpet, step.before),
    patch(carpet, step.after, { transform: "rotateY(180deg)" }),
  ];
  const flap = h("div.flap", sides);
  fill(cloth, flap);
  const turn = (degrees) => `perspective(900px) rotateY(${degrees}deg)`;
  return run(flap, { transform: [turn(0), turn(180)] }, FOLD_MILLISECONDS);
}

/** The fold line and an arrow, in a drawing whose unit is a hundredth of a cell. */
function guide(step) {
  const [width, height] = [100 * step.before[0].length, 100 * step.before.length];
  const drawing = s("svg.guide", { viewBox: `0 0 ${width} ${height}` });
  if (!step.edge && step.kind !== "turn_over") return null;
  const vertical = step.axis !== "horizontal";
  const [along, across] = vertical ? [width, height] : [height, width];
  const point = (a, b) => (vertical ? `${a} ${b}` : `${b} ${a}`);
  const line = step.edge ? 100 * step.line : along / 2;
  const toward = step.edge === "right" || step.edge === "bottom" ? -1 : 1;
  const reach = toward * (step.edge ? 50 * step.count + 10 : along / 3);
  const [tip, middle] = [line + reach, across / 2 + 16];
  const curve = `M${point(line - reach, middle)}Q${point(line, middle - Math.abs(reach))} ${point(tip, middle)}`;
  const head = `M${point(tip - toward * 26, middle)}L${point(tip, middle)}L${point(tip, middle - 26)}`;
  // The part that stays is shaded, so that the flap and the arrow stand out.
  const far = toward > 0 ? along : 0;
  const outlined = (d, look) => [
    s("path.guide-edge", { d, class: look }),
    s("path", { d, class: look }),
  ];
  return fill(
    drawing,
    step.edge &&
      s("path.shade", {
        d: `M${point(line, 0)}L${point(far, 0)}L${point(far, across)}L${point(line, across)}z`,
      }),
    step.edge && outlined(`M${point(line, -16)}L${point(line, across + 16)}`, "crease"),
    outlined(curve, step.behind ? "behind" : null),
    outlined(head),
  );
}
