import { posix } from "node:path";
import { firstFound } from "../../collections.ts";
import { type Instruction, parseDockerfile } from "../../formats/dockerfile.ts";
import type { MachineView } from "../../machine/view.ts";
import { scriptFindings } from "../../project/scripts.ts";
import { templateOf } from "../../project/templates.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Finding } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { missingFile } from "./missing-file.ts";
import type { Build } from "./services.ts";

export interface Dockerfile extends Build {
  readonly file: TextFile;
  readonly instructions: readonly Instruction[];
  /** Those that copy from the context. */
  readonly copies: readonly Instruction[];
}

const BUILDKIT_FLAG = /^--(?:mount|network|security|chmod|link|parents|exclude|checksum|keep-git-dir)\b/;
const HEREDOC = /^<<-?[A-Za-z_]*$/;
const LAUNCHER = /^(?:.*\/)?(?:(?:ba|a|da)?sh|tini|dumb-init|exec)$|^-/;
const HEAD_BYTES = 512;

export function readDockerfile(build: Build): Dockerfile[] {
  const file = build.context.text(build.dockerfile, { isHint: true });
  if (!file) return [];
  const instructions = parseDockerfile(file.text);
  const copies = instructions.filter(
    ({ verb, flags }) => /^(?:COPY|ADD)$/.test(verb) && !flags.some((flag) => flag.startsWith("--from")),
  );
  return [{ ...build, file, instructions, copies }];
}

/** The first instruction that the legacy builder does not know. */
export function firstUseOfBuildKit({ file, instructions }: Dockerfile): Evidence | undefined {
  return firstFound(instructions, ({ verb, flags, words: [first = ""], line }) => {
    const heredoc = HEREDOC.test(first) ? "<<" : undefined;
    const syntax = firstFound(flags, (one) => BUILDKIT_FLAG.exec(one)?.[0]) ?? heredoc;
    return syntax && /^(?:RUN|COPY|ADD)$/.test(verb) ? file.evidence(line, `${verb} ${syntax}`) : undefined;
  });
}

/** Only files that have a template: any other may be the output of an earlier build. */
export function filesNeverMade({ context, file, copies }: Dockerfile): LostPath[] {
  return copies.flatMap(({ verb, words, line }) => {
    const absent = words.slice(0, -1).filter((path) => !context.has(path) && templateOf(context, path));
    return absent.map((path) => missingFile(context, path, path, file.evidence(line, `${verb} ${path}`)));
  });
}

export function brokenScripts(build: Dockerfile, { disk, system }: MachineView): Finding[] {
  const { context, dockerfile, file, instructions, copies } = build;
  const mendsLineEnds = /dos2unix|\\r|\\015/.test(file.text);
  const mendsModes = system.os === "win32" || file.text.includes("chmod");
  let steps = 0;
  return instructions.flatMap(({ verb, words, line }) => {
    const program = /^(?:ENTRYPOINT|CMD|RUN)$/.test(verb) ? words.find((word) => !LAUNCHER.test(word)) : undefined;
    if (program) steps += copies.length;
    if (context.isPastLimit("entries", steps, `the scripts that ${dockerfile} runs`)) return [];
    const source = program && sourcesOf(program, copies).find((one) => context.has(one));
    const head = source && disk.slice(context.pathOf(source), HEAD_BYTES)?.toString("latin1");
    if (!source || !head || !/^#![^\n]*sh\b/.test(head)) return [];
    const needsMode = !mendsModes && verb === "ENTRYPOINT" && program === words[0];
    const hasCrlf = !mendsLineEnds && /^[^\n]*\r\n/.test(head);
    const script = {
      name: context.nameOf(source),
      hasCrlf,
      isExecutable: !needsMode || disk.isExecutable(context.pathOf(source)),
    };
    return scriptFindings(script, "BLOCKED", [file.evidence(line, `${verb} ${program}`)]);
  });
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
