import { unique } from "../../../collections.ts";
import { type IniEntry, parseIni } from "../../../formats/ini.ts";
import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import { type Candidate, isTaskName } from "./candidate.ts";

const MOST_ENVIRONMENTS = 100;

interface ToxSettings {
  readonly source: string;
  readonly environments: readonly string[];
  commandsOf(environment: string): string;
}

export function tox(folder: Folder): Candidate[] {
  const inPyproject = folder.toml("pyproject.toml")?.get("tool", "tox");
  const legacy = inPyproject?.get("legacy_tox_ini").text ?? "";
  const settings =
    fromIni("tox.ini", folder.text("tox.ini")?.text ?? "") ??
    fromIni("setup.cfg", folder.text("setup.cfg")?.text ?? "") ??
    fromIni("pyproject.toml", legacy) ??
    fromToml(inPyproject) ??
    fromToml(folder.toml("tox.toml"));
  if (!settings) return [];
  const { source, environments, commandsOf } = settings;
  const alsoReads = ["tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"];
  const names = unique(environments).filter(isTaskName).slice(0, MOST_ENVIRONMENTS);
  const everyCommand = (): string[] => unique(["", ...names].map(commandsOf));
  return [
    { id: "tox", argv: ["tox"], source, alsoReads, script: () => everyCommand().join("\n").trim() },
    ...names.map((name) => ({
      id: `tox:${name}`,
      argv: ["tox", "-e", name],
      source,
      alsoReads,
      script: () => commandsOf(name),
    })),
  ];
}

function fromIni(source: string, text: string): ToxSettings | undefined {
  const entries = parseIni(text, "python").filter(({ section }) => /^(?:tox|testenv)\b/.test(section));
  if (entries.length === 0) return undefined;
  const list = entries.find(({ key }) => key === "envlist" || key === "env_list")?.value.replace(/#.*/g, "") ?? "";
  // A section may be empty.
  const sections = text.match(/(?<=^\[testenv:).*(?=\])/gm) ?? [];
  const commandsIn = (section: string): IniEntry[] =>
    entries.filter((one) => one.section === section && one.key.startsWith("commands"));
  return {
    source,
    environments: [list, ...sections]
      .flatMap((names) => names.match(/(?:\{[^{}]*\}|[^\s,{}])+/g) ?? [])
      .flatMap(expand),
    commandsOf(environment) {
      const own = commandsIn(`testenv:${sections.find((pattern) => expand(pattern).includes(environment))}`);
      return (own.length > 0 ? own : commandsIn("testenv")).map(({ value }) => value).join("\n");
    },
  };
}

function fromToml(settings: Field | undefined): ToxSettings | undefined {
  if (!settings?.exists) return undefined;
  return {
    source: settings.file.name,
    environments: [...settings.get("env_list").texts(), ...settings.get("env").names()],
    commandsOf(environment) {
      const own = settings.get("env", environment, "commands");
      const commands = (own.exists ? own : settings.get("env_run_base", "commands")).items();
      return commands.map((command) => command.texts().join(" ")).join("\n");
    },
  };
}

/** `py{311,312}-unit` is two names, and so is `py3{11-12}-unit`. */
function expand(pattern: string): string[] {
  let names = [""];
  for (const [index, piece] of pattern.split(/\{([^{}]*)\}/).entries()) {
    const choices = index % 2 === 0 ? [piece] : piece.split(",").flatMap((choice) => numbersIn(choice.trim()));
    names = names.flatMap((name) => choices.map((choice) => name + choice)).slice(0, MOST_ENVIRONMENTS);
  }
  return names;
}

/** Of a range; any other choice is itself. */
function numbersIn(choice: string): string[] {
  const [, first, last] = /^(\d{1,3})-(\d{1,3})$/.exec(choice)?.map(Number) ?? [];
  if (first === undefined || last === undefined) return [choice];
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, step) =>
    String(first + step * Math.sign(last - first)),
  );
}
