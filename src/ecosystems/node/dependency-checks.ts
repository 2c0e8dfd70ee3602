import { unique } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { listed } from "../../report/words.ts";
import { satisfies } from "../../versions/index.ts";
import type { App } from "./app.ts";
import { managerFix } from "./commands.ts";
import { behaves, isIn } from "./releases.ts";
import { registryKey, switchedOn } from "./settings.ts";

const FROM_GIT = /^(?:git[+:@]|(?:github|gitlab|bitbucket|gist):|\w[\w.-]*\/[\w.-]+(?:#|$)|https:.*\.git(?:#|$))/;

/** An address may hold a token, so only the package is named. */
export function sourcesAreAllowed(app: App): Finding[] {
  const { manager, direct, required, lockfile, install, folder } = app;
  if (!behaves(manager, "can-refuse-sources")) return [];
  const fetched = [
    ...direct.flatMap(({ name, spec, isOptional, locked }) => (locked || isOptional ? [] : { name, address: spec })),
    ...required.flatMap(({ name, resolved }) => (resolved ? { name, address: resolved } : [])),
  ].filter(({ name, address }) => FROM_GIT.test(address) || isRemote(name, address, app));
  const own = new Set(direct.flatMap(({ name, spec }) => (/[:/]/.test(spec) ? name : [])));
  const file = lockfile?.name ?? folder.nameOf("package.json");
  return ["git", "remote"].flatMap((kind) => {
    const setting = manager.settings(`allow-${kind}`);
    const allowed = setting?.value ?? (behaves(manager, "refuses-sources") ? "none" : "all");
    const names = unique(
      fetched.flatMap(({ name, address }) => (FROM_GIT.test(address) === (kind === "git") ? name : [])),
    );
    const refused = names.filter((name) => allowed === "none" || (allowed === "root" && !own.has(name)));
    if (refused.length === 0) return [];
    return finding("node/source-not-allowed", {
      state: install ? "WARN" : "BLOCKED",
      component: `allow-${kind}`,
      summary: `${file} takes ${listed(refused, 3)} from ${kind === "git" ? "git" : "a URL outside the registry"}, and npm ${manager.version} has allow-${kind}=${allowed}.`,
      evidence: [fileEvidence(file, listed(refused)), setting?.source ?? []].flat(),
      hint: `If you trust the source, put allow-${kind}=${names.every((name) => own.has(name)) ? "root" : "all"} in the project's .npmrc.`,
    });
  });
}

/** npm fetches what is locked at the public registry from the configured one. */
function isRemote(name: string, address: string, { manager: { settings } }: App): boolean {
  if (!/^https?:/.test(address) || /^https?:\/\/\w+\.npmjs\./.test(address)) return false;
  const registry = (settings(registryKey(name)) ?? settings("registry"))?.value;
  const isRewritten = !/^(?:npmjs|never)$/.test(settings("replace-registry-host")?.value ?? "npmjs");
  if (isRewritten || registry?.includes("${")) return false;
  return registry === undefined || !address.startsWith(registry.replace(/\/?$/, "/"));
}

/** Only among the root's own dependencies, where npm has no way round by nesting a second copy. */
export function peersAgree(app: App): Finding | undefined {
  const { root, direct, manager, lockfile, install } = app;
  if (!behaves(manager, "checks-peers") || !lockfile || root?.json.get("overrides").exists) return undefined;
  const own = direct.filter(({ manifest, isOptional }) => manifest === root && !isOptional);
  const byName = new Map(own.map((one) => [one.name, one]));
  const [clash] = own.flatMap((user) =>
    Object.entries(user.locked?.peers ?? {}).flatMap(([peerName, range]) => {
      const peer = byName.get(peerName);
      if (!peer?.locked || satisfies("npm-engines", String(range), peer.locked.version) !== false) return [];
      // Where the lockfile is behind, npm chooses anew.
      return [user, peer].every(({ locked, spec }) => isIn(locked?.version, spec)) ? { user, peer, range } : [];
    }),
  );
  if (!clash || ["legacy-peer-deps", "force"].some((name) => switchedOn(manager.settings, name))) return undefined;
  const { user, peer, range } = clash;
  const wish = `${user.name} ${user.locked?.version} wants ${peer.name} ${range}`;
  return finding("node/peer-conflict", {
    state: install ? "WARN" : "BLOCKED",
    component: user.name,
    summary: `${wish} beside it, but ${lockfile.name} has ${peer.locked?.version}.`,
    evidence: [fileEvidence(lockfile.name, wish), user.field.evidence(), peer.field.evidence()],
    fix: managerFix(app, "installWithoutPeers"),
  });
}
