import { unique } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { satisfies } from "../../versions/index.ts";
import type { App } from "./app.ts";
import { enforcesDevEngines } from "./enforcement.ts";
import type { Refusal } from "./manifest.ts";
import { pnpmRefusals } from "./pnpm-workspace.ts";
import { isIn } from "./releases.ts";
import { switchedOn } from "./settings.ts";

const DEV_ENGINES_KEYS = ["runtime", "packageManager", "os", "cpu", "libc"];
const FROM_GIT = /^(?:git[+:@]|(?:github|gitlab|bitbucket|gist):|\w[\w.-]*\/[\w.-]+(?:#|$)|https:.*\.git(?:#|$))/;

/** One finding for each kind of refusal, with the other places as evidence. */
export function manifestIsAccepted(app: App & { workspaceRefusals: readonly Refusal[][] }): Finding[] {
  const { name } = app.manager;
  const own = name === "npm" ? npmRefusals(app) : name === "pnpm" ? pnpmRefusals(app) : [];
  return [...own, ...app.workspaceRefusals].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { clause, fields, ...remedy } = first;
    return finding("node/manifest-refused", {
      component: name,
      summary: `${fields[0].file.name} ${clause}${others.length > 0 ? ` (and ${others.length} more like it)` : ""}.`,
      evidence: [...fields, ...(others[0]?.fields ?? [])].map((field) => field.evidence()),
      ...remedy,
    });
  });
}

function npmRefusals({ root, manifests, direct, manager }: App): Refusal[][] {
  if (!root) return [];
  // npm links each member into the root, whatever range the root asks for.
  const members = new Set(root.json.get("workspaces").exists ? manifests.map(({ json }) => json.get("name").text) : []);
  const protocols = direct
    .filter(({ dependency }) => /^(?:workspace|catalog|link|patch|portal):/.test(dependency.spec))
    .filter(({ manifest, dependency }) => manifest !== root || !members.has(dependency.name))
    .map(
      ({ dependency: { name, spec, field } }): Refusal => ({
        clause: `asks for ${name} as "${spec}", a kind of range that npm does not know`,
        fields: [field],
        hint: "Install with pnpm, Yarn or Bun, whichever the project is written for.",
      }),
    );
  const keys = (enforcesDevEngines(manager) ? root.json.get("devEngines").entries() : [])
    .filter(([key]) => !DEV_ENGINES_KEYS.includes(key))
    .map(
      ([key, field]): Refusal => ({
        clause: `has devEngines.${key}, which npm ${manager.version} takes for a mistake`,
        fields: [field],
        hint: "Move it under devEngines.runtime or devEngines.packageManager, or use an npm before 10.9.",
      }),
    );
  // npm compares the two as text: a version inside the range is refused too.
  const overrides = root.dependencies.flatMap(({ name, spec, field }): Refusal[] => {
    const override = root.json.get("overrides", name);
    const forced = override.text ?? spec;
    const isAsked = forced === spec || forced === root.json.get("devDependencies", name).text;
    if (isAsked || /^(?:\$|\*?$)/.test(forced) || members.has(name) || !isIn(manager.version, ">=8.3")) return [];
    const hint = `Give both the same range, or write the override as "$${name}".`;
    return [
      { clause: `asks for ${name} as "${spec}", and overrides it with "${forced}"`, fields: [override, field], hint },
    ];
  });
  return [protocols, keys, overrides];
}

/** An address may hold a token, so only the package is named. */
export function sourcesAreAllowed(app: App): Finding[] {
  const { manager, direct, required, lockfile, install, folder } = app;
  if (manager.name !== "npm" || !isIn(manager.version, ">=11.10")) return [];
  const fetched = [
    ...direct.flatMap(({ dependency: { name, spec, kind }, locked }) =>
      locked || kind === "optionalDependencies" ? [] : { name, address: spec },
    ),
    ...required.flatMap(({ name, resolved }) => (resolved ? { name, address: resolved } : [])),
  ].filter(({ name, address }) => FROM_GIT.test(address) || isRemote(name, address, app));
  const own = new Set(
    direct.filter(({ dependency }) => /[:/]/.test(dependency.spec)).map((one) => one.dependency.name),
  );
  const file = lockfile?.name ?? folder.nameOf("package.json");
  return ["git", "remote"].flatMap((kind) => {
    const setting = manager.settings(`allow-${kind}`);
    const allowed = setting?.value ?? (isIn(manager.version, ">=12") ? "none" : "all");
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
  const registry = (settings(`${name.split("/", 1)[0]}:registry`) ?? settings("registry"))?.value;
  const isRewritten = !/^(?:npmjs|never)$/.test(settings("replace-registry-host")?.value ?? "npmjs");
  if (isRewritten || registry?.includes("${")) return false;
  return registry === undefined || !address.startsWith(registry.replace(/\/?$/, "/"));
}

/** Only among the root's own dependencies, where npm has no way round by nesting a second copy. */
export function peersAgree(app: App): Finding[] {
  const { root, direct, manager, lockfile, install } = app;
  const { name, version, settings } = manager;
  if (name !== "npm" || !lockfile || root?.json.get("overrides").exists) return [];
  const own = direct.filter(
    ({ manifest, dependency }) => manifest === root && dependency.kind !== "optionalDependencies",
  );
  const byName = new Map(own.map((one) => [one.dependency.name, one]));
  const clashes = own.flatMap((user) =>
    Object.entries(user.locked?.peers ?? {}).flatMap(([peerName, range]) => {
      const peer = byName.get(peerName);
      if (!peer?.locked || satisfies("npm-engines", String(range), peer.locked.version) !== false) return [];
      // Where the lockfile is behind, npm chooses anew.
      const isSettled = [user, peer].every(({ locked, dependency }) => isIn(locked?.version, dependency.spec));
      return isSettled ? { user, peer, range } : [];
    }),
  );
  const [first] = clashes;
  if (!first || !isIn(version, ">=8.6") || switchedOn(settings, "legacy-peer-deps") || switchedOn(settings, "force"))
    return [];
  const { user, peer, range } = first;
  const wish = `${user.dependency.name} ${user.locked?.version} wants ${peer.dependency.name} ${range}`;
  return [
    finding("node/peer-conflict", {
      state: install ? "WARN" : "BLOCKED",
      component: user.dependency.name,
      summary: `${wish} beside it, but ${lockfile.name} has ${peer.locked?.version}.`,
      evidence: [fileEvidence(lockfile.name, wish), user.dependency.field.evidence(), peer.dependency.field.evidence()],
      fix: runIn(app.folder, sh`npm ci --legacy-peer-deps`),
    }),
  ];
}
