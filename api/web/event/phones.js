// The organizer's join page: a QR code for each link, and the phones that came in.

import { button, field, notice, segmented, select, whileBusy } from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { api } from "../lib/api.js";
import { capitalized, fill, h, plural } from "../lib/dom.js";
import { joinHelp } from "./join-help.js";
import { named, timeOfDay } from "./parts.js";

const POLL_MILLISECONDS = 3000;
const HERE_SECONDS = 15;
const MOST_TABLES = 2500;
const POWERS = {
  judge: "Enters results and judges folds.",
  spectator: "Only reads.",
  guest: "Judges, solves and plays. Sees no event.",
  organizer: "Can do anything. Show it to nobody else.",
};

export function roleText({ role, tables }) {
  if (role !== "judge") return capitalized(role);
  return tables.length
    ? `Judge of table${tables.length > 1 ? "s" : ""} ${tables.join(", ")}`
    : "Judge of all tables";
}

export async function renderPhones(root, route) {
  route.setTitle("Phones", { back: "#/event" });
  route.wide();
  const [links, phones, help] = [h("div.stack"), h("section.panel.stack.tight"), h("div.stack")];
  const chosen = { address: null, link: null };
  let drawn;

  async function refresh(changes = {}) {
    Object.assign(chosen, changes);
    const access = await api.get(
      "/v1/access",
      { address: chosen.address },
      { signal: route.signal },
    );
    const state = JSON.stringify([access.lan, access.links, access.addresses, chosen]);
    if (state !== drawn) fill(links, linkPanel(access, chosen, refresh));
    if (state !== drawn && !access.public_url) fill(help, joinHelp(access));
    drawn = state;
    fill(phones, phoneList(access.phones, refresh));
  }

  await refresh();
  const timer = setInterval(
    () => document.hidden || refresh().catch(() => null),
    POLL_MILLISECONDS,
  );
  route.signal.addEventListener("abort", () => clearInterval(timer));
  fill(root, h("div.event-hub", links, h("div.stack", phones, help)));
}

function linkPanel(access, chosen, refresh) {
  const { https, addresses, links, public_url: hosted } = access;
  const lan = access.lan || hosted;
  const reachable = hosted || addresses.length > 0;
  const link =
    links.find(({ id }) => id === chosen.link) ?? links.find(({ role }) => role !== "organizer");
  const chip = (one) =>
    h(
      "button.chip",
      { "aria-pressed": one === link, onclick: () => refresh({ link: one.id }) },
      one.label,
    );
  async function add() {
    const made = await newLink();
    if (made) await refresh({ link: made.id });
  }
  async function open() {
    await api.put("/v1/access/network");
    await refresh();
  }
  async function revoke() {
    const text = "Every phone that joined by it is shut out. What they entered stays.";
    if (!(await ask(`Revoke “${link.label}”?`, text, { yes: "Revoke", danger: true }))) return;
    await api.delete(`/v1/access/links/${link.id}`);
    await refresh();
  }
  const network = select(
    addresses.map((address) => [address, address]),
    chosen.address,
    (address) => refresh({ address }),
  );
  return [
    !lan && [
      notice("info", "Only this laptop can reach the server, until you let phones in."),
      button("Let phones in", open, { kind: "primary", icon: "qr" }),
    ],
    lan &&
      !reachable &&
      notice(
        "warn",
        "This laptop is on no network. Join a Wi-Fi or start a hotspot, and the code appears here.",
      ),
    lan &&
      !https &&
      notice(
        "warn",
        "Without HTTPS, anybody on this network can read the traffic and copy a link.",
      ),
    h(
      "div.row.no-print",
      links.map(chip),
      button("New link", add, { kind: "quiet", icon: "plus" }),
    ),
    link &&
      h(
        "section.panel.stack.join-card",
        h("div", h("h2", roleText(link)), h("p.muted", POWERS[link.role])),
        reachable &&
          h("img.qr", { src: link.qr, alt: `QR code of the link “${link.label}”` }),
        h("code.breakable", link.url),
        h(
          "div.actions.no-print",
          button("Print", () => print(), { icon: "print" }),
          button("Revoke", revoke, { icon: "trash" }),
        ),
      ),
    addresses.length > 1 &&
      h(
        "div.no-print",
        field(
          "This laptop's address",
          network,
          "It is on several networks. Choose the one that the phones are on.",
        ),
      ),
  ];
}

function newLink() {
  return sheet("New link", (close) => {
    const label = h("input", { type: "text", maxlength: 80, placeholder: "Such as: Back room" });
    const tables = h("input", { type: "text", placeholder: "All tables" });
    const tablesField = field("Tables", tables, "Such as 1-4, 7. Leave it empty for all.");
    const options = Object.keys(POWERS).map((role) => [role, capitalized(role)]);
    const role = segmented({
      options,
      value: "judge",
      onchange: (value) => (tablesField.hidden = value !== "judge"),
    });
    const submit = h("button.primary.big", "Make the link");
    function onsubmit(event) {
      event.preventDefault();
      whileBusy(submit, async () => {
        const numbers = role.value === "judge" ? tableNumbers(tables.value) : [];
        const title =
          label.value.trim() || (numbers.length ? `Tables ${tables.value}`.slice(0, 80) : "");
        close(
          await api.post("/v1/access/links", { role: role.value, label: title, tables: numbers }),
        );
      });
    }
    return h("form.stack", { onsubmit }, role, tablesField, field("Label", label), submit);
  });
}

function tableNumbers(text) {
  const runs = text
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  return runs.flatMap((run) => {
    const [first, last = first] = /^\d+(-\d+)?$/.test(run) ? run.split("-").map(Number) : [];
    if (!(first >= 1 && first <= last && last <= MOST_TABLES))
      throw new Error(`“${run}” is no table number or range, such as 1-4.`);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

function phoneList(phones, refresh) {
  function row({ id, name, device, link, joined, seconds_since_seen: seconds }) {
    async function remove() {
      const text =
        "What it entered stays. It can join again by the same link, unless you revoke that too.";
      if (!(await ask(`Shut out ${name}?`, text, { yes: "Shut out", danger: true }))) return;
      await api.delete(`/v1/access/phones/${id}`);
      await refresh();
    }
    const here = seconds !== null && seconds < HERE_SECONDS;
    const away = seconds >= 60 ? `Away ${Math.round(seconds / 60)} min` : "Away";
    return h(
      "li",
      h(
        "div.grow",
        h("strong", named(name)),
        h(
          "div.muted.small",
          [link, device, `joined ${timeOfDay(joined)}`].filter(Boolean).join(" · "),
        ),
      ),
      h("span.badge", { class: here ? "good" : "" }, here ? "Here" : away),
      button(null, remove, { kind: "quiet", icon: "cross", "aria-label": `Shut out ${name}` }),
    );
  }
  const staff = phones.filter(({ role }) => role !== "spectator");
  const watching = phones.length - staff.length;
  return [
    h("h2", "Phones that joined"),
    h("ul.list", staff.map(row)),
    watching > 0 && h("p.muted", plural(watching, "spectator")),
    !phones.length && h("p.muted", "None yet. Each appears here as it joins."),
  ];
}
