// "Show me how": the shortest fold for a card, or why there is none.

import { cardChoices, cardPicker } from "../components/card-picker.js";
import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { claimPanel } from "../components/claim.js";
import { button, notice, segmented, spinner } from "../components/controls.js";
import { faceGallery } from "../components/face-gallery.js";
import { effort, lessonPlayer } from "../components/lesson.js";
import { api, download, withQuery } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tr, trn } from "../lib/words.js";

const WAYS = [
  ["hints", tr("Hints")],
  ["all", tr("The whole fold")],
];

export function solveAddress(card, djinn = 0) {
  return withQuery("#/solve", { card, djinn: djinn || null });
}

export async function render(root, route) {
  const card = route.query.get("card");
  route.setTitle(tr("Show me how"), { back: card ? "#/solve" : "#/" });
  const carpet = await loadCarpet();
  if (!card) return fill(root, question(carpet));
  const request = { card, djinn: Number(route.query.get("djinn")) || 0, carpet: carpet.name };
  fill(root, spinner(tr("Trying every fold")));
  const solution = await api.post("/v1/solve", request, { signal: route.signal });
  const onchange = (claim) => go(solveAddress(claim.card, claim.djinn), { replace: true });
  fill(
    root,
    claimPanel({ carpet, card: solution.card, djinn: request.djinn, onchange }),
    solution.solvable
      ? lesson(carpet, solution, request, route.query)
      : noFold(carpet, solution, request),
    solution.notice && ownCarpetNotice(),
  );
  requestAnimationFrame(() => root.querySelector(".lesson")?.reveal());
}

function question(carpet) {
  const picker = cardPicker({ carpet, onchange: (card) => (solve.disabled = !card) });
  const solve = button(tr("Find the fold"), () => go(solveAddress(picker.value)), {
    kind: "primary",
    big: true,
    disabled: true,
  });
  const faces = h(
    "a.button.quiet",
    { href: "#/faces" },
    tr("Every face that this carpet can show"),
  );
  return [picker, solve, faces, carpetBar(carpet)];
}

function lesson(carpet, solution, request, query) {
  const player = h("div");
  const first = query.get("way") === "all" ? "all" : "hints";
  function choose(way) {
    query.set("way", way);
    history.replaceState(history.state, "", `#/solve?${query}`);
    show(way);
  }
  function show(way) {
    fill(player, lessonPlayer({ carpet, lesson: solution, hints: way === "hints" }));
    player.firstChild.reveal();
  }
  const picture = (format) =>
    button(
      tr("Steps as {format}", { format: format.toUpperCase() }),
      () => download("/v1/lesson", { body: { ...request, format } }),
      { icon: "download" },
    );
  show(first);
  return [
    h(
      "p.row.centered",
      h("span.badge.good", effort(solution)),
      solution.djinn_used > 0 &&
        h("span.badge.gold", trn("{count} Djinn", "{count} Djinn", solution.djinn_used)),
      h("span.badge", trn("{count} face meets it", "{count} faces meet it", solution.face_count)),
    ),
    player,
    segmented({ options: WAYS, value: first, onchange: choose }),
    h("div.actions", picture("png"), picture("svg")),
    solution.faces.length > 1 && otherFaces(carpet, solution.faces),
  ];
}

/** They would give the answer away, so they are drawn only when asked for. */
function otherFaces(carpet, faces) {
  const details = h("details", h("summary", tr("Every face that meets it")));
  const draw = () => details.append(faceGallery(carpet, faces, solveAddress));
  details.addEventListener("toggle", draw, { once: true });
  return details;
}

function noFold(carpet, solution, { djinn }) {
  const needed = solution.djinn_needed;
  const withDjinn = () => go(solveAddress(solution.card, needed));
  return [
    h("h2", tr("No fold meets this card")),
    notice("warn", solution.reason),
    needed > djinn &&
      button(trn("Show it with {count} Djinn", "Show it with {count} Djinn", needed), withDjinn, {
        kind: "primary",
        icon: "djinn",
      }),
    solution.nearest.length > 0 && [
      h("h3", tr("The nearest cards that can be folded")),
      cardChoices(carpet, solution.nearest, (card) => go(solveAddress(card))),
    ],
  ];
}
