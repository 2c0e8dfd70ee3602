// A seed or a determinism switch holds for the whole process, so one file can set it for another.
// And a function draws only if some file calls it.

import { posix } from "node:path";
import folders from "../../../rules/code/folders.json" with { type: "json" };
import { groupBy, reachable } from "../../collections.ts";
import type { Finding } from "../../report/types.ts";
import type { Script } from "./check-code.ts";
import { atMost } from "./rules/index.ts";
import type { IsWatched } from "./watched-data.ts";

/** A name that more files have than this says too little about which of them is loaded. */
const MOST_OF_ONE_NAME = 200;

const TEST_FILE = new RegExp(folders.testFile);
const TEST_SET_UP = new RegExp(folders.testSetUpFile);

/** The findings that remain when the scripts are seen together. */
export function findingsAcross(scripts: readonly Script[], isWatched: IsWatched): Finding[] {
  const loads = loadsAmong(scripts);
  const fromCallers = setByCallers(scripts, loads);
  const running = runningFunctions(scripts, loads);
  const testSetUps = scripts.filter(({ file }) => TEST_SET_UP.test(file));
  return scripts.flatMap((script) => {
    const { file } = script;
    const isTest = TEST_FILE.test(file);
    // A test runner calls fixtures and loads its set-up files by itself.
    const fixtures = isTest ? [script, ...testSetUps.filter((one) => isAbove(one.file, file))] : [];
    const fromSetUp = new Set([
      ...(loads.get(script) ?? []).flatMap(({ setUps }) => setUps.flatMap(({ onImport }) => onImport)),
      ...fixtures.flatMap(({ setUps }) => setUps.flatMap(({ anywhere }) => anywhere)),
    ]);
    // Imports come first in Python and JavaScript, while `source` and `include` can follow a seed.
    const isLoadedLate = script.family === "r" || script.family === "julia";
    return script.findings.flatMap(({ found, hit: { lacks, inFunction, dataPath } = {} }) => {
      if (dataPath !== undefined && isWatched(file, dataPath)) return [];
      if (!lacks) return found;
      const isSetByCaller = (isLoadedLate || !lacks.isOnImport) && fromCallers.get(script)?.has(lacks.name);
      if (isSetByCaller || fromSetUp.has(lacks.name)) return [];
      if (inFunction === undefined) return found;
      // A test's draws are in no result.
      if (isTest) return atMost("INFO", found);
      if (lacks.isOnImport) return found;
      // Seeding is up to whoever calls a library. A call from another file is matched by name alone.
      return running.get(script)?.has(inFunction) ? atMost("WARN", found) : [];
    });
  });
}

function isAbove(setUp: string, test: string): boolean {
  return !posix.relative(posix.dirname(setUp), test).startsWith("..");
}

/** The functions of each script that some top level reaches, by name. Tests do not count. */
function runningFunctions(scripts: readonly Script[], loads: Map<Script, Script[]>): Map<Script, Set<string>> {
  const running = new Map(scripts.map((script) => [script, new Set<string>()]));
  const pending = scripts.filter(({ file }) => !TEST_FILE.test(file)).map((script) => ({ script, name: "" }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { script, name } = next;
    if (running.get(script)?.has(name)) continue;
    running.get(script)?.add(name);
    for (const used of script.uses.get(name) ?? []) {
      const owners = [script, ...(loads.get(script) ?? [])].filter(({ uses }) => uses.has(used));
      for (const owner of owners) pending.push({ script: owner, name: used });
    }
  }
  return running;
}

/** The scripts that each one loads: those of that name that lie nearest. */
function loadsAmong(scripts: readonly Script[]): Map<Script, Script[]> {
  const byStem = new Map<string, Script[]>();
  for (const script of scripts) {
    const key = `${script.family} ${stemOf(script.file)}`;
    const sameNamed = byStem.get(key) ?? [];
    if (sameNamed.length < MOST_OF_ONE_NAME) byStem.set(key, [...sameNamed, script]);
  }
  const nearest = (script: Script, stem: string): Script[] => {
    const sameNamed = byStem.get(`${script.family} ${stem}`)?.filter((other) => other !== script) ?? [];
    const steps = sameNamed.map(({ file }) => posix.relative(posix.dirname(script.file), file).split("/").length);
    return sameNamed.filter((_, index) => steps[index] === Math.min(...steps));
  };
  return new Map(scripts.map((script) => [script, [...script.loaded].flatMap((stem) => nearest(script, stem))]));
}

function stemOf(file: string): string {
  const { name, dir } = posix.parse(file);
  return name === "__init__" || name === "index" ? posix.basename(dir) : name;
}

/** What is set by a script which loads this one, itself or through others. */
function setByCallers(scripts: readonly Script[], loads: Map<Script, Script[]>): Map<Script, Set<string>> {
  const loadedBy = (script: Script): Script[] => loads.get(script) ?? [];
  const settings = scripts.flatMap((script) =>
    script.setUps.flatMap(({ anywhere }) => anywhere.map((name) => ({ script, name }))),
  );
  const set = new Map(scripts.map((script) => [script, new Set<string>()]));
  for (const [name, setters] of groupBy(settings, (one) => one.name)) {
    for (const script of reachable(
      setters.flatMap((one) => loadedBy(one.script)),
      loadedBy,
    ))
      set.get(script)?.add(name);
  }
  return set;
}
