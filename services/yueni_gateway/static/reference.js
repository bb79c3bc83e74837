// Starts Swagger UI on the gateway's own OpenAPI document.

const spec = await (await fetch("openapi.json")).json();

// A form has no null, so an optional field is of its first type.
const plain = ({ anyOf, default: _, ...field }) => ({ ...anyOf?.[0], ...field });

// Swagger UI fills every field of a form with a made-up value, and the gateway ignores no option.
for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
  const form = operation.requestBody?.content["multipart/form-data"]?.schema;
  const schema = spec.components.schemas[form?.$ref?.split("/").at(-1)] ?? form;
  if (!schema) continue;
  const { file, ...options } = schema.properties;
  const blanks = Object.entries(options).map(([name, field]) => [name, { ...plain(field), example: "" }]);
  schema.properties = { file: plain(file), ...Object.fromEntries(blanks) };
}

function withoutEmptyFields(request) {
  if (request.body instanceof FormData) {
    for (const [name, value] of [...request.body]) if (value === "") request.body.delete(name);
  }
  return request;
}

// The gateway knows only the address at which it was first asked.
spec.servers = [{ url: new URL(".", location).href }];
const tags = spec.tags.map(({ name }) => name);

SwaggerUIBundle({
  spec,
  dom_id: "#reference",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  defaultModelExpandDepth: 2,
  tagsSorter: (a, b) => tags.indexOf(a) - tags.indexOf(b),
  requestInterceptor: withoutEmptyFields,
  // By default it would send the document to its makers' validator.
  validatorUrl: null,
});
