// Line drawings for buttons and tabs, on a 24×24 grid.

import { s } from "../lib/dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (x, y, w, h, r = 2) =>
  `M${x + r} ${y}h${w - 2 * r}q${r} 0 ${r} ${r}v${h - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - w}q${-r} 0 ${-r} ${-r}v${2 * r - h}q0 ${-r} ${r} ${-r}z`;
const dots = (...points) => points.map(([x, y]) => ring(x, y, 0.4)).join("");

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  bot: `${box(4, 8, 16, 12, 3)}M12 8V4M9 16.5h6${dots([9, 12.5], [15, 12.5], [12, 3.5])}`,
  bulb: "M9.5 21h5M9 17.5h6c0-3 3.5-4 3.5-8a6.5 6.5 0 0 0-13 0c0 4 3.5 5 3.5 8z",
  camera: `M3 9q0-2 2-2h2l2-3h6l2 3h2q2 0 2 2v9q0 2-2 2H5q-2 0-2-2z${ring(12, 13, 3.5)}`,
  cards: `${box(9, 3, 12, 16)}M5.5 7l-1 .3q-2 .6-1.4 2.5L6 19.5q.6 2 2.5 1.5`,
  carpet: `${box(4, 4, 16, 16)}M12 4v16M4 12h16M7 4V2M17 4V2M7 22v-2M17 22v-2`,
  check: "M4.5 12.5l5 5 10-11",
  clock: `${ring(12, 13.5, 7.5)}M12 9.5v4l2.5 2M9.5 2.5h5`,
  cloud: "M7 18.5a4.2 4.2 0 0 1-.5-8.4 5.6 5.6 0 0 1 11 .4 4 4 0 0 1-.5 8z",
  cross: "M6 6l12 12M18 6L6 18",
  dice: `${box(4, 4, 16, 16, 3)}${dots([8.5, 8.5], [15.5, 8.5], [12, 12], [8.5, 15.5], [15.5, 15.5])}`,
  djinn: "M11 4q1 7.5 8 8.5-7 1-8 8.5-1-7.5-8-8.5 7-1 8-8.5zM19 3v4M17 5h4",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  eye: `M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12z${ring(12, 12, 2.8)}`,
  flag: "M5.5 21V4M5.5 5c4-3 8 3 13 0v9c-5 3-9-3-13 0",
  fold: "M4 6q0-2 2-2h12q2 0 2 2v6l-8 8H6q-2 0-2-2zM20 12h-6q-2 0-2 2v6",
  home: "M4 20v-8c0-4 6-5 8-9 2 4 8 5 8 9v8h-5v-4a3 3 0 0 0-6 0v4z",
  info: `${ring(12, 12, 9)}M12 11v5.5${dots([12, 7.7])}`,
  link: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  list: `M9 6.5h11M9 12h11M9 17.5h11${dots([4.5, 6.5], [4.5, 12], [4.5, 17.5])}`,
  minus: "M5 12h14",
  more: dots([5, 12], [12, 12], [19, 12]),
  pause: "M8.5 5v14M15.5 5v14",
  people: `${ring(9, 8, 3.3)}M3 20c0-7.5 12-7.5 12 0M16 5a3.2 3.2 0 0 1 0 6M18 14.8q3 1.5 3 5.2`,
  picture: `${box(3, 4, 18, 16)}M3 17l5.5-5.5L14 17l3-3 4 4${ring(16, 9, 1.2)}`,
  play: "M7.5 4.5v15l12-7.5z",
  plus: "M12 5v14M5 12h14",
  print: "M7 8V3.5h10V8M7 17H5q-2 0-2-2v-5q0-2 2-2h14q2 0 2 2v5q0 2-2 2h-2M7 13.5h10v7H7z",
  qr: `${box(4, 4, 6, 6, 1)}${box(14, 4, 6, 6, 1)}${box(4, 14, 6, 6, 1)}M14 14h3v3h3v3M14 20h2M20 14v.1`,
  retake: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6l2.5 2.1M19.5 3.5v5h-5",
  screen: `${box(3, 4, 18, 12)}M12 16v4M8 20h8`,
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.3)}${ring(9.5, 17, 2.3)}`,
  tap: "M9.5 14V5.5a1.75 1.75 0 0 1 3.5 0V11l4.5 1q2 .5 1.7 2.6L18 21H9.5L5 15.5q1.5-2.2 4.5.5",
  trash: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  trophy:
    "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4q0 5 3.8 5.5M16.5 6H20q0 5-3.8 5.5M12 14.5V20M8 20h8",
  undo: "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  video: `${box(3, 6, 12.5, 12)}M15.5 10.5L21 7.5v9l-5.5-3`,
  warning: `M12 4l9.5 16h-19zM12 10v4.5${dots([12, 17.3])}`,
};

/** A drawing that goes with a label, and so is hidden from screen readers. */
export function glyph(name) {
  const drawing = s("path", { d: PATHS[name] ?? ring(12, 12, 8) });
  return s("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": true }, drawing);
}
