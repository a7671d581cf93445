// Writes the API's types from its OpenAPI document.

import { mkdir, writeFile } from "node:fs/promises";

import openapi, { astToString } from "openapi-typescript";
import ts from "typescript";

// What these may be differs between requests and answers, so types.ts fills them in.
const placeholders = ["Integer", "Key", "Message"];

const types = await openapi(new URL("../../docs/openapi.json", import.meta.url), {
  defaultNonNullable: false,
  transform(_, { path }) {
    const name = placeholders.find((name) => path === `#/components/schemas/${name}`);
    return name && ts.factory.createLiteralTypeNode(ts.factory.createStringLiteral(`<${name}>`));
  },
});
const folder = new URL("../js/generated/", import.meta.url);
await mkdir(folder, { recursive: true });
await writeFile(new URL("openapi.ts", folder), astToString(types));
