import type { Finding } from "../../report/finding.ts";
import { inFolder } from "../../report/shell.ts";
import { isValidRange } from "../../versions/index.ts";
import { managerCommand } from "../shared/commands.ts";
import { gapAt, type LockGap, lockfileBehind, lockGap } from "../shared/dependencies.ts";
import type { App } from "./app.ts";
import { frozenBy } from "./enforcement.ts";
import { isRelease, splitAtVersion } from "./lockfiles/lockfile.ts";
import { pnpmGaps } from "./pnpm-workspace.ts";
import type { Direct } from "./wanted.ts";

export function lockfileAgainstManifests(app: App): Finding | undefined {
  const { folder, lockfile, manager } = app;
  if (!lockfile) return undefined;
  const frozen = frozenBy(manager);
  return lockfileBehind({
    lockfile: lockfile.name,
    gaps: [...manifestGaps(app), ...pnpmGaps(app)],
    ...(frozen && { state: "BLOCKED", consequence: `${manager.name} refuses to update it, because ${frozen}.` }),
    command: inFolder(folder.name, managerCommand(manager.flavour, [frozen !== undefined && "lockFrozen", "install"])),
  });
}

function manifestGaps(app: App): LockGap[] {
  const differing = app.direct.filter((one) => gapIn(one) !== undefined);
  if (differing.length === 0) return [];
  const exempt = new Set([...overriddenNames(app), ...app.manifests.map(({ json }) => json.get("name").text)]);
  return differing.flatMap((one) => (exempt.has(one.name) ? [] : gapAt(one.field, gapIn(one))));
}

/** Only ranges are judged: each manager rewrites paths, URLs and catalog references in its own way. */
function gapIn({ name, spec, isOptional, entry, locked }: Direct): string | undefined {
  if (spec === "" || !isValidRange("npm", spec)) return undefined;
  if (!entry) return isOptional ? undefined : `${name} ${spec} is not locked`;
  if (entry.spec !== undefined)
    return entry.spec === spec ? undefined : `${name} is locked as ${entry.spec}, not ${spec}`;
  return locked && isRelease(locked.version) ? lockGap(name, spec, "npm-engines", [locked.version]) : undefined;
}

/** The lockfile rightly disagrees with the manifest about these, and about a name that is listed twice. */
function overriddenNames({ root, manifests, manager }: App): string[] {
  const tables = [
    root?.json.get("overrides"),
    root?.json.get("resolutions"),
    root?.json.get("pnpm", "overrides"),
    manager.configuration.pnpmWorkspace?.get("overrides"),
  ];
  const selectors = tables.flatMap((table) => table?.names() ?? []);
  const overridden = selectors.flatMap((selector) =>
    selector
      .split(">")
      .flatMap((part) => (part.match(/(?:@[^/@]+\/)?[^/]+/g) ?? []).map((one) => splitAtVersion(one)[0])),
  );
  const twice = manifests.flatMap(({ json, dependencies }) =>
    dependencies
      .filter(({ name, spec }) => (json.get("devDependencies", name).text ?? spec) !== spec)
      .map(({ name }) => name),
  );
  return [...overridden, ...twice];
}
