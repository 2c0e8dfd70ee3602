import { unique } from "../../collections.ts";
import { andThen, sh } from "../../report/shell.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { MachineView } from "../view.ts";
import type { FindManager } from "./manager.ts";
import { oldestFirst } from "./pins.ts";
import { putFirstOnPath, rootOnPath } from "./shims.ts";

const USUAL_PREFIXES: Readonly<Record<string, readonly string[]>> = {
  darwin: ["/opt/homebrew", "/usr/local"],
  linux: ["/home/linuxbrew/.linuxbrew"],
};

/** The release lines that Homebrew keeps a formula for, such as node@22. It drops old ones, and has no single releases. */
const VERSIONED_LINES = new Map([
  ["node", /^2[2468]$/],
  ["python", /^3\.1\d$/],
  ["java", /^(?:11|17|21|25)$/],
  ["ruby", /^3\.[2-4]$/],
  ["php", /^8\.[1-5]$/],
  ["go", /^1\.2[3-9]$/],
]);

/** Versioned and keg-only formulae are installed without being linked into a folder on PATH. */
export const findHomebrew: FindManager = (machine) => {
  const { disk, path } = machine;
  const prefixes = findPrefixes(machine);
  const [prefix] = prefixes;
  if (prefix === undefined) return undefined;

  return {
    name: "homebrew",
    installs(tool) {
      const formula = CATALOGUE.get(tool)?.packages?.brew;
      if (formula === undefined) return [];
      // The last install that will do is suggested, so the prefix that is in use comes last.
      return [...prefixes]
        .reverse()
        .flatMap((one) =>
          oldestFirst(disk.names(disk.path.join(one, "opt")).filter((name) => name.split("@")[0] === formula)).map(
            (name) => ({ manager: "homebrew", name, bin: binOf(one, name) }),
          ),
        );
    },
    useCommand: (_tool, { bin }) => putFirstOnPath(bin),
    installCommand(tool, version) {
      if (!VERSIONED_LINES.get(tool)?.test(version ?? "") || !path.find("brew")) return undefined;
      const name = `${CATALOGUE.get(tool)?.packages?.brew}@${version}`;
      return andThen(sh`brew install ${name}`, putFirstOnPath(binOf(prefix, name)));
    },
  };
};

/** A Mac with Apple silicon may have an Intel Homebrew too. */
function findPrefixes(machine: MachineView): string[] {
  const { disk, env, path, system } = machine;
  const usual = USUAL_PREFIXES[system.os];
  if (!usual) return [];
  const program = path.find("brew");
  const candidates = [
    program && disk.path.resolve(program, "..", ".."),
    env.get("HOMEBREW_PREFIX"),
    rootOnPath(machine, "brew", /(?<=\/(?:homebrew|\.linuxbrew))\/bin$/),
    ...usual,
  ];
  return unique(candidates).flatMap((one) => (one?.startsWith("/") && disk.isFolder(`${one}/Cellar`) ? one : []));
}

/** Python's formulae keep `python3` and `pip` apart from the numbered commands. */
function binOf(prefix: string, formula: string): string {
  return `${prefix}/opt/${formula}/${/^python(?:@|$)/.test(formula) ? "libexec/bin" : "bin"}`;
}
