// A seed or a determinism switch holds for the whole process, so one file can set it for another.
// And a function draws only if some file calls it.

import { posix } from "node:path";
import { groupBy, reachable, unique } from "../../collections.ts";
import type { Finding } from "../../report/types.ts";
import type { Script } from "./check-code.ts";
import { FOLDERS } from "./tables.ts";
import type { IsWatched } from "./watched-data.ts";

/** A name that more files have than this says too little about which of them is loaded. */
const MOST_OF_ONE_NAME = 200;

/** The scripts that one loads. */
type Loads = (script: Script) => readonly Script[];

/** The findings that remain when the scripts are seen together. */
export function findingsAcross(scripts: readonly Script[], isWatched: IsWatched): Finding[] {
  const loads = loadsAmong(scripts);
  const fromCallers = setByCallers(scripts, loads);
  const running = runningFunctions(scripts, loads);
  const testSetUps = scripts.filter(({ file }) => FOLDERS.testSetUpFile.test(file));
  return scripts.flatMap((script) => {
    const { file } = script;
    const isTest = FOLDERS.testFile.test(file);
    // A test runner calls fixtures and loads its set-up files by itself.
    const fixtures = isTest ? [script, ...testSetUps.filter((one) => isAbove(one.file, file))] : [];
    const fromSetUp = [...loads(script).flatMap((one) => one.onImport), ...fixtures.flatMap((one) => one.anywhere)];
    // Imports come first in Python and JavaScript, while `source` and `include` can follow a seed.
    const isLoadedLate = script.family === "r" || script.family === "julia";
    return script.findings.flatMap(({ found, hit: { lacks, inFunction, dataPath } = {} }): Finding | [] => {
      if (dataPath !== undefined && isWatched(file, dataPath)) return [];
      if (!lacks) return found;
      const isSetByCaller = (isLoadedLate || !lacks.isOnImport) && fromCallers.get(lacks.name)?.has(script);
      if (isSetByCaller || fromSetUp.includes(lacks.name)) return [];
      if (inFunction === undefined) return found;
      // A test's draws are in no result.
      if (isTest) return { ...found, state: "INFO" };
      if (lacks.isOnImport) return found;
      // Seeding is up to whoever calls a library. A call from another file is matched by name alone.
      return running.get(script)?.has(inFunction) ? { ...found, state: "WARN" } : [];
    });
  });
}

function isAbove(setUp: string, test: string): boolean {
  return !posix.relative(posix.dirname(setUp), test).startsWith("..");
}

/** The functions of each script that some top level reaches, by name. Tests do not count. */
function runningFunctions(scripts: readonly Script[], loads: Loads): Map<Script, Set<string>> {
  const running = new Map(scripts.map((script) => [script, new Set<string>()]));
  const pending = scripts.filter(({ file }) => !FOLDERS.testFile.test(file)).map((script) => ({ script, name: "" }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { script, name } = next;
    if (running.get(script)?.has(name)) continue;
    running.get(script)?.add(name);
    for (const used of script.uses.get(name) ?? []) {
      const owners = [script, ...loads(script)].filter(({ uses }) => uses.has(used));
      for (const owner of owners) pending.push({ script: owner, name: used });
    }
  }
  return running;
}

/** Of the scripts with the name that is loaded, those that lie nearest. */
function loadsAmong(scripts: readonly Script[]): Loads {
  const byStem = groupBy(scripts, ({ family, file }) => `${family} ${stemOf(file)}`);
  const nearest = (script: Script, stem: string): Script[] => {
    const sameNamed = byStem.get(`${script.family} ${stem}`)?.slice(0, MOST_OF_ONE_NAME) ?? [];
    const others = sameNamed.filter((other) => other !== script);
    const steps = others.map(({ file }) => posix.relative(posix.dirname(script.file), file).split("/").length);
    return others.filter((_, index) => steps[index] === Math.min(...steps));
  };
  const loads = new Map(scripts.map((script) => [script, [...script.loaded].flatMap((stem) => nearest(script, stem))]));
  return (script) => loads.get(script) ?? [];
}

function stemOf(file: string): string {
  const { name, dir } = posix.parse(file);
  return name === "__init__" || name === "index" ? posix.basename(dir) : name;
}

/** For each seed or switch, the scripts that one which sets it loads, itself or through others. */
function setByCallers(scripts: readonly Script[], loads: Loads): Map<string, Set<Script>> {
  const settersOf = (name: string): Script[] => scripts.filter(({ anywhere }) => anywhere.includes(name));
  const names = unique(scripts.flatMap(({ anywhere }) => anywhere));
  return new Map(names.map((name) => [name, reachable(settersOf(name).flatMap(loads), loads)]));
}
