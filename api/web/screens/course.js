// Learn to fold: the course, one exercise at a time and with no clock. It goes on where it stopped.

import { photoButton } from "../components/camera.js";
import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, notice, spinner } from "../components/controls.js";
import { bringIntoView, dock } from "../components/dock.js";
import { glyph } from "../components/glyphs.js";
import { effort, resumeLesson, showLesson } from "../components/lesson.js";
import { cardPicture, facePicture, faceRows } from "../components/pictures.js";
import { api, form } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h, useStyles } from "../lib/dom.js";
import { carpetKey } from "../lib/drafts.js";
import { go } from "../lib/router.js";
import { play } from "../lib/sound.js";
import { forget, recall, remember } from "../lib/store.js";
import { tr, trn } from "../lib/words.js";

/**
 * @typedef {{number: number, title: string, tip: string, card: string | null, face: string,
 *   start: string}} Exercise
 */

/** @type {Map<string, {exercises: Exercise[]}>} */
const courses = new Map();

/** @param {HTMLElement} root @param {any} route */
export async function render(root, route) {
  route.setTitle(tr("Learn to fold"), { back: "#/practice" });
  const [carpet] = await Promise.all([loadCarpet(), useStyles(import.meta.url, "course.css")]);
  if (!courses.has(carpet.fingerprint)) {
    fill(root, spinner(tr("Planning the course")));
    const body = { carpet: carpet.name };
    courses.set(carpet.fingerprint, await api.post("/v1/course", body, { signal: route.signal }));
  }
  const exercises = courses.get(carpet.fingerprint)?.exercises ?? [];
  const key = carpetKey("course", carpet, `course.${carpet.front.flat().join()}`);
  /** @type {Set<number>} */
  const done = new Set(recall(key, []));
  const asked = exercises[Number(route.query.get("exercise")) - 1];
  const exercise = asked ?? exercises.find(({ number }) => !done.has(number));
  keepAwake(route.signal);

  /** @param {Exercise} one */
  function finish(one) {
    remember(key, [...done.add(one.number)]);
    play("match");
    const following = exercises.find(({ number }) => number > one.number && !done.has(number));
    go(following ? address(following) : "#/course", { replace: true });
  }

  function again() {
    forget(key);
    go("#/course", { replace: true });
  }

  /** @param {Exercise} one */
  const link = (one) =>
    h(
      "a.chip",
      {
        href: address(one),
        "aria-current": one === exercise ? "step" : null,
        "aria-label": `${one.number}. ${done.has(one.number) ? tr("{title}, done", { title: one.title }) : one.title}`,
      },
      done.has(one.number) ? glyph("check") : String(one.number),
    );
  const count = trn(
    "{done} of {count} exercise done",
    "{done} of {count} exercises done",
    exercises.length,
    { done: done.size },
  );
  const rest = [
    h("nav.course-steps", { "aria-label": tr("Exercises") }, exercises.map(link)),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  ];
  fill(
    root,
    h("progress", { value: done.size / exercises.length, "aria-label": count }),
    exercise
      ? exerciseView(carpet, exercise, rest, () => finish(exercise), route.signal)
      : [
          h(
            "section.panel.stack.center",
            h("h2", tr("You can fold them all!")),
            h("p", tr("Now try it against the clock.")),
            h("a.button.primary.big", { href: "#/practice" }, tr("Practice against the clock")),
            button(tr("Start the course again"), again),
          ),
          rest,
        ],
  );
  if (exercise) resumeLesson({ carpet, lesson: exercise });
}

/** @param {Exercise} exercise */
function address(exercise) {
  return `#/course?exercise=${exercise.number}`;
}

/**
 * @param {any} carpet
 * @param {Exercise} exercise
 * @param {unknown[]} rest What lies under the exercise.
 * @param {() => void} finish
 * @param {AbortSignal} signal
 */
function exerciseView(carpet, exercise, rest, finish, signal) {
  const verdict = h("div", { "aria-live": "polite" });

  /** @param {Blob} photo */
  async function onphoto(photo) {
    fill(verdict);
    const body = form({ photo, number: exercise.number, carpet: carpet.name });
    const answer = await api.post("/v1/course/judge", body, { signal });
    if (answer.verdict === "match") return finish();
    fill(verdict, notice("warn", answer.reason));
    bringIntoView(verdict);
  }

  const rows = faceRows(exercise.face);
  const side = Math.min(96, 300 / rows[0].length, 270 / rows.length);
  const teach = () => void showLesson({ carpet, lesson: exercise });
  return [
    h(
      "div.row.spread",
      h("h2", `${exercise.number}. ${exercise.title}`),
      h("span.badge", effort(exercise)),
    ),
    h("p", exercise.tip),
    h(
      "div.practice-table",
      exercise.card
        ? cardPicture(carpet, exercise.card)
        : h("div", { style: { "--entry": `${Math.floor(side)}px` } }, facePicture(carpet, rows)),
    ),
    verdict,
    photoButton({ label: tr("Let the camera check"), kind: null, big: false, onphoto }),
    rest,
    dock(
      tr("Fold until only these show."),
      button(tr("Show me how"), teach, { icon: "bulb" }),
      button(tr("I did it!"), finish, { kind: "good", icon: "check" }),
    ),
  ];
}
