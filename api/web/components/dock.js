// The strip that stays at the bottom of the screen, and keeping things out from under it.

import { h } from "../lib/dom.js";

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) if (!target.isConnected) sizes.unobserve(target);
  measure();
});

/** Scrolling, the keyboard's focus and toasts all keep clear of `--dock-height`. */
function measure() {
  const height = document.querySelector(".dock")?.getBoundingClientRect().height ?? 0;
  document.documentElement.style.setProperty("--dock-height", `${height}px`);
}

/**
 * What to do now, and the buttons to do it. Put it last on the screen.
 * @param {unknown} prompt
 * @param {...unknown} actions
 * @returns {HTMLElement}
 */
export function dock(prompt, ...actions) {
  const buttons = actions.flat().filter(Boolean);
  const element = h(
    "div.dock",
    h("p", { role: "status" }, prompt),
    buttons.length > 0 && h("div.actions", buttons),
  );
  sizes.observe(element);
  return element;
}

/**
 * Scroll no more than is needed to have these clear of the bar, the dock and the tabs. Where they
 * do not all fit, the first one wins.
 * @param {...(Element | null | undefined)} elements
 */
export function bringIntoView(...elements) {
  measure();
  for (const element of elements.reverse()) element?.scrollIntoView({ block: "nearest" });
}
