// A way to fold, a step at a time.

import { fill, h, pause } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { tr, trn } from "../lib/words.js";
import { clothStage } from "./cloth.js";
import { button } from "./controls.js";
import { sheet } from "./dialog.js";
import { bringIntoView } from "./dock.js";
import { entryPicture } from "./pictures.js";

const READING_MILLISECONDS = 1100;

const keptStep = draft("lesson-step");
/** Where a lesson stood when the page was last closed or reloaded. */
let interrupted = keptStep.load();

/** The same in every language. */
const nameOf = ({ steps, cell_numbers }) =>
  [cell_numbers, steps.map(({ edge, count, behind }) => [edge, count, behind])].join();

/** "3 folds", or "a tuck" where plain folds do not reach the face. */
export function effort(lesson) {
  return lesson.folds == null
    ? tr("needs a tuck")
    : trn("{count} fold", "{count} folds", lesson.folds);
}

/**
 * `lesson` has `start`, `steps` and `result`. With `hints`, a step stays hidden until it is asked for,
 * and `onhint(count)` hears how many have been seen.
 */
export function lessonPlayer({ carpet, lesson, hints = false, inSheet = false, onhint }) {
  const { steps, result } = lesson;
  const stage = clothStage(carpet);
  const sentence = h("p.lesson-sentence", { "aria-live": "polite" });
  const start = h("p.lesson-start", lesson.start);
  const shows = h("p.lesson-shows.muted.small");
  const layers = h("div");
  const list = h("ol.lesson-steps");
  const back = button(null, () => jump(at - 1), { icon: "back", "aria-label": tr("Step back") });
  const next = button(tr("Next"), () => (at < steps.length ? forward(++turn) : jump(0)), {
    kind: "primary",
    "data-key": "lesson-next",
  });
  const play = !hints && steps.length > 1 && button(tr("Play all"), playAll, { icon: "play" });
  const name = nameOf(lesson);
  let at = interrupted?.name === name ? interrupted.at : 0;
  interrupted = null;
  let seen = 0;
  // Counts the taps, so that an animation overtaken by a later tap changes nothing.
  let turn = 0;

  function draw() {
    const step = steps[at];
    seen = Math.max(seen, Math.min(at + 1, steps.length));
    onhint?.(seen);
    keptStep.save({ name, at, inSheet });
    stage.show(step?.before ?? result, step);
    const count = hints
      ? tr("Hint {at}", { at: at + 1 })
      : tr("Step {at} of {total}", { at: at + 1, total: steps.length });
    const ending = steps.length ? tr("This is what shows.") : tr("Leave the carpet flat.");
    fill(
      sentence,
      h("span.badge", { class: !step && "good" }, step ? count : tr("Done")),
      h("span", step?.sentence ?? ending),
    );
    fill(shows, step?.shows);
    start.classList.toggle("past", at > 0);
    fill(layers, step?.layers && layerDiagram(carpet, step.layers));
    fill(list, steps.slice(0, hints ? seen : steps.length).map(listed));
    back.disabled = at === 0;
    next.textContent = !step ? tr("From the start") : hints ? tr("Next hint") : tr("Next step");
  }

  function listed(step, index) {
    const properties = {
      type: "button",
      "aria-current": index === at ? "step" : null,
      onclick: () => jump(index),
    };
    return h("li", h("button", properties, step.sentence));
  }

  function jump(index) {
    turn++;
    at = index;
    draw();
  }

  async function forward(mine) {
    await stage.perform(steps[at]);
    if (mine !== turn) return;
    at++;
    draw();
    reveal();
  }

  function playAll() {
    jump(at === steps.length ? 0 : at);
    const mine = turn;
    const going = () => mine === turn && at < steps.length && stage.isConnected;
    (async () => {
      while (going()) {
        await forward(mine);
        if (going()) await pause(READING_MILLISECONDS);
      }
    })();
  }

  function reveal() {
    if (stage.isConnected)
      bringIntoView(controls || sentence, sentence, stage, at === 0 ? start : null);
  }

  const controls = steps.length > 0 && h("div.lesson-controls", back, next, play);
  draw();
  const parts = [lesson.start && start, stage, sentence, shows, controls, layers, !hints && list];
  return Object.assign(h("div.lesson.stack.tight", parts), { reveal });
}

/** The stacks after a tuck, seen from the side, with the flap's layers marked. */
function layerDiagram(carpet, stacks) {
  const layer = ({ color, symbol, moved }) =>
    h(
      "li",
      { class: moved && "moved" },
      entryPicture(carpet, `${color} ${symbol}`.trim()),
      moved && h("span.visually-hidden", tr("tucked")),
    );
  return h(
    "figure.panel.stack.tight",
    h(
      "figcaption.muted.small",
      tr("The layers of each cell afterwards, from the top down. The tucked ones are marked."),
    ),
    h(
      "div.layer-stacks",
      stacks.flat().map((stack) => h("ol", stack.map(layer))),
    ),
  );
}

export async function showLesson({ carpet, lesson, title = tr("How to fold it"), note }) {
  const player = lessonPlayer({ carpet, lesson, inSheet: true });
  await sheet(title, () => [note && h("p.muted", note), player]);
  keptStep.drop();
}

/** Open this lesson's sheet again, if it was open when the page was reloaded. */
export function resumeLesson({ carpet, lesson }) {
  if (interrupted?.inSheet && interrupted.name === nameOf(lesson)) showLesson({ carpet, lesson });
}
