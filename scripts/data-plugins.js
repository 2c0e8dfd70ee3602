// The esbuild plugins that make the command's data cheaper to start with.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { loadSource } from "./load-source.js";

/** From this length on, a read of its own costs less than a string that is in both the source and the bytecode. */
const LONG_TEXT = 4096;

const PRECOMPUTED = /[\\/]src[\\/](.*(?:catalogue|table)-data)\.ts$/;

/** For JavaScript and JSON alike. */
export function toAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Long texts are left out of the code and put into `texts`, by name, for the pack. */
export function dataPlugins(texts) {
  const isLong = (value) => typeof value === "string" && value.length >= LONG_TEXT && toAscii(value) === value;

  function codeOf(value) {
    if (isLong(value)) {
      const name = createHash("sha256").update(value).digest("hex").slice(0, 12);
      texts.set(name, value);
      return `loadText("${name}")`;
    }
    if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
    const fields = Object.entries(value).map(([key, one]) =>
      isLong(one) ? `get "${key}"() { return ${codeOf(one)}; }` : `"${key}": ${codeOf(one)}`,
    );
    return `{ ${fields.join()} }`;
  }

  /** V8 parses one string of JSON faster than it restores the same data as literals from bytecode. */
  const tablesAsText = plugin("tables-as-text", /[\\/]rules[\\/].*\.json$/, (path) => {
    const data = JSON.parse(readFileSync(path, "utf8"));
    const parsed = (value) => `JSON.parse(${codeOf(toAscii(JSON.stringify(value)))})`;
    // Only --log reads the symptoms, and only once.
    const { symptoms, ...rest } = data;
    const value = symptoms ? `{ ...${parsed(rest)}, get symptoms() { return ${parsed(symptoms)}; } }` : parsed(data);
    return `export default ${value};`;
  });

  /** What these modules work out is the same at every start. */
  const precomputed = plugin("precomputed", PRECOMPUTED, async (path) => {
    const values = Object.entries(await loadSource(PRECOMPUTED.exec(path)[1].replaceAll("\\", "/")));
    return values.map(([name, value]) => `export const ${name} = ${codeOf(value)};`).join("\n");
  });

  /** Of our own package.json, the program needs one field. */
  const versionOnly = plugin("version-only", /[\\/]package\.json$/, (path) => {
    const { version } = JSON.parse(readFileSync(path, "utf8"));
    return `export default ${JSON.stringify({ version })};`;
  });

  return [tablesAsText, precomputed, versionOnly];
}

function plugin(name, filter, codeFor) {
  return {
    name,
    setup(bundler) {
      bundler.onLoad({ filter }, async ({ path }) => ({ loader: "js", contents: await codeFor(path) }));
    },
  };
}
