// Short chimes, made on the spot.

import { h } from "./dom.js";
import { recall } from "./store.js";
import { tr } from "./words.js";

// Each note is [hertz, start in seconds, length in seconds].
const TUNES = {
  tick: [[880, 0, 0.06]],
  claim: [
    [587, 0, 0.1],
    [880, 0.08, 0.16],
  ],
  time: [
    [440, 0, 0.25],
    [440, 0.3, 0.25],
    [330, 0.6, 0.9],
  ],
  match: [
    [523, 0, 0.16],
    [659, 0.1, 0.16],
    [784, 0.2, 0.16],
    [1047, 0.3, 0.4],
  ],
  miss: [
    [311, 0, 0.2],
    [233, 0.18, 0.4],
  ],
};
const BUZZES = { time: [200, 100, 400], match: [40], miss: [60, 60, 60] };
const TIME_SIGNAL_MILLISECONDS = 2000;

let context;

// Phones let sound start only in a tap, and the timer rings long after the last one.
addEventListener("click", () => (context ??= new AudioContext()).resume(), { capture: true });

/** A muted iPhone neither rings nor buzzes, so the end of the time is also shown. */
function showTimeSignal() {
  const signal = h("div.time-signal", { role: "alert" }, h("strong", tr("Time!")));
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(signal);
  setTimeout(() => signal.remove(), TIME_SIGNAL_MILLISECONDS);
}

export function play(name) {
  if (name === "time") showTimeSignal();
  if (!context || !recall("sound", true)) return;
  for (const [hertz, start, length] of TUNES[name]) {
    const at = context.currentTime + start;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: hertz });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.3, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
  if (BUZZES[name]) navigator.vibrate?.(BUZZES[name]);
}
