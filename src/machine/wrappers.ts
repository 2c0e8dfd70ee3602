import type { Resolver } from "./resolver.ts";
import { interpreterOf } from "./shebang.ts";
import type { Executable } from "./tool.ts";
import { inHome, type MachineView } from "./view.ts";

const SCRIPT_BYTES = 16 * 1024;
const MAX_SCRIPTS = 8;
const SHELL = /(?:^|\/)(?:ba|da|k|z|a)?sh$/;
/** What may stand before a command's name: keywords, programs that start another, their options, and assignments. */
const BEFORE_A_COMMAND =
  /^(?:if|then|else|elif|do|while|until|exec|env|command|which|nice|nohup|time|[!{]|-.*|\w+=.*)$/;
/** These print or test their arguments, and start none. */
const ONLY_LOOKS = /^(?:echo|printf|test|case|cat|grep|\[\[?|:|#.*)$/;
const HERE_DOCUMENT = /<<-? ?["'\\]?([A-Za-z_]\w{0,31})["']?.*(?:\n(?!\t*\1$).*)*/gm;
const COMMENT_OR_QUOTED = /(?<!\S)#.*|\\.|'[^']*'?|"(?:[^"\\]|\\[\s\S])*"?/g;
const CASE_LABEL = /(?:\sin|;;)\s{1,80}[^\n();]{1,200}\)/g;
const PATH_WORD = /(?<![\w$}/.-])(?:~|\$HOME|\$\{HOME\})?\/[\w.+@/-]+/g;

/**
 * The shim or the file of the project that the script `file` would go on to, as far as its text tells.
 * `onPath` are the folders that the probe's PATH keeps.
 */
export function untrustedTargetOf(
  file: string,
  folder: string,
  onPath: readonly string[],
  machine: MachineView,
  resolver: Resolver,
): string | undefined {
  const { disk } = machine;
  const scripts = new Set([file]);
  const isUntrusted = (next: Executable): boolean => next.isPickedByProject || next.shim !== undefined;

  function byPath(written: string): string | undefined {
    const path = written.startsWith("/") ? written : inHome(machine, written.slice(written.indexOf("/") + 1));
    if (path === undefined || !disk.stat(path)) return undefined;
    if (resolver.isInProject(disk.realPath(path) ?? path) || resolver.managers.isShimFolder(path)) return path;
    return disk.isExecutable(path) ? through(resolver.follow(path, folder)) : undefined;
  }
  function byName(command: string): string | undefined {
    // A wrapper takes care not to find itself.
    const copies = resolver.onPath(command, folder).filter(({ realPath }) => realPath !== file);
    const reached = copies.find(({ found }) => onPath.includes(disk.path.dirname(found)));
    // With every copy taken off PATH the script would fail, and look broken.
    return reached ? through(reached) : copies[0]?.found;
  }
  function through(next: Executable): string | undefined {
    if (isUntrusted(next)) return next.found;
    if (scripts.size < MAX_SCRIPTS) scripts.add(next.realPath);
    return undefined;
  }

  for (const script of scripts) {
    const named = interpreterOf(disk, script);
    if (!named) continue;
    const interpreter = "path" in named ? named.path : named.command;
    const { commands, paths } = namedIn(SHELL.test(interpreter) ? String(disk.slice(script, SCRIPT_BYTES) ?? "") : "");
    // The prober itself finds the first script's interpreter, past any shim.
    if (script !== file) ("path" in named ? paths : commands).push(interpreter);
    else if ("command" in named) scripts.add(resolver.command(interpreter, folder)?.realPath ?? file);
    const [untrusted] = [
      ...paths.flatMap((path) => byPath(path) ?? []),
      ...commands.flatMap((one) => byName(one) ?? []),
    ];
    if (untrusted !== undefined) return untrusted;
  }
  return undefined;
}

function namedIn(script: string): { commands: string[]; paths: string[] } {
  const [commands, paths] = [new Set<string>(), new Set<string>()];
  const code = script.replace(HERE_DOCUMENT, "").replace(COMMENT_OR_QUOTED, asOneWord).replace(CASE_LABEL, ";");
  for (const statement of code.split(/[\n;&|()`]/)) {
    const words = statement.replace(/["']/g, "").trim().split(/\s+/);
    const command = words.find((word) => !BEFORE_A_COMMAND.test(word)) ?? "";
    if (ONLY_LOOKS.test(command)) continue;
    if (/^\w[\w.+-]*$/.test(command)) commands.add(command);
    for (const path of words.join(" ").match(PATH_WORD) ?? []) paths.add(path);
  }
  return { commands: [...commands], paths: [...paths] };
}

/** Quoted text names no command, unless it holds a substitution. It may still hold a path. */
function asOneWord(text: string): string {
  if (text.startsWith("#")) return "";
  return text.startsWith('"') && /\$\(|`/.test(text) ? text : text.replace(/[\s;&|()`]/g, ",");
}
