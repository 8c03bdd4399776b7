// The carpets on the laptop: choose the one that this device plays with, and look after them.

import { button, fileButton, notice } from "../components/controls.js";
import { ask, askText, sheet, toast } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { facePicture } from "../components/pictures.js";
import { renameIcons } from "../components/renaming.js";
import { addFlatPhoto } from "../components/room-light.js";
import { api, download, form, withQuery } from "../lib/api.js";
import { carpetTitle, chooseCarpet, listCarpets, loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { go, refresh, returnAddress } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { tr } from "../lib/words.js";

export async function render(root, route) {
  const then = returnAddress(route);
  route.setTitle(tr("Carpets"), { back: then ?? "#/" });
  const [list, chosen, organizer] = await Promise.all([listCarpets(), loadCarpet(), isOrganizer()]);
  const carpets = await Promise.all(list.carpets.map(({ name }) => loadCarpet(name)));

  function use(carpet) {
    chooseCarpet(carpet.name);
    if (then) go(then);
    else refresh();
  }

  function row(carpet) {
    const inUse = carpet.name === chosen.name;
    const isDefault = carpet.name === list.default;
    const more = () => details(carpet, { organizer, isDefault });
    return h(
      "li.panel.carpet-row",
      {
        "aria-label": carpetTitle(carpet),
        style: { "--entry": `${Math.floor(92 / carpet.columns)}px` },
      },
      facePicture(carpet, carpet.front),
      h(
        "div.grow.stack.tight",
        h("h2", carpetTitle(carpet)),
        h(
          "p.muted.small",
          [
            `${carpet.rows}×${carpet.columns}`,
            carpet.back && tr("two sides"),
            isDefault && tr("the default"),
          ]
            .filter(Boolean)
            .join(", "),
        ),
        h(
          "div.row",
          inUse
            ? h("span.badge.good", glyph("check"), tr("In use"))
            : button(tr("Use"), () => use(carpet), { kind: "primary" }),
          button(tr("Details"), more, { kind: "quiet" }),
        ),
      ),
    );
  }

  fill(
    root,
    h("ul.stack.plain-list", carpets.map(row)),
    organizer
      ? [
          h(
            "a.button.primary.big",
            { href: withQuery("#/enroll", { then }) },
            glyph("camera"),
            tr("Enroll a carpet"),
          ),
          h(
            "a.button.big",
            { href: withQuery("#/design", { then }) },
            glyph("plus"),
            tr("Design a carpet"),
          ),
          fileButton(tr("Open a .carpet file"), ([file]) => importFile(file), { icon: "upload" }),
        ]
      : notice("info", tr("The organizer enrolls and designs new carpets.")),
  );
}

async function importFile(file, name) {
  try {
    const saved = await api.post("/v1/carpets", form({ file, name }));
    chooseCarpet(saved.name);
    refresh();
  } catch (error) {
    if (error.status !== 409) throw error;
    const other = await askText(tr("That name is taken"), tr("Save this carpet as"), {
      maxlength: 64,
    });
    if (other) await importFile(file, other);
  }
}

function details(carpet, { organizer, isDefault }) {
  const { name } = carpet;
  async function makeDefault() {
    await api.put("/v1/carpets/default", { name });
    refresh();
  }
  function print() {
    chooseCarpet(name);
    go("#/print");
  }
  async function remove() {
    const text = tr(
      "Its file is deleted from the laptop. Download it first if you may want it again.",
    );
    if (!(await ask(tr("Remove {name}?", { name }), text, { yes: tr("Remove"), danger: true })))
      return;
    await api.delete(withQuery("/v1/carpet", { name }));
    refresh();
    toast(tr("Removed {name}.", { name }));
  }
  const side = (rows, caption) =>
    h(
      "figure.center",
      { style: { "--entry": `${Math.floor(280 / carpet.columns)}px` } },
      facePicture(carpet, rows),
      h("figcaption.muted.small", caption),
    );
  return sheet(carpetTitle(carpet), () => [
    side(carpet.front, carpet.back ? tr("The front") : tr("The same icon lies behind each cell")),
    carpet.back && side(carpet.back, tr("The back, turned over left to right")),
    button(tr("Print it"), print, { icon: "print" }),
    organizer &&
      !carpet.is_own &&
      button(tr("Rename colors or symbols"), () => renameIcons(carpet)),
    organizer &&
      !carpet.is_own &&
      button(tr("Add a photo in this light"), () => addFlatPhoto(carpet)),
    button(tr("Download its file"), () => download(withQuery("/v1/carpet/file", { name })), {
      icon: "download",
    }),
    organizer && !isDefault && button(tr("Make it the default"), makeDefault),
    organizer && !carpet.is_own && button(tr("Remove"), remove, { kind: "danger", icon: "trash" }),
  ]);
}
