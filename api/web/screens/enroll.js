// Enrolling a carpet: a photo of it lying flat, a name for each symbol, and it is saved.

import { photoButton } from "../components/camera.js";
import { button, empty, notice, spinner } from "../components/controls.js";
import { ask, mayLose, sheet } from "../components/dialog.js";
import { goodPhoto } from "../components/good-photo.js";
import { facePicture } from "../components/pictures.js";
import { api, form } from "../lib/api.js";
import { chooseCarpet, listCarpets, loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { draft, keepFields } from "../lib/drafts.js";
import { fileDraft } from "../lib/file-drafts.js";
import { keptPhoto } from "../lib/kept-photo.js";

import { go, returnAddress } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { tr, trc } from "../lib/words.js";
import { enrollForm } from "./enroll-form.js";

const TIPS = tr("Spread it on a table of another color. Keep glare, shadows and hands off it.");
const NO_GRID = ["no_carpet", "wrong_grid"];
const SIDES = { front: trc("side", "Front"), back: trc("side", "Back") };
const TYPED = "enroll";

const keptWork = fileDraft("enroll");

export async function render(root, route) {
  const then = returnAddress(route);
  route.setTitle(tr("Enroll a carpet"), { back: then ?? "#/carpets" });
  if (!(await isOrganizer())) {
    const tap = h("a.button.primary", { href: "#/judge/tap" }, tr("Tap what shows"));
    return fill(
      root,
      empty(tr("The organizer enrolls carpets"), tr("Until then, any fold can be tapped in."), tap),
    );
  }
  const job = { root, then, guided: route.guided, signal: route.signal };
  const work = await keptWork.load();
  await (work ? askForNames(job, work) : askForPhoto(job));
}

function askForPhoto(job, trouble) {
  const onphoto = (photo) => survey(job, photo);
  fill(
    job.root,
    trouble,
    h("h2", tr("Photograph the flat carpet")),
    goodPhoto("carpet"),
    h("p", TIPS),
    !job.guided &&
      notice(
        "warn",
        tr(
          "If a fold is waiting for its verdict, leave the fold alone; use another carpet from " +
            "the box.",
        ),
      ),
    photoButton({ onphoto }),
    photoButton({
      label: tr("Choose a photo or a scan"),
      kind: null,
      big: false,
      capture: false,
      onphoto,
    }),
  );
}

async function survey(job, photo) {
  fill(job.root, spinner(tr("Finding the cells")));
  try {
    const found = await api.post("/v1/survey", form({ photo }), { signal: job.signal });
    await begin(job, photo, found);
  } catch (error) {
    if (job.signal.aborted) return;
    // A layout says how many cells to look for, which may be all that the search lacked.
    const withLayout = button(tr("Try this photo with a layout"), () => begin(job, photo, null));
    askForPhoto(job, [notice("bad", error.message), NO_GRID.includes(error.code) && withLayout]);
  }
}

/** Symbols are numbered anew in each photo, so no name that was typed for another carries over. */
async function begin(job, photo, survey) {
  const work = { photo, survey, more: [], layoutFile: null, turns: survey?.symbols.map(() => 0) };
  draft(TYPED).drop();
  await askForNames(job, work);
}

async function startOver(job, work, form) {
  const typed = [...form.querySelectorAll(".symbol-names input, textarea")].some(
    (one) => one.value,
  );
  if ((typed || work.more.length) && !(await mayLose(tr("what you entered for this photo"))))
    return;
  await keptWork.drop();
  askForPhoto(job);
}

async function askForNames(job, work) {
  const { survey } = work;
  job.work = work;
  keptWork.save(work);
  const taken = (await listCarpets()).carpets.length;
  const suggestedName = taken > 1 ? tr("My carpet {number}", { number: taken }) : tr("My carpet");
  const alt = tr("The carpet, with each cell numbered by its symbol");
  const names = enrollForm({
    work,
    suggestedName,
    submitLabel: job.guided ? tr("Next: the cards") : tr("Enroll"),
    preview: [
      survey && h("img.survey", { src: survey.preview, alt }),
      button(tr("Take another photo"), () => startOver(job, work, names), {
        kind: "quiet",
        icon: "retake",
      }),
    ],
    onchange: () => keptWork.save(work),
    onenroll: (request) => enroll(job, request),
  });
  keepFields(TYPED, names);
  fill(job.root, names);
  scrollTo(0, 0);
}

async function enroll(job, request) {
  try {
    const { carpet, warnings } = await api.post("/v1/enroll", form(request), {
      signal: job.signal,
    });
    await keptWork.drop();
    chooseCarpet(carpet.name);
    if (job.guided && !warnings.length) return go(job.then);
    await showEnrolled(job, await loadCarpet(carpet.name), warnings);
  } catch (error) {
    if (error.details?.choices) {
      const orientation = await askOrientation(error);
      if (orientation) await enroll(job, { ...request, orientation });
    } else if (error.code === "already_exists") {
      const replace = await ask(
        tr("Replace {name}?", { name: request.name }),
        tr("A carpet of that name is already saved."),
        { yes: tr("Replace it"), danger: true },
      );
      if (replace) await enroll(job, { ...request, overwrite: true });
    } else throw error;
  }
}

function askOrientation({ details: { choices, preview } }) {
  return sheet(tr("Which way round?"), (close) => [
    h(
      "p",
      tr(
        "The layout fits this photo in more than one way. Choose the picture whose names are " +
          "right.",
      ),
    ),
    h(
      "div.namings",
      { tabindex: 0, role: "group", "aria-label": tr("The choices") },
      h("img", { src: preview, alt: tr("Each way that the layout fits") }),
    ),
    h(
      "div.actions",
      choices.map((choice) =>
        button(
          choice.replace(/^[a-z]+/, (side) => SIDES[side]),
          () => close(choice),
        ),
      ),
    ),
  ]);
}

async function showEnrolled(job, carpet, warnings) {
  const { root, then } = job;
  const waiting = !job.guided && (await keptPhoto());
  const size = { "--entry": `${Math.floor(260 / carpet.columns)}px` };
  fill(
    root,
    h(
      "section.panel.stack.center",
      h("h2", tr("{name} is enrolled", { name: carpet.name })),
      h("div", { style: size }, facePicture(carpet, carpet.front)),
    ),
    warnings.map((warning) => notice("warn", warning)),
    warnings.length > 0 && button(tr("Go back and mend it"), () => askForNames(job, job.work)),
    h(
      "a.button.primary.big",
      { href: waiting ? "#/judge" : (then ?? "#/judge") },
      waiting ? tr("Judge the waiting photo") : then ? tr("Carry on") : tr("Judge a fold"),
    ),
    !job.guided && h("a.button", { href: "#/carpets" }, tr("All carpets")),
  );
  scrollTo(0, 0);
}
