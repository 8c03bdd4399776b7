// The links by which people play a seat from their own phones.

import { button, notice } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { h } from "../lib/dom.js";
import { marker } from "./pieces.js";

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

export function showInvites(invites) {
  const onlyHere = THIS_COMPUTER.includes(new URL(invites[0].url).hostname);
  return sheet("Seat links", () => [
    h("p.muted.small", "A link shows that seat's secrets, so give it to its player alone."),
    onlyHere &&
      notice(
        "warn",
        "These links open on this computer only. ",
        h("a", { href: "#/phone?guests" }, "Let phones in"),
        " before you start a game.",
      ),
    invites.map((invite) => inviteRow(invite, invites.length === 1)),
  ]);
}

function inviteRow({ seat, name, url, qr }, open) {
  const link = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": `Link for ${name}`,
  });
  async function copy() {
    link.select();
    // A page that is served over plain HTTP has no clipboard.
    if (!navigator.clipboard) return toast("The link is selected: copy it from there.");
    await navigator.clipboard.writeText(url);
    toast("Copied.");
  }
  return h(
    "details.panel.game-invite",
    { open, name: "invite" },
    h("summary", h("span.game-name", marker(seat), h("bdi", name))),
    h("img", { src: qr, alt: `QR code for ${name}` }),
    h("div.row", h("div.grow", link), button("Copy", copy)),
  );
}
