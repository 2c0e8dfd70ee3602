import table from "../../../rules/go.json" with { type: "json" };
import { splitWords } from "../../formats/shell-words.ts";
import { putFirstOnPath } from "../../machine/managers/shims.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { type Remedy, run, runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { tools } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import type { GoBuild } from "./build.ts";
import { goPaths } from "./go-env.ts";

const GENERATORS = new Map(Object.entries(table.generators));
const OUTPUT = /\s--?(?:o|out|output|destination)[= ]([\w./-]+\.go)(?:\s|$)/;

/** One `go:generate` line. */
export interface Generation {
  readonly program: string;
  readonly isOnPath: boolean;
  /** The folder off PATH where `go install` put the program. */
  readonly installedIn: string | undefined;
  /** The file that the line says it writes, if that is not there. */
  readonly absentOutput: string | undefined;
  source(): Evidence;
}

type Facts = GoBuild & { readonly generations: readonly Generation[] };

export function observeGenerations({ sources, goEnv }: GoBuild, machine: MachineView): Generation[] {
  const [first] = goPaths(goEnv, machine);
  const bin = goEnv("GOBIN")?.value ?? (first && machine.disk.path.join(first, "bin"));
  return sources.flatMap(({ generates, folder, evidence, withCgo }) => {
    const aliases = generates.flatMap((line) => /\s-command\s+(\S+)/.exec(line)?.[1] ?? []);
    return (withCgo ? generates : []).map((line) => {
      const [, program = "", ...args] = splitWords(line);
      const type = program === "stringer" ? /-type[= ](\w+)/.exec(args.join(" "))?.[1] : undefined;
      const output =
        OUTPUT.exec(line)?.[1] ?? (type && !line.includes("-output") ? `${type.toLowerCase()}_string.go` : "");
      const isCommand = /^\w[\w.+-]*$/.test(program) && !["go", "gofmt", ...aliases].includes(program);
      return {
        program,
        isOnPath: !isCommand || machine.path.find(program) !== undefined,
        installedIn: isCommand && bin && machine.path.findIn(bin, program) ? bin : undefined,
        absentOutput: output === "" || folder.has(output) ? undefined : folder.nameOf(output),
        source: () => evidence(line),
      };
    });
  });
}

/** go build runs no generator, so one matters only where its output is not committed. */
export function generatorNeeds({ generations }: Facts): Need[] {
  return generations
    .filter(({ isOnPath }) => !isOnPath)
    .map((generation) => {
      const { program, absentOutput } = generation;
      const source = generation.source();
      return {
        anyOf: tools(program),
        source,
        ifAbsent: absentOutput ? "WARN" : "INFO",
        reason: `go generate runs it for ${source.path}`,
        consequence: absentOutput
          ? `${absentOutput} cannot be made.`
          : "Only go generate needs it, and go build does not.",
        remedy: remedyFor(generation),
      };
    });
}

export function neverGenerated({ generations, folder }: Facts): Finding | undefined {
  const absent = generations.find(({ absentOutput }) => absentOutput !== undefined);
  if (!absent?.absentOutput) return undefined;
  const source = absent.source();
  return finding("go/not-generated", {
    component: absent.absentOutput,
    summary: `${source.path} has go generate write ${absent.absentOutput}, which is not there.`,
    evidence: [source],
    fix: runIn(folder, sh`go generate ./...`, "after-install"),
  });
}

function remedyFor({ program, installedIn }: Generation): Remedy | undefined {
  if (installedIn) return { hint: "Put that folder on PATH.", fix: run(putFirstOnPath(installedIn), "tools") };
  const path = GENERATORS.get(program);
  if (path === undefined) return undefined;
  const command = sh`go install ${`${path}@latest`} && export PATH="$(go env GOPATH)/bin:$PATH"`;
  return { hint: `Install ${program}, and put its folder on PATH.`, fix: run(command, "tools") };
}
