import table from "../../../rules/make.json" with { type: "json" };
import { remembered } from "../../collections.ts";
import type { Assignment } from "../../formats/makefile.ts";
import type { Evidence } from "../../report/types.ts";
import { stemOf } from "./functions.ts";

export interface RecipeLine {
  readonly text: string;
  /** `undefined` for one of make's own. */
  readonly source: Evidence | undefined;
  readonly doubt?: string;
}

export interface Rule {
  /** A `%` in one stands for the stem. */
  readonly prerequisites: readonly string[];
  readonly recipe: RecipeLine[];
  readonly source?: Evidence;
  /** The unknown condition that it was read under. */
  readonly doubt?: string;
}

export interface Match extends Rule {
  readonly stem: string;
}

const BUILT_IN = table.rules.map(({ target, from, recipe }) => ({
  pattern: target,
  rule: { prerequisites: [from], recipe: [{ text: recipe, source: undefined }] },
}));

/** A Makefile's rules, and the search for the one that makes a target. */
export class Rules {
  defaultGoal: string | undefined;
  readonly #explicit = new Map<string, Match[]>();
  readonly #patterns: { pattern: string; rule: Rule }[] = [];
  readonly #variables: { pattern: string; assignment: Assignment }[] = [];

  /** `pattern` is that of a static pattern rule. */
  add(targets: readonly string[], rule: Rule, pattern?: string): void {
    for (const target of targets.map(withoutDot)) {
      const [, from, to = ""] = (rule.prerequisites.length === 0 && /^(\.[a-z]+)(\.[a-z]+)?$/.exec(target)) || [];
      if (target.includes("%")) this.#patterns.push({ pattern: target, rule });
      else if (from) this.#patterns.push({ pattern: `%${to}`, rule: { ...rule, prerequisites: [`%${from}`] } });
      else {
        remembered(this.#explicit, target, () => []).push(
          matched(rule, (pattern && stemOf(withoutDot(pattern), target)) ?? ""),
        );
        if (!target.startsWith(".") || target.includes("/")) this.defaultGoal ??= target;
      }
    }
  }

  addVariable(targets: readonly string[], assignment: Assignment): void {
    for (const pattern of targets) this.#variables.push({ pattern: withoutDot(pattern), assignment });
  }

  variablesOf(target: string): Assignment[] {
    return this.#variables.flatMap(({ pattern, assignment }) =>
      stemOf(pattern, target) === undefined ? [] : assignment,
    );
  }

  has(target: string): boolean {
    return this.#explicit.has(target);
  }

  isPhony(target: string): boolean {
    return this.#explicit.get(".PHONY")?.some(({ prerequisites }) => prerequisites.includes(target)) ?? false;
  }

  /** All that speak of `target`. The one with the recipe comes first. */
  rulesFor(target: string, exists: (file: string) => boolean): Match[] {
    const explicit = this.#explicit.get(target) ?? [];
    const own = explicit.filter(({ recipe }) => recipe.length > 0);
    const implicit = own.length > 0 || this.isPhony(target) ? [] : (this.#implicit(target, exists, true) ?? []);
    return [...own, implicit, ...explicit.filter((rule) => !own.includes(rule))].flat();
  }

  #implicit(target: string, exists: (file: string) => boolean, mayChain: boolean): Match | undefined {
    const slash = target.lastIndexOf("/") + 1;
    const matches = [...this.#patterns, ...BUILT_IN].flatMap(({ pattern, rule }) => {
      // A pattern without a folder is tried on the file's name, and the folder goes in front of the prerequisites.
      const folder = pattern.includes("/") ? "" : target.slice(0, slash);
      const stem = stemOf(pattern, target.slice(folder.length));
      const isForAny = pattern === "%" && (!mayChain || /\.\w+$/.test(target));
      return stem && rule.recipe.length > 0 && !isForAny ? matched(rule, stem, folder) : [];
    });
    const isAtHand = (file: string): boolean => this.#explicit.has(file) || exists(file);
    const canBeMade = (file: string): boolean => isAtHand(file) || this.#implicit(file, exists, false) !== undefined;
    const direct = matches.find(({ prerequisites }) => prerequisites.every(isAtHand));
    return direct ?? (mayChain ? matches.find(({ prerequisites }) => prerequisites.every(canBeMade)) : undefined);
  }
}

export function withoutDot(path: string): string {
  return path.replace(/^(?:\.\/+)+(?=.)/, "");
}

function matched(rule: Rule, stem: string, folder = ""): Match {
  const prerequisites = rule.prerequisites.map((one) =>
    withoutDot(one.includes("%") ? folder + one.replace("%", () => stem) : one),
  );
  return { ...rule, prerequisites, stem: folder + stem };
}
