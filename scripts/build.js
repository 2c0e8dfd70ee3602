// Bundles the programs into dist/: loading one file costs nothing measurable, and a hundred cost more than a scan.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { BUNDLE, ES_MODULE } from "./bundling.js";
import { bundleChunks } from "./chunks.js";
import { loadSource } from "./load-source.js";
import { writePack } from "./pack.js";

const runNode = (...args) => execFileSync(process.execPath, args, { stdio: "inherit" });

async function buildCommand(program, entry) {
  mkdirSync("dist", { recursive: true });
  const { chunks, texts } = await bundleChunks(entry);
  writePack(`dist/${program}.pack`, [...chunks, ...texts]);
  runNode("scripts/bytecode.js", program, ...chunks.map(([name]) => name));

  await build({
    ...BUNDLE,
    entryPoints: ["src/cli/launcher.ts"],
    outfile: `dist/${program}.cjs`,
    format: "cjs",
    target: "node8",
    define: { PROGRAM: JSON.stringify(program) },
    banner: { js: "#!/usr/bin/env node" },
  });
  chmodSync(`dist/${program}.cjs`, 0o755);
}

async function buildApi() {
  await build({ ...ES_MODULE, entryPoints: ["src/index.ts"], outfile: "dist/index.js" });
  const emit = ["--noEmit", "false", "--noCheck", "--emitDeclarationOnly", "--outDir", ".build/types"];
  runNode("node_modules/typescript/bin/tsc", ...emit);
  // The public types, and nothing of the inside.
  for (const module of ["index", "report/results", "report/types", "report/snapshot"]) {
    cpSync(`.build/types/src/${module}.d.ts`, `dist/types/${module}.d.ts`);
  }
}

async function writeSchemas() {
  const { RESULT_SCHEMAS, ERROR_SCHEMA } = await loadSource("schema/results");
  const results = Object.entries(RESULT_SCHEMAS).map(([command, schema]) => [`${command}-result`, schema]);
  mkdirSync("dist/schema", { recursive: true });
  for (const [name, schema] of [
    ["snapshot", RESULT_SCHEMAS.snapshot.properties.snapshot],
    ["error", ERROR_SCHEMA],
    ...results,
  ]) {
    const document = { $schema: "https://json-schema.org/draft/2020-12/schema", title: `devrepro ${name}`, ...schema };
    writeFileSync(`dist/schema/${name}.json`, `${JSON.stringify(document, null, 2)}\n`);
  }
}

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  buildCommand("devrepro", "src/cli/main.ts"),
  buildCommand("repro", "src/repro/main.ts"),
  buildApi(),
  writeSchemas(),
]);
