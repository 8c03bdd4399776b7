// The whole table: one photo, and everybody sees every verdict.

import { photoButton } from "../components/camera.js";
import { carpetBar, strangeCarpetOffer } from "../components/carpet-choice.js";
import { dock } from "../components/dock.js";
import { tableJudge } from "../components/table-judge.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { keptTable } from "../lib/kept-photo.js";
import { language, tr } from "../lib/words.js";

/** @typedef {import("../components/table-folds.js").JudgedTable} JudgedTable */

/**
 * @param {HTMLElement} root
 * @param {{signal: AbortSignal, setTitle: (title: string, more: {back: string}) => void}} route
 */
export async function render(root, route) {
  route.setTitle(tr("The whole table"), { back: "#/judge" });
  /** @type {[any, Blob | JudgedTable | null]} */
  const [carpet, kept] = await Promise.all([loadCarpet(), keptTable.load()]);
  /** @param {Blob} photo */
  const onphoto = (photo) => judge.usePhoto(photo);

  const invitation = () => [
    h("p.lead", tr("Everybody lays their card beside their fold, and lifts their hands.")),
    photoButton({ label: tr("Photograph the table"), onphoto }),
    photoButton({
      label: tr("Choose a photo"),
      onphoto,
      kind: "quiet",
      big: false,
      capture: false,
    }),
  ];

  /** @param {JudgedTable} table */
  function actions({ folds, time }) {
    const offer = strangeCarpetOffer(folds.map((fold) => fold.on_table));
    const when = new Date(time).toLocaleTimeString(language, { timeStyle: "short" });
    const look = offer && { kind: null, big: false };
    const again = photoButton({ label: tr("Photograph the table again"), onphoto, ...look });
    return offer ? [again, offer] : dock(tr("Judged at {when}.", { when }), again);
  }

  const keeping = { onphoto: keptTable.save, onchange: keptTable.save };
  const judge = tableJudge({ carpet, signal: route.signal, invitation, actions, ...keeping });
  fill(root, judge, carpetBar(carpet));
  if (kept instanceof Blob) void judge.usePhoto(kept);
  else if (kept && kept.carpet !== carpet.fingerprint) void judge.usePhoto(kept.photo);
  else judge.show(kept ?? undefined);
}
