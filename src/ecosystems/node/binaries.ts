import { unique } from "../../collections.ts";
import type { Machine } from "../../machine/machine.ts";
import { libcFamily, osName } from "../../machine/platform.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { listed } from "../../report/words.ts";
import type { App } from "./app.ts";
import { managerFix, rebuildCommand, reinstallCommand } from "./commands.ts";
import type { Installed } from "./inventory.ts";
import { versionOf } from "./manager.ts";
import { abiOf, lineWithAbi } from "./releases.ts";
import { originOf } from "./settings.ts";
import { requiredPackages } from "./wanted.ts";

const LINTER = /eslint|stylelint|prettier|oxlint|^@biomejs\/|^knip$/;

/** How the names of platform packages spell each system and processor. */
const SPELLINGS = new Map([
  ["linux", /(?:^|[-/])linux(?:musl)?-/],
  ["darwin", /(?:^|[-/])darwin-/],
  ["win32", /(?:^|[-/])win(?:32|dows)-/],
  ["x64", /-(?:x64|64|amd64|x86_64|universal)(?:-|$)/],
  ["arm64", /-(?:arm64|aarch64|universal)(?:-|$)/],
]);

/** A package that ships its binary as one optional dependency for each platform, and lacks this machine's. */
interface Family {
  readonly name: string;
  readonly own: readonly string[];
  readonly others: readonly string[];
}

/** Reports only the first cause, as its fix mends the later ones too. */
export function binariesForThisMachine(app: App): Finding | undefined {
  const families = [...app.required, ...installedFor(app)].flatMap(({ name, optional = [] }) => {
    if (optional.length === 0) return [];
    const own = forThisMachine(optional, app.machine);
    const others = optional.filter((one) => !own.includes(one) && /linux|darwin|win32|windows/.test(one));
    return own.length > 0 && !own.some((one) => app.install?.byName.has(one)) ? { name, own, others } : [];
  });
  const found =
    notLocked(families, app) ?? ofOtherPlatform(families, app) ?? omitted(families, app) ?? leftOut(families, app);
  return found ?? otherAbi(app);
}

/** Old lockfiles do not tell optional dependencies apart, and some projects have no lockfile. */
function installedFor({ install, lockfile }: App): Installed[] {
  if (!lockfile) return [...(install?.byName.values() ?? [])].flat();
  return [...(install?.found ?? [])].flatMap(([{ isOptional }, { installed }]) =>
    isOptional ? [] : (installed ?? []),
  );
}

function notLocked(families: readonly Family[], { lockfile, direct, machine }: App): Finding | undefined {
  if (!lockfile || families.length === 0) return undefined;
  const locked = new Set([...lockfile.packages.values()].map(({ name }) => name));
  const isLocked = (name: string): boolean => locked.has(name);
  const unlocked = families.filter(({ own, others }) => !own.some(isLocked) && others.some(isLocked));
  const lacking = ownBinaries(unlocked);
  if (lacking === "") return undefined;
  const forBuild = requiredPackages(
    direct.filter(({ name }) => !LINTER.test(name)),
    lockfile,
  );
  const stopsBuild = forBuild.some(({ name }) => unlocked.some((family) => family.name === name));
  return finding("node/lockfile-lacks-platform", {
    ...(!stopsBuild && { state: "WARN", consequence: "The build does without it, and the linter fails." }),
    component: lockfile.name,
    summary: `${lockfile.name} holds other platforms' binaries, but not those for ${platformOf(machine)}: ${lacking}.`,
    evidence: [fileEvidence(lockfile.name, `no entry for ${lacking}`)],
  });
}

function ofOtherPlatform(families: readonly Family[], app: App): Finding | undefined {
  const { machine, install, addons } = app;
  const strays = unique([
    ...families.flatMap(({ name, others }) => {
      const stray = others.find((one) => install?.byName.has(one));
      return stray === undefined ? [] : `${name} has ${stray}`;
    }),
    ...addons.flatMap(({ name, binaries }) => {
      const os = binaries[0]?.os;
      const isForeign =
        SPELLINGS.has(machine.system.os) && binaries.every((one) => one.os && one.os !== machine.system.os);
      return os && isForeign ? `${name} is built for ${osName(os)}` : [];
    }),
  ]);
  if (!install || strays.length === 0) return undefined;
  return finding("node/modules-for-other-platform", {
    component: install.target,
    summary: `${install.target} was installed for another platform than ${platformOf(machine)}: ${listed(strays, 3)}.`,
    evidence: strays.map((stray) => fileEvidence(install.target, stray)),
    fix: runIn(app.folder, reinstallCommand(app)),
  });
}

function omitted(families: readonly Family[], app: App): Finding | undefined {
  const { name, settings } = app.manager;
  if (families.length === 0 || name !== "npm" || settings("include")?.value.includes("optional")) return undefined;
  const [omit, optional] = [settings("omit"), settings("optional")];
  const cause = omit?.value.includes("optional") ? omit : optional?.value === "false" ? optional : undefined;
  if (!cause) return undefined;
  const users = listed(unique(families.map((family) => family.name)), 3);
  return finding("node/optional-dependencies-omitted", {
    component: originOf(cause),
    summary: `${originOf(cause)} makes npm omit optional dependencies, and with them the ${platformOf(app.machine)} binary of ${users}.`,
    evidence: [cause.source],
    fix: managerFix(app, "installOptional"),
  });
}

/** After an install without optional dependencies. Some packages then fetch their binary by themselves. */
function leftOut(families: readonly Family[], app: App): Finding | undefined {
  const { install, machine } = app;
  const lacking = ownBinaries(families.filter(({ name }) => install?.byName.has(name)));
  if (!install?.isFullyListed || lacking === "") return undefined;
  return finding("node/modules-for-other-platform", {
    state: "WARN",
    component: install.target,
    summary: `${install.target} lacks the binaries for ${platformOf(machine)}: ${lacking}.`,
    consequence: "The packages that need them may fail as soon as they are loaded.",
    evidence: [fileEvidence(install.target, `no ${lacking}`)],
    hint: "Install again, without a setting or flag that leaves out optional dependencies.",
    fix: runIn(app.folder, reinstallCommand(app)),
  });
}

function ownBinaries(families: readonly Family[]): string {
  return listed(unique(families.flatMap(({ own }) => own[0] ?? [])));
}

function platformOf({ system }: Machine): string {
  return `${system.os}-${system.arch}`;
}

function forThisMachine(names: readonly string[], machine: Machine): string[] {
  const { os, arch } = machine.system;
  const own = names.filter((name) => [os, arch].every((word) => SPELLINGS.get(word)?.test(name)));
  const forMusl = own.filter((name) => name.includes("musl"));
  const libc = forMusl.length > 0 ? libcFamily(machine) : undefined;
  if (libc === undefined) return own;
  return libc === "musl" ? forMusl : own.filter((name) => !forMusl.includes(name));
}

/** Electron has ABI numbers of its own, and its projects rebuild their addons for them. */
function otherAbi(app: App): Finding | undefined {
  const { addons, node, direct, usesNode } = app;
  if (addons.length === 0) return undefined;
  const version = versionOf(node);
  const abi = version === undefined ? undefined : abiOf(version);
  if (!node || abi === undefined || !usesNode || direct.some(({ name }) => name === "electron")) return undefined;
  const stale = addons.flatMap(({ name, binaries }) =>
    binaries[0] && binaries.every((one) => one.abi !== undefined && one.abi !== abi) ? { name, ...binaries[0] } : [],
  );
  const [first] = stale;
  if (first?.abi === undefined) return undefined;
  const line = lineWithAbi(first.abi);
  const builtFor = `${line === undefined ? "another runtime" : `Node ${line}`} (ABI ${first.abi})`;
  return finding("node/addon-for-other-node", {
    state: stale.every(({ isInferred }) => isInferred) ? "WARN" : "BLOCKED",
    component: "node",
    summary: `${listed(stale.map(({ name }) => name))} in node_modules was ${first.isInferred ? "installed" : "built"} for ${builtFor}, but node is ${version} (ABI ${abi}).`,
    detected: version,
    evidence: [...stale.map((one) => fileEvidence(one.file, `NODE_MODULE_VERSION ${one.abi}`)), node.evidence],
    fix: runIn(app.folder, rebuildCommand(app)),
  });
}
