// Another flat photo for a saved carpet, and offering that where cells are unclear again and again.

import { api, form } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { carpetDraft } from "../lib/drafts.js";
import { isOrganizer } from "../lib/session.js";
import { tr } from "../lib/words.js";
import { photoButton } from "./camera.js";
import { button, notice } from "./controls.js";
import { sheet, toast } from "./dialog.js";
import { goodPhoto } from "./good-photo.js";

const PHOTOS_REMEMBERED = 5;
const UNCLEAR_PHOTOS = 2;

/** @typedef {import("../lib/drafts.js").KnownCloth & {name: string, is_own: boolean}} Carpet */

/**
 * The last photos that this device judged, each known by its size.
 * @param {Carpet} carpet
 * @returns {ReturnType<typeof carpetDraft<{size: number, unclear: boolean}[]>>}
 */
const lastPhotos = (carpet) => carpetDraft("last-photos", carpet);

/** Resolves to whether a photo was added. @param {Carpet} carpet @returns {Promise<unknown>} */
export function addFlatPhoto(carpet) {
  return sheet(tr("A photo in this light"), (/** @type {(added: boolean) => void} */ close) => {
    const trouble = h("div");
    /** @param {File} photo */
    async function onphoto(photo) {
      fill(trouble);
      try {
        const request = form({ photo, carpet: carpet.name });
        const { warnings } = await api.post("/v1/carpet/photos", request);
        lastPhotos(carpet).drop();
        close(true);
        toast([tr("The camera now knows the carpet in this light too."), ...warnings].join(" "));
      } catch (error) {
        fill(trouble, notice("bad", /** @type {Error} */ (error).message));
      }
    }
    return [
      goodPhoto("carpet"),
      h(
        "p",
        tr("Spread a carpet flat where you play. Leave alone a fold that waits for its verdict."),
      ),
      trouble,
      photoButton({ label: tr("Photograph the flat carpet"), onphoto }),
    ];
  });
}

/**
 * Note how clear this photo's cells were. After repeated unclear ones, the owner gets an offer.
 * @param {Carpet} carpet
 * @param {Blob | undefined} photo
 * @param {import("./attempt.js").Verdict[]} verdicts On its folds.
 */
export function roomLightOffer(carpet, photo, verdicts) {
  if (!photo || carpet.is_own) return null;
  const unclear = verdicts.some(({ reading }) => reading?.reason_code === "unsure_cell");
  const kept = lastPhotos(carpet);
  const photos = kept.load() ?? [];
  if (!photos.some(({ size }) => size === photo.size)) photos.push({ size: photo.size, unclear });
  kept.save(photos.slice(-PHOTOS_REMEMBERED));
  const count = photos.slice(-PHOTOS_REMEMBERED).filter((one) => one.unclear).length;
  if (count < UNCLEAR_PHOTOS) return null;
  const offer = notice(
    "info",
    h("p", tr("Cells are often unclear here. A photo of the flat carpet in this light helps.")),
    button(
      tr("Add a photo in this light"),
      async () => (await addFlatPhoto(carpet)) && offer.remove(),
    ),
  );
  const place = h("div");
  void isOrganizer().then((/** @type {boolean} */ owns) => owns && fill(place, offer));
  return place;
}
