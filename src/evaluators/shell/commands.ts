// The shell's own commands, and the few programs whose answers a configure script branches on.

import { parseShell } from "../../formats/shell-script.ts";
import type { Truth } from "../../formats/truth.ts";
import { gnuArch } from "../../machine/platform.ts";
import { type LibrarySubject, toolNamed } from "../../report/subject.ts";
import type { Probed } from "../build-context.ts";
import { findModules, modulesIn, ownSearchPath } from "../pkg-config.ts";
import { INSTALLED, isKnown, UNKNOWN } from "../text.ts";
import type { Shell, ShellCommand } from "./shell.ts";
import { test } from "./test.ts";

const SYSTEM_NAMES: Readonly<Record<string, string>> = { linux: "Linux", darwin: "Darwin", freebsd: "FreeBSD" };

const testCommand: ShellCommand = (args, shell) => {
  const { checkout, source } = shell;
  return test(args, (path, kind) => {
    // A script tests the files that it has just made.
    if (/conftest|confdefs|config\./.test(path)) return undefined;
    return checkout.exists(checkout.resolve(shell.folder, path), source, kind);
  });
};

const declare: ShellCommand = (args, shell) => {
  for (const word of args) shell.assign(word);
  return true;
};

const which: ShellCommand = (args, shell) => {
  const { isFound, path } = findProgram(args.findLast((word) => !word.startsWith("-")) ?? "", shell);
  return printed(isFound, path, shell);
};

export const SHELL_COMMANDS: Readonly<Record<string, ShellCommand>> = {
  ":": () => true,
  true: () => true,
  false: () => false,
  test: testCommand,
  "[": (args, shell, input) => testCommand(args.slice(0, -1), shell, input),
  cd: ([path = UNKNOWN], shell) => {
    shell.set("PWD", shell.checkout.resolve(shell.folder, path) ?? UNKNOWN);
    return true;
  },
  pwd: (_, shell) => printed(true, shell.folder, shell),
  export: declare,
  local: declare,
  readonly: declare,
  unset: (names, shell) => {
    for (const name of names) shell.set(name, "");
    return true;
  },
  read: (names, shell) => {
    for (const name of names) shell.set(name, UNKNOWN);
    return undefined;
  },
  set: (args, shell) => {
    if (!/^[-+]\w/.test(args[0] ?? "")) shell.setArguments(args[0] === "--" ? args.slice(1) : args);
    return true;
  },
  shift: ([count = "1"], shell) => {
    shell.shiftArguments(Number(count));
    return true;
  },
  break: () => ({ to: "break" }),
  continue: () => ({ to: "continue" }),
  return: leave,
  exit: (args, shell) => {
    if (shell.isInSubshell) return leave(args, shell);
    if (args[0] !== "0") shell.evaluation.fail({ ...shell.source(), excerpt: shell.lastMessage });
    return undefined;
  },
  eval: (args, shell) => {
    const text = args.join(" ");
    const [, name = "", value = ""] = /^(\w*)=(.*)$/s.exec(text) ?? [];
    if (isKnown(text) && !/\beval\b/.test(text)) return shell.run(parseShell(text)) ?? shell.status;
    return void (name && shell.set(name, value.replace(/["']/g, "")));
  },
  echo: (args, shell) => printed(true, `${args.filter((word) => !/^-[ne]$/.test(word)).join(" ")}\n`, shell),
  printf: ([format = "", ...args], shell) =>
    printed(true, /^%s(?:\\n)?$/.test(format) ? args.join("\n") : UNKNOWN, shell),
  cat: (files, shell, input) => printed(true, files.length === 0 ? input : UNKNOWN, shell),
  uname: ([flag = "-s"], shell) => {
    const { os, arch } = shell.evaluation.machine.system;
    const answers: Readonly<Record<string, string | undefined>> = {
      "-s": SYSTEM_NAMES[os],
      "-m": os === "linux" ? gnuArch(arch) : undefined,
    };
    return printed(true, answers[flag] ?? UNKNOWN, shell);
  },
  tr: ([from = "", to = ""], shell, input) => {
    const change = { "a-z A-Z": input.toUpperCase(), "A-Z a-z": input.toLowerCase() }[
      `${from} ${to}`
        .replace(/:upper:/, "A-Z")
        .replace(/:lower:/, "a-z")
        .replace(/[[\]]/g, "")
    ];
    return printed(true, change ?? UNKNOWN, shell);
  },
  grep: (args, shell, input) => {
    const [pattern = "", ...files] = args.filter((word) => !/^-[qsEF]+$/.test(word));
    const isPlain = files.length === 0 && /^[\w -]+$/.test(pattern) && !pattern.startsWith("-");
    const isFound = isPlain && (isKnown(input) || input.includes(pattern)) ? input.includes(pattern) : undefined;
    return printed(files.length === 0 && input === "" ? false : isFound, UNKNOWN, shell);
  },
  which,
  type: which,
  hash: which,
  command: (args, shell, input) =>
    /^-[vV]$/.test(args[0] ?? "") ? which(args, shell, input) : (shell.invoke(args, input) ?? shell.status),
};

/** Any other program. Only those that tell of a library or the platform are worth a look. */
export function runProgram([name = "", ...args]: readonly string[], shell: Shell): Truth {
  const command = name.split("/").at(-1) ?? "";
  if (/^(?:pkg-config|pkgconf)$/.test(command)) return pkgConfig(args, shell);
  if (/^[\w.+-]+[-_]config$/.test(command)) {
    const { isFound, path } = findProgram(name, shell);
    return printed(isFound, args.some((word) => /flags|libs/.test(word)) ? flagsOfInstall(path) : UNKNOWN, shell);
  }
  const { os, arch } = shell.evaluation.machine.system;
  // Distributions put their own names around the system's.
  if (os === "linux" && /^(?:g?cc|[cg]\+\+) -dumpmachine$/.test([name, ...args].join(" ")))
    return printed(true, `${gnuArch(arch)}-${UNKNOWN}linux${UNKNOWN}`, shell);
  if (/^(?:git|wget|curl|tar)$/.test(command) && !shell.isInSubshell) shell.checkout.mayHaveChanged = true;
  return printed(undefined, UNKNOWN, shell);
}

export function findProgram(name: string, { evaluation, checkout, source, folder }: Shell): Probed {
  if (isKnown(name) && /^[\w.+-]+$/.test(name)) return evaluation.probe(toolNamed(name), source());
  const isFound =
    name !== "" && (name === INSTALLED || checkout.exists(checkout.resolve(folder, name), source, "file"));
  return { isFound, path: name, version: UNKNOWN };
}

export function pkgConfigModules(args: readonly string[]): (LibrarySubject | undefined)[] {
  const list = args.filter(
    (word, at) => !word.startsWith("-") && !/^--(?:variable|\w+-version)$/.test(args[at - 1] ?? ""),
  );
  const floor = args.map((word) => /^--atleast-version=(.+)/.exec(word)?.[1]).find(Boolean);
  return modulesIn(list.join(" ") + (floor && list.length === 1 ? ` >= ${floor}` : ""));
}

export function pkgConfig(args: readonly string[], shell: Shell): Truth {
  const modules = pkgConfigModules(args);
  if (modules.length === 0 || args.some((word) => /^--atleast-pkgconfig/.test(word)))
    return printed(true, UNKNOWN, shell);
  const { isFound, version, path } = findModulesFor(shell, modules, false);
  const answer = args.includes("--modversion")
    ? version
    : args.some((word) => /^--(?:libs|cflags)/.test(word))
      ? flagsOfInstall(path)
      : UNKNOWN;
  return printed(isFound, args.some((word) => /^--(?:modv|libs|cflags|vari)/.test(word)) ? answer : "", shell);
}

/** Whether pkg-config finds all of `modules`, with the script's PKG_CONFIG_PATH. */
export function findModulesFor(
  shell: Shell,
  modules: readonly (LibrarySubject | undefined)[],
  isRequired: boolean,
): Probed {
  const { folders, elsewhere } = ownSearchPath(shell.get("PKG_CONFIG_PATH") ?? "", shell.evaluation);
  const placed = folders.length > 0 ? modules.map((one) => one && { ...one, folders }) : modules;
  return findModules(shell.evaluation, placed, shell.source(), isRequired, elsewhere);
}

/** The flags of the package that `path` belongs to. The system's own name no folder but those that we know. */
export function flagsOfInstall(path: string): string {
  return !isKnown(path) || /^\/(?:usr\/)?(?:bin|lib|share)/.test(path) ? INSTALLED : `-I${INSTALLED} -L${INSTALLED}`;
}

function leave([status]: readonly string[], shell: Shell): { to: "return" } {
  if (status !== undefined) shell.setStatus(isKnown(status) ? status === "0" : undefined);
  return { to: "return" };
}

/** A command prints `text` if it succeeds. */
function printed(status: Truth, text: string, shell: Shell): Truth {
  if (status !== false && text !== "") shell.print(status ? text : UNKNOWN);
  return status;
}
