// The scripts of package.json and composer.json, and which of them start which.
import { splitWords } from "../formats/shell-words.ts";
import type { Field } from "./field.ts";
import { matchesGlob } from "./glob.ts";

/** What npm, its rivals and Composer run by themselves during an install. */
export const INSTALL_SCRIPTS = [
  "install",
  "prepare",
  "pre-install-cmd",
  "post-install-cmd",
  "pre-autoload-dump",
  "post-autoload-dump",
];

const MANAGER = /^(?:npm|pnpm|yarn|bun|@?composer)$/;
const RUNS_SEVERAL = /^(?:run-[sp]|npm-run-all2?|concurrently|conc)$/;
/** These start the script of another package. */
const ELSEWHERE = /^(?:--(?:prefix|cwd|dir|filter|workspaces?|recursive|working-dir)\b|-[CFwrd]$|-ws$)/;
const WRAPPER = /^(?:\w+=.*|cross-env|env|exec|time|nice|nohup|if|then|else|do|[!{])$/s;

export interface ScriptCommand {
  readonly words: readonly string[];
  readonly script: Field;
}

/** The commands of the scripts in `names` and of those that these call, each script once. `seen` may carry over. */
export function reachedCommands(
  scripts: Field,
  names: readonly string[],
  commandsOf: (text: string) => string[][] = everyCommand,
  seen = new Set<string>(),
): ScriptCommand[] {
  const commands: ScriptCommand[] = [];
  const pending = names.flatMap((name) => withHooks(scripts, name));
  for (const name of pending) {
    if (seen.has(name)) continue;
    seen.add(name);
    for (const script of scripts.get(name).items()) {
      for (const words of commandsOf(script.text ?? "")) {
        commands.push({ words, script });
        for (const called of calledScripts(scripts, words)) pending.push(called);
      }
    }
  }
  return commands;
}

/** The scripts that a command starts, in order: `npm run build:web`, `run-s build:*`, Composer's `@assets`. */
export function calledScripts(scripts: Field, [program = "", ...args]: readonly string[]): string[] {
  const end = args.indexOf("--");
  const own = end === -1 ? args : args.slice(0, end);
  const [first = "", second = ""] = own.filter((word) => !word.startsWith("-"));
  if (MANAGER.test(program)) {
    const isRun = /^run(?:-script)?$/.test(first);
    const isBuiltIn = program === "npm" ? !/^(?:start|test)$/.test(first) : /^(?:install|add|exec|dlx)$/.test(first);
    if (own.some((word) => ELSEWHERE.test(word)) || (!isRun && isBuiltIn)) return [];
    return withHooks(scripts, isRun ? second : first);
  }
  if (program === "node" && own[0] === "--run") return [first].filter((name) => scripts.get(name).exists);
  if (program.startsWith("@")) return withHooks(scripts, program.slice(1));
  if (!RUNS_SEVERAL.test(program)) return [];
  const patterns = own.flatMap((word) => (program.startsWith("conc") ? (/^\w+:(\S+)/.exec(word)?.[1] ?? []) : word));
  const asPath = (name: string): string => name.replaceAll(":", "/");
  return patterns.flatMap((pattern) =>
    scripts
      .entries()
      .filter(([name]) => matchesGlob(asPath(pattern), asPath(name)))
      .flatMap(([name]) => withHooks(scripts, name)),
  );
}

/** The install's hooks run without an `install` script too. */
export function withHooks(scripts: Field, name: string): string[] {
  if (!scripts.get(name).exists && !INSTALL_SCRIPTS.includes(name)) return [];
  return [`pre${name}`, name, `post${name}`].filter((one) => scripts.get(one).exists);
}

export function withoutWrappers(words: readonly string[]): string[] {
  const start = words.findIndex((word) => !WRAPPER.test(word));
  return start === -1 ? [] : words.slice(start);
}

/** All that may be a command, whichever way the conditions go. `concurrently` takes commands as its arguments. */
function everyCommand(text: string): string[][] {
  const commands = text.split(/[;&|()`\n]+/).map((part) => withoutWrappers(splitWords(part)));
  const inner = commands.flatMap(([program = "", ...args]) => (program.startsWith("conc") ? args.map(splitWords) : []));
  return [...commands, ...inner.map(withoutWrappers)].filter((words) => words.length > 0);
}
