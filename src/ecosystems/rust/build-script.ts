import { lineFinder } from "../../formats/lines.ts";
import { parseRustFunctions } from "../../formats/rust-functions.ts";
import type { Need } from "../../needs/need.ts";
import { libraryBy, type Subject, toolNamed } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import type { Crate } from "./crates.ts";

/** What follows one of these in a statement may not run. */
const BRANCH = /\b(?:if|match|for|while|else)\b|#\[cfg|\|\||&&|\|[\w ,&]+\|/;
const LEAVES = /\breturn\b|\bexit\(0\)/;
const INSISTS = String.raw`\s*(?:\?|\.(?:unwrap\(\)|expect\(|unwrap_or_else\(\|\w+\|[\s{]*panic!))`;
const COMMAND = /Command::new\("(?!(?:cargo|rustc|sh|cmd)")(\w[\w.+-]*)"\)/g;
const STARTED = new RegExp(String.raw`\.(?:output|status|spawn)\(\)${INSISTS}`);
const PROBE = new RegExp(String.raw`\b(?:probe|probe_library|find_library)\("([\w.+-]+)"\)(${INSISTS})?`, "g");

interface Statement {
  /** Without comments. */
  readonly text: string;
  /** The part that runs whenever the script does. */
  readonly sure: string;
  readonly source: Evidence;
}

/** The statements of a crate's build script, as far as `main` leads to them. */
export function readBuildScript({ folder, manifest }: Crate): Statement[] {
  const named = manifest.get("package", "build");
  const file = named.flag === false ? undefined : folder.text(named.text ?? "build.rs", { isHint: true });
  if (!file) return [];
  const lineOf = lineFinder(file.text);
  const functions = parseRustFunctions(file.text);
  const statements: Statement[] = [];
  const calls = new Map([["main", true]]);
  for (const [name, isCalled] of calls) {
    let runs = isCalled;
    for (const { text, code, offset } of functions.get(name) ?? []) {
      const sure = runs ? text.slice(0, BRANCH.exec(code)?.index) : "";
      statements.push({ text, sure, source: file.evidence(lineOf(offset), text.split("\n", 1)[0]) });
      for (const { 1: callee = "", index } of code.matchAll(/(?<![.:\w])(\w+)\(/g))
        if (!calls.has(callee)) calls.set(callee, index < sure.length);
      runs &&= !LEAVES.test(code);
    }
  }
  return statements;
}

/** The programs that a script starts and the libraries that it asks pkg-config for, where it stops without them. */
export function scriptNeeds(statements: readonly Statement[]): Need[] {
  return statements.flatMap(({ text, sure, source }) => {
    const need = (subject: Subject, index: number): Need => ({
      anyOf: [subject],
      source,
      unsure: index < sure.length ? undefined : "a condition in that script",
    });
    const floor = /atleast_version\("([\d.]+)"\)/.exec(text)?.[1];
    const programs = STARTED.test(text) ? [...text.matchAll(COMMAND)] : [];
    const probes = [...text.matchAll(PROBE)].filter(([, , insists]) => insists !== undefined);
    return [
      ...programs.map(({ 1: name = "", index }) => need(toolNamed(name), index)),
      ...probes.map(({ 1: name = "", index }) => need(libraryBy("pkg-config", name, floor && `>=${floor}`), index)),
    ];
  });
}
