// Getting a photo: from live video where the browser offers it, else from the phone's own camera.

import { api, form } from "../lib/api.js";
import { fill, h, pause, s } from "../lib/dom.js";
import { jpegOf } from "../lib/shrink.js";
import { tr } from "../lib/words.js";
import { button, fileButton, notice } from "./controls.js";
import { showError } from "./dialog.js";

const FRAME_MILLISECONDS = 200;
const LONG_SIDE = 1600;

/** A button that opens the phone's own camera, or a laptop's files. */
export function photoButton({
  label = tr("Take a photo"),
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
 * Live video, whose frames go to the server's watcher at `path` with the form's `fields()`. It calls
 * `onphoto(photo, sighting)` when the watcher has a `verdict` or a `question`, or at a tap on the
 * shutter, and then stops, unless that resolves to false. `sighting.takenAt` is when the fold came
 * to rest, by `performance.now()`.
 */
export function liveCamera({ signal, onphoto, path = "/v1/watch", fields = () => ({}) }) {
  const element = h("div.stack");
  const video = h("video", { autoplay: true, playsinline: true, muted: true });
  const outline = s("svg.camera-outline", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const advice = h("p.camera-advice", { role: "status" }, tr("Starting the camera"));
  const canvas = h("canvas");
  const grab = () => jpegOf(video, [video.videoWidth, video.videoHeight], LONG_SIDE, canvas);
  const stop = new AbortController();
  signal?.addEventListener("abort", () => stop.abort());
  let delivering = false;

  async function deliver(photo, sighting) {
    if (stop.signal.aborted || delivering) return;
    delivering = true;
    try {
      if ((await onphoto(photo, sighting)) !== false) stop.abort();
    } catch (error) {
      showError(error);
    } finally {
      delivering = false;
    }
  }

  function fallBack(why) {
    fill(
      element,
      notice("info", why),
      photoButton({ onphoto: (photo) => onphoto(photo, { takenAt: performance.now() }) }),
    );
  }

  async function watch() {
    let last = {};
    while (!stop.signal.aborted && element.isConnected) {
      const nextFrame = pause(FRAME_MILLISECONDS);
      if (video.videoWidth && !document.hidden && !delivering) {
        const grabbedAt = performance.now();
        const photo = await grab();
        if (!photo) {
          fallBack(tr("This browser offers no live video here, so take a photo instead."));
          break;
        }
        // After a failure the watch starts anew, since the lost answer may have held the verdict.
        const sighting = await api
          .post(path, form({ ...fields(), watch: last.watch, photo }), { signal: stop.signal })
          .catch((error) => ({ advice: error.message }));
        const isStill = sighting.held_seconds != null;
        sighting.takenAt = sighting.held_seconds ? last.takenAt : grabbedAt;
        advice.textContent = sighting.advice;
        outline.classList.toggle("steady", isStill);
        const cells = sighting.reading?.grid.flat() ?? [];
        fill(
          outline,
          cells.map((cell) => s("polygon", { points: cell.corners_xy.join(" ") })),
        );
        if (sighting.verdict || (sighting.question && !last.question))
          await deliver(photo, sighting);
        last = sighting;
      }
      await nextFrame;
    }
    stop.abort();
  }

  async function start() {
    const wish = { facingMode: "environment", width: { ideal: 1600 }, height: { ideal: 1200 } };
    const stream = await navigator.mediaDevices.getUserMedia({ video: wish }).catch(() => null);
    if (!stream) return fallBack(tr("The browser gave no live camera, so take a photo instead."));
    const release = () => stream.getTracks().forEach((track) => track.stop());
    if (stop.signal.aborted) return release();
    stop.signal.addEventListener("abort", release);
    video.srcObject = stream;
    advice.textContent = tr("Point at the fold, hands off");
    await watch();
  }

  if (!hasLiveVideo()) {
    fallBack(tr("This browser offers no live video here, so take a photo instead."));
    return element;
  }
  const shoot = async () => {
    const takenAt = performance.now();
    const photo = video.videoWidth && (await grab());
    if (photo) await deliver(photo, { takenAt });
  };
  const shutter = button(null, shoot, { kind: "shutter", "aria-label": tr("Judge now") });
  start().catch(showError);
  return fill(element, h("div.camera", h("div.camera-frame", video, outline), advice, shutter));
}
