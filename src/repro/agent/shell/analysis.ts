import { PROGRAMS } from "../../shell-options.ts";
import { operandsOf, type Step } from "./steps.ts";

/** Whether a step computes results, and does not merely install, test, clean up or try out a line of code. */
export function isAnalysis({ program, args }: Step): boolean {
  if (args.some((word) => PROGRAMS.asksOnly.test(word))) return false;
  if (PROGRAMS.script.test(program)) return !PROGRAMS.upkeepScript.test(program);
  if (PROGRAMS.python.test(program)) return runsScript(args, /^-c?$/) ?? runsModule(args);
  if (PROGRAMS.rOrJulia.test(program)) return runsScript(args, /^(?:-[eE]?|--eval)$/) ?? false;
  if (program === "make") return makesResults(args);
  const has = (pattern: string): boolean => args.some((word) => word.match(pattern));
  return PROGRAMS.analyses
    .filter((row) => program.match(row.program) && (!row.verb || operandsOf(args)[0]?.match(row.verb)))
    .some(({ given, unless }) => (!given || has(given)) && !(unless && has(unless)));
}

/** `undefined` where a module is named first, or no script at all. */
function runsScript(args: readonly string[], inline: RegExp): boolean | undefined {
  const first = args.find((word) => word === "-m" || inline.test(word) || PROGRAMS.script.test(word));
  if (first === undefined || first === "-m") return undefined;
  return !inline.test(first) && !PROGRAMS.upkeepScript.test(first);
}

function runsModule(args: readonly string[]): boolean {
  const name = args.includes("-m") ? args[args.indexOf("-m") + 1] : undefined;
  return name !== undefined && !PROGRAMS.upkeepModule.test(name);
}

function makesResults(args: readonly string[]): boolean {
  if (args.some((word) => /^-[nqhv]$/.test(word))) return false;
  const targets = args.filter((word, index) => !/^-|=|^\d+$/.test(word) && !/^-[Cf]$/.test(args[index - 1] ?? ""));
  return targets.length === 0 || targets.some((target) => !PROGRAMS.upkeepTarget.test(target));
}
