import { lastOfEach } from "../../../collections.ts";
import { child } from "../../../formats/xml.ts";
import { versionNeed } from "../../../needs/declared.ts";
import type { Need } from "../../../needs/need.ts";
import type { State } from "../../../report/types.ts";
import type { GrammarName } from "../../../versions/index.ts";
import type { Value } from "./module.ts";
import { allBelow, below, firstBelow, type Module, type Placed } from "./module.ts";

const PLUGIN = "maven-enforcer-plugin";
const RULES = [
  { rule: "requireJavaVersion", tool: "java", grammar: "maven-java" },
  { rule: "requireMavenVersion", tool: "maven", grammar: "maven" },
] as const;
const CONSEQUENCES: Partial<Record<State, string>> = {
  BLOCKED: "The enforcer plugin stops the build.",
  WARN: "As far as these files show, the build goes on.",
};

export function enforcerNeeds(module: Module): Need[] {
  const entries = module.plugin(PLUGIN);
  const executions = entries.flatMap((entry) => allBelow(entry, "execution"));
  const isRun = module.usesPlugin(PLUGIN) && executions.length > 0;
  return RULES.flatMap(({ rule, tool, grammar }) =>
    [...nearestById(executions, rule), ...entries.filter((entry) => ruleIn(entry, rule)).slice(0, 1)].flatMap(
      (holder) => {
        const declared = ruleIn(holder, rule);
        const value = module.value(declared && below(declared, "version"));
        if (!declared || !value) return [];
        const ifUnmet = value.isCertain ? severity(module, [holder, ...entries], declared, isRun) : "PASS";
        return ruleNeed(tool, value, grammar, ifUnmet);
      },
    ),
  );
}

function ruleIn(holder: Placed, rule: string): Placed | undefined {
  return below(holder, "configuration", "rules", rule);
}

/** A child's execution replaces its parent's of the same id. */
function nearestById(executions: readonly Placed[], rule: string): Placed[] {
  const withRule = executions.filter((execution) => ruleIn(execution, rule)).reverse();
  return lastOfEach(withRule, ({ element }) => child(element, "id")?.text);
}

function severity(module: Module, holders: readonly Placed[], rule: Placed, isRun: boolean): State {
  const option = (name: string): string | undefined =>
    module.value(firstBelow(holders, "configuration", name) ?? module.property(`enforcer.${name}`))?.version;
  const isUnbound = firstBelow(holders.slice(0, 1), "phase")?.element.text === "none";
  if (isUnbound || option("skip") === "true") return "PASS";
  const onlyWarns = option("fail") === "false" || child(rule.element, "level")?.text === "WARN";
  return isRun && !onlyWarns ? "BLOCKED" : "WARN";
}

/** Maven holds itself to this in a plugin that it uses, and no longer in the project that it builds. */
export function prerequisiteNeeds(module: Module): Need[] {
  const [pom] = module.lineage;
  const value = module.value(below({ pom, element: pom.root }, "prerequisites", "maven"));
  return value ? [ruleNeed("maven", value, "maven", value.isCertain ? "WARN" : "PASS")] : [];
}

function ruleNeed(tool: string, { version, source }: Value, grammar: GrammarName, ifUnmet: State): Need {
  return versionNeed(tool, { spec: version, source }, grammar, { ifUnmet, consequence: CONSEQUENCES[ifUnmet] });
}
