import { interpolate } from "../../formats/interpolation.ts";
import type { Environment } from "../../machine/environment.ts";
import type { Field } from "../../project/field.ts";
import { type Finding, type Findings, finding, presenceEvidence } from "../../report/finding.ts";
import { atMost } from "../../report/states.ts";
import type { Evidence, State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { DockerFacts } from "./facts.ts";

/** Every shell has these, though a bare environment may not. */
const FROM_THE_SHELL = ["PWD", "HOME", "USER"];

/** Compose expands every value of a file, also in services that are not started. */
export function variableFindings({ compose, isOnlyWay, folder, machine, project }: DockerFacts): Findings {
  const refused = new Map<string, Evidence>();
  const blank = new Map<string, Evidence>();
  let malformed: Evidence | undefined;
  for (const { field: top, lookup } of compose.documents) {
    const noting = (name: string): string | undefined => {
      const value = lookup(name);
      project.noteVariable(name, value !== undefined && machine.env.raw(name) === undefined);
      return value ?? (FROM_THE_SHELL.includes(name) && machine.system.os !== "win32" ? name : undefined);
    };
    for (const field of fieldsWithVariables(top, new Set())) {
      const found = interpolate(field.text ?? "", noting);
      const isFatal = breaksWhenBlank(field, found.text);
      const use = (into: Map<string, Evidence>, name: string): void => {
        if (!into.has(name)) into.set(name, field.evidence());
      };
      for (const name of found.required) use(refused, name);
      for (const name of found.blank) use(isFatal ? refused : blank, name);
      if (found.isMalformed) malformed ??= field.evidence();
    }
  }
  for (const name of refused.keys()) blank.delete(name);
  // In a fresh clone of a project that has another build, .env has yet to be made.
  const ifBlank = isOnlyWay || folder.has(".env") ? "WARN" : "INFO";
  return [
    unsetFinding(refused, "BLOCKED", machine.env, "Compose refuses to start."),
    unsetFinding(blank, ifBlank, machine.env),
    malformed && malformedFinding(malformed),
  ];
}

/** `uses` has the first use of each variable. */
function unsetFinding(
  uses: ReadonlyMap<string, Evidence>,
  state: State,
  env: Environment,
  consequence?: string,
): Finding | undefined {
  const [name] = [...uses.keys()].sort();
  const [source] = uses.values();
  if (name === undefined || !source) return undefined;
  const isShell = env.kind === "shell";
  const where = isShell ? ".env or the environment" : ".env; this server cannot see your shell's variables";
  return finding("docker/variable-unset", {
    state: isShell ? state : atMost("UNKNOWN", state),
    component: name,
    summary: `${source.path} uses ${listed([...uses.keys()], 8)}, with no value in ${where}.`,
    consequence,
    evidence: [presenceEvidence(name, isShell ? "unset" : "unknown"), ...uses.values()],
  });
}

function malformedFinding(source: Evidence): Finding {
  const { path = "docker-compose", line = 1 } = source;
  const summary = `${path}:${line} has a \${...} that Compose cannot read.`;
  return finding("docker/invalid-interpolation", { component: path, summary, evidence: [source] });
}

/** `visited` keeps what an alias repeats from being walked again. */
function fieldsWithVariables(field: Field, visited: Set<unknown>): Field[] {
  const { value } = field;
  if (typeof value === "string") return value.includes("$") ? [field] : [];
  if (typeof value !== "object" || visited.has(value)) return [];
  visited.add(value);
  return field.children().flatMap((child) => fieldsWithVariables(child, visited));
}

function breaksWhenBlank({ keys }: Field, text: string): boolean {
  const [top, , setting] = keys;
  if (top !== "services" || keys.length > 4) return false;
  if (setting === "volumes") return text.startsWith(":");
  return setting === "ports" && text.endsWith(":");
}
