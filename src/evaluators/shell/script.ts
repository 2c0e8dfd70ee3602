// A shell script that a project has written by hand: its autogen.sh, or a configure that autoconf did not make.

import { parseShell } from "../../formats/shell-script.ts";
import type { Truth } from "../../formats/truth.ts";
import { isListedProgram } from "../../machine/helper-programs.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { toolNamed } from "../../report/subject.ts";
import { isKnownSubject } from "../build-context.ts";
import { Checkout } from "../checkout.ts";
import { compiles, testFlagsOf } from "../compile-checks.ts";
import { evaluateBuild } from "../evaluate-build.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { findProgram, runProgram, SHELL_COMMANDS } from "./commands.ts";
import { Shell, type ShellCommand } from "./shell.ts";

const FOR_A_SHELL = /^#! ?\S*(?:\/|\/env )(?:ba|da|k)?sh\b/;
const COMPILER = /^(?:\S*\/)?(?:g?cc|[cg]\+\+|clang(?:\+\+)?)$/;

const SCRIPT_COMMANDS: Readonly<Record<string, ShellCommand>> = {
  ...SHELL_COMMANDS,
  ".": sourceFile,
  source: sourceFile,
  exec: (args, shell, input) => (args.length > 0 ? (shell.invoke(args, input) ?? shell.status) : true),
  dirname: ([path = ""], shell) => {
    shell.print(isKnown(path) ? shell.evaluation.machine.disk.path.dirname(path) : UNKNOWN);
    return true;
  },
};

/** What the script surely stops without, when it is run with no argument. Such scripts can do anything, so there may be more. */
export function shellScriptNeeds(name: string, folder: Folder, machine: Machine): Need[] {
  const file = folder.text(name, { isHint: true });
  if (!file || !FOR_A_SHELL.test(file.text)) return [];
  const script = parseShell(file.text, true);
  const own: Readonly<Record<string, string>> = { PWD: folder.path, 0: `./${name}`, BASH_SOURCE: `./${name}` };
  const { needs } = evaluateBuild(folder, machine, (evaluation) => {
    const shell: Shell = new Shell(evaluation, new Checkout(evaluation), {
      commands: SCRIPT_COMMANDS,
      otherCommand,
      initialValue: (variable) =>
        own[variable] ?? machine.env.raw(variable) ?? (/^\w/.test(variable) ? undefined : UNKNOWN),
      source: () =>
        file.evidence(file.lineAt(shell.offset), file.text.slice(shell.offset).split("\n", 1).join("").trim()),
    });
    return { facts: undefined, run: () => void shell.run(script) };
  });
  return needs.filter(({ unsure, anyOf: [subject] }) => !unsure && subject.kind !== "path" && isKnownSubject(subject));
}

function sourceFile([name = ""]: readonly string[], shell: Shell): Truth {
  const { checkout, evaluation } = shell;
  const path = checkout.resolve(shell.folder, name);
  const [, script] =
    (path && checkout.holds(path) && evaluation.folder.parse(path, parseShell, { isHint: true })) || [];
  if (script) evaluation.nested(script, () => shell.run(script));
  return script && shell.status;
}

function otherCommand([name = "", ...args]: readonly string[], shell: Shell, input: string): Truth {
  const { evaluation, source } = shell;
  if (COMPILER.test(name)) {
    const code = args.map((word) => (word === "-" ? input : (shell.written(word) ?? ""))).join("\n");
    return compiles(evaluation, code, testFlagsOf(args), source());
  }
  const canTell = shell.get("PATH") === evaluation.machine.env.raw("PATH");
  if (canTell && isListedProgram(name)) {
    const mayFail = shell.isTesting || shell.isInSubshell || args.includes("--version");
    if (!mayFail) evaluation.require({ anyOf: [toolNamed(name)], source: source() });
    else if (findProgram(name, shell).isFound === false) return false;
  }
  return runProgram([name, ...args], shell);
}
