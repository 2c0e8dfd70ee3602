// Runs a program under strace in a network namespace of its own, and tells which of its calls were side effects.
import { spawn } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";

const OPENS = ["open", "openat", "openat2"];
const SENDS = ["connect", "sendto", "sendmsg", "sendmmsg"];
const STARTS = ["execve", "execveat"];
const CHANGES = (
  "creat mkdir mkdirat rmdir rename renameat renameat2 unlink unlinkat symlink symlinkat link linkat " +
  "chmod fchmodat chown lchown fchownat mknod mknodat truncate utime utimes utimensat bind"
).split(" ");
const NOT_A_FILE = /"\/(?:dev\/(?:null|tty|zero|stdout|stderr|fd\/\d+)|proc\/self\/[^"]*)"/;

/** `converse` is given the child, and has to close its input. The other options are those of `spawn`. */
export async function traced(argv, { log, converse, ...options }) {
  // A `?` lets strace pass over a call that this architecture lacks.
  const calls = [...OPENS, ...SENDS, ...STARTS, ...CHANGES].map((name) => `?${name}`).join(",");
  const strace = [
    onPath("strace"),
    "-f",
    "--seccomp-bpf",
    "-qq",
    "-s",
    "512",
    "-e",
    "signal=none",
    "-e",
    `trace=${calls}`,
  ];
  const child = spawn(onPath("unshare"), ["-rn", ...strace, "-o", log, ...argv], options);
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  child.stdin.on("error", () => {});
  converse(child);
  const status = await new Promise((resolve) => child.on("close", resolve));
  if (!existsSync(log)) throw new Error(`strace did not start: ${printed.stderr}`);
  return { ...printed, status, calls: callsIn(readFileSync(log, "utf8")) };
}

function onPath(command) {
  const file = process.env.PATH.split(":")
    .map((folder) => `${folder}/${command}`)
    .find(existsSync);
  if (!file) throw new Error(`${command} is not on PATH.`);
  return file;
}

/** strace splits a call in two lines when another process interrupts it. */
function callsIn(log) {
  const unfinished = new Map();
  const programs = new Map();
  return log.split("\n").flatMap((line) => {
    const [, pid, rest] = /^(\d+) +(.*)$/.exec(line) ?? [];
    if (pid === undefined) return [];
    if (rest.endsWith("<unfinished ...>")) {
      unfinished.set(pid, rest.replace(/ ?<unfinished \.\.\.>$/, ""));
      return [];
    }
    const text = rest.replace(/^<\.\.\. \w+ resumed>/, () => unfinished.get(pid) ?? "");
    const call = {
      name: text.split("(", 1)[0],
      text,
      file: /"([^"]*)"/.exec(text)?.[1],
      failed: / = -1 \w+ \([^()]*\)$/.test(text),
    };
    if (isStart(call)) programs.set(pid, call.file);
    return [{ ...call, by: programs.get(pid) }];
  });
}

export function isStart({ name, failed }) {
  return STARTS.includes(name) && !failed;
}

/** What is wrong with a call, if anything. `isForbidden` judges the real path of a program that is started. */
export function offenceOf(call, isForbidden) {
  const { name, text, file, failed } = call;
  // With no network every attempt fails, so the attempt is what counts.
  if (SENDS.includes(name)) return /sa_family=AF_INET/.test(text) ? "network" : undefined;
  if (failed) return undefined;
  if (isStart(call)) return existsSync(file) && [file, realpathSync(file)].some(isForbidden) ? "started" : undefined;
  if (OPENS.includes(name))
    return /O_WRONLY|O_RDWR|O_CREAT|O_TRUNC/.test(text) && !NOT_A_FILE.test(text) ? "write" : undefined;
  // Only a socket with a path leaves a file.
  if (name === "bind") return text.includes('sun_path="') ? "write" : undefined;
  return CHANGES.includes(name) ? "write" : undefined;
}
