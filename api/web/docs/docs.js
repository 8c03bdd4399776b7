// The API's reference, drawn from the server's own OpenAPI document.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

const METHOD_LOOKS = { get: "good", post: "gold", put: "warn", patch: "warn", delete: "bad" };
const reference = await api.get("/openapi.json");

function resolved(schema = {}) {
  return schema.$ref ? reference.components.schemas[schema.$ref.split("/").at(-1)] : schema;
}

function isFile(schema) {
  return schema.format === "binary" || Boolean(schema.contentMediaType);
}

function typeName(given) {
  const schema = resolved(given);
  if (schema.anyOf) return schema.anyOf.map(typeName).join(" or ");
  if (schema.enum || "const" in schema)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `[${typeName(schema.items)}]`;
  return isFile(schema) ? "file" : (schema.type ?? "any");
}

/** The object that a schema is, holds in a list, or may be. */
function objectWithin(given) {
  const schema = resolved(given);
  if (schema.properties) return schema;
  return (schema.anyOf ?? (schema.items ? [schema.items] : [])).map(objectWithin).find(Boolean);
}

/** Text in which `this` is code. */
function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
}

/** Its content is made on first opening, since schemas nest deeply. */
function unfolding(selector, summary, content) {
  const ontoggle = () => element.children.length === 1 && element.append(content());
  const element = h(selector, { ontoggle }, h("summary", summary));
  return element;
}

function fieldView(name, schema, required, description = schema.description) {
  const inner = objectWithin(schema);
  const facts = [
    typeName(schema),
    required && "required",
    schema.default != null && `default ${JSON.stringify(schema.default)}`,
  ];
  return h(
    "li",
    h("code", name),
    h("span.muted.small", ` ${facts.filter(Boolean).join(", ")}`),
    description && h("p.small", prose(description)),
    inner && unfolding("details", "Its fields", () => fieldsView(inner, false)),
  );
}

function fieldsView({ properties, required = [] }, isRequest) {
  const fields = Object.entries(properties);
  return h(
    "ul.fields",
    fields.map(([name, schema]) => fieldView(name, schema, isRequest && required.includes(name))),
  );
}

function contentView(title, content = {}, isRequest = false) {
  const object = objectWithin(Object.values(content)[0]?.schema);
  return [
    h("h3", title, h("span.muted.small", ` ${Object.keys(content).join(", ")}`)),
    object && fieldsView(object, isRequest),
  ];
}

/** A command line with the required fields, filled from the document's examples. */
function curl(method, path, { requestBody, responses }) {
  const [kind, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const { properties = {}, required = [] } = objectWithin(schema) ?? {};
  const example = (name) =>
    properties[name].examples?.[0] ?? resolved(properties[name]).enum?.[0] ?? "…";
  const words = [
    `curl ${method === "get" ? "" : `-X ${method.toUpperCase()} `}${location.origin}${path}`,
  ];
  if (kind === "application/json") {
    const body = JSON.stringify(Object.fromEntries(required.map((name) => [name, example(name)])));
    words.push(`--json '${body}'`);
  } else if (kind) {
    const shown = Object.keys(properties).filter(
      (name) => required.includes(name) || properties[name].examples,
    );
    const value = (name) =>
      /^\[?file\]?$/.test(typeName(properties[name])) ? `@${name.toUpperCase()}` : example(name);
    words.push(...shown.map((name) => `-F '${name}=${value(name)}'`));
  }
  if (responses[200]?.content && !responses[200].content["application/json"]) words.push("-OJ");
  return words.join(" \\\n  ");
}

function routeView({ method, path, operation }) {
  const [first, ...rest] = (operation.description ?? operation.summary).split("\n\n");
  const summary = [
    h("span.badge", { class: METHOD_LOOKS[method] }, method.toUpperCase()),
    h("code", path),
    h("span.muted.small", prose(first)),
  ];
  const successes = Object.entries(operation.responses).filter(([status]) =>
    status.startsWith("2"),
  );
  const parameter = ({ name, schema, required, description, in: place }) =>
    fieldView(`${name} (${place})`, schema, required, description);
  return unfolding("details.route", summary, () =>
    h(
      "div.stack",
      rest.map((paragraph) => h("p", prose(paragraph))),
      h("pre", { tabindex: 0 }, curl(method, path, operation)),
      operation.parameters && [
        h("h3", "Parameters"),
        h("ul.fields", operation.parameters.map(parameter)),
      ],
      operation.requestBody && contentView("Request", operation.requestBody.content, true),
      successes.map(([status, { content }]) => contentView(`Answer ${status}`, content)),
    ),
  );
}

const groups = new Map();
for (const [path, methods] of Object.entries(reference.paths)) {
  for (const [method, operation] of Object.entries(methods)) {
    const tag = operation.tags?.[0] ?? "Other";
    groups.set(tag, [...(groups.get(tag) ?? []), { method, path, operation }]);
  }
}
fill(
  document.getElementById("screen"),
  h("p", prose(reference.info.description)),
  h("p", "For tools, the same is in ", h("a", { href: "/openapi.json" }, "openapi.json"), "."),
  [...groups].map(([tag, routes]) => h("section.panel", h("h2", tag), routes.map(routeView))),
);
