// Joining: a phone arrives by a link, and the organizer hands the links out.

import { button, field, notice, whileBusy } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { languageSwitch } from "../components/language-switch.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { sessionChanged } from "../lib/session.js";
import { recall, remember } from "../lib/store.js";
import { tr, trn } from "../lib/words.js";
import { signer } from "./parts.js";
import { forgetFeeds } from "./feed.js";
import { joinHelp } from "./join-help.js";
import { flush, unsent } from "./outbox.js";
import { renderPhones } from "./phones.js";

export async function renderJoin(root, route) {
  const [token] = route.parts;
  if (token) return arrive(root, route, token);
  const session = await api.get("/v1/session");
  if (session.role === "organizer") return renderPhones(root, route);
  route.setTitle(session.role ? tr("This phone") : tr("Join"), {
    back: session.role && session.role !== "guest" ? "#/event" : "#/",
  });
  fill(root, session.role ? joined(session) : stranger(session), languageSwitch());
}

function welcome(icon, title, text) {
  return h("section.event-banner.stack", glyph(icon), h("h2", title), h("p", text));
}

/** The role as a noun phrase, to stand in a sentence. */
function withArticle({ role, tables }) {
  if (role !== "judge") {
    return { organizer: tr("an organizer"), spectator: tr("a spectator"), guest: tr("a guest") }[
      role
    ];
  }
  if (!tables.length) return tr("a judge of all tables");
  return trn("a judge of table {tables}", "a judge of tables {tables}", tables.length, {
    tables: tables.join(", "),
  });
}

function stranger({ laptop }) {
  if (laptop) {
    const text = tr(
      "Open the link in the window where magicfold runs. This browser then stays signed " +
        "in. Judging, solving and making cards work without it.",
    );
    return [welcome("people", tr("Sign in"), text), h("a.button", { href: "#/" }, tr("Go home"))];
  }
  const kept =
    unsent().length > 0 &&
    notice(
      "warn",
      tr("Your unsent entries are kept on this phone, and go out once you have joined."),
    );
  const text = tr(
    "Point this phone's camera at the organizer's QR code. If you had joined, your link " +
      "was revoked: ask for a new one.",
  );
  return [welcome("qr", tr("Scan the code to join"), text), kept, joinHelp()];
}

async function leave() {
  await api.delete("/v1/session");
  forgetFeeds();
  sessionChanged();
  go("#/join");
}

function joined(session) {
  return [
    welcome(
      "people",
      signer(session.name),
      tr("This phone has joined as {role}.", { role: withArticle(session) }),
    ),
    button(tr("Leave"), leave),
  ];
}

async function arrive(root, route, token) {
  route.setTitle(tr("Join"));
  const headers = { Authorization: `Bearer ${token.replace(/[^!-~]/g, "") || "none"}` };
  const link = await api.get("/v1/session", null, { headers });
  if (!link.role) {
    return fill(
      root,
      notice("bad", tr("This link was revoked, or is not of this server.")),
      stranger(link),
    );
  }
  const present = await api.get("/v1/session");
  const isOutranked = present.role === "organizer" && link.role !== "organizer";
  // An owner's phone is not asked its name while there is no event to sign entries in.
  const isAtHome =
    link.role === "organizer" && !(await api.get("/v1/events", null, { headers })).length;
  if (!link.signs_entries || isOutranked || isAtHome) return join(link, token);
  const name = h("input", {
    type: "text",
    required: true,
    maxlength: 80,
    autocomplete: "given-name",
    value: recall("judge-name", ""),
  });
  const submit = h("button.primary.big", tr("Join"));
  function onsubmit(event) {
    event.preventDefault();
    remember("judge-name", name.value);
    whileBusy(submit, () => join(link, token, name.value));
  }
  fill(
    root,
    welcome("people", tr("Welcome"), tr("You are joining as {role}.", { role: withArticle(link) })),
    h(
      "form.stack",
      { onsubmit },
      field(tr("Your name"), name, tr("It is kept with each result and ruling that you enter.")),
      submit,
    ),
    languageSwitch(),
  );
}

async function join(link, token, name = "") {
  const session = await api.post("/v1/session", { token, name });
  forgetFeeds();
  sessionChanged();
  flush();
  const isForEvent = link.role === "judge" || link.role === "spectator";
  // Replacing the address also takes the link's token out of the phone's history.
  go(isForEvent ? await eventAddress() : "#/", { replace: true });
  if (session.role !== link.role)
    toast(tr("You are still {role}.", { role: withArticle(session) }));
}

async function eventAddress() {
  const events = await api.get("/v1/events");
  const running = events.filter(({ stage }) => stage !== "over");
  const choice = running.length ? running : events;
  return choice.length === 1 ? `#/event/${choice[0].id}` : "#/event";
}
