import { unique } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { andThen, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import type { PinFacts, PinnedTool } from "./facts.ts";

export function untrusted({ untrusted: files, miseShims }: PinFacts): Finding | undefined {
  // A shim that fails for want of trust is reported as such.
  if (files.length === 0 || miseShims.some(({ shim }) => shim?.choice.does === "fail")) return undefined;
  const stopsShims = miseShims.length > 0;
  return finding("pins/untrusted", {
    state: stopsShims ? "BLOCKED" : "WARN",
    component: "mise",
    summary: `mise does not trust ${listed(files)}.`,
    consequence: stopsShims ? "Its shims stop with an error in this folder." : undefined,
    evidence: files.map((name) => fileEvidence(name, "not among mise's trusted files")),
    fix: run(andThen(...files.map((name) => sh`mise trust ${name}`)), "settings"),
  });
}

/** The tools that the build uses are judged by their versions. The rest make one finding for each manager. */
export function notInstalled({ tools, untrusted: files }: PinFacts): Finding[] {
  const absent = tools.filter(({ isUsed, isInstalled, isOverridden }) => !isUsed && !isInstalled && !isOverridden);
  return (files.length > 0 ? ["asdf"] : ["asdf", "mise"]).flatMap((manager) => {
    const lacking = absent.filter((pinned) => pinned.manager === manager);
    return lacking.length === 0 ? [] : lacks(manager, lacking);
  });
}

function lacks(manager: string, tools: readonly PinnedTool[]): Finding {
  const plugins = tools.filter(({ lacksPlugin }) => lacksPlugin).map(({ plugin }) => plugin);
  const pins = listed(tools.map(({ plugin, versions }) => `${plugin} ${versions[0]}`));
  const files = listed(unique(tools.map(({ source }) => source.path ?? "")));
  const note = plugins.length > 0 ? ` It has no plugin for ${listed(plugins)}.` : "";
  const isMise = manager === "mise";
  return finding("pins/not-installed", {
    state: isMise ? "INFO" : "WARN",
    component: manager,
    summary: `${manager} has not installed ${pins}, pinned in ${files}.${note}`,
    consequence: isMise ? "mise installs what is missing when it runs a task." : undefined,
    evidence: tools.map(({ source }) => source),
    fix: run(andThen(...plugins.map((plugin) => sh`asdf plugin add ${plugin}`), sh`${manager} install`), "tools"),
  });
}
