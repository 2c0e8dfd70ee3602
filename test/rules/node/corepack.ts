import assert from "node:assert/strict";
import { json } from "../../support/memory-host.ts";
import { manifest, PNPM_LOCK, raising } from "./worlds.ts";

const CACHE = "~/.cache/node/corepack";

function shims(version, packageManager?, devEngine?) {
  return {
    ...manifest({ packageManager, devEngines: devEngine && { packageManager: { name: "pnpm", ...devEngine } } }),
    "/usr/lib/corepack/package.json": json({ name: "corepack", version }),
    "/usr/lib/corepack/dist/pnpm.js": { prints: "0.0.0" },
    "/usr/lib/corepack/dist/yarn.js": { prints: "0.0.0" },
    "/usr/bin/pnpm": { link: "/usr/lib/corepack/dist/pnpm.js" },
    "/usr/bin/yarn": { link: "/usr/lib/corepack/dist/yarn.js" },
  };
}

function cached(release, entry, folder = `${CACHE}/v1`) {
  return { [`${folder}/${release}/.corepack`]: "{}", [`${folder}/${release}/${entry}`]: { prints: "0.0.0" } };
}

function startsNoShim(_result, host) {
  assert.deepEqual(
    host.started.filter(({ file }) => /pnpm|yarn/.test(file)),
    [],
  );
}

export const corepack = [
  {
    name: "Corepack 0.24 keeps its releases at the top of its cache",
    files: { ...shims("0.24.0", "pnpm@10.15.0"), ...cached("pnpm/10.15.0", "bin/pnpm.cjs", CACHE) },
    versions: { pnpm: "10.15.0" },
  },
  {
    name: "Corepack 0.25 does not look there",
    files: { ...shims("0.25.0", "pnpm@10.15.0"), ...cached("pnpm/10.15.0", "bin/pnpm.cjs", CACHE) },
    ...raising("INFO tool/will-download"),
  },
  {
    name: "Corepack runs the pinned release from its cache",
    files: { ...shims("0.34.0", "yarn@4.5.1+sha512.abc"), ...cached("yarn/4.5.1", "yarn.js") },
    versions: { yarn: "4.5.1" },
  },
  {
    name: "or its last known good one",
    files: {
      ...shims("0.34.0"),
      ...cached("pnpm/9.1.0", "bin/pnpm.cjs"),
      [`${CACHE}/lastKnownGood.json`]: json({ pnpm: "9.1.0+sha512.abc" }),
      "pnpm-lock.yaml": PNPM_LOCK,
    },
    versions: { pnpm: "9.1.0" },
  },
  { name: "or downloads it", files: shims("0.34.0", "pnpm@10.1.0"), ...raising("INFO tool/will-download", "10.1.0") },
  {
    name: "unless its network is off",
    files: shims("0.34.0", "pnpm@10.1.0"),
    env: { COREPACK_ENABLE_NETWORK: "0" },
    ...raising("BLOCKED tool/broken", "COREPACK_ENABLE_NETWORK"),
  },
  {
    name: "it refuses a range",
    files: shims("0.34.0", "pnpm@^10"),
    ...raising("BLOCKED tool/broken", "exact version"),
  },
  {
    name: "and another manager's pin",
    files: {
      ...shims("0.34.0", "yarn@1.22.22"),
      ...cached("yarn/1.22.22", "bin/yarn.js"),
      "pnpm-lock.yaml": PNPM_LOCK,
    },
    ...raising("BLOCKED tool/broken", "pins yarn"),
  },
  {
    name: "an old one has stale keys",
    files: shims("0.29.4", "pnpm@10.1.0"),
    ...raising("BLOCKED tool/broken", "signing keys", "npm install -g corepack@0.34"),
  },
  {
    name: "which a hash makes needless",
    files: shims("0.29.4", "pnpm@10.1.0+sha512.abc"),
    ...raising("INFO tool/will-download"),
  },
  {
    name: "one before 0.34.5 cannot start pnpm 12",
    files: shims("0.34.4", "pnpm@12.1.0"),
    ...raising("BLOCKED tool/broken", "0.34.4", "npm install -g corepack@0.34 && corepack cache clean"),
  },
  { name: "0.34.5 can", files: shims("0.34.5", "pnpm@12.1.0"), ...raising("INFO tool/will-download") },
  {
    name: "but not from a cache that an older one filled",
    files: {
      ...shims("0.36.0", "pnpm@12.1.0"),
      ...cached("pnpm/12.1.0", "bin/pnpm.mjs"),
      [`${CACHE}/v1/pnpm/12.1.0/.corepack`]: json({ bin: { pnpm: "./bin/pnpm.cjs" } }),
    },
    ...raising("BLOCKED tool/broken", "does not have", "corepack cache clean"),
  },
  {
    name: "before 0.36 it refuses a range in devEngines",
    files: shims("0.35.0", undefined, { version: "^10.2.0" }),
    ...raising("BLOCKED tool/broken", "^10.2.0", "npm install -g corepack@0.36"),
  },
  {
    name: "0.36 takes a release from that range",
    files: { ...shims("0.36.0", undefined, { version: "^10.2.0" }), ...cached("pnpm/10.3.0", "bin/pnpm.cjs") },
    versions: { pnpm: "10.3.0" },
  },
  {
    name: "it refuses a pin outside devEngines",
    files: shims("0.36.0", "pnpm@10.1.0", { version: "^9" }),
    ...raising("BLOCKED tool/broken", "pnpm@^9"),
  },
].map((scenario) => ({ ...scenario, args: ["check"], also: startsNoShim }));
