// The links by which people play a seat from their own phones.

import { button, notice } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { h } from "../lib/dom.js";
import { tr, trNodes } from "../lib/words.js";
import { marker } from "./pieces.js";

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

export function showInvites(invites) {
  const onlyHere = THIS_COMPUTER.includes(new URL(invites[0].url).hostname);
  return sheet(tr("Seat links"), () => [
    h("p.muted.small", tr("A link shows that seat's secrets, so give it to its player alone.")),
    onlyHere &&
      notice(
        "warn",
        trNodes("These links open on this computer only. {link} before you start a game.", {
          link: h("a", { href: "#/phone?guests" }, tr("Let phones in")),
        }),
      ),
    invites.map((invite) => inviteRow(invite, invites.length === 1)),
  ]);
}

function inviteRow({ seat, name, url, qr }, open) {
  const link = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": tr("Link for {name}", { name }),
  });
  async function copy() {
    link.select();
    // A page that is served over plain HTTP has no clipboard.
    if (!navigator.clipboard) return toast(tr("The link is selected: copy it from there."));
    await navigator.clipboard.writeText(url);
    toast(tr("Copied."));
  }
  return h(
    "details.panel.game-invite",
    { open, name: "invite" },
    h("summary", h("span.game-name", marker(seat), h("bdi", name))),
    h("img", { src: qr, alt: tr("QR code for {name}", { name }) }),
    h("div.row", h("div.grow", link), button(tr("Copy"), copy)),
  );
}
