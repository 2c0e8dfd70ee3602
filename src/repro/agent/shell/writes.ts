import { win32 } from "node:path";
import { PROGRAMS } from "../../shell-options.ts";
import { operandsOf, type Step } from "./steps.ts";

/** The words of a step that name files which it overwrites, adds to or removes. A script's doings cannot be seen. */
export function writtenFiles(step: Step): string[] {
  return [...step.outputs, ...writtenOperands(step)];
}

function writtenOperands({ program, args }: Step): string[] {
  const operands = operandsOf(args);
  if (PROGRAMS.changesOperands.test(program) || editsInPlace(program, args)) return operands;
  if (PROGRAMS.moves.test(program)) return [...operands.slice(0, -1), ...destinations(operands)];
  if (PROGRAMS.copies.test(program)) return destinations(operands);
  if (program === "git" && /^(?:rm|mv)$/.test(operands[0] ?? "")) return operands.slice(1);
  if (program === "patch") return operands.slice(0, 1);
  return program === "dd" ? args.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []) : [];
}

/** Formatters and linters all spell it `--write` or `--fix`. */
function editsInPlace(program: string, args: readonly string[]): boolean {
  if (/^(?:g?sed|perl)$/.test(program)) return args.some((word) => /^(?:-[a-zE0]*i|--in-place)/.test(word));
  return args.some((word) => (/^g?awk$/.test(program) ? word === "inplace" : /^--(?:write|fix)$/.test(word)));
}

/** The last operand is the new file, or the folder in which the others keep their names. */
function destinations(operands: readonly string[]): string[] {
  const last = operands.at(-1) ?? "";
  return operands.slice(0, -1).flatMap((one) => [last, `${last}/${win32.basename(one)}`]);
}
