const HOOK = `
const fs = require("node:fs");
const { calls, step, signal, tears } = JSON.parse(process.env.INTERRUPTION);
let count = 0;
for (const name of calls) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++count === step) {
      if (tears && name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length / 2));
      process.kill(process.pid, signal);
    }
    return real(...args);
  };
}`;
const WRITES = ["writeFileSync", "fsyncSync", "renameSync", "rmSync", "unlinkSync"];

/**
 * Options for a sandbox's `run` or `start`. The program gets `signal` just before its `step`th call of one of `calls`.
 * With `tears`, a file that this call would write gets the first half of its content.
 */
export function interrupted(box, step, { calls = WRITES, signal = "SIGKILL", tears = false } = {}) {
  box.write("interruption.cjs", HOOK);
  const INTERRUPTION = JSON.stringify({ calls, step, signal, tears });
  return { env: { ...box.env, INTERRUPTION, NODE_OPTIONS: `--require "${box.at("interruption.cjs")}"` } };
}
