// Starts devrepro inside the one-file executable, where the build has put both packs.
import type { Script } from "node:vm";
import { packLoader, type ReadPack } from "./chunks.ts";

// Node 18's types lack this module.
const sea: { getRawAsset(name: string): ArrayBuffer } = require("node:sea");

function asset(name: string): ReadPack {
  const bytes = sea.getRawAsset(name);
  return (position, length) => Buffer.from(bytes, position, length);
}

const scripts = new Map<string, Script>();

// The runtime that made the bytecode is the one that runs it, so a refusal is a fault of the build.
process.on("exit", () => {
  if ([...scripts.values()].some(({ cachedDataRejected }) => cachedDataRejected)) {
    console.error("devrepro: This copy was built wrongly. Its answers hold, but it starts slowly.");
  }
});

// Node's own status for a crash is 1, which here would mean "ready with warnings".
process.exitCode = 3;
try {
  const main = packLoader(asset("sources"), asset("bytecode"), scripts)("main", 0) as typeof import("./main.ts").main;
  main();
} catch {
  console.error("devrepro: This copy is damaged and cannot start. Install it again.");
}
