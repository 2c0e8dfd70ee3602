import { splitAssignment } from "../../formats/shell-words.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import { MAKEFILES } from "../../project/makefile-names.ts";
import { fileEvidence } from "../../report/finding.ts";
import { Checkout } from "../checkout.ts";
import { type Evaluated, evaluateBuild } from "../evaluate-build.ts";
import { BuildFacts } from "../facts.ts";
import { isKnown } from "../text.ts";
import type { MakeBuild } from "./commands.ts";
import { Make } from "./make.ts";
import type { Environment } from "./variables.ts";

interface Running {
  readonly make: Make;
  readonly given: ReadonlyMap<string, string>;
  readonly environment: Environment;
}

/** What `make` with these arguments would ask of this machine. Without any, that is the default goal. */
export function evaluateMake(
  folder: Folder,
  machine: Machine,
  args: readonly string[] = [],
  parseTemplate?: MakeBuild["parseTemplate"],
): Evaluated<BuildFacts> {
  const makefileIn = (place: Folder): string | undefined =>
    MAKEFILES.find((name) => place.matching(parseTemplate ? [name, `${name}.in`] : [name]).length > 0);

  return evaluateBuild(folder, machine, (evaluation) => {
    const [facts, checkout] = [new BuildFacts(), new Checkout(evaluation)];
    const running: Running[] = [];
    const done = new Set<string>();
    const build: MakeBuild = {
      evaluation,
      checkout,
      facts,
      traces: [],
      parseTemplate,
      make: (words, base) => evaluation.nested(words, () => make(words, base)),
    };

    function make(words: readonly string[], base: string): void {
      const { folder: named, file, goals, variables } = parseArguments(words);
      const path = checkout.resolve(base, named);
      const call = JSON.stringify([path, file, goals, variables, evaluation.doubt === undefined]);
      if (done.has(call)) return;
      done.add(call);
      const above = running.at(-1);
      const given = new Map([...(above?.given ?? []), ...variables]);
      const environment: Environment = {
        get: (name) =>
          name === "MAKECMDGOALS" ? goals.join(" ") : (above?.make.exported(name) ?? above?.environment.get(name)),
      };
      const one = new Make(build, path ?? base, given, environment);
      running.push({ make: one, given, environment });
      try {
        const name = file ?? (path && checkout.holds(path) ? makefileIn(checkout.folderAt(path)) : undefined);
        if (path && name && one.read(name)) one.makeGoals(goals.filter((goal) => isKnown(goal) || goals.length === 1));
        else if (path)
          checkout.reads(`${path}/Makefile`, () => fileEvidence(checkout.folderAt(base).nameOf("Makefile")));
        checkout.isIncomplete ||= !path || !name;
      } finally {
        running.pop();
      }
    }

    return {
      facts,
      run() {
        make(args, folder.path.replaceAll("\\", "/"));
        facts.unseenSources ??= evaluation.librarySource ?? (checkout.mayHaveChanged ? "a download" : undefined);
      },
    };
  });
}

function parseArguments(words: readonly string[]): {
  folder: string;
  file?: string;
  goals: string[];
  variables: [string, string][];
} {
  const optionValue = (flag: string, long: string): string | undefined =>
    words
      .map((word, at) => (word === flag ? words[at + 1] : new RegExp(`^(?:${flag}|${long}=)(.+)`).exec(word)?.[1]))
      .findLast(Boolean);
  const plain = words.filter((word, at) => !/^-|^\d+$/.test(word) && !/^-[Cf]$/.test(words[at - 1] ?? ""));
  return {
    folder: optionValue("-C", "--directory") ?? ".",
    file: optionValue("-f", "--file"),
    goals: plain.filter((word) => !word.includes("=")),
    variables: plain.filter((word) => word.includes("=")).map(splitAssignment),
  };
}
