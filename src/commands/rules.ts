import { sortedBy } from "../collections.ts";
import { UsageError } from "../report/errors.ts";
import { unjudgedHead } from "../report/head.ts";
import type { RuleReport, RulesResult } from "../report/results.ts";
import { allRules } from "../report/rules.ts";
import type { State } from "../report/types.ts";
import { counted, didYouMean } from "../report/words.ts";
import { type Command, textArgument } from "./command.ts";
import { optionalWord, VERBOSE } from "./parameters.ts";

export const rules: Command<RulesResult> = {
  name: "rules",
  title: "Explain a rule",
  summary: "What is checked, what a finding means, how to mend it",
  description:
    "Explains a rule_id from a finding: what it means, why it matters and how to mend it. A family such as node " +
    "explains all of its rules, and no argument lists every id. It does not look at the machine.",
  parameters: [
    {
      ...optionalWord("rule_id", "ID", "A rule such as node/version-mismatch, or a family such as node."),
      get choices() {
        return Object.keys(allRules());
      },
    },
    VERBOSE,
  ],
  examples: ["devrepro rules", "devrepro rules node/version-mismatch", "devrepro rules python"],

  async run(args, session) {
    const id = textArgument(args, "rule_id");
    const all = sortedBy(Object.entries(allRules()), ([ruleId]) => ruleId).map(
      ([rule_id, { state, meaning, why, fix }]): RuleReport => ({ rule_id, state: state as State, meaning, why, fix }),
    );
    if (id === undefined) {
      const listing = session.isBrief ? all.map(({ rule_id, state }) => ({ rule_id, state })) : all;
      return { ...unjudgedHead("rules", `There are ${counted(all.length, "rule")}`), rules: listing };
    }
    const found = all.filter(({ rule_id }) => rule_id === id || rule_id.startsWith(`${id}/`));
    if (found.length === 0)
      throw new UsageError("not-found", `There is no rule "${id}".${didYouMean(id, Object.keys(allRules()))}`);
    return { ...unjudgedHead("rules", `${counted(found.length, "rule")} for ${id}`), rules: found };
  },
};
