// Starts Swagger UI. It is a file of its own because the page's policy runs no inline script.

const { SwaggerUIBundle } = /** @type {any} */ (globalThis);

// With a validator, it would send the document's address to its makers' site.
SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  validatorUrl: null,
});
