import { type Finding, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { andThen, inFolder, type ShellCommand } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { type ManagerAction, managerCommand } from "../shared/commands.ts";
import { type LockGap, lockfileBehind, lockGap } from "../shared/dependencies.ts";
import type { Bundle } from "./bundle.ts";
import { runsOn } from "./lockfile.ts";
import { meets } from "./runtime.ts";
import { isOn, whereSet } from "./settings.ts";

export function lockfileMissing(bundle: Bundle): Finding | undefined {
  const { gemfile, hasLockfile, frozen } = bundle;
  if (!gemfile || hasLockfile || !frozen) return undefined;
  return finding("ruby/lockfile-missing", {
    component: "bundler",
    summary: `${gemfile.file.name} has no lockfile, and the bundle is frozen (${whereSet(frozen)}).`,
    evidence: [frozen.source, gemfile.file.evidence()],
    fix: run(lockCommand(bundle)),
  });
}

/** A bundle that is not frozen gains the platform by itself. */
export function platformNotLocked(bundle: Bundle): Finding | undefined {
  const { lockfile, frozen, platform, engine } = bundle;
  const locked = lockfile?.platforms.map(({ spec }) => spec) ?? [];
  const isCovered = locked.length === 0 || locked.some((one) => one === "ruby" || runsOn(one, platform));
  if (!lockfile || !frozen || engine !== "ruby" || isCovered) return undefined;
  return finding("ruby/platform-not-locked", {
    component: lockfile.file.name,
    summary: `${lockfile.file.name} is for ${listed(locked)}, not ${platform}, and the bundle is frozen (${whereSet(frozen)}).`,
    required: listed(locked),
    detected: platform,
    evidence: [frozen.source, ...lockfile.platforms.map(({ source }) => source)],
    fix: run(lockCommand(bundle, "lockPlatform")),
  });
}

export function lockfileLags(bundle: Bundle): Finding | undefined {
  const { gemfile, lockfile, frozen } = bundle;
  if (!gemfile || !lockfile?.direct) return undefined;
  const gaps = gemfile.gems.map(({ name, spec, source, isOptional }): LockGap => {
    const version = lockfile.gems.get(name)?.spec;
    const outside = version === undefined ? undefined : lockGap(name, spec, "rubygems", [version]);
    const unlisted = isOptional ? undefined : `${name} is not among its dependencies`;
    return { clause: lockfile.direct?.has(name) ? outside : unlisted, source: () => source };
  });
  return lockfileBehind({
    lockfile: lockfile.file.name,
    gaps,
    state: frozen && "BLOCKED",
    consequence: frozen && `The bundle is frozen (${whereSet(frozen)}), so Bundler refuses to install.`,
    command: lockCommand(bundle),
  });
}

/** In a frozen bundle, Bundler 2 may leave the lockfile alone even when it is told to write it. */
function lockCommand(bundle: Bundle, action: ManagerAction = "lock"): ShellCommand | undefined {
  const { settings, frozen, bundler, platform, folder } = bundle;
  const names = frozen && !meets(bundler?.version, ">= 4") ? ["frozen", "deployment"] : [];
  const inForce = names.filter((name) => isOn(settings(`BUNDLE_${name.toUpperCase()}`)));
  const thaw = inForce.map((name) => managerCommand("bundler", "switchOff", { name }));
  return inFolder(folder.name, andThen(...thaw, managerCommand("bundler", action, { platform })));
}
