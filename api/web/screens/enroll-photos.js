// The extra photos of an enrollment, each of which can be taken out again.

import { button, fileButton } from "../components/controls.js";
import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/words.js";

const WHY = tr("The back, the venue's light, or one column folded over, to show what lies behind.");

/** @param {File} photo */
function thumbnail(photo) {
  const src = URL.createObjectURL(photo);
  const release = () => URL.revokeObjectURL(src);
  return h("img.enroll-thumbnail", { src, alt: "", onload: release, onerror: release });
}

/** @param {File[]} photos Changed in place. @param {() => unknown} onchange */
export function morePhotos(photos, onchange) {
  const list = h("ul.list");

  /** Numbered as the laptop numbers them, after the flat carpet.
   * @param {File} photo @param {number} index */
  function row(photo, index) {
    const name = tr("Photo {index}", { index: index + 2 });
    const remove = () => change(() => photos.splice(index, 1));
    return h(
      "li",
      thumbnail(photo),
      h("span.grow", name, h("div.muted.small", photo.name)),
      button(null, remove, {
        kind: "quiet",
        icon: "trash",
        "aria-label": tr("Remove {name}", { name }),
      }),
    );
  }

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    fill(list, photos.map(row));
    onchange();
  }

  /** @param {File[]} files */
  const add = (files) => change(() => photos.push(...files));
  const choose = fileButton(tr("Add photos"), add, {
    icon: "plus",
    accept: "image/*",
    multiple: true,
  });
  return h("div.stack.tight", h("p.muted.small", WHY), fill(list, photos.map(row)), choose);
}
