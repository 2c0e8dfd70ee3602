import type { MachineView } from "../machine/view.ts";
import { type Finding, fileEvidence, finding } from "../report/finding.ts";
import { run } from "../report/fix.ts";
import { sh } from "../report/shell.ts";
import type { Evidence, State } from "../report/types.ts";
import type { Folder } from "./folder.ts";

const HEAD_BYTES = 512;

/** A script of the project that something starts by its path. */
export interface Script {
  readonly name: string;
  readonly hasCrlf: boolean;
  readonly isExecutable: boolean;
}

/** `undefined` where there is no such file, and on Windows, where neither fault stops a script. */
export function observeScript(folder: Folder, file: string, { disk, system }: MachineView): Script | undefined {
  const path = folder.pathOf(file);
  const head = system.os !== "win32" && folder.has(file) ? disk.slice(path, HEAD_BYTES) : undefined;
  if (!head) return undefined;
  return {
    name: folder.nameOf(file),
    hasCrlf: /^#![^\n]*\r\n/.test(head.toString("latin1")),
    isExecutable: disk.isExecutable(path),
  };
}

/** `state` is how much depends on the script, and `runBy` what starts it. */
export function scriptFindings(script: Script | undefined, state: State, runBy: readonly Evidence[] = []): Finding[] {
  if (!script) return [];
  const { name, hasCrlf, isExecutable } = script;
  const about = { state, component: name };
  const crlf = finding("checkout/script-has-crlf", {
    ...about,
    summary: `${name} has CRLF line ends.`,
    evidence: [fileEvidence(name, "the #! line ends in CR LF", 1), ...runBy],
    fix: run(sh`perl -pi -e 's/\\r$//' ${name}`, "checkout"),
  });
  const mode = finding("checkout/script-not-executable", {
    ...about,
    summary: `${name} is not executable.`,
    evidence: [fileEvidence(name, "no execute permission"), ...runBy],
    fix: run(sh`chmod +x ${name}`, "checkout"),
  });
  return [...(hasCrlf ? [crlf] : []), ...(isExecutable ? [] : [mode])];
}
