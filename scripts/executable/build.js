// Usage: npm run build:exe   Makes release/devrepro-SYSTEM-PROCESSOR, and its checksum, from the Node that runs this.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { build } from "esbuild";
import { inject } from "postject";
import { BUNDLE } from "../bundling.js";
import { loadSource } from "../load-source.js";
import { EXECUTABLE } from "./name.cjs";
import { patchedRuntime, whyUnfit } from "./runtime.js";

/** The mark in Node's program that tells it to look for an embedded script. */
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";
const WORK = ".build/executable";

const run = (file, ...args) => execFileSync(file, args, { stdio: "inherit" });

async function makeBlob() {
  const { BYTECODE_ENDING } = await loadSource("cli/chunks");
  await build({ ...BUNDLE, entryPoints: ["src/cli/executable.ts"], outfile: `${WORK}/main.cjs`, format: "cjs" });
  const settings = {
    main: `${WORK}/main.cjs`,
    output: `${WORK}/blob`,
    assets: { sources: "dist/devrepro.pack", bytecode: `dist/devrepro${BYTECODE_ENDING}` },
    disableExperimentalSEAWarning: true,
    // No `useSnapshot`: Node 20 refuses a snapshot on a processor whose features differ from the builder's.
  };
  writeFileSync(`${WORK}/settings.json`, JSON.stringify(settings));
  run(process.execPath, "--experimental-sea-config", `${WORK}/settings.json`);
  return readFileSync(settings.output);
}

async function assemble(file, blob) {
  const isMac = process.platform === "darwin";
  writeFileSync(file, patchedRuntime(), { mode: 0o755 });
  if (isMac) run("codesign", "--remove-signature", file);
  await inject(file, "NODE_SEA_BLOB", blob, { sentinelFuse: FUSE, machoSegmentName: "NODE_SEA" });
  // macOS on Arm starts no program without a signature.
  if (isMac) run("codesign", "--sign", "-", file);
}

const fault = whyUnfit();
if (fault) {
  console.error(`This Node cannot be made into the executable: ${fault}. Use a build from nodejs.org.`);
  process.exit(1);
}

// Always anew: V8 takes any bytecode whose source has the right length, so both packs must come from one build.
await import("../build.js");
const unfinished = `${WORK}/${basename(EXECUTABLE)}`;
await assemble(unfinished, await makeBlob());
mkdirSync(dirname(EXECUTABLE), { recursive: true });
renameSync(unfinished, EXECUTABLE);

const checksum = createHash("sha256").update(readFileSync(EXECUTABLE)).digest("hex");
writeFileSync(`${EXECUTABLE}.sha256`, `${checksum}  ${basename(EXECUTABLE)}\n`);
console.log(`Made ${EXECUTABLE}`);
