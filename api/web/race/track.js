// The track, drawn as a path of clouds that winds up to the Sky Palace.

import { fill, pause, s } from "../lib/dom.js";
import { trc, trn } from "../lib/words.js";
import { meepleFigure } from "./meeples.js";

const [PITCH_X, PITCH_Y, MARGIN_X, MARGIN_TOP, MARGIN_BOTTOM] = [58, 45, 38, 44, 24];
const HOP_MILLISECONDS = 190;
const SHARING_STEP = 11;
const CLOUD = "M-15 11a8.5 8.5 0 0 1-1-17 9.5 9.5 0 0 1 14-3.5 9 9 0 0 1 15 3A8.8 8.8 0 0 1 15 11z";
const PALACE =
  "M-21 2v-20l4-8 4 8v8h4c-4-9 5-12 9-19 4 7 13 10 9 19h4v-8l4-8 4 8V2H4v-5a4 4 0 0 0-8 0v5z";
const COBRA = "M-6 6c0-4 9 2 10-2S-3 1-3-3";
const RAINBOW = ["#e5574f", "#f5c04a", "#3fb27b", "#4a8fe8"];
const STARS = 34;

/** The element has `show(view)`, `await travel(event)` and `reveal(space)`, which lifts a cobra. */
export function trackView(track) {
  const width = 2 * MARGIN_X + PITCH_X * (track.columns - 1);
  const height = MARGIN_TOP + MARGIN_BOTTOM + PITCH_Y * (track.rows - 1);
  const points = track.places.map(([column, row]) => [
    MARGIN_X + PITCH_X * column,
    height - MARGIN_BOTTOM - PITCH_Y * row,
  ]);
  const at = (space, ...parts) => s("g", { transform: `translate(${points[space]})` }, parts);
  const cobras = s("g");
  const figures = s("g");
  let spaces = [];
  let hidden = [];

  function place() {
    spaces.forEach((space, number) => {
      const here = spaces.flatMap((other, index) => (other === space ? [index] : []));
      const aside = SHARING_STEP * (here.indexOf(number) - (here.length - 1) / 2);
      const [x, y] = points[space];
      figures.children[number].style.transform = `translate(${x + aside}px, ${y - 6}px) scale(1.2)`;
    });
  }

  function drawCobras() {
    const token = () =>
      s(
        "g.cobra",
        s("circle", { r: 10.5 }),
        s("path", { d: COBRA }),
        s("ellipse", { cx: -1, cy: -4.5, rx: 3.6, ry: 2.6 }),
      );
    fill(
      cobras,
      hidden.map((space) => at(space, token())),
    );
  }

  function show(view) {
    if (!figures.children.length)
      fill(
        figures,
        view.meeples.map((meeple) => s("g.runner", meepleFigure(meeple))),
      );
    spaces = view.meeples.map((meeple) => meeple.space);
    hidden = view.cobras;
    drawCobras();
    place();
  }

  async function travel({ type, meeple, start, end }) {
    const step = type === "shortcut" ? end - start : Math.sign(end - start);
    for (let space = start; space !== end;) {
      spaces[meeple] = space += step;
      place();
      await pause(HOP_MILLISECONDS);
    }
  }

  function reveal(space) {
    hidden = hidden.filter((other) => other !== space);
    drawCobras();
  }

  const drawing = s(
    "svg.track",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": trn(
        "The track: {count} spaces to the Sky Palace",
        "The track: {count} spaces to the Sky Palace",
        track.palace,
      ),
    },
    stars(width, height),
    s("polyline.trail", { points: points.join(" ") }),
    points.map((_, space) => at(space, cloud(track, space))),
    track.shortcuts.map(({ start, end }) => shortcut(points[start], points[end])),
    cobras,
    figures,
  );
  return Object.assign(drawing, { show, travel, reveal });
}

function cloud(track, space) {
  const isPalace = space === track.palace;
  const arc = (stroke, band) =>
    s("path.rainbow", { d: `M${2.6 * band - 19} 0a1 1 0 0 1 ${38 - 5.2 * band} 0`, stroke });
  const leads = track.shortcuts.some(({ start }) => start === space);
  const label = space === 0 ? trc("on the track", "start") : isPalace ? "" : String(space);
  return [
    space === track.rainbow_cloud && RAINBOW.map(arc),
    s("path.cloud", { d: CLOUD, class: (leads || isPalace) && "golden" }),
    isPalace && s("path.palace", { d: PALACE }),
    s("text", { y: 5.5 }, label),
  ];
}

/** An arrow from one cloud's edge to another's. */
function shortcut([fromX, fromY], [toX, toY]) {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const degrees = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  const d = `M13 0H${length - 13}m-6 -5l6 5l-6 5`;
  return s("path.shortcut", { d, transform: `translate(${fromX} ${fromY}) rotate(${degrees})` });
}

function stars(width, height) {
  // Multiples of two irrational numbers scatter evenly, and the same way every time.
  const star = (_, n) =>
    s("circle.star", {
      cx: ((n * 0.7549) % 1) * width,
      cy: ((n * 0.5698) % 1) * height,
      r: 0.6 + (n % 3) * 0.3,
    });
  return Array.from({ length: STARS }, star);
}
