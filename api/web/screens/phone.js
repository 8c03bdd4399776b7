// "Use a phone": opens the laptop to its network, and shows the code for the owner's phone or guests'.

import { button, empty, field, notice, segmented, select } from "../components/controls.js";
import { ask } from "../components/dialog.js";
import { certificateSteps, joinHelp } from "../event/join-help.js";
import { api, download } from "../lib/api.js";
import { fill, h, pause, useStyles } from "../lib/dom.js";
import { isOrganizer } from "../lib/session.js";
import { tr } from "../lib/words.js";

/** @typedef {{id: number, role: string, label: string, usual: boolean, url: string, qr: string}} Link */
/** @typedef {{lan: boolean, https: boolean, may_close: boolean, public_url: string | null,
 *   addresses: string[], certificate_sha256: string, links: Link[],
 *   phones: {role: string}[]}} Access */
/** @typedef {{role: "organizer" | "guest", address: string | null}} Choice */
/** @typedef {(changes?: Partial<Choice>) => Promise<void>} Refresh */

const POLL_MILLISECONDS = 3000;
const AUDIENCES = {
  organizer: {
    label: tr("My phone"),
    text: tr("This code can change everything, so keep it to yourself."),
    revoking: tr("Every phone that scanned it is signed out."),
  },
  guest: {
    label: tr("Guests"),
    text: tr(
      "Guests judge, solve, practice and play with your carpets and decks. They see no " +
        "tournament, and change nothing.",
    ),
    revoking: tr("Every guest is shut out, and printed cards stop working."),
  },
};

/** @param {HTMLElement} root @param {any} route */
export async function render(root, route) {
  route.setTitle(tr("Use a phone"), { back: "#/" });
  if (!(await isOrganizer())) {
    const signIn = h("a.button", { href: "#/join" }, tr("Sign in"));
    return fill(root, empty(tr("Only the owner lets phones in"), null, signIn));
  }
  await useStyles(import.meta.url, "../event/event.css");
  /** @type {Choice} */
  const chosen = { role: route.query.has("guests") ? "guest" : "organizer", address: null };
  let drawn = "";

  /** @type {Refresh} */
  async function refresh(changes) {
    Object.assign(chosen, changes);
    const look = () => api.get("/v1/access", { address: chosen.address }, { signal: route.signal });
    /** @type {Access} */
    let access = await look();
    const isOpen = access.lan || access.public_url !== null;
    if (changes && isOpen && !linkOf(access, chosen)) {
      const { role } = chosen;
      await api.post("/v1/access/links", { role });
      access = await look();
    }
    const state = JSON.stringify([isOpen, access.links, access.addresses, chosen]);
    if (state !== drawn) fill(root, isOpen ? opened(access, chosen, refresh) : closed(refresh));
    drawn = state;
  }

  // The hotspot is often switched on only now.
  async function follow() {
    while (await pause(POLL_MILLISECONDS).then(() => !route.signal.aborted)) {
      if (!document.hidden) await refresh().catch(() => null);
    }
  }

  await refresh({});
  void follow();
}

/** @param {Access} access @param {Choice} chosen */
function linkOf({ links }, { role }) {
  return links.find((link) => link.role === role && link.usual);
}

/** @param {Refresh} refresh */
function closed(refresh) {
  async function open() {
    await api.put("/v1/access/network");
    await refresh({});
  }
  return empty(
    tr("Only this computer can reach magicfold"),
    tr(
      "Let phones on the same Wi-Fi use it too. Each must scan your code, and nothing goes " +
        "to the internet. If this computer asks whether magicfold may use the network, allow " +
        "it.",
    ),
    button(tr("Show the code"), open, { kind: "primary", icon: "qr", big: true }),
  );
}

/** @param {Access} access @param {Choice} chosen @param {Refresh} refresh */
function opened(access, chosen, refresh) {
  const { addresses, public_url: hosted } = access;
  const link = linkOf(access, chosen);
  async function close() {
    await api.delete("/v1/access/network");
    await refresh();
  }
  const networks = select(
    addresses.map((address) => [address, address]),
    chosen.address,
    (/** @type {string} */ address) => refresh({ address }),
  );
  return [
    segmented({
      options: Object.entries(AUDIENCES).map(([role, { label }]) => [role, label]),
      value: chosen.role,
      onchange: (/** @type {Choice["role"]} */ role) => refresh({ role }),
    }),
    hosted || addresses.length
      ? link && codePanel(link, access, chosen, refresh)
      : notice(
          "warn",
          tr("This computer is on no network. Join a Wi-Fi, and the code appears here."),
        ),
    addresses.length > 1 &&
      field(
        tr("This computer's address"),
        networks,
        tr("Choose the network that the phone is on."),
      ),
    !hosted && joinHelp(access),
    access.may_close && button(tr("Close to phones"), close, { kind: "quiet" }),
  ];
}

/** @param {Link} link @param {Access} access @param {Choice} chosen @param {Refresh} refresh */
function codePanel(link, access, { role, address }, refresh) {
  async function renew() {
    const how = { yes: tr("Make a new code"), danger: true };
    if (!(await ask(tr("Replace this code?"), AUDIENCES[role].revoking, how))) return;
    await api.delete(`/v1/access/links/${link.id}`);
    await refresh({});
  }
  const query = new URLSearchParams(address ? { address } : {});
  const printCards = () => download(`/v1/access/links/${link.id}/card?${query}`);
  return h(
    "section.panel.stack.tight.join-card",
    h("h2", tr("Point the phone's camera here")),
    h("img.qr", { src: link.qr, alt: tr("QR code of the link “{label}”", { label: link.label }) }),
    access.certificate_sha256 &&
      !access.public_url && [
        h("p", tr("The phone warns once that the connection is not private.")),
        certificateSteps().map((/** @type {unknown} */ step) => h("p.small", step)),
      ],
    h("p.muted.small", AUDIENCES[role].text),
    h("code.breakable.small", link.url),
    h(
      "div.actions",
      role === "guest" && button(tr("Print “Scan to play”"), printCards, { icon: "print" }),
      button(tr("New code"), renew, { kind: "quiet", icon: "retake" }),
    ),
  );
}
