import { lastOfEach } from "../../../collections.ts";
import { versionNeed } from "../../../needs/declared.ts";
import type { Need } from "../../../needs/need.ts";
import type { Element } from "../../../project/xml-element.ts";
import type { State } from "../../../report/types.ts";
import type { GrammarName } from "../../../versions/index.ts";
import { allBelow, firstBelow, type Module, type Value } from "./module.ts";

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
  const executions = allBelow(entries, "execution");
  const isRun = module.usesPlugin(PLUGIN) && executions.length > 0;
  return RULES.flatMap(({ rule, tool, grammar }) => {
    const ruleIn = (holder: Element): Element | undefined => holder.get("configuration", "rules", rule);
    // A child's execution replaces its parent's of the same id.
    const nearest = lastOfEach(executions.filter(ruleIn).reverse(), (execution) => execution.get("id")?.text);
    return [...nearest, ...entries.filter(ruleIn).slice(0, 1)].flatMap((holder) => {
      const isFatal = isRun && ruleIn(holder)?.get("level")?.text !== "WARN";
      return ruleNeeds(tool, module.value(ruleIn(holder)?.get("version")), grammar, severity(module, holder, isFatal));
    });
  });
}

/** `holder` is the execution, or the plugin's own entry, that has the rule. */
function severity(module: Module, holder: Element, isFatal: boolean): State {
  const holders = [holder, ...module.plugin(PLUGIN)];
  const option = (name: string): string | undefined =>
    module.value(firstBelow(holders, "configuration", name) ?? module.property(`enforcer.${name}`))?.spec;
  if (holder.get("phase")?.text === "none" || option("skip") === "true") return "PASS";
  return isFatal && option("fail") !== "false" ? "BLOCKED" : "WARN";
}

/** Maven holds itself to this in a plugin that it uses, and no longer in the project that it builds. */
export function prerequisiteNeeds(module: Module): Need[] {
  return ruleNeeds("maven", module.value(module.pom.root.get("prerequisites", "maven")), "maven", "WARN");
}

function ruleNeeds(tool: string, value: Value | undefined, grammar: GrammarName, state: State): Need[] {
  const ifUnmet = value?.isCertain ? state : "PASS";
  return value ? [versionNeed(tool, value, grammar, { ifUnmet, consequence: CONSEQUENCES[ifUnmet] })] : [];
}
