// Starts either program. An old Node is often the very fault, so this file must load on any: keep its syntax plain.
import { chunkLoader } from "./chunks.ts";

/** `devrepro` or `repro`: the build fills it in. */
declare const PROGRAM: string;

const numbers = process.versions.node.split(".").map(Number);
if (Number(numbers[0]) * 1000 + Number(numbers[1]) < 18007) refuseOldNode();
else startProgram();

function refuseOldNode(): void {
  const message = `This is Node ${process.versions.node}, and ${PROGRAM} needs 18.7 or later.`;
  console.error(`${PROGRAM}: ${message}`);
  if (process.argv.indexOf("--json") !== -1) {
    console.log(JSON.stringify({ error: { code: "old-node", message }, exit_code: 3 }));
  }
  process.exitCode = 3;
}

function startProgram(): void {
  // Node's own status for a crash is 1, which here would mean "ready with warnings".
  process.exitCode = 3;
  try {
    const main = chunkLoader(`${__dirname}/${PROGRAM}`)("main", 0) as typeof import("./main.ts").main;
    main();
  } catch (_error) {
    console.error(`${PROGRAM}: This copy is damaged and cannot start. Install it again.`);
  }
}
