// Elements are built here and never from markup, so that users' text always stays text.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected", "muted", "srcObject"]);

/** An HTML element: `h("button.primary", {onclick}, "Judge")`. The properties are optional. */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** An SVG element, written as for `h`. */
export function s(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

/** Replace an element's children. Arrays are flattened, and null and booleans skipped. */
export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((one) => one != null && typeof one !== "boolean");
  element.replaceChildren(...shown);
  return element;
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  if (classes.length) element.classList.add(...classes);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [name, value] of Object.entries(properties)) set(element, name, value);
  return element;
}

function set(element, name, value) {
  if (value == null) return;
  if (name.startsWith("on")) {
    if (value) element.addEventListener(name.slice(2), value);
  } else if (name === "class") {
    if (value) element.classList.add(...value.split(" ").filter(Boolean));
  } else if (name === "style") {
    for (const [key, setting] of Object.entries(value)) {
      if (key.includes("-")) element.style.setProperty(key, setting);
      else element.style[key] = setting;
    }
  } else if (name === "dataset") Object.assign(element.dataset, value);
  else if (PROPERTIES.has(name)) element[name] = value;
  else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
  else if (value !== false) element.setAttribute(name, value === true ? "" : value);
}

const styleSheets = new Map();

/** Load a style sheet that lies beside a module, once. */
export function useStyles(moduleUrl, file) {
  const href = new URL(file, moduleUrl).href;
  if (!styleSheets.has(href)) {
    const loading = new Promise((done) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
    styleSheets.set(href, loading);
  }
  return styleSheets.get(href);
}

/** A share from 0 to 1, as a CSS length. */
export function percent(share) {
  return `${100 * share}%`;
}

export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}
