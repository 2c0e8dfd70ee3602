import { firstOfEach } from "../../collections.ts";
import type { Machine } from "../../machine/machine.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Constraint, Need } from "../../needs/need.ts";
import type { Evidence, State } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import { type GrammarName, isValidRange, satisfies } from "../../versions/index.ts";
import { perlRange } from "../../versions/perl.ts";
import type { VersionRow } from "./builds.ts";
import { releasesWith } from "./bundled.ts";
import { isPlainName, type StackReader } from "./reader.ts";

/** A launcher is a small program, so a larger part of the real tool need not be searched for its name. */
const LAUNCHER_BYTES = 16 * 2 ** 20;

interface Declared {
  readonly row: VersionRow;
  readonly tool: string;
  readonly spec: string;
  readonly source: Evidence;
}

type Bound = Omit<Constraint, "ifUnmet">;

export async function versionNeeds(row: VersionRow, mainTool: string, reader: StackReader): Promise<Need[]> {
  const all = reader.applies(row) ? await declarationsOf(row, row.tool ?? mainTool, reader) : [];
  return (await Promise.all(all.map((declared) => needOf(declared, reader)))).flat();
}

async function needOf(declared: Declared, reader: StackReader): Promise<Need[]> {
  const bound = await boundOf(declared, reader);
  if (!bound) return [];
  const constraint = { consequence: declared.row.consequence, ...bound, ifUnmet: await stateIfUnmet(declared, reader) };
  const { tool, spec, source } = declared;
  const hint = `Install ${tool} ${spec} or later. Until that version is released, take a development build from its makers.`;
  const remedy = isDevelopmentFloor(declared) ? { hint } : undefined;
  return [{ ...toolNeed(tool, source, reader.marker === undefined ? "WARN" : "BLOCKED"), constraint, remedy }];
}

function isDevelopmentFloor({ row, spec }: Declared): boolean {
  return row.grammar === "minimum" && /-dev\.\d+$/.test(spec);
}

async function stateIfUnmet(declared: Declared, reader: StackReader): Promise<State> {
  const { ifUnmet, refusal } = declared.row;
  if (isSupplied(declared, reader)) return "PASS";
  const version = refusal && reader.applies(refusal) && (await reader.versionOf(declared.tool));
  return version && satisfies("minimum", refusal.since, version) ? "BLOCKED" : (ifUnmet as State);
}

/** The first in each file, as every package of a project may have its own. */
async function declarationsOf(row: VersionRow, tool: string, reader: StackReader): Promise<Declared[]> {
  const { machine, folder } = reader;
  if (row.versionOf !== undefined) {
    const other = await machine.tool(row.versionOf, folder.path);
    return other?.version ? [{ row, tool, spec: other.version, source: other.evidence }] : [];
  }
  const firsts = reader.readByFile(row).flatMap((written) => written.slice(0, 1));
  const counted = row.takesLowest ? firsts.sort((a, b) => compareVersions(a.text, b.text)).slice(0, 1) : firsts;
  const override = row.overriddenBy === undefined ? undefined : machine.env.setting(row.overriddenBy);
  return firstOfEach(counted, ({ text }) => text).map((written) => {
    const source = override ? { ...override.source, path: override.name } : written.source();
    return { row, tool, spec: override?.value ?? written.text, source };
  });
}

async function boundOf(declared: Declared, reader: StackReader): Promise<Bound | undefined> {
  const { row, spec } = declared;
  if (row.implies) return impliedBound(declared, reader);
  if (row.of !== undefined) return bundledBound(declared, row.of, reader);
  if (row.grammar === "perl") return { spec, grammar: "policy", range: perlRange(spec) };
  if (isDevelopmentFloor(declared)) return { spec, grammar: "npm-engines", range: `>=${spec}` };
  // A pin may be a word, such as `latest` or `master`, which sets no bound.
  const isWord = row.grammar === "prefix" && !/^v?\d/.test(spec);
  return { spec, grammar: row.grammar as GrammarName, range: isWord ? null : spec };
}

async function impliedBound({ row, tool, spec }: Declared, reader: StackReader): Promise<Bound | undefined> {
  const range = Object.entries(row.implies ?? {}).find(([versions]) => satisfies("policy", versions, spec))?.[1];
  if (range === undefined) return undefined;
  const implied = `${row.fact?.replace("{text}", () => spec)}, which needs ${tool} ${range}`;
  // The project did not ask for this bound, so a version that cannot be told is no finding.
  const isUnknown = (await reader.versionOf(tool)) === null;
  if (!isUnknown) return { spec: range, grammar: row.grammar as GrammarName, implied };
  reader.folder.noteUnchecked(`the version of ${tool}`, `It is unknown, and ${implied}.`);
  return undefined;
}

async function bundledBound(declared: Declared, name: string, reader: StackReader): Promise<Bound | undefined> {
  const { row, tool, spec, source } = declared;
  const grammar = row.grammar as GrammarName;
  const { steps = {}, installed: place } = reader.build.bundled?.[name] ?? {};
  if (!isValidRange(grammar, spec)) return { spec, grammar };

  const bundled = place && reader.search(place.path, place.pattern);
  const version = bundled && (await reader.versionOf(tool));
  const range = releasesWith(grammar, spec, steps, bundled && version ? { tool: version, bundled } : undefined);
  const asked = `${source.path} asks for ${name} ${spec}`;
  if (range === undefined) {
    reader.folder.noteUnchecked(`${name} ${spec}`, `${asked}, and devrepro knows no ${tool} that has it.`);
    return undefined;
  }
  const consequence = [bundled && `This ${tool} has ${name} ${bundled}.`, row.consequence].filter(Boolean).join(" ");
  return { spec: range, grammar: "policy", implied: `${asked}, which comes with ${tool} ${range}`, consequence };
}

/** Whether the declared version is started, whatever the version of the tool on PATH. */
function isSupplied({ row: { sideBySide = [], launcher }, tool, spec }: Declared, reader: StackReader): boolean {
  const { machine, folder } = reader;
  const isThere = (pattern: string): boolean =>
    Boolean(pattern.includes("/") ? reader.find([pattern], spec) : machine.path.find(pattern.replace("{name}", spec)));
  if (isPlainName(spec) && sideBySide.some(isThere)) return true;
  const program = launcher && machine.resolver.tool(tool, folder.path)?.realPath;
  return Boolean(launcher && program && isLauncher(program, launcher, machine));
}

/** People save a launcher under the tool's name. A script may only speak of one, so it does not count. */
function isLauncher(program: string, launcher: string, { disk }: Machine): boolean {
  if (program.includes(launcher)) return true;
  const isScript = disk.head(program)?.toString("latin1", 0, 2) === "#!";
  return !isScript && disk.search(program, launcher, /^/, 0, LAUNCHER_BYTES) !== undefined;
}
