import table from "../../../rules/node-compatibility.json" with { type: "json" };
import { entryIn, firstOfEach } from "../../collections.ts";
import { blocks, warns } from "../../needs/declared.ts";
import { capped, type Need } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { satisfies } from "../../versions/index.ts";
import { stepAt } from "../../versions/steps.ts";
import type { App, Brought } from "./app.ts";
import { implied, toEngines } from "./enforcement.ts";
import type { Installed } from "./inventory.ts";
import { versionOf } from "./manager.ts";
import { isAlwaysCompiled } from "./native-packages.ts";
import { isIn, NEWEST_LINE } from "./releases.ts";
import { requiredPackages } from "./wanted.ts";

const LEGACY_PROVIDER = "openssl-legacy-provider";

/** The bounds on Node that follow from the project's scripts and dependencies. */
export function runtimeNeeds(app: App, isPinned: boolean): Need[] {
  const ofEngines = [...engineNeeds(app, isPinned), ...knownEngineNeeds(app)];
  return [...legacyProviderNeeds(app), ...flagNeeds(app), ...knownFaultNeeds(app), ...ofEngines];
}

/** The usual cure for webpack 4 is itself an error on a Node that has no OpenSSL 3. */
function legacyProviderNeeds({ root, manager, node }: App): Need[] {
  const setting = manager.settings("node-options");
  const scripts = ["build", "start", "dev"].flatMap((name) => root?.json.get("scripts", name) ?? []);
  const source = setting?.value.includes(LEGACY_PROVIDER)
    ? setting.source
    : scripts.find(({ text }) => text?.includes(LEGACY_PROVIDER) && !text.includes("||"))?.evidence();
  // conda builds the older Nodes on OpenSSL 3 too.
  if (!source || node?.installSource === "conda") return [];
  const clause = `${source.path ?? setting?.name} passes --${LEGACY_PROVIDER}, which needs 17 or later`;
  return [implied("node", source, ">=17", clause, blocks("This Node refuses to start with it."))];
}

function flagNeeds({ steps }: App): Need[] {
  return steps.flatMap(({ script, isOfBuild, nodeFlags }) =>
    nodeFlags.flatMap((word) => {
      const [flag = ""] = word.split("=", 1);
      const range = entryIn(table.flags, flag);
      if (range === undefined) return [];
      const clause = `the ${script.keys.at(-1)} script passes ${flag}, which needs ${range}`;
      const outcome = (isOfBuild ? blocks : warns)('Node stops with "bad option".');
      return implied("node", script.evidence(), range, clause, outcome);
    }),
  );
}

/** Only the ranges that this Node misses: a lockfile holds thousands that it meets. With no Node, the floors choose one. */
function engineNeeds({ required, lockfile, install, node, manager }: App, isPinned: boolean): Need[] {
  const version = versionOf(node);
  if (version === undefined && (node || isPinned)) return [];
  const loaded = [...(install?.found ?? [])].flatMap(([{ isOptional, locked }, { installed }]) =>
    isOptional || (lockfile && locked?.version !== installed?.version) ? [] : (installed ?? []),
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

/** Yarn's and Bun's lockfiles hold no `engines`, so before the install a table has the commonest. It only warns. */
function knownEngineNeeds({ brought, install, manager }: App): Need[] {
  if (install) return [];
  return brought.flatMap(({ name, version, locked, source }) => {
    const oldest = version && locked && !locked.node && stepAt(entryIn(table.oldestNode, name), version);
    if (!oldest) return [];
    const clause = `the dependency ${name} ${version} needs ${oldest} or later`;
    return capped(implied("node", source(), `>=${oldest}`, clause, toEngines(manager, "node")), "WARN");
  });
}

/** Packages that break on a newer Node, and whose `engines` do not say so. */
function knownFaultNeeds(app: App): Need[] {
  const { brought } = app;
  return table.packages.flatMap(({ name, versions, node, fault, through = [] }) => {
    const copies = brought.filter((one) => one.name === name && isIn(one.version, versions));
    if (copies.length === 0 || (fault === "openssl" && allowsMd4(app))) return [];
    const user = app.direct.find((one) => {
      if (one.name === name) return copies.some(({ locked }) => locked === one.locked);
      if (!through.includes(one.name)) return false;
      const nearest = requiredPackages([one], app.lockfile).find((locked) => locked.name === name);
      return copies.some(({ locked }) => locked === nearest);
    });
    const copy = user || through.includes("*") ? copies[0] : copies.find((one) => isInAddon(one, through));
    if (!copy) return [];
    const isSure = fault === "addon" || (user?.manifest.place === "." && !/^(?:no-binary|old-nan)$/.test(fault));
    const source = user?.field.evidence() ?? copy.source();
    return implied("node", source, node, `${name} ${copy.range ?? copy.version} works only on ${node}`, {
      ifUnmet: isSure ? "BLOCKED" : "WARN",
      rule: "node/too-new-for-dependency",
      consequence: entryIn(table.faults, fault),
    });
  });

  function isInAddon({ locked }: Brought, through: readonly string[]): boolean {
    const addons = through.includes("addons") ? brought.filter((one) => isAlwaysCompiled(one, app)) : [];
    return addons.some((addon) => addon.locked?.requires.some((id) => app.lockfile?.packages.get(id) === locked));
  }
}

function allowsMd4({ manifests, manager, machine }: App): boolean {
  const scripts = manifests.flatMap(({ json }) => json.get("scripts").children());
  const options = [machine.env.get("NODE_OPTIONS"), manager.settings("node-options")?.value];
  return [...options, ...scripts.map(({ text }) => text)].some((text) => text?.includes(LEGACY_PROVIDER));
}
