import table from "../../../rules/node-compatibility.json" with { type: "json" };
import { firstOfEach } from "../../collections.ts";
import type { Need } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { satisfies } from "../../versions/index.ts";
import type { App } from "./app.ts";
import { implied, LEGACY_PROVIDER, toEngines } from "./enforcement.ts";
import type { Installed } from "./inventory.ts";
import { versionOf } from "./manager.ts";
import { type Brought, broughtPackages, isAlwaysCompiled } from "./native-packages.ts";
import { isIn, NEWEST_LINE } from "./releases.ts";
import { requiredPackages } from "./wanted.ts";

const FAULTS = new Map(Object.entries(table.faults));

/** The bounds on Node that the dependencies set. */
export function dependencyNeeds(app: App, isPinned: boolean): Need[] {
  return app.usesNode && app.manager.name !== "bun" ? [...knownFaultNeeds(app), ...engineNeeds(app, isPinned)] : [];
}

/** Only the ranges that this Node misses: a lockfile holds thousands that it meets. With no Node, the floors choose one. */
function engineNeeds({ required, lockfile, install, node, manager }: App, isPinned: boolean): Need[] {
  const version = versionOf(node);
  if (version === undefined && (node || isPinned)) return [];
  const loaded = [...(install?.found ?? [])].flatMap(([{ dependency, locked }, { installed }]) =>
    dependency.kind === "optionalDependencies" || (lockfile && locked?.version !== installed?.version)
      ? []
      : (installed ?? []),
  );
  const withEngines = required.map(
    (one): Installed =>
      one.node ? one : (install?.byName.get(one.name)?.find((copy) => copy.version === one.version) ?? one),
  );
  const byRange = firstOfEach([...loaded, ...withEngines], (one) => one.node);
  const matters = (range: string): boolean =>
    version === undefined ? isIn(NEWEST_LINE, range) : satisfies("npm-engines", range, version) === false;
  return byRange.flatMap(({ name, version: own, node: range }) => {
    if (!range || !matters(range)) return [];
    const source = fileEvidence(lockfile?.name ?? install?.target ?? "", `${name} ${own}, engines.node: ${range}`);
    const clause = `the dependency ${name} ${own} asks for ${range}`;
    return implied("node", source, range, clause, toEngines(manager, "node"));
  });
}

/** Packages that break on a newer Node, and whose `engines` do not say so. */
function knownFaultNeeds(app: App): Need[] {
  const brought = broughtPackages(app);
  return table.packages.flatMap(({ name, versions, node, fault, through = [] }) => {
    const copies = brought.filter((one) => one.name === name && isIn(one.version, versions));
    if (copies.length === 0 || (fault === "openssl" && allowsMd4(app))) return [];
    const user = app.direct.find((one) => {
      if (one.dependency.name === name) return copies.some(({ locked }) => locked === one.locked);
      if (!through.includes(one.dependency.name)) return false;
      const nearest = requiredPackages([one], app.lockfile).find((locked) => locked.name === name);
      return copies.some(({ locked }) => locked === nearest);
    });
    const copy = user || through.includes("*") ? copies[0] : copies.find((one) => isInAddon(one, through));
    if (!copy) return [];
    const isSure = fault === "addon" || (user?.manifest.place === "." && !/^(?:no-binary|old-nan)$/.test(fault));
    const source = user?.dependency.field.evidence() ?? copy.source();
    return implied("node", source, node, `${name} ${copy.range ?? copy.version} works only on ${node}`, {
      ifUnmet: isSure ? "BLOCKED" : "WARN",
      rule: "node/too-new-for-dependency",
      consequence: FAULTS.get(fault),
    });
  });

  function isInAddon({ locked }: Brought, through: readonly string[]): boolean {
    const addons = through.includes("addons") ? brought.filter((one) => isAlwaysCompiled(one, app)) : [];
    return addons.some((addon) => addon.locked?.requires.some((id) => app.lockfile?.packages.get(id) === locked));
  }
}

function allowsMd4({ manifests, manager }: App): boolean {
  const scripts = manifests.flatMap(({ json }) =>
    json
      .get("scripts")
      .children()
      .map(({ text }) => text),
  );
  const places = [manager.configuration.variables.NODE_OPTIONS, manager.settings("node-options")?.value, ...scripts];
  return places.some((text) => text?.includes(LEGACY_PROVIDER));
}
