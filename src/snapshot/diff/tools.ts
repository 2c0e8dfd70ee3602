import languages from "../../../rules/tools/languages.json" with { type: "json" };
import { groupBy, unique } from "../../collections.ts";
import { CATALOGUE } from "../../machine/catalogue.ts";
import { isProblem } from "../../report/states.ts";
import type { Finding } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { compareVersions } from "../../versions/compare.ts";
import { isGrammarName, satisfies } from "../../versions/index.ts";
import type { Side, SideTool } from "../side.ts";
import {
  contrast,
  declaringFile,
  distance,
  faultOf,
  type Outcome,
  type Pair,
  presenceOr,
  raisedBy,
} from "./comparison.ts";

/** Their second number names a release line, as the first does elsewhere. */
const TWO_PART_LINES = new Set(["python", "go", "ruby", "php", "perl"]);
const NEEDED = "the project needs it";

/** A tool on one side. */
interface ToolOnSide {
  /** Its version or its trouble; `null` if it is not there. */
  readonly value: string | null;
  /** The active copy and the others. */
  readonly copies: readonly SideTool[];
  readonly findings: readonly Finding[];
  /** What it fails, as a clause; `undefined` if nothing. */
  readonly failing: string | undefined;
}

export function compareTools(pair: Pair): Outcome[] {
  const { a, b, project } = pair;
  const names = unique(
    [a, b].flatMap(({ tools, absentTools = [] }) => [...tools.items.map(({ name }) => name), ...absentTools]),
  );
  const [inA, inB] = [toolsOn(a, pair), toolsOn(b, pair)];
  const compared = names.map((name) => ({ name, outcome: compareTool(name, inA(name), inB(name), pair) }));
  const unknown = compared
    .filter(({ name, outcome }) => !outcome && project.neededTools.has(name))
    .map(({ name }) => name);
  const notes = unknown.length > 0 ? [{ unseen: `the version of ${listed(unknown)} (unknown on one side)` }] : [];
  return [...compared.flatMap(({ outcome }) => outcome ?? []), ...notes];
}

function compareTool(
  name: string,
  a: ToolOnSide | undefined,
  b: ToolOnSide | undefined,
  pair: Pair,
): Outcome | undefined {
  if (!a || !b) return undefined;
  if (a.value === b.value || isSameVersion(a.value, b.value)) return "equal";

  const atFault = faultOf(a.failing !== undefined, b.failing !== undefined);
  const failing = a.failing ?? b.failing;
  const isShadowed = (atFault !== "b" && hasCopy(a, b.value)) || (atFault !== "a" && hasCopy(b, a.value));
  const reasons = [failing, isShadowed && "the other version is installed but not active"].filter(Boolean);
  const kind = Object.hasOwn(languages, name) && !CATALOGUE.get(name)?.shipsWith ? "runtime" : "tool";
  return {
    component: "tool",
    name,
    classification: presenceOr(isShadowed ? "path-precedence" : "version-drift", a.value, b.value),
    relevance: atFault ? "critical" : pair.project.neededTools.has(name) ? "relevant" : "unrelated",
    a_value: a.value,
    b_value: b.value,
    at_fault: atFault,
    detail: `${[contrast(name, a.value ?? "missing", b.value ?? "missing", pair), ...reasons].join("; ")}.`,
    likelihood: `${atFault ? "major" : distance(a.value, b.value, TWO_PART_LINES.has(name) ? 2 : 1)} ${kind}`,
    accountsFor: [...a.findings, ...b.findings],
  };
}

/** How each tool stands on `side`: `undefined` where it does not say. */
function toolsOn(side: Side, pair: Pair): (name: string) => ToolOnSide | undefined {
  const tools = groupBy(side.tools.items, ({ name }) => name);
  const faults = groupBy(raisedBy(side), ({ component }) => component);
  const absent = new Set(side.absentTools);
  return (name) => {
    const copies = tools.get(name) ?? [];
    const tool = copies.find(({ is_needed }) => is_needed) ?? copies.find(({ is_active }) => is_active);
    const isUnknown = tool
      ? tool.version === null && tool.status !== "broken"
      : !side.tools.isComplete && !absent.has(name);
    if (isUnknown) return undefined;
    const findings = faults.get(name) ?? [];
    const failing = side.project ? findings[0] && clauseOf(findings[0]) : unmetRequirement(name, tool, pair);
    return { value: tool ? (tool.version ?? "broken") : null, copies, findings, failing };
  };
}

function clauseOf(found: Finding): string {
  const file = declaringFile(found);
  if (file !== undefined && found.required !== undefined) return `${file} asks for ${found.required}`;
  return /^tool\/(?:missing|broken)$/.test(found.rule_id) ? NEEDED : found.summary.replace(/\.$/, "");
}

/** For a side that did not judge itself. */
function unmetRequirement(name: string, tool: SideTool | undefined, { project }: Pair): string | undefined {
  const version = tool?.version;
  if (!version) return project.neededTools.has(name) ? NEEDED : undefined;
  const unmet = project.requirements
    .get(name)
    ?.find(
      ({ grammar = "", range = "", if_unmet = "PASS" }) =>
        isProblem(if_unmet) && isGrammarName(grammar) && satisfies(grammar, range, version) === false,
    );
  return unmet && `${unmet.source_file} asks for ${unmet.spec}`;
}

function hasCopy({ copies }: ToolOnSide, version: string | null): boolean {
  return version !== null && copies.some((tool) => tool.version === version);
}

/** Sources spell one version differently: 21 and 21.0.0. */
function isSameVersion(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && /^\d/.test(a) && /^\d/.test(b) && compareVersions(a, b) === 0;
}
