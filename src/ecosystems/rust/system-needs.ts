import packages from "../../../rules/packages/crates.json" with { type: "json" };
import table from "../../../rules/rust.json" with { type: "json" };
import { any } from "../../formats/truth.ts";
import type { Machine } from "../../machine/machine.ts";
import { capped, type Need } from "../../needs/need.ts";
import { type PackageTable, rowsOf } from "../../needs/package-table.ts";
import { packageNeeds } from "../../needs/packages.ts";
import type { RustBuild } from "./build.ts";
import { readBuildScript, scriptNeeds } from "./build-script.ts";
import type { RustFacts } from "./facts.ts";
import { alwaysUses, type LockedCrate } from "./lockfile.ts";
import { featureItems } from "./manifest.ts";

const ROWS: PackageTable = packages;

export function observeSystemNeeds(build: RustBuild, machine: Machine): Pick<RustFacts, "systemNeeds" | "seekers"> {
  const { built, notable, config, lockfile, graph } = build;
  if (config.crossTarget) return { systemNeeds: [], seekers: [] };
  const scripts = new Map(built.map((crate) => [crate, readBuildScript(crate)]));
  const statements = [...scripts.values()].flat();
  const isSet = (variable: string): boolean =>
    !!machine.env.get(variable) ||
    config.has("env", variable) ||
    statements.some(({ text }) => text.includes(variable));

  /** A helper such as bindgen needs something only when a build script calls it. */
  const isCalled = (helper: LockedCrate): boolean | undefined => {
    const path = helper.name.replaceAll("-", "_");
    const byOwn = [...scripts].flatMap(([crate, script]) => {
      if (!graph.sure.get(crate)?.uses.has(helper.name) || script.length === 0) return [];
      return (
        script.every(({ text, sure }) => text === sure) ||
        script.some(({ sure }) => sure.includes(`${path}::`)) ||
        undefined
      );
    });
    // A crate's own row says whether it does.
    const others = helper.usedBy.filter((one) => graph.possible.get(one)?.uses.has(helper.name));
    return any([...byOwn, others.some(({ name }) => !Object.hasOwn(ROWS, name)) ? undefined : false]);
  };

  const seekers: string[] = [];
  const ofCrates = notable.flatMap((crate) => {
    const { name, version } = crate;
    const isHelper = table.buildHelpers.includes(name);
    const isUsed = isHelper ? isCalled(crate) : graph.sure.has(crate) || undefined;
    if (isUsed === false || !Object.hasOwn(ROWS, name)) return [];
    const bundled = isBundled(crate, build, isHelper && isUsed === true);
    if (isUsed && bundled === false) seekers.push(name);
    const used = { name, version: version || undefined, source: () => lockfile.evidence(crate) };
    const needs = packageNeeds(ROWS, [used], { machine, has: () => bundled === true, isSet }).map(
      (need): Need => ({ ...need, rule: need.via && "rust/stale-setting" }),
    );
    if (isUsed && bundled === undefined && isSeldomBundled(crate, build)) return needs.map(likely);
    const unsure = isUsed && bundled !== undefined ? undefined : `the features and platform that ${name} is built for`;
    return needs.map((need): Need => ({ ...need, unsure }));
  });
  return { seekers, systemNeeds: [...ofCrates, ...scriptNeeds(statements)] };
}

/**
 * Whether a crate brings its own copy of what it needs. A row's `unlessWith` has the signs of that: `feature:NAME`,
 * `uses:NAME` for a dependency of the crate itself, or the name of any crate in the build. Where the project's own
 * script calls a helper, only the project's own dependencies count: another crate's protoc serves that crate alone.
 */
function isBundled(crate: LockedCrate, build: RustBuild, isCalledByProject: boolean): boolean | undefined {
  const { graph, lockfile, built } = build;
  const signs = signsOf(crate);
  const [surely, possibly] = [graph.sure, graph.possible].map((reached) =>
    signs.some((sign) => {
      const [kind = "", name] = sign.split(":");
      if (name === undefined && isCalledByProject) return built.some((own) => reached.get(own)?.uses.has(kind));
      if (name === undefined) return lockfile.byName.get(kind)?.some((one) => reached.has(one));
      return reached.get(crate)?.[kind === "feature" ? "features" : "uses"].has(name);
    }),
  );
  if (surely) return true;
  // A feature that adds no dependency leaves no trace in the lockfile.
  const isTraceless = signs.length > 0 && signs.every((sign) => sign.startsWith("feature:"));
  return possibly || (isTraceless && graph.possible.get(crate)?.mayHaveMore) ? undefined : false;
}

/** Where the lockfile leaves it open whether a crate brings its own copy, whether the project's files speak against it. */
function isSeldomBundled(crate: LockedCrate, { graph, built, host }: RustBuild): boolean {
  const signs = signsOf(crate);
  // A feature such as `static = ["openssl/vendored"]` puts the copy into the lockfile even while it is off.
  const isOnlyOffered = built.some((own) =>
    featureItems(own.manifest).some(
      (item) => signs.includes(item.replace(/.*\//, "feature:")) && !graph.possible.get(own)?.features.has(item),
    ),
  );
  if (isOnlyOffered) return true;
  // The features that the project asks of a known wrapper were followed, and other crates seldom add such a one.
  const isOwnWrapper = (user: LockedCrate): boolean =>
    alwaysUses(user, host).includes(crate.name) && built.some((own) => graph.sure.get(own)?.uses.has(user.name));
  const users = crate.usedBy.filter((user) => graph.possible.has(user));
  return signs.every((sign) => sign.startsWith("feature:")) && users.length > 0 && users.every(isOwnWrapper);
}

function likely(need: Need): Need {
  return {
    ...capped(need, "WARN"),
    consequence: "The build fails, unless another crate has switched on a bundled copy.",
  };
}

function signsOf({ name }: LockedCrate): string[] {
  return rowsOf(ROWS, name).flatMap(({ unlessWith = [] }) => unlessWith);
}
