import table from "../../../rules/autoconf.json" with { type: "json" };
import { parseShell } from "../../formats/shell-script.ts";
import { libraryNameOf } from "../../machine/libraries/names.ts";
import type { Machine } from "../../machine/machine.ts";
import { gnuArch, libcFamily } from "../../machine/platform.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import { libraryBy, parseAlternatives } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { Checkout } from "../checkout.ts";
import { type Evaluated, evaluateBuild } from "../evaluate-build.ts";
import { BuildFacts } from "../facts.ts";
import { runProgram, SHELL_COMMANDS } from "../shell/commands.ts";
import { Shell } from "../shell/shell.ts";
import { UNKNOWN } from "../text.ts";
import { readAutomake } from "./automake.ts";
import { autoconfCommands } from "./commands.ts";
import { expandConfigure } from "./expand.ts";
import { evaluateTemplates } from "./templates.ts";

const VARIABLES: Readonly<Record<string, string>> = table.variables;
/** What autoreconf runs, or reads macros from, for a project that uses a macro. */
const GENERATORS: Readonly<Record<string, string>> = table.generators;

export interface EvaluatedAutoconf extends Evaluated<BuildFacts> {
  /** What it takes to make the configure script. */
  readonly generatorNeeds: readonly Need[];
  /** What `make` asks for afterwards, where the project writes its own Makefile.in. */
  readonly make: Evaluated<BuildFacts> | undefined;
}

/** What `./configure` would ask of this machine. `options` are those of an earlier run, as variables: `enable_foo`. */
export function evaluateAutoconf(
  file: TextFile,
  folder: Folder,
  machine: Machine,
  options: ReadonlyMap<string, string>,
): EvaluatedAutoconf {
  const { script: text, outsideMacros } = expandConfigure(file, folder);
  const script = parseShell(text);
  const lines = file.text.split("\n");
  const evidenceAt = (line: number): Evidence => file.evidence(line, lines[line - 1]?.trim());
  const initial = new Map([...Object.entries({ ...VARIABLES, ...platformVariables(machine) }), ...options]);
  const assigned = new Set(text.match(/\b\w+(?==)|(?<=\bac_program )\w+/g));
  // A variable that the script never sets may come from a macro that we have not read.
  const initialValue = (name: string): string | undefined =>
    (name === "PWD" ? folder.path : options.get(name)) ??
    machine.env.raw(name) ??
    initial.get(name) ??
    (assigned.has(name) || /_(?:CFLAGS|LIBS|PATH)$/.test(name) ? undefined : UNKNOWN);

  const macros = new Map(outsideMacros);
  const evaluated = evaluateBuild(folder, machine, (evaluation) => {
    const facts = new BuildFacts();
    let line = 1;
    const shell = new Shell(evaluation, new Checkout(evaluation), {
      commands: {
        ...SHELL_COMMANDS,
        ...autoconfCommands(facts),
        ac_at: ([number, ...command], _, input) => {
          line = Number(number);
          return shell.invoke(command, input) ?? shell.status;
        },
      },
      otherCommand: runProgram,
      initialValue,
      source: () => evidenceAt(line),
    });
    return {
      facts: { build: facts, shell },
      run() {
        shell.run(script);
        readAutomake(shell, facts);
      },
    };
  });
  // A macro without arguments that nobody defines is left standing in the script.
  for (const [, name = ""] of text.matchAll(/^[ \t]*([A-Z]+_[A-Z\d_]+)[ \t]*$/gm))
    macros.set(name, macros.get(name) ?? lines.findIndex((one) => one.includes(name)) + 1);
  const generatorNeeds = [...macros].flatMap(([name, line]) => macroNeeds(name, evidenceAt(line || 1)));
  const { build: facts, shell } = evaluated.facts;
  const make = evaluated.ownErrors.length === 0 ? evaluateTemplates(shell, folder, machine) : undefined;
  return { ...evaluated, facts, generatorNeeds, make };
}

function macroNeeds(name: string, source: Evidence): Need[] {
  const subject = libraryBy("m4", name);
  const reason = `autoreconf needs it for ${name} in ${source.path}`;
  if (Object.hasOwn(GENERATORS, name)) return [{ anyOf: parseAlternatives(GENERATORS[name] ?? ""), source, reason }];
  return libraryNameOf(subject) === undefined ? [] : [{ anyOf: [subject], source, reason }];
}

function platformVariables(machine: Machine): Record<string, string> {
  const { os, arch } = machine.system;
  const cpu = arch.includes("64") ? gnuArch(arch) : UNKNOWN;
  const linux = libcFamily(machine) === "musl" ? "linux-musl" : "linux-gnu";
  const system = { linux, darwin: "darwin0", freebsd: "freebsd0" }[os as string] ?? UNKNOWN;
  const vendor = os === "darwin" ? "apple" : arch === "x64" ? "pc" : "unknown";
  const values = { "": `${cpu}-${vendor}-${system}`, _cpu: cpu, _vendor: vendor, _os: system, _alias: "" };
  return Object.fromEntries(
    ["build", "host", "target"].flatMap((role) => Object.entries(values).map(([rest, value]) => [role + rest, value])),
  );
}
