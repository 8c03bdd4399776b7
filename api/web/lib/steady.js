// A button never changes under a finger, on any screen.
//
// After each change to the page, a control that has come to lie where a different one was takes
// no tap for a moment: that tap was aimed at the old one. So does the redrawn twin of the control
// just tapped (the next turn's "End turn"), unless its `data-key` says that it is the same thing.
// A press that began before the change was aimed well, and counts while its control stays under it.

/** Longer than the gap in a double tap, and than a finger needs to land once it is on its way. */
export const SETTLE_MILLISECONDS = 450;
const CONTROLS = "button:enabled, a[href], label.button, label.setting, .segmented label, summary";
// What a closed `details` holds still has a box, which lies over whatever comes next.
const FOLDED_AWAY = "details:not([open]) > :not(summary)";
const OVER_THE_PAGE = ".dock, #tabs, #bar, .toast, dialog";
// Smaller shifts and overlaps than this, in pixels, move no finger from one control to another.
const SLACK = 6;
const SCROLL_REST_MILLISECONDS = 80;

/** @typedef {{element: Element, name: string, box: DOMRect}} Place */

/** @type {Place[]} */
let places = [];
/** Where controls were until a moment ago. One with no name matches nothing, not even its twin.
 * @type {{name: string | null, box: DOMRect, until: number}[]} */
let vacated = [];
/** @type {Map<Element, number>} */
const settling = new Map();
/** @type {Element | null} */
let tapped = null;
let tappedAt = -Infinity;
/** From a pointer's coming down on it to the click.
 * @type {{element: Element, name: string} | null} */
let pressed = null;
/** @type {Element | null} */
let focused = null;
/** @type {Element | null} */
let refocused = null;
let usesKeys = false;
let scrollRest = 0;

/** @param {Element} element */
function nameOf(element) {
  const words = element.getAttribute("aria-label") ?? element.textContent;
  return element.getAttribute("data-key") ?? `${words} ${element.getAttribute("href")}`;
}

/** The controls that a finger can reach now. @returns {Place[]} */
function survey() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...scope.querySelectorAll(CONTROLS)]
    .filter((element) => !element.closest(FOLDED_AWAY))
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && box.bottom > 0 && box.top < innerHeight)
    .map((place) => ({ ...place, name: nameOf(place.element) }));
}

/** @param {Place} one @param {Place} other */
function unchanged(one, other) {
  const near = Math.hypot(one.box.x - other.box.x, one.box.y - other.box.y) <= SLACK;
  const spent = [one, other].some(isSpent);
  return near && one.name === other.name && !spent;
}

/** @param {Place} place */
function isSpent({ element }) {
  return element === tapped && !element.isConnected && !element.hasAttribute("data-key");
}

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  return (
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK
  );
}

function compare() {
  const [before, now] = [places, performance.now()];
  places = survey();
  vacated = vacated.filter(({ until }) => until > now);
  for (const old of before) {
    if (places.some((place) => unchanged(old, place))) continue;
    const name = isSpent(old) ? null : old.name;
    vacated.push({ name, box: old.box, until: now + SETTLE_MILLISECONDS });
  }
  for (const place of places) {
    const same = before.find((old) => unchanged(old, place));
    const ends = same
      ? [settling.get(same.element) ?? 0]
      : vacated
          .filter(({ name, box }) => name !== place.name && overlap(box, place.box))
          .map(({ until }) => until);
    settle(place.element, Math.max(0, ...ends));
  }
  keepFocus(places.filter((place) => !before.some((old) => unchanged(old, place))));
}

/** @param {Element} element @param {number} until */
function settle(element, until) {
  const left = until - performance.now();
  const isHeld = element === pressed?.element && nameOf(element) === pressed.name;
  if (left <= 0 || isHeld || until <= (settling.get(element) ?? 0)) return;
  settling.set(element, until);
  element.setAttribute("data-settling", "");
  // Timed by the clock that draws the screen, which is what the finger answers to.
  element.animate(null, left).onfinish = () => {
    if (settling.get(element) !== until) return;
    settling.delete(element);
    element.removeAttribute("data-settling");
  };
}

/**
 * When a redraw takes the focused control away, its twin gets the focus. For somebody at a keyboard,
 * failing that, the likeliest of the controls that have just appeared gets it.
 * @param {Place[]} appeared
 */
function keepFocus(appeared) {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  const name = nameOf(focused);
  const fresh = usesKeys ? appeared.map(({ element }) => element) : [];
  const heir =
    [...document.querySelectorAll(CONTROLS)].find((one) => nameOf(one) === name) ??
    fresh.find((one) => one.matches(".primary, .good, .gold")) ??
    fresh[0];
  if (!(heir instanceof HTMLElement)) return;
  (heir.querySelector("input") ?? heir).focus({ preventScroll: true });
  refocused = heir;
}

/** The settling control that a click fell on. @param {MouseEvent} event */
function misaimedAt({ detail, target, clientX: x, clientY: y }) {
  const isKey = detail === 0;
  return [...settling.keys()].find((element) => {
    if (isKey) return element === refocused && element === target;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const covered = target instanceof Element && target.closest(OVER_THE_PAGE);
    const inside = left <= x && x <= right && top <= y && y <= bottom;
    return element.isConnected && inside && (!covered || covered.contains(element));
  });
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** @param {PointerEvent} event */
function onpointerdown(event) {
  const element = controlOf(event);
  pressed = element && event.button === 0 ? { element, name: nameOf(element) } : null;
  usesKeys = false;
}

/**
 * Unlike a finger, a mouse gives no click if its control was drawn anew meanwhile.
 * @param {PointerEvent} event
 */
function onpointerup(event) {
  if (event.pointerType !== "mouse" || !pressed || pressed.element.isConnected) return;
  const twin = controlOf(event);
  if (twin instanceof HTMLElement && nameOf(twin) === pressed.name) twin.click();
}

/** @param {MouseEvent} event */
function onclick(event) {
  const misaimed = misaimedAt(event);
  if (event.isTrusted) pressed = null;
  if (misaimed) {
    event.preventDefault();
    event.stopImmediatePropagation();
    misaimed.animate({ opacity: [0.4, 1] }, SETTLE_MILLISECONDS / 2);
  } else {
    [tapped, tappedAt] = [controlOf(event) ?? tapped, performance.now()];
    places = survey();
  }
}

function onscroll() {
  // Right after a tap it is the page that scrolled, and not the person.
  if (performance.now() - tappedAt < SETTLE_MILLISECONDS) return compare();
  clearTimeout(scrollRest);
  scrollRest = window.setTimeout(() => (places = survey()), SCROLL_REST_MILLISECONDS);
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  usesKeys = true;
  if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) {
    event.preventDefault();
  }
}

export function keepControlsSteady() {
  new MutationObserver(compare).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden", "open", "disabled", "aria-label"],
  });
  addEventListener("click", onclick, { capture: true });
  addEventListener("scroll", onscroll, { capture: true, passive: true });
  addEventListener("keydown", onkeydown, { capture: true });
  addEventListener("pointerdown", onpointerdown, { capture: true });
  addEventListener("pointerup", onpointerup, { capture: true });
  addEventListener("pointercancel", () => (pressed = null), { capture: true });
  addEventListener("focusin", () => (focused = document.activeElement));
}
