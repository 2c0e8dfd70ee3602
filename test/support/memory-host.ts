import nodePath from "node:path";

export const HOME = "/home/tester";
/** A program that starts, and prints nothing. */
export const PROGRAM = { prints: "" };

/**
 * A machine in memory, made from its description: a "world".
 *
 * `files` maps a path to its content. A relative path is in the project, `~/` is the home folder, and a
 * trailing `/` makes a folder. Content is text, a Buffer, or one of:
 *   { link }                                 a symbolic link
 *   { prints, stderr, exit, hangs, text }    a program; `text` is what reading it shows
 *   { run: (request) => ({ prints, ... }) }  a program that looks at its arguments and variables
 *   { text, executable, denied, readOnly }   a file with other permissions
 *   { alias }                                an app execution alias of Windows, with its target
 *   { special: true }                        a pipe or a device
 * `tools` is short for programs in the system's folder that print the given text.
 * `sockets` maps a path to the outcome of asking it.
 * `path` lists the folders of PATH, and `env` has the other variables.
 * `os`, `arch`, `hardware`, `kernel`, `user`, `cwd`, `now`, `ignoresCase`, `freeDisk` and `memory` have defaults.
 * A folder cannot be written to if it holds a file called `.read-only`.
 */
export function memoryHost(world = {}) {
  const { os = "linux", arch = "x64", user = "tester", sockets = {} } = world;
  const isWindows = os === "win32";
  const path = isWindows ? nodePath.win32 : nodePath.posix;
  const home = isWindows ? `C:\\Users\\${user}` : `/home/${user}`;
  const project = isWindows ? "C:\\code\\app" : "/code/app";
  // On macOS, much of /usr/bin only stands in for tools.
  const systemBin = isWindows ? "C:\\Tools" : os === "darwin" ? "/opt/kit/bin" : "/usr/bin";
  const absolute = (name) => path.resolve(project, name.replace(/^~(?=[\\/]|$)/, home));
  const tree = new Tree(path, world.ignoresCase ?? os !== "linux");
  const write = (name, content) => tree.put(absolute(name), name.endsWith("/") ? undefined : toFile(content, absolute));

  for (const folder of [home, project, systemBin, "/tmp"]) write(`${folder}/`);
  if (!isWindows) write("/bin/sh", PROGRAM);
  for (const [name, prints] of Object.entries(world.tools ?? {})) {
    if (prints !== null) write(path.join(systemBin, isWindows ? `${name}.exe` : name), { prints });
  }
  for (const [name, content] of Object.entries(world.files ?? {})) if (content !== null) write(name, content);

  const folders = (world.path ?? [systemBin]).map((entry) => (entry.startsWith("~") ? absolute(entry) : entry));
  const identity = isWindows ? { USERPROFILE: home, USERNAME: user } : { HOME: home, USER: user, SHELL: "/bin/sh" };
  const given = Object.entries(world.env ?? {}).map(([name, value]) => [name, value?.replace(/^~(?=\/)/, home)]);
  const started = [];
  let time = Date.parse(world.now ?? "2026-12-01T12:00:00Z");

  return {
    system: {
      os,
      arch,
      hardware: world.hardware ?? arch,
      kernel: world.kernel ?? (isWindows ? "10.0.22631" : "6.1.0"),
      cwd: absolute(world.cwd ?? "."),
      hostname: "testbox",
      account: { name: user, home },
    },
    env: { [isWindows ? "Path" : "PATH"]: folders.join(path.delimiter), ...identity, ...Object.fromEntries(given) },
    path,
    files: filesOf(tree),
    async run(request) {
      started.push(request);
      const program = tree.find(request.file)?.node;
      if (!program?.executable) return { end: "failed", reason: "the system could not start it (ENOENT)" };
      const { prints, stderr = "", exit = 0, hangs } = (await program.run?.(request)) ?? program;
      if (request.signal?.aborted) return { end: "cancelled" };
      return hangs ? { end: "timed-out" } : { end: "exited", code: exit, stdout: prints ? `${prints}\n` : "", stderr };
    },
    askSocket: async ({ socket }) => sockets[socket] ?? { end: "absent" },
    freeDisk: () => world.freeDisk ?? 500e9,
    memory: () => world.memory ?? { total: 32e9, available: 16e9 },
    now: () => new Date(time),

    // For tests only.
    started,
    write,
    remove: (name) => tree.remove(absolute(name)),
    advance(milliseconds) {
      time += milliseconds;
    },
  };
}

/** `base` with the files, tools and variables of `change` laid over it; null removes one. */
export function overlay(base, change) {
  const merged = (key) => ({ [key]: { ...base[key], ...change[key] } });
  return { ...base, ...change, ...merged("files"), ...merged("tools"), ...merged("env") };
}

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** The paths that `host` is asked about from now on, by one of its file calls or by any. */
export function recordLooks(host, only?) {
  const paths = [];
  for (const [name, look] of Object.entries(host.files)) {
    host.files[name] = (path, ...rest) => {
      if (only === undefined || name === only) paths.push(path);
      return look(path, ...rest);
    };
  }
  return paths;
}

function toFile(content, absolute) {
  if (typeof content === "string" || Buffer.isBuffer(content)) return { bytes: Buffer.from(content) };
  if (content.link) return { link: content.link.startsWith("~") ? absolute(content.link) : content.link };
  const isProgram = ["prints", "stderr", "exit", "hangs", "run"].some((key) => key in content);
  return { executable: isProgram, ...content, bytes: Buffer.from(content.text ?? "\u007fELF") };
}

class Tree {
  #roots = new Map();
  #clock = 0;

  constructor(path, ignoresCase) {
    this.path = path;
    this.key = (name) => (ignoresCase ? name.toLowerCase() : name);
  }

  put(file, content) {
    const { root } = this.path.parse(file);
    if (!this.#roots.has(this.key(root))) this.#roots.set(this.key(root), this.#stamp({ children: new Map() }));
    const names = file.slice(root.length).split(this.path.sep).filter(Boolean);
    let folder = this.#roots.get(this.key(root));
    for (const [index, name] of names.entries()) {
      const isFile = index === names.length - 1 && content !== undefined;
      const old = folder.children.get(this.key(name));
      if (!old) folder.revision = ++this.#clock;
      if (!old || isFile) {
        folder.children.set(this.key(name), this.#stamp({ name, ...(isFile ? content : { children: new Map() }) }));
      }
      folder = folder.children.get(this.key(name));
    }
  }

  remove(file) {
    const folder = this.find(this.path.dirname(file)).node;
    folder.children.delete(this.key(this.path.basename(file)));
    folder.revision = ++this.#clock;
  }

  /** The node at `file` and its real path; "loop" for links that never end. */
  find(file, followsLast = true, depth = 0) {
    if (depth > 40) return "loop";
    const whole = this.path.resolve(file.replace(/^\\\\\?\\(?=\w:)/, ""));
    const { root } = this.path.parse(whole);
    const names = whole.slice(root.length).split(this.path.sep).filter(Boolean);
    let found = { node: this.#roots.get(this.key(root)), real: root.replace(/^\w:/, (drive) => drive.toUpperCase()) };
    for (const [index, name] of names.entries()) {
      const node = found?.node?.children?.get(this.key(name));
      if (!node) return found === "loop" ? found : undefined;
      if (node.alias !== undefined && followsLast) return undefined;
      const follows = node.link && (followsLast || index < names.length - 1);
      found = follows
        ? this.find(this.path.resolve(found.real, node.link), true, depth + 1)
        : { node, real: this.path.join(found.real, node.name) };
    }
    return found;
  }

  #stamp(node) {
    return { ...node, id: ++this.#clock, revision: this.#clock };
  }
}

function filesOf(tree) {
  const kindOf = (node) => (node.children ? "folder" : node.special ? "other" : "file");
  const childrenOf = (folder) => {
    const children = tree.find(folder)?.node?.children;
    return children && [...children.values()];
  };
  return {
    stat(file) {
      const node = tree.find(file)?.node;
      return (
        node && {
          kind: kindOf(node),
          size: node.size ?? node.bytes?.length ?? 0,
          identity: String(node.id),
          revision: node.revision,
        }
      );
    },
    readLink(file) {
      const node = tree.find(file, false)?.node;
      return node?.link ?? (node?.alias || undefined);
    },
    realPath: (file) => (tree.find(file)?.node ? tree.find(file).real : undefined),
    list: (folder) => childrenOf(folder)?.map(({ name }) => name),
    listKinds: (folder) =>
      childrenOf(folder)?.map((node) => ({ name: node.name, kind: node.link ? "link" : kindOf(node) })),
    read(file, length, offset = 0) {
      const found = tree.find(file);
      if (!found?.node) return { failure: found === "loop" ? "link-loop" : "absent" };
      if (kindOf(found.node) !== "file") return { failure: "not-a-file" };
      return found.node.denied ? { failure: "denied" } : { bytes: found.node.bytes.subarray(offset, offset + length) };
    },
    permits(file, access) {
      const node = tree.find(file)?.node;
      if (!node) return false;
      if (access === "write") return !node.readOnly && !node.children?.has(".read-only");
      return Boolean(node.children || node.executable || tree.path === nodePath.win32);
    },
  };
}
