import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { App } from "./app.ts";
import { isIn } from "./releases.ts";
import { originOf } from "./settings.ts";

const CREDENTIALS = ["_auth", "_authToken", "_authtoken", "_password", "username"];

/** From version 9, npm wants each credential to name its registry. Only keys are quoted here. */
export function credentialsAreScoped(app: App): Finding | undefined {
  const { manager } = app;
  if (manager.name !== "npm") return undefined;
  const [first] = manager.configuration.npmrcs.flatMap(({ path, entries }) =>
    entries.flatMap(({ section, key, value, line }) =>
      section === "" && value !== "" && CREDENTIALS.includes(key) ? { path, key, line } : [],
    ),
  );
  if (!first || !isIn(manager.version, ">=9")) return undefined;
  return finding("node/credential-unscoped", {
    component: "npm",
    summary: `${first.path} sets ${first.key} without naming a registry, which npm ${manager.version} does not accept.`,
    evidence: [fileEvidence(first.path, `sets ${first.key}`, first.line)],
    fix: runIn(app.folder, sh`npm config fix`, "settings"),
  });
}

/** GitHub's registry wants a token even for public packages. pnpm and the others keep theirs in files that are not read. */
export function registryHasToken({ manager, direct, install }: App): Finding | undefined {
  const { flavour, settings, configuration } = manager;
  if (flavour !== "npm" && flavour !== "yarn-classic") return undefined;
  const entries = [...configuration.npmrcs, ...configuration.yarnrcs].flatMap((file) => file.entries);
  const keys = entries.map(({ key }) => key);
  const registries = keys.filter((key) => key.endsWith(":registry") && isOfGitHub(settings(key)?.value ?? ""));
  if (registries.length === 0) return undefined;
  const isSignedIn = [...keys, ...Object.keys(configuration.variables)].some(
    (key) => isOfGitHub(key) || CREDENTIALS.includes(key) || /^(?:npm_config|yarn)_.*auth/i.test(key),
  );
  const scopes = new Set(registries.map((key) => key.slice(0, -":registry".length)));
  const user = direct.find(({ dependency, locked }) => locked && scopes.has(scopeOf(dependency.name)));
  const registry = user && settings(`${scopeOf(user.dependency.name)}:registry`);
  if (isSignedIn || !user || !registry) return undefined;
  return finding("node/registry-token-missing", {
    state: install ? "INFO" : "WARN",
    component: user.dependency.name,
    summary: `${originOf(registry)} takes ${user.dependency.name} from GitHub Packages, and no .npmrc has a token for that registry.`,
    evidence: [registry.source, user.dependency.field.evidence()],
  });
}

function isOfGitHub(address: string): boolean {
  return address.includes(".pkg.github.");
}

function scopeOf(name: string): string {
  return name.split("/", 1)[0] ?? name;
}
