// Usage: node scripts/bytecode.js PROGRAM PART...   Writes V8's compiled form of dist/PROGRAM.pack beside it.
// V8 compiles a function when it is first called, so the doctor is rehearsed first: on this repository, starting no process.
import { setFlagsFromString } from "node:v8";
import { loadSource } from "./load-source.js";
import { writePack } from "./pack.js";

const [program, ...chunks] = process.argv.slice(2);
const { BYTECODE_ENDING, chunkLoader } = await loadSource("cli/chunks");

// A function that got machine code in the rehearsal would be given it again at every start, which costs more than it saves.
setFlagsFromString("--no-sparkplug");

const scripts = new Map();
const load = chunkLoader(`dist/${program}`, scripts);

if (program === "devrepro") {
  // What src/cli/main.ts exports, in the order of their names.
  const [realHost, runCli] = [load("main", 1), load("main", 2)];

  const host = {
    ...realHost(),
    run: async () => ({ end: "exited", code: 0, stdout: "1.0.0\n", stderr: "" }),
    askSocket: async () => ({ end: "absent" }),
  };
  const nowhere = { isTerminal: false, write() {} };
  for (const argv of [["doctor", "--json"], ["check"]]) await runCli(argv, host, { stdout: nowhere, stderr: nowhere });
}

// What the rehearsal did not reach is compiled whole, since restoring a function costs a fraction of compiling it.
setFlagsFromString("--no-lazy");
for (const chunk of chunks) load(chunk, 0);

// V8 accepts bytecode only under the flags that it was written with.
setFlagsFromString("--sparkplug");
setFlagsFromString("--lazy");
writePack(
  `dist/${program}${BYTECODE_ENDING}`,
  [...scripts].map(([chunk, script]) => [chunk, script.createCachedData()]),
);
