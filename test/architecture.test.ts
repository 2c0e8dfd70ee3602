import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { it } from "node:test";

/** Each folder may import those in earlier rows, and none beside or after it. */
const LAYERS = [
  ["collections.ts"],
  ["formats"],
  ["versions", "privacy"],
  ["host", "report", "schema"],
  ["machine"],
  ["project", "needs", "fixes"],
  ["evaluators"],
  ["ecosystems"],
  ["checks"],
  ["scan"],
  ["snapshot", "log"],
  ["commands", "render"],
  ["mcp"],
  ["cli", "index.ts"],
  ["repro"],
];

const modules = readdirSync("src", { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => {
    const source = readFileSync(`src/${file}`, "utf8");
    const imports = [
      ...source.matchAll(
        /^(?:import|export) (type )?[^;]*?from "([^"]+)"|(?<!typeof )\b(?:import|require)\("([^"]+)"\)/gm,
      ),
    ].map(([, type, path, latePath]) => ({ isType: Boolean(type), path: path ?? latePath }));
    return { file, folder: file.split("/")[0], source, imports };
  });

const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
const usersOf = (pattern) =>
  modules
    .filter(
      ({ folder, imports }) => folder !== "repro" && imports.some(({ isType, path }) => !isType && pattern.test(path)),
    )
    .map(({ file }) => file)
    .sort();

it("imports only downward", () => {
  const upward = modules.flatMap(({ file, folder, imports }) => {
    assert.notEqual(layerOf(folder), -1, `${folder} has no layer`);
    return imports
      .filter(({ path }) => path.endsWith(".ts"))
      .map(({ isType, path }) => ({ isType, target: posix.join(posix.dirname(file), path) }))
      .filter(({ isType, target }) => {
        const [other] = target.split("/");
        const isLevel = layerOf(other) === layerOf(folder);
        return other !== folder && (layerOf(other) > layerOf(folder) || (isLevel && !isType));
      })
      .map(({ target }) => `${file} -> ${target}`);
  });
  assert.deepEqual(upward, []);
});

it("has no import cycle, counting types", () => {
  const importsOf = new Map(
    modules.map(({ file, imports }) => [file, imports.map(({ path }) => posix.join(posix.dirname(file), path))]),
  );
  const cycles = [];
  const visited = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const next of importsOf.get(file) ?? []) visit(next, [...trail, file]);
  };
  for (const file of importsOf.keys()) visit(file, []);
  assert.deepEqual(cycles, []);
});

it("reaches files, processes and sockets through the host alone, but for the command line's own output", () => {
  assert.deepEqual(usersOf(/^node:(fs|os|child_process|net|https?|dgram|dns|tls|worker_threads)/), [
    "cli/chunks.ts",
    "cli/output-file.ts",
    "cli/streams.ts",
    "host/real-files.ts",
    "host/real-host.ts",
    "host/real-processes.ts",
    "host/real-socket.ts",
  ]);
  const outsiders = modules.filter(
    ({ folder, source }) =>
      !["host", "cli", "repro"].includes(folder) &&
      /\bprocess\.(env|cwd|platform)|Date\.now|new Date\(\)|(?<!\.)\bfetch\(/.test(source),
  );
  assert.deepEqual(
    outsiders.map(({ file }) => file),
    [],
  );
});

it("gives the host no way to write", () => {
  const calls = modules
    .filter(({ folder }) => folder === "host")
    .flatMap(({ source }) => source.match(/\b(?!spawn)\w+Sync|\bO_[A-Z]+/g) ?? []);
  const reading = /^((l?stat|statfs|readlink|realpath|readdir|access|open|read|close)Sync|O_RDONLY|O_NONBLOCK)$/;
  assert.deepEqual(
    calls.filter((call) => !reading.test(call)),
    [],
  );
});

it("lets only the gate make gated data, and the shortener keep it so", () => {
  const casting = modules.filter(({ source }) => /\bas Gated\b/.test(source)).map(({ file }) => file);
  assert.deepEqual(casting.sort(), ["mcp/shorten.ts", "privacy/gate.ts"]);
});

it("depends on nothing but Node", () => {
  assert.deepEqual(
    modules.flatMap(({ imports }) => imports.filter(({ path }) => !/^(\.|node:)/.test(path))),
    [],
  );
  assert.equal(JSON.parse(readFileSync("package.json", "utf8")).dependencies, undefined);
});

it("exports nothing that changes, since the built chunks hand each other values and not variables", () => {
  const changing = modules.filter(({ source }) => /^export (?:let|var) /m.test(source)).map(({ file }) => file);
  assert.deepEqual(changing, []);
});
