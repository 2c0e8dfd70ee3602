import { posix } from "node:path";
import type { Instruction } from "../../formats/dockerfile.ts";
import { parseDockerfile } from "../../formats/dockerfile.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Script } from "../../project/scripts.ts";
import { templateOf } from "../../project/templates.ts";
import type { Evidence } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { missingFile } from "./missing-file.ts";
import type { Build } from "./services.ts";

export interface Dockerfile {
  /** The first instruction that the legacy builder does not know. */
  readonly needsBuildKit: Evidence | undefined;
  /** Only files that have a template: any other may be the output of an earlier build. */
  readonly missing: readonly LostPath[];
  readonly scripts: readonly { readonly script: Script; readonly runBy: Evidence }[];
}

const BUILDKIT_FLAG = /^--(?:mount|network|security|chmod|link|parents|exclude|checksum|keep-git-dir)\b/;
const HEREDOC = /^<<-?[A-Za-z_]*$/;
const LAUNCHER = /^(?:.*\/)?(?:(?:ba|a|da)?sh|tini|dumb-init|exec)$|^-/;
const HEAD_BYTES = 512;

export function readDockerfile({ context, dockerfile }: Build, machine: MachineView): Dockerfile[] {
  const file = context.text(dockerfile, { isHint: true });
  if (!file) return [];
  const instructions = parseDockerfile(file.text);
  const copies = instructions.filter(
    ({ verb, flags }) => /^(?:COPY|ADD)$/.test(verb) && !flags.some((flag) => flag.startsWith("--from")),
  );
  const mendsLineEnds = /dos2unix|\\r|\\015/.test(file.text);
  const mendsModes = machine.system.os === "win32" || file.text.includes("chmod");

  let steps = 0;
  const scripts = instructions.flatMap(({ verb, words, line }) => {
    const program = /^(?:ENTRYPOINT|CMD|RUN)$/.test(verb) ? words.find((word) => !LAUNCHER.test(word)) : undefined;
    if (program) steps += copies.length;
    if (context.isPastLimit("entries", steps, `the scripts that ${dockerfile} runs`)) return [];
    const source = program && sourcesOf(program, copies).find((one) => context.has(one));
    const head = source && machine.disk.slice(context.pathOf(source), HEAD_BYTES)?.toString("latin1");
    if (!source || !head || !/^#![^\n]*sh\b/.test(head)) return [];
    const script = {
      name: context.nameOf(source),
      hasCrlf: !mendsLineEnds && /^[^\n]*\r\n/.test(head),
      isExecutable:
        mendsModes ||
        verb !== "ENTRYPOINT" ||
        program !== words[0] ||
        machine.disk.isExecutable(context.pathOf(source)),
    };
    return { script, runBy: file.evidence(line, `${verb} ${program}`) };
  });
  const [needsBuildKit] = instructions.flatMap(({ verb, flags, words, line }) => {
    const flag =
      flags.map((one) => BUILDKIT_FLAG.exec(one)?.[0]).find(Boolean) ?? (HEREDOC.test(words[0] ?? "") && "<<");
    return flag && /^(?:RUN|COPY|ADD)$/.test(verb) ? file.evidence(line, `${verb} ${flag}`) : [];
  });
  const missing = copies.flatMap(({ verb, words, line }) =>
    words.slice(0, -1).flatMap((written): LostPath[] => {
      if (context.has(written) || !templateOf(context, written)) return [];
      return [missingFile(context, written, written, file.evidence(line, `${verb} ${written}`))];
    }),
  );
  return [{ needsBuildKit, missing, scripts }];
}

/** The files of the context that could have become `program` in the image, the last copied first. */
function sourcesOf(program: string, copies: readonly Instruction[]): string[] {
  const name = posix.basename(program);
  return [...copies].reverse().flatMap(({ words }) => {
    const target = words.at(-1) ?? "";
    const below = program.startsWith("/") ? posix.relative(posix.resolve("/", target), program) : program;
    return words.slice(0, -1).flatMap((source) => {
      const isNamed = [source, target].some((path) => posix.basename(path) === name);
      const path = posix.join(".", source, isNamed ? "" : below);
      return path.startsWith("..") || (!isNamed && below.startsWith("..")) ? [] : path;
    });
  });
}
