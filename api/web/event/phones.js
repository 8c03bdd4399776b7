// The organizer's join page: a QR code for each link, and the phones that came in.

import { button, field, notice, segmented, select, whileBusy } from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { tr, trc, trn } from "../lib/words.js";
import { joinHelp } from "./join-help.js";
import { named, timeOfDay } from "./parts.js";

const POLL_MILLISECONDS = 3000;
const HERE_SECONDS = 15;
const MOST_TABLES = 2500;
const POWERS = {
  judge: tr("Enters results and judges folds."),
  spectator: tr("Only reads."),
  guest: tr("Judges, solves and plays. Sees no event."),
  organizer: tr("Can do anything. Show it to nobody else."),
};

const ROLES = {
  judge: trc("role", "Judge"),
  spectator: trc("role", "Spectator"),
  guest: trc("role", "Guest"),
  organizer: trc("role", "Organizer"),
};

function roleText({ role, tables }) {
  if (role !== "judge") return ROLES[role];
  if (!tables.length) return tr("Judge of all tables");
  return trn("Judge of table {tables}", "Judge of tables {tables}", tables.length, {
    tables: tables.join(", "),
  });
}

export async function renderPhones(root, route) {
  route.setTitle(tr("Phones"), { back: "#/event" });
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
    const text = tr("Every phone that joined by it is shut out. What they entered stays.");
    if (
      !(await ask(tr("Revoke “{label}”?", { label: link.label }), text, {
        yes: tr("Revoke"),
        danger: true,
      }))
    )
      return;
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
      notice("info", tr("Only this laptop can reach the server, until you let phones in.")),
      button(tr("Let phones in"), open, { kind: "primary", icon: "qr" }),
    ],
    lan &&
      !reachable &&
      notice(
        "warn",
        tr(
          "This laptop is on no network. Join a Wi-Fi or start a hotspot, and the code appears " +
            "here.",
        ),
      ),
    lan &&
      !https &&
      notice(
        "warn",
        tr("Without HTTPS, anybody on this network can read the traffic and copy a link."),
      ),
    h(
      "div.row.no-print",
      links.map(chip),
      button(tr("New link"), add, { kind: "quiet", icon: "plus" }),
    ),
    link &&
      h(
        "section.panel.stack.join-card",
        h("div", h("h2", roleText(link)), h("p.muted", POWERS[link.role])),
        reachable &&
          h("img.qr", {
            src: link.qr,
            alt: tr("QR code of the link “{label}”", { label: link.label }),
          }),
        h("code.breakable", link.url),
        h(
          "div.actions.no-print",
          button(tr("Print"), () => print(), { icon: "print" }),
          button(tr("Revoke"), revoke, { icon: "trash" }),
        ),
      ),
    addresses.length > 1 &&
      h(
        "div.no-print",
        field(
          tr("This laptop's address"),
          network,
          tr("It is on several networks. Choose the one that the phones are on."),
        ),
      ),
  ];
}

function newLink() {
  return sheet(tr("New link"), (close) => {
    const label = h("input", {
      type: "text",
      maxlength: 80,
      placeholder: tr("Such as: Back room"),
    });
    const tables = h("input", { type: "text", placeholder: tr("All tables") });
    const tablesField = field(tr("Tables"), tables, tr("Such as 1-4, 7. Leave it empty for all."));
    const options = Object.entries(ROLES);
    const role = segmented({
      options,
      value: "judge",
      onchange: (value) => (tablesField.hidden = value !== "judge"),
    });
    const submit = h("button.primary.big", tr("Make the link"));
    function onsubmit(event) {
      event.preventDefault();
      whileBusy(submit, async () => {
        const numbers = role.value === "judge" ? tableNumbers(tables.value) : [];
        const title =
          label.value.trim() ||
          (numbers.length ? tr("Tables {tables}", { tables: tables.value }).slice(0, 80) : "");
        close(
          await api.post("/v1/access/links", { role: role.value, label: title, tables: numbers }),
        );
      });
    }
    return h("form.stack", { onsubmit }, role, tablesField, field(tr("Label"), label), submit);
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
      throw new Error(tr("“{run}” is no table number or range, such as 1-4.", { run }));
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

function phoneList(phones, refresh) {
  function row({ id, name, device, link, joined, seconds_since_seen: seconds }) {
    async function remove() {
      const text = tr(
        "What it entered stays. It can join again by the same link, unless you revoke that " +
          "too.",
      );
      if (
        !(await ask(tr("Shut out {name}?", { name }), text, { yes: tr("Shut out"), danger: true }))
      )
        return;
      await api.delete(`/v1/access/phones/${id}`);
      await refresh();
    }
    const here = seconds !== null && seconds < HERE_SECONDS;
    const away =
      seconds >= 60 ? tr("Away {minutes} min", { minutes: Math.round(seconds / 60) }) : tr("Away");
    return h(
      "li",
      h(
        "div.grow",
        h("strong", named(name)),
        h(
          "div.muted.small",
          [link, device, tr("joined {time}", { time: timeOfDay(joined) })]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      h("span.badge", { class: here ? "good" : "" }, here ? tr("Here") : away),
      button(null, remove, {
        kind: "quiet",
        icon: "cross",
        "aria-label": tr("Shut out {name}", { name }),
      }),
    );
  }
  const staff = phones.filter(({ role }) => role !== "spectator");
  const watching = phones.length - staff.length;
  return [
    h("h2", tr("Phones that joined")),
    h("ul.list", staff.map(row)),
    watching > 0 && h("p.muted", trn("{count} spectator", "{count} spectators", watching)),
    !phones.length && h("p.muted", tr("None yet. Each appears here as it joins.")),
  ];
}
