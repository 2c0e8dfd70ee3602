import type { Observation } from "../../ecosystems/ecosystem.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence, State } from "../../report/types.ts";
import { findLayout } from "./layout.ts";
import { hasTags } from "./refs.ts";

/** A build that asks git for the project's version. */
export interface Versioning {
  readonly plugin: string;
  readonly source: Evidence;
  readonly hasFallback: boolean;
  readonly history: "none" | "shallow" | "untagged" | "enough";
}

export function observeVersioning({ project, machine: { disk, env } }: Observation): Versioning | undefined {
  const [use] = project.subprojects.flatMap(({ ecosystem, folder }) =>
    ecosystem === "python" ? versionPlugin(folder) : [],
  );
  if (!use) return undefined;
  if (Object.keys(env.variables).some((name) => name.startsWith("SETUPTOOLS_SCM_PRETEND_VERSION"))) return undefined;
  const layout = findLayout(disk, project.root.path);
  const isShallow = layout && disk.names(layout.common).includes("shallow");
  const history = !layout ? "none" : hasTags(disk, layout) ? "enough" : isShallow ? "shallow" : "untagged";
  return { ...use, history };
}

function versionPlugin(folder: Folder): Omit<Versioning, "history">[] {
  // A source distribution and a git archive carry their version with them.
  const isStamped =
    folder.has("PKG-INFO") ||
    /^describe-name: *[^\s$]/m.test(folder.text(".git_archival.txt", { isHint: true })?.text ?? "");
  if (isStamped || folder.nearest(".hg")) return [];
  const setup = folder.text("setup.py", { isHint: true });
  const call = setup?.lines().find(({ text }) => /\buse_scm_version ?= ?(?:True|\{)/.test(text));
  const manifest = folder.toml("pyproject.toml", { isHint: true });
  const hasFallback = [setup, manifest?.file].some((file) => /fallback[-_]version/.test(file?.text ?? ""));
  if (setup && call)
    return [{ plugin: "setuptools-scm", source: setup.evidence(call.number, "use_scm_version"), hasFallback }];
  if (!manifest?.get("project", "dynamic").texts().includes("version")) return [];
  const hatch = manifest.get("tool", "hatch", "version", "source");
  const [plugin, field] =
    hatch.text === "vcs" ? ["hatch-vcs", hatch] : ["setuptools-scm", manifest.get("tool", "setuptools_scm")];
  return field.exists ? [{ plugin, source: field.evidence(), hasFallback }] : [];
}

export function versionUnavailable({
  versioning,
}: {
  readonly versioning: Versioning | undefined;
}): Finding | undefined {
  if (!versioning || versioning.history === "enough") return undefined;
  const { plugin, source, history, hasFallback } = versioning;
  if (history === "none" && hasFallback) return undefined;
  const lack = {
    none: "this is not a git checkout",
    shallow: "this shallow clone has no tags",
    untagged: "this clone has no tags",
  }[history];
  const state: State = history === "none" ? "BLOCKED" : history === "shallow" ? "WARN" : "INFO";
  const details =
    history === "none"
      ? {
          consequence: "The package cannot be built or installed.",
          hint: "Clone the repository, or set SETUPTOOLS_SCM_PRETEND_VERSION.",
        }
      : { fix: run(history === "shallow" ? sh`git fetch --unshallow --tags` : sh`git fetch --tags`, "checkout") };
  const summary = `${source.path} takes its version from git (${plugin}), but ${lack}.`;
  const evidence = [source, fileEvidence(".git", history === "none" ? "absent" : "no tags")];
  return finding("git/version-unavailable", { ...details, state, component: "checkout", summary, evidence });
}

export function versioningNeeds(versioning: Versioning | undefined): Need[] {
  return !versioning || versioning.history === "none" || versioning.hasFallback
    ? []
    : [toolNeed("git", versioning.source)];
}
