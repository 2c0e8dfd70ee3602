// What a program prints to. It has to behave there as at a shell, and neither a plain pipe nor a file is always right.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  ftruncateSync,
  mkdtempSync,
  openSync,
  readSync,
  rmSync,
} from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep, setImmediate as yieldTurn } from "node:timers/promises";
import { attempt } from "../../../host/real-files.ts";
import type { StreamName } from "../records.ts";

/** F_SETPIPE_SZ, which Node cannot call: 1 MiB in place of 64 KiB. */
const GROW_PIPES = "fcntl($_, 1031, 1 << 20) for STDOUT, STDERR";
const POLL_MS = 2;
const READ_BYTES = 256 * 1024;
/** A file that has grown to this, and was read, is emptied. */
const MOST_FILE_BYTES = 256 * 2 ** 20;

/** One stream of a program. */
interface Channel {
  /** For `stdio`. */
  readonly writer: number | "pipe";
  /** Settles when the program and its children have stopped writing. */
  read(child: ChildProcess, onChunk: (chunk: Buffer) => void): Promise<unknown>;
  /** What is still running may go on writing. */
  close(): void;
}

type Channels = Readonly<Record<StreamName, Channel>>;

/** `file` is the program. On Linux a script's `> /dev/stderr` empties a file, so there only Node itself gets files. */
export function openChannels(file: string, isAttended = false): Channels {
  const isLinux = process.platform === "linux";
  const suitsFiles = isLinux ? basename(file) === "node" : process.platform !== "win32";
  return (
    (isAttended && suitsFiles && inTemporaryFolder(unlinkedFiles)) ||
    (isLinux && inTemporaryFolder(namedPipes)) || { stdout: nodePipe("stdout"), stderr: nodePipe("stderr") }
  );
}

function inTemporaryFolder(open: (out: string, err: string) => Channels | undefined): Channels | undefined {
  const folder = attempt(() => mkdtempSync(join(tmpdir(), "repro-")));
  if (!folder) return undefined;
  try {
    return open(join(folder, "stdout"), join(folder, "stderr"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function systemProgram(name: string): string {
  return [`/bin/${name}`].find(existsSync) ?? `/usr/bin/${name}`;
}

function untilEnd(stream: Readable, onChunk: (chunk: Buffer) => void): Promise<unknown> {
  return Promise.allSettled([finished(stream.on("data", onChunk), { writable: false })]);
}

function nodePipe(name: StreamName): Channel {
  let stream: Readable | null = null;
  return {
    writer: "pipe",
    async read(child, onChunk) {
      stream = child[name];
      return stream && untilEnd(stream, onChunk);
    },
    close: () => stream?.destroy(),
  };
}

/** Node's own pipes are sockets, which Linux cannot open again: there a write to `/dev/stderr` would fail. */
function namedPipes(out: string, err: string): Channels | undefined {
  if (spawnSync(systemProgram("mkfifo"), [out, err], { env: {}, stdio: "ignore" }).status !== 0) return undefined;
  const [stdout, stderr] = [namedPipe(out), namedPipe(err)];
  spawnSync(systemProgram("perl"), ["-e", GROW_PIPES], { env: {}, stdio: ["ignore", stdout.writer, stderr.writer] });
  return { stdout, stderr };
}

function namedPipe(file: string): Channel {
  const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(file, constants.O_WRONLY);
  const [reader, ownEnd] = [new Socket({ fd, writable: false }), new Socket({ fd: writer, readable: false })];
  return {
    writer,
    read(child, onChunk) {
      child.on("exit", () => ownEnd.destroy());
      return untilEnd(reader, (chunk) => {
        // Node makes the pipe non-blocking for all who share it. Set back, it waits for room and loses nothing.
        Reflect.get(ownEnd, "_handle")?.setBlocking(true);
        onChunk(chunk);
      });
    },
    close() {
      ownEnd.destroy();
      if (!reader.destroyed) discardRest(fd);
      reader.destroy();
    },
  };
}

/** With no reader left, a daemon would die of SIGPIPE at its next line. This one ends with the last writer. */
function discardRest(pipe: number): void {
  spawn(systemProgram("cat"), { stdio: [pipe, "ignore", "ignore"], cwd: "/", env: {}, detached: true })
    .on("error", () => {})
    .unref();
}

/** A Node program that calls `process.exit` drops what a full pipe has not taken, and a file is never full. */
function unlinkedFiles(out: string, err: string): Channels {
  return { stdout: unlinkedFile(out), stderr: unlinkedFile(err) };
}

function unlinkedFile(file: string): Channel {
  const fd = openSync(file, "a+", 0o600);
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  let offset = 0;
  let last = Buffer.alloc(0);
  let isClosed = false;
  let onChunk: ((chunk: Buffer) => void) | undefined;

  /** Whether there was one. */
  function passChunk(): boolean {
    // On Linux, `> /dev/stdout` empties the file. Then what was read last is no longer there.
    const again = buffer.subarray(0, readSync(fd, buffer, 0, last.length, offset - last.length));
    if (!again.equals(last)) [offset, last] = [0, Buffer.alloc(0)];
    const chunk = Buffer.from(buffer.subarray(0, readSync(fd, buffer, 0, READ_BYTES, offset)));
    offset += chunk.length;
    if (chunk.length === 0) return false;
    last = chunk;
    if (chunk.length < READ_BYTES && offset > MOST_FILE_BYTES) ftruncateSync(fd);
    onChunk?.(chunk);
    return true;
  }

  /** No further than the file reaches now, since a writer may be faster than we are. */
  function readRest(): void {
    for (let left = fstatSync(fd).size - offset; left > 0; left -= READ_BYTES) passChunk();
  }

  return {
    writer: fd,
    async read({ pid }, listener) {
      onChunk = listener;
      while (!isClosed && pid !== undefined && attempt(() => process.kill(-pid, 0))) {
        await (passChunk() ? yieldTurn() : sleep(POLL_MS));
      }
      if (!isClosed && passChunk()) readRest();
    },
    close() {
      isClosed = true;
      readRest();
      closeSync(fd);
    },
  };
}
