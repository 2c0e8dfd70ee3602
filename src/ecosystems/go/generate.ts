import table from "../../../rules/go.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { splitWords } from "../../formats/shell-words.ts";
import { putFirstOnPath } from "../../machine/managers/shims.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { type Remedy, run, runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import type { GoBuild } from "./build.ts";
import { goPaths } from "./go-env.ts";
import type { SourceFile } from "./sources.ts";

const OUTPUT = /\s--?(?:o|out|output|destination)[= ]([\w./-]+\.go)(?:\s|$)/;

/** One `go:generate` line. */
interface Generation {
  /** Absent for go's own commands, an alias and a path. */
  readonly program: string | undefined;
  /** The file that the line says it writes, if that is not there. */
  readonly absentOutput: string | undefined;
  source(): Evidence;
}

function generationsIn({ generates, folder, evidence, withCgo }: SourceFile): Generation[] {
  const aliases = generates.flatMap((line) => /\s-command\s+(\S+)/.exec(line)?.[1] ?? []);
  return (withCgo ? generates : []).map((line) => {
    const [, program = "", ...args] = splitWords(line);
    const type = program === "stringer" ? /-type[= ](\w+)/.exec(args.join(" "))?.[1] : undefined;
    const output =
      OUTPUT.exec(line)?.[1] ?? (type && !line.includes("-output") ? `${type.toLowerCase()}_string.go` : "");
    return {
      program: /^\w[\w.+-]*$/.test(program) && !["go", "gofmt", ...aliases].includes(program) ? program : undefined,
      absentOutput: output === "" || folder.has(output) ? undefined : folder.nameOf(output),
      source: () => evidence(line),
    };
  });
}

/** go build runs no generator, so one matters only where its output is not committed. */
export function generatorNeeds(build: GoBuild): Need[] {
  return build.sources.flatMap(generationsIn).flatMap(({ program, absentOutput, ...line }) => {
    if (program === undefined || build.machine.path.find(program)) return [];
    const source = line.source();
    const tool = program === "npx" ? "npm" : program;
    return {
      ...toolNeed(tool, source, absentOutput ? "WARN" : "INFO"),
      reason: `go generate runs ${tool === program ? "it" : program} for ${source.path}`,
      consequence: absentOutput
        ? `${absentOutput} cannot be made.`
        : "Only go generate needs it, and go build does not.",
      remedy: remedyFor(program, build),
    };
  });
}

export function neverGenerated({ sources, folder }: GoBuild): Finding | undefined {
  const absent = sources.flatMap(generationsIn).find(({ absentOutput }) => absentOutput);
  if (!absent?.absentOutput) return undefined;
  const source = absent.source();
  return finding("go/not-generated", {
    component: absent.absentOutput,
    summary: `${source.path} has go generate write ${absent.absentOutput}, which is not there.`,
    evidence: [source],
    fix: runIn(folder, sh`go generate ./...`, "after-install"),
  });
}

function remedyFor(program: string, { goEnv, machine }: GoBuild): Remedy | undefined {
  const [first] = goPaths(goEnv, machine);
  const bin = goEnv("GOBIN")?.value ?? (first && machine.disk.path.join(first, "bin"));
  if (bin && machine.path.findIn(bin, program))
    return { hint: `Put ${bin} on PATH.`, fix: run(putFirstOnPath(bin), "tools") };
  const path = entryIn(table.generators, program);
  if (path === undefined) return undefined;
  const command = sh`go install ${`${path}@latest`} && export PATH="$(go env GOPATH)/bin:$PATH"`;
  return { hint: `Install ${program}, and put its folder on PATH.`, fix: run(command, "tools") };
}
