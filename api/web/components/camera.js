// Getting a photo: from live video where the browser offers it, else from the phone's own camera.

import { api, form } from "../lib/api.js";
import { fill, h, pause, s } from "../lib/dom.js";
import { button, fileButton, notice } from "./controls.js";
import { showError } from "./dialog.js";

const FRAME_MILLISECONDS = 200;
const LONG_SIDE = 1600;
// Readings in a row that must agree, and how far a corner may drift, as a share of the frame.
const STEADY_READINGS = 3;
const STEADY_DRIFT = 0.03;
// A token on a cell or an unsure icon is for the verdict to settle; waiting would not mend it.
const WORTH_JUDGING = ["unsure_cell", "covered_cell"];

/** A button that opens the phone's own camera, or a laptop's files. */
export function photoButton({
  label = "Take a photo",
  onphoto,
  kind = "primary",
  big = true,
  capture = true,
}) {
  return fileButton(label, ([photo]) => onphoto(photo), {
    kind,
    big,
    icon: capture ? "camera" : "picture",
    accept: "image/*",
    capture: capture && "environment",
  });
}

export function hasLiveVideo() {
  return Boolean(navigator.mediaDevices?.getUserMedia);
}

/**
 * Live video that calls `onphoto` once: when the hands are off and the reading has held still, or
 * at a tap on the shutter. It stops then, or when `signal` aborts. `read` turns a frame into a
 * reading; by default the server reads it against the saved `carpet`.
 */
export function liveCamera({ carpet, signal, onphoto, read }) {
  const element = h("div.stack");
  const video = h("video", { autoplay: true, playsinline: true, muted: true });
  const outline = s("svg.camera-outline", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const advice = h("p.camera-advice", { role: "status" }, "Starting the camera");
  const stop = new AbortController();
  signal?.addEventListener("abort", () => stop.abort());
  read ??= (photo) =>
    api.post("/v1/read", form({ photo, carpet: carpet.name }), { signal: stop.signal });

  async function deliver(photo) {
    if (stop.signal.aborted) return;
    stop.abort();
    await onphoto(photo);
  }

  function fallBack(why) {
    fill(element, notice("info", why), photoButton({ onphoto }));
  }

  async function watch() {
    let steady = [];
    while (!stop.signal.aborted && element.isConnected) {
      const nextFrame = pause(FRAME_MILLISECONDS);
      if (video.videoWidth && !document.hidden) {
        const photo = await grab(video);
        const reading = await read(photo).catch((error) => ({ reason: error.message, grid: [] }));
        if (!worthJudging(reading)) steady = [];
        else steady = steady.length && same(steady[0], reading) ? [...steady, reading] : [reading];
        advice.textContent = steady.length
          ? "Hold still"
          : reading.touched
            ? "Hands off the carpet"
            : reading.reason;
        outline.classList.toggle("steady", steady.length > 0);
        fill(
          outline,
          reading.grid.flat().map((cell) => s("polygon", { points: cell.corners_xy.join(" ") })),
        );
        if (steady.length === STEADY_READINGS) return deliver(photo);
      }
      await nextFrame;
    }
    stop.abort();
  }

  async function start() {
    const wish = { facingMode: "environment", width: { ideal: 1600 }, height: { ideal: 1200 } };
    const stream = await navigator.mediaDevices.getUserMedia({ video: wish }).catch(() => null);
    if (!stream) return fallBack("The browser gave no live camera, so take a photo instead.");
    const release = () => stream.getTracks().forEach((track) => track.stop());
    if (stop.signal.aborted) return release();
    stop.signal.addEventListener("abort", release);
    video.srcObject = stream;
    advice.textContent = "Point at the fold, hands off";
    await watch();
  }

  if (!hasLiveVideo()) {
    fallBack("This browser offers no live video here, so take a photo instead.");
    return element;
  }
  const shoot = async () => video.videoWidth && deliver(await grab(video));
  const shutter = button(null, shoot, { kind: "shutter", "aria-label": "Judge now" });
  start().catch(showError);
  return fill(element, h("div.camera", h("div.camera-frame", video, outline), advice, shutter));
}

function grab(video) {
  const scale = Math.min(1, LONG_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) =>
    Math.round(side * scale),
  );
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d").drawImage(video, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
}

function worthJudging(reading) {
  if (reading.touched) return false;
  return (
    reading.status === "ok" ||
    (reading.shape_certain && WORTH_JUDGING.includes(reading.reason_code))
  );
}

function same(first, second) {
  const [before, now] = [first.grid.flat(), second.grid.flat()];
  const center = (cell, axis) => cell.corners_xy.reduce((sum, corner) => sum + corner[axis], 0) / 4;
  const stayed = (one, other) =>
    one.sure === other.sure &&
    (!one.sure || one.candidates[0] === other.candidates[0]) &&
    Math.hypot(center(one, 0) - center(other, 0), center(one, 1) - center(other, 1)) < STEADY_DRIFT;
  return (
    before.length === now.length && now.every((cell) => before.some((old) => stayed(old, cell)))
  );
}
