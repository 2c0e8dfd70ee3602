import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { realHost } from "../../src/host/real-host.ts";

export const BUILT = path.resolve("dist/devrepro.cjs");
export const POSIX_ONLY = { skip: process.platform === "win32" && "it needs shell scripts and signals" };

/** The files of a sandbox whose project asks for a newer Node than its `bin` has. */
export const OLD_NODE = {
  "app/package.json": '{"engines":{"node":">=22"}}',
  "bin/node": "echo v20.11.1",
  "bin/npm": "echo 10.2.4",
};

/** A real folder for one test, with `app`, `bin` and `home` in it. A file under `bin/` is a shell script. */
export function sandbox(t, files = {}) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "devrepro-test-")));
  // Not rmSync: Windows keeps the folder until a read that was given up has closed its file.
  t.after(() => fs.promises.rm(root, { recursive: true, force: true, maxRetries: 5 }));
  const at = (...names) => path.join(root, ...names);
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    const isScript = name.startsWith("bin/");
    fs.writeFileSync(at(name), isScript ? `#!/bin/sh\n${content.replaceAll("$ROOT", root)}\n` : content, {
      mode: isScript ? 0o755 : 0o644,
    });
  };
  for (const folder of ["app", "bin", "home"]) fs.mkdirSync(at(folder));
  for (const [name, content] of Object.entries(files)) write(name, content);
  const env = {
    PATH: at("bin"),
    HOME: at("home"),
    USERPROFILE: at("home"),
    DOCKER_HOST: `unix://${at("docker.sock")}`,
    ...(process.env.SystemRoot && { SystemRoot: process.env.SystemRoot }),
  };
  const start = (args, { program = BUILT, ...options } = {}) =>
    spawn(process.execPath, [program, ...args], { cwd: at("app"), env, ...options });
  const run = (args, options) => finished(start(args, options), options?.input);
  /** For a command that runs in this process. */
  const host = (cwd = "app") => {
    const real = realHost();
    return { ...real, env, system: { ...real.system, cwd: at(cwd) } };
  };
  return { root, at, write, env, start, run, host };
}

export function finished(child, input = "") {
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  child.stdin?.on("error", () => {}).end(input);
  return new Promise((resolve) => child.on("close", (status, signal) => resolve({ ...printed, status, signal })));
}

/** Waits for something that another process brings about. The limit only keeps a failing test from hanging. */
export async function eventually(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 2000) throw new Error(`never came true: ${condition}`);
    await sleep(10);
  }
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A process that nobody has reaped yet still takes signals.
    return !fs.existsSync("/proc/self") || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** A script that starts a child, writes that child's id to `$ROOT/pid`, and never answers. */
export const HANGS = '/bin/sleep 60 &\necho $! > "$ROOT/pid.new"; /bin/mv "$ROOT/pid.new" "$ROOT/pid"\nwait';

export async function hangingPid(box) {
  await eventually(() => fs.existsSync(box.at("pid")));
  return Number(fs.readFileSync(box.at("pid"), "utf8"));
}
