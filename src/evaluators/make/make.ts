import {
  type Conditional,
  indexOutside,
  type MakeStatement,
  parseAssignment,
  parseMakefile,
  wordsOf,
} from "../../formats/makefile.ts";
import { not, type Truth } from "../../formats/truth.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { Scope } from "../control.ts";
import { areEqual, isKnown, shown, UNKNOWN } from "../text.ts";
import { type MakeBuild, runShell } from "./commands.ts";
import { stemOf, TEXT_FUNCTIONS } from "./functions.ts";
import { type Match, type Rule, Rules, withoutDot } from "./rules.ts";
import { type Environment, hasText, TRACES, Variables } from "./variables.ts";

/** One run of make in one folder: it reads the Makefile, and then follows the goals to their recipes. */
export class Make {
  readonly variables: Variables;
  readonly #build: MakeBuild;
  readonly #folder: string;
  readonly #rules = new Rules();
  readonly #searchPaths: { pattern: string; folders: string[] }[] = [];
  readonly #visited = new Set<string>();
  #exportsAll = false;
  #lastRule: Rule | undefined;
  #source: Evidence = fileEvidence("");

  constructor(build: MakeBuild, folder: string, given: ReadonlyMap<string, string>, environment: Environment) {
    this.#build = build;
    this.#folder = folder;
    const absolute = (text: string): string =>
      wordsOf(text)
        .map((word) => build.checkout.resolve(folder, word) ?? UNKNOWN)
        .join(" ");
    const effects = {
      shell: (text: string) => this.#runShell(text, false).output.trim().replace(/\s*\n/g, " "),
      wildcard: (text: string) =>
        wordsOf(text)
          .flatMap((pattern) => this.#glob(pattern))
          .join(" "),
      abspath: absolute,
      realpath: (text: string) => absolute(effects.wildcard(text)),
      eval: (text: string) => {
        this.#run(parseMakefile(text), undefined);
        return "";
      },
      error: (text: string) => {
        build.evaluation.fail({ ...this.#source, excerpt: shown(text) });
        return "";
      },
    };
    this.variables = new Variables(build.evaluation, effects, given, environment);
    this.variables.scope.own.set("CURDIR", folder).set("PWD", folder);
  }

  /** False if there is no such file that can be read. */
  read(name: string): boolean {
    const { checkout, evaluation, parseTemplate } = this.#build;
    const path = checkout.resolve(this.#folder, name);
    if (!path || !checkout.holds(path)) return false;
    const read =
      (parseTemplate && evaluation.folder.parse(`${path}.in`, parseTemplate, { isHint: true })) ??
      evaluation.folder.parse(path, parseMakefile, { refusedBy: "make" });
    if (!read) return false;
    this.variables.assign({ is: "assignment", name: "MAKEFILE_LIST", operator: "+=", value: name, modifiers: "" });
    evaluation.nested(read[1], () => this.#run(read[1], read[0].name));
    return true;
  }

  /** Reads statements that come from no Makefile of the project's. */
  readStatements(statements: readonly MakeStatement[], file: string): void {
    this.#run(statements, file);
  }

  makeGoals(goals: readonly string[]): void {
    const byDefault = this.variables.get(".DEFAULT_GOAL").trim() || this.#rules.defaultGoal;
    for (const goal of goals.length > 0 ? goals : wordsOf(byDefault ?? "")) this.#make(withoutDot(goal));
  }

  /** What a make below this one finds in its environment. */
  exported(name: string): string | undefined {
    const { variables } = this;
    const exportsAll = this.#exportsAll || this.#rules.has(".EXPORT_ALL_VARIABLES");
    const isAmongAll = exportsAll && /^(?!MAKEFILE_LIST$)\w+$/.test(name) && variables.raw(name) !== undefined;
    return isAmongAll || variables.exported.has(name) ? variables.get(name) : undefined;
  }

  /** Statements that `$(eval)` made have no `file` of their own. */
  #run(statements: readonly MakeStatement[], file: string | undefined): undefined {
    for (const statement of statements) {
      this.#build.evaluation.step();
      if (file !== undefined) this.#source = fileEvidence(file, shown(excerptOf(statement)), statement.line);
      this.#execute(statement, file);
    }
  }

  #execute(statement: MakeStatement, file: string | undefined): void {
    const { variables } = this;
    const { doubt } = this.#build.evaluation;
    if (statement.is === "assignment") variables.assign(statement);
    else if (statement.is === "rule") this.#addRule(statement.head);
    else if (statement.is === "recipe")
      this.#lastRule?.recipe.push({ text: statement.text, source: this.#source, doubt });
    else if (statement.is === "directive") this.#direct(statement.keyword, wordsOf(variables.expand(statement.text)));
    else if (statement.is === "expansion") {
      const text = variables.expand(statement.text);
      if (text.includes(":") && text !== statement.text) this.#addRule(text.replaceAll("$", "$$$$"));
    } else {
      const { keyword, test, body, otherwise } = statement;
      variables.control.branch(
        this.#truthOf(statement),
        () => `${keyword} ${test}`,
        () => this.#run(body, file),
        () => this.#run(otherwise, file),
      );
    }
  }

  #truthOf({ keyword, test }: Conditional): Truth {
    const { variables } = this;
    const comma = indexOutside(test, ",", 1);
    const quoted = /^(["'])(.*?)\1\s+(["'])(.*)\3$/.exec(test);
    const sides = quoted
      ? [quoted[2] ?? "", quoted[4] ?? ""]
      : [test.slice(1, comma).trimEnd(), test.slice(comma + 1, -1).trimStart()];
    const expanded = (side: string | undefined): string =>
      variables
        .expand(side ?? "")
        .replace(TRACES, "")
        .trim();
    const truth = keyword.endsWith("def")
      ? hasText(variables.raw(expanded(test)) ?? "")
      : areEqual(expanded(sides[0]), expanded(sides[1]));
    return keyword.startsWith("ifn") ? not(truth) : truth;
  }

  #direct(keyword: string, words: readonly string[]): void {
    const { checkout, evaluation } = this.#build;
    if (keyword === "export") for (const name of words) this.variables.exported.add(name);
    if (keyword.endsWith("export") && words.length === 0) this.#exportsAll = keyword === "export";
    if (keyword === "vpath")
      this.#searchPaths.push({ pattern: words[0] ?? "", folders: words.slice(1).flatMap((word) => word.split(":")) });
    if (!keyword.endsWith("include")) return;
    const source = this.#source;
    // The files that compilers write of each source's headers tell nothing new.
    for (const name of words
      .filter((word) => !/\.(?:d|P)$|(?:^|[/.])dep(?:s|ends?|endencies)?\b/.test(word))
      .flatMap((word) => (word.includes("*") ? this.#glob(word) : word))) {
      // Many projects make config.mk from a copy that they ship.
      const shipped = [name, name.replace(/\.mk$/, ".def.mk"), `${name}.def`, `${name}.default`];
      if (
        shipped.some((one) => this.read(one)) ||
        (keyword !== "include" && !(/config/i.test(name) && this.#exists("configure")))
      )
        continue;
      if (keyword === "include" && isKnown(name))
        checkout.reads(checkout.resolve(this.#folder, name) ?? "", () => source);
      this.variables.isIncomplete = checkout.isIncomplete = true;
      evaluation.librarySource ??= isKnown(name) ? name : "an included file";
      if (evaluation.doubt === undefined)
        evaluation.skip(
          `${source.path}:${source.line}`,
          "It includes a file that is not there yet, or not in the project.",
        );
    }
  }

  #addRule(head: string): void {
    const colon = indexOutside(head, ":");
    const targets = wordsOf(this.variables.expand(head.slice(0, colon).replace(/&$/, "")));
    const rest = head.slice(colon + 1).replace(/^:/, "");
    const assignment = parseAssignment(rest.trimStart());
    if (assignment) {
      this.#rules.addVariable(targets, assignment);
      return;
    }
    const [last = "", pattern] = this.variables.expand(rest).split(":").reverse();
    const prerequisites = wordsOf(last.replace("|", " ")).flatMap((word) =>
      word.includes("*") ? this.#glob(word) : word,
    );
    this.#lastRule = { prerequisites, recipe: [], source: this.#source, doubt: this.#build.evaluation.doubt };
    this.#rules.add(targets, this.#lastRule, pattern?.trim());
  }

  #make(target: string): void {
    const { variables } = this;
    const { evaluation } = this.#build;
    const visit = `${evaluation.doubt === undefined} ${target}`;
    if (target === UNKNOWN || this.#visited.has(visit) || this.#visited.has(`true ${target}`)) return;
    this.#visited.add(visit);
    evaluation.step();
    const rules = this.#rules.rulesFor(target, (file) => this.#locate(file) !== undefined);
    const outer = variables.scope;
    const own = this.#rules.variablesOf(target);
    if (own.length > 0) variables.scope = new Scope(outer);
    try {
      for (const assignment of own) variables.assign(assignment);
      for (const { prerequisites, doubt, source } of rules) {
        this.#source = source ?? this.#source;
        this.#under(doubt, () => {
          for (const one of prerequisites) evaluation.nested(rules, () => this.#make(one));
        });
      }
      const isMade =
        !this.#rules.isPhony(target) && this.#locate(target) !== undefined && !/\.(?:o|a|so)$|^[^.]*$/.test(target);
      this.#under(isMade ? `whether ${target} is up to date` : undefined, () => this.#runRecipes(target, rules));
      if (rules.length === 0)
        this.#build.checkout.reads(this.#build.checkout.resolve(this.#folder, target) ?? "", () => this.#source);
    } finally {
      variables.scope = outer;
    }
  }

  #runRecipes(target: string, rules: readonly Match[]): void {
    const files = [...new Set(rules.flatMap(({ prerequisites }) => prerequisites))].map(
      (file) => this.#locate(file) ?? file,
    );
    const values = {
      "@": target,
      "<": files[0] ?? "",
      "^": files.join(" "),
      "+": files.join(" "),
      "?": files.join(" "),
      "*": rules[0]?.stem ?? "",
    };
    const automatic = Object.entries(values).flatMap(([name, value]) => [
      [name, value] as const,
      [`${name}D`, TEXT_FUNCTIONS.dir?.(value).replace(/\/$/, "") ?? ""] as const,
      [`${name}F`, TEXT_FUNCTIONS.notdir?.(value) ?? ""] as const,
    ]);
    this.variables.with(automatic, () => {
      for (const { text, source, doubt } of rules.flatMap(({ recipe }) => recipe)) {
        this.#source = source ?? this.#source;
        this.#under(doubt, () => this.#runRecipe(this.variables.expand(text)));
      }
    });
  }

  #runRecipe(text: string): void {
    for (const line of text.split(/(?<!\\)\n/)) {
      const [, signs = "", command = ""] = /^([\s@+-]*)(.*)/s.exec(line) ?? [];
      const source = this.#source;
      if (!signs.includes("-") && this.#runShell(command, true).status === false)
        this.#build.evaluation.fail({ ...source, excerpt: shown(command) });
    }
  }

  #runShell(text: string, isRecipe: boolean): ReturnType<typeof runShell> {
    const hasOwnPath =
      this.variables.raw("PATH") !== this.#build.evaluation.machine.env.raw("PATH") || this.variables.isIncomplete;
    return runShell(text, { folder: this.#folder, source: this.#source, isRecipe, hasOwnPath }, this.#build);
  }

  #under(doubt: string | undefined, run: () => void): void {
    this.variables.control.branch(
      doubt === undefined || undefined,
      () => doubt ?? "",
      () => void run(),
    );
  }

  /** The file by the name that make would use for it, if it is there. */
  #locate(file: string): string | undefined {
    if (this.#exists(file)) return file;
    const folders = this.#searchPaths.flatMap(({ pattern, folders }) =>
      stemOf(pattern, file) === undefined ? [] : folders,
    );
    return [...folders, ...wordsOf(this.variables.get("VPATH").replaceAll(":", " "))]
      .map((folder) => `${folder}/${file}`)
      .find((path) => this.#exists(path));
  }

  #exists(file: string): boolean {
    const { disk } = this.#build.evaluation.machine;
    const path = this.#build.checkout.resolve(this.#folder, file);
    return path !== undefined && disk.holds(disk.path.dirname(path), disk.path.basename(path));
  }

  #glob(pattern: string): string[] {
    const { checkout } = this.#build;
    if (!/[*?]/.test(pattern)) {
      const exists = checkout.exists(checkout.resolve(this.#folder, pattern), () => this.#source);
      return exists === false ? [] : [exists ? pattern : UNKNOWN];
    }
    const fixed = pattern.slice(0, pattern.lastIndexOf("/", pattern.search(/[*?]/)) + 1);
    const base = `${checkout.resolve(this.#folder, fixed || ".")}/`;
    return checkout
      .glob(this.#folder, pattern)
      .map((path) => (path.startsWith(base) ? fixed + path.slice(base.length) : UNKNOWN));
  }
}

function excerptOf(statement: MakeStatement): string {
  if (statement.is === "assignment")
    return `${statement.name} ${statement.operator} ${statement.value}`.split("\n", 1).join("");
  if (statement.is === "conditional") return `${statement.keyword} ${statement.test}`;
  if (statement.is === "directive") return `${statement.keyword} ${statement.text}`;
  return (statement.is === "rule" ? statement.head : statement.text).replace(/\s*\\\n\s*/g, " ").trim();
}
