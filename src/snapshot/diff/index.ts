import { groupBy, unique } from "../../collections.ts";
import type { DiffEntry } from "../../report/results.ts";
import type { Side } from "../side.ts";
import { compareCheckouts, compareGitSettings } from "./checkout.ts";
import {
  type Difference,
  LIKELIHOODS,
  type Outcome,
  type Pair,
  type ProjectKnowledge,
  unseenIn,
} from "./comparison.ts";
import { compareEnvNames } from "./env-names.ts";
import { compareFindings } from "./findings.ts";
import { compareLibraries } from "./libraries.ts";
import { comparePackages } from "./packages.ts";
import { comparePlatforms } from "./platform.ts";
import { compareServices } from "./services.ts";
import { compareSettings } from "./settings.ts";
import { compareTools } from "./tools.ts";
import { compareVariables } from "./variables.ts";

const COMPARERS = [
  compareCheckouts,
  compareTools,
  compareLibraries,
  compareServices,
  comparePackages,
  compareVariables,
  compareSettings,
  compareEnvNames,
  comparePlatforms,
  compareGitSettings,
];
const RELEVANCES: readonly DiffEntry["relevance"][] = ["critical", "relevant", "unrelated"];

export interface Comparison {
  /** Likeliest cause first. */
  readonly differences: readonly Difference[];
  readonly equal: number;
  readonly unseen: readonly string[];
}

/** `sources` say what the project uses: the two sides, and this checkout where neither knows. */
export function compareSides(a: Side, b: Side, sources: readonly Side[]): Comparison {
  const pair: Pair = { a, b, project: knowledgeOf(sources) };
  const outcomes = [
    ...COMPARERS.flatMap((compare) => compare(pair)),
    ...unseenIn(pair, "some of the findings", ({ lacksFindings }) => !lacksFindings),
    ...unseenIn(pair, "some of the libraries, settings and names in .env", isWhole),
    ...[a, b].flatMap(({ passedOver }) => (passedOver ? { unseen: passedOver } : [])),
  ];
  const differences = outcomes.filter(isDifference);
  const accountedFor = new Set(differences.flatMap(({ accountsFor = [] }) => accountsFor));
  return {
    differences: [...differences, ...compareFindings(pair, accountedFor)].sort((x, y) => rankOf(x) - rankOf(y)),
    equal: outcomes.filter((outcome) => outcome === "equal").length,
    unseen: unique(outcomes.flatMap((outcome) => (outcome !== "equal" && "unseen" in outcome ? outcome.unseen : []))),
  };
}

function isWhole({ libraries, settings, envNames }: Side): boolean {
  return [libraries, settings, envNames].every((listing) => listing?.isComplete !== false);
}

function knowledgeOf(sources: readonly Side[]): ProjectKnowledge {
  const judged = sources.filter(({ project }) => project);
  const declared = judged.length > 0 ? [] : sources.flatMap((side) => side.declared ?? []);
  const needed = judged.flatMap(({ tools }) =>
    tools.items.filter(({ is_needed }) => is_needed).map(({ name }) => name),
  );
  const lacking = judged
    .flatMap(({ project }) => project?.findings ?? [])
    .filter(({ rule_id, state }) => rule_id === "tool/missing" && state !== "INFO");
  // A server's version matters where both sides have their own, and not where one runs it in a container.
  const hasOwn = (name: string, { tools }: Side): boolean => tools.items.some((tool) => tool.name === name);
  const servers = judged
    .flatMap(({ services = [] }) => services)
    .filter(({ name, is_needed }) => is_needed && sources.slice(0, 2).every((side) => hasOwn(name, side)));
  return {
    neededTools: new Set([
      ...needed,
      ...[...declared, ...servers].map(({ name }) => name),
      ...lacking.map(({ component }) => component),
    ]),
    requirements: groupBy(
      [...judged.flatMap(({ project }) => project?.requirements ?? []), ...declared],
      ({ name }) => name,
    ),
  };
}

function isDifference(outcome: Outcome): outcome is Difference {
  return outcome !== "equal" && "relevance" in outcome;
}

/** Two different checkouts are named before either machine is blamed. */
function rankOf({ component, relevance, likelihood }: Difference): number {
  if (component === "checkout") return -1;
  return RELEVANCES.indexOf(relevance) * LIKELIHOODS.length + LIKELIHOODS.indexOf(likelihood);
}
