// The sand timer: a ring that empties, ticks through the last seconds and rings at the end.

import { h, s } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { tr } from "../lib/words.js";

const TICKING_SECONDS = 5;
const REDRAW_MILLISECONDS = 200;

/**
 * `left()` gives the seconds left by the real clock, so a phone that slept shows the truth on
 * waking. `ontime` is called once, unless `stop()` or `signal` comes first.
 */
export function countdown({ total, left, ontime, signal }) {
  const ring = { cx: 50, cy: 50, r: 44, pathLength: 100 };
  const sand = s("circle.sand", ring);
  const number = h("span.num");
  const drawing = s(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": true },
    s("circle", ring),
    sand,
  );
  const element = h(
    "div.countdown",
    { role: "timer", "aria-label": tr("Seconds left") },
    drawing,
    number,
  );
  const timer = setInterval(advance, REDRAW_MILLISECONDS);
  const stop = () => clearInterval(timer);
  let shown;

  function draw() {
    const seconds = Math.max(0, left());
    shown = Math.ceil(seconds);
    number.textContent = shown;
    sand.style.strokeDashoffset = 100 - (100 * seconds) / total;
    element.classList.toggle("urgent", shown <= TICKING_SECONDS);
  }

  function advance() {
    if (signal?.aborted) return stop();
    const before = shown;
    draw();
    if (shown === 0) {
      stop();
      play("time");
      ontime();
    } else if (shown !== before && shown <= TICKING_SECONDS) play("tick");
  }

  draw();
  return Object.assign(element, { stop });
}
