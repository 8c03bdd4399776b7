// The frame around every screen: the bar, the tabs, and which module an address opens.

import { button, empty, spinner } from "./components/controls.js";
import { closeSheets, dropOldToast, mayLose, showError } from "./components/dialog.js";
import { glyph } from "./components/glyphs.js";
import "./event/outbox.js";
import { api } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { keepPlace, returnToPlace } from "./lib/places.js";
import { currentAddress, go, refresh } from "./lib/router.js";
import "./lib/sound.js";
import { keepControlsSteady } from "./lib/steady.js";
import { language, tr, trc } from "./lib/words.js";

const SCREENS = new Map([
  ["", "./screens/home.js"],
  ["setup", "./screens/setup.js"],
  ["judge", "./screens/judge.js"],
  ["table", "./screens/table.js"],
  ["solve", "./screens/solve.js"],
  ["faces", "./screens/faces.js"],
  ["practice", "./screens/practice.js"],
  ["daily", "./screens/daily.js"],
  ["race", "./race/index.js"],
  ["decks", "./screens/decks.js"],
  ["print", "./screens/print.js"],
  ["carpets", "./screens/carpets.js"],
  ["design", "./screens/design.js"],
  ["course", "./screens/course.js"],
  ["enroll", "./screens/enroll.js"],
  ["games", "./games/index.js"],
  ["event", "./event/index.js"],
  ["join", "./event/index.js"],
  ["phone", "./screens/phone.js"],
]);
const TABS = [
  ["", trc("tab", "Home"), "home"],
  ["judge", trc("tab", "Judge"), "camera"],
  ["race", trc("tab", "Race"), "flag"],
  ["practice", trc("tab", "Practice"), "clock"],
  ["event", trc("tab", "Event"), "trophy"],
];

const [bar, screen, tabs] = ["bar", "screen", "tabs"].map((id) => document.getElementById(id));
let visit = new AbortController();
let shownAddress = null;
/** What leaving this screen would lose, in words, if anything. */
let atStake = () => null;

function setTitle(text, { back, rules } = {}) {
  document.title = text === "magicfold" ? text : `${text} · magicfold`;
  const start = back
    ? h("a.bar-start", { href: back, "aria-label": tr("Back") }, glyph("back"))
    : h("a.bar-start", { href: "#/", "aria-label": "magicfold" }, logo());
  const help = rules && button(tr("Rules"), () => void rules(), { kind: "quiet", icon: "info" });
  fill(bar, start, h("h1", text), help);
}

function logo() {
  return h("img", { src: "/static/logo.svg", alt: "", width: 30, height: 30 });
}

function drawTabs(section) {
  const links = TABS.map(([name, label, icon]) => {
    const here = name === section ? "page" : null;
    return h("a", { href: `#/${name}`, "aria-current": here }, glyph(icon), h("span", label));
  });
  fill(tabs, links);
}

/** Marks the page with the device's role, by which the styles leave out what it cannot open. */
async function noteRole() {
  const session = await api.get("/v1/session").catch(() => null);
  document.documentElement.dataset.role = session?.role ?? "";
}

async function onaddress(event) {
  const target = location.hash;
  const work = target !== shownAddress && atStake();
  if (!work) return show(event.detail?.atTop);
  // The address has changed already, and is put back while the question stands.
  history.pushState(null, "", shownAddress);
  if (!(await mayLose(work))) return;
  atStake = () => null;
  go(target || "#/", { returning: true });
}

function followLink(event) {
  const link = event.target.closest?.('a[href^="#/"]:not([target])');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const work = atStake();
  const leave = () => {
    atStake = () => null;
    go(link.hash, { returning: link.matches(".bar-start") });
  };
  if (work) mayLose(work).then((yes) => yes && leave());
  else leave();
}

async function show(atTop) {
  if (shownAddress !== null) keepPlace(shownAddress, scrollY);
  shownAddress = location.hash;
  atStake = () => null;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const address = currentAddress();
  const whileHere =
    (change) =>
    (...values) =>
      signal.aborted || change(...values);
  const route = {
    ...address,
    signal,
    setTitle: whileHere(setTitle),
    wide: whileHere(() => document.body.classList.add("wide")),
    noTabs: whileHere(() => document.body.classList.add("no-tabs")),
    guard: whileHere((unsaved) => (atStake = unsaved)),
    bare: whileHere(() => document.body.classList.add("wide", "bare")),
  };
  const root = h("div.stack");
  const loading = h("div.screen-loading", spinner(tr("Loading")));
  closeSheets();
  dropOldToast();
  document.body.className = "";
  setTitle("magicfold");
  drawTabs(address.section);
  fill(screen, root, loading);
  scrollTo(0, 0);
  screen.focus({ preventScroll: true });
  await draw(root, route);
  loading.remove();
  if (!atTop && !signal.aborted) returnToPlace(shownAddress);
}

function homeLink() {
  return h("a.button.primary", { href: "#/" }, tr("Go home"));
}

async function draw(root, route) {
  if (!SCREENS.has(route.section)) {
    return fill(root, empty(tr("Nothing here"), tr("This address names no screen."), homeLink()));
  }
  let module;
  try {
    module = await import(SCREENS.get(route.section));
    await module.render(root, route);
  } catch (error) {
    if (route.signal.aborted) return;
    if (error.status === 401 && route.section !== "join") return go("#/join", { replace: true });
    if (error.code === "forbidden") {
      return fill(root, empty(tr("Not open to you"), error.message, homeLink()));
    }
    // A browser remembers a module that failed to load until the page is reloaded.
    const again = button(tr("Try again"), module ? refresh : () => location.reload());
    const offline = !module && error instanceof TypeError;
    const message = offline ? tr("The laptop does not answer. Check the Wi-Fi.") : error.message;
    fill(root, empty(tr("That did not work"), message, again));
    if (error.name !== "ApiError" && !offline) reportError(error);
  }
}

document.documentElement.lang = language;
tabs.setAttribute("aria-label", trc("tabs", "Main"));
// Chromium leaves empty boxes in the first words that it laid out before the Korean font came.
if (language === "ko")
  document.fonts.addEventListener("loadingdone", () => fill(tabs, [...tabs.children]));
history.scrollRestoration = "manual";
keepControlsSteady();
addEventListener("hashchange", onaddress);
addEventListener("sessionchange", noteRole);
addEventListener("click", followLink);
// A page that is going may be laid out again without its fonts, so it is not measured then.
let scrolled = 0;
addEventListener("scroll", () => (scrolled = scrollY), { passive: true });
addEventListener("pagehide", () => keepPlace(location.hash, scrolled));
addEventListener("beforeunload", (event) => atStake() && event.preventDefault());
addEventListener("unhandledrejection", (event) => {
  if (!["ApiError", "AbortError"].includes(event.reason?.name)) return;
  event.preventDefault();
  showError(event.reason);
});
noteRole();
show();
