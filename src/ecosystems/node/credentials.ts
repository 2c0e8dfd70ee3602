import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import type { App } from "./app.ts";
import { managerFix } from "./commands.ts";
import { behaves } from "./releases.ts";
import { entriesOf, originOf, registryKey } from "./settings.ts";

const CREDENTIALS = ["_auth", "_authToken", "_authtoken", "_password", "username"];

/** From version 9, npm wants each credential to name its registry. Only keys are quoted here. */
export function credentialsAreScoped(app: App): Finding | undefined {
  const { manager } = app;
  const first = entriesOf(manager.configuration.npmrcs).find(
    ({ section, key, value }) => section === "" && value !== "" && CREDENTIALS.includes(key),
  );
  if (!first || !behaves(manager, "wants-scoped-credentials")) return undefined;
  return finding("node/credential-unscoped", {
    component: "npm",
    summary: `${first.path} sets ${first.key} without naming a registry, which npm ${manager.version} does not accept.`,
    evidence: [fileEvidence(first.path, `sets ${first.key}`, first.line)],
    fix: managerFix(app, "scopeCredentials", "settings"),
  });
}

/** GitHub's registry wants a token even for public packages. pnpm and the others keep theirs in files that are not read. */
export function registryHasToken({ manager, direct, install }: App): Finding | undefined {
  const { flavour, settings, configuration } = manager;
  if (flavour !== "npm" && flavour !== "yarn-classic") return undefined;
  const keys = entriesOf([...configuration.npmrcs, ...configuration.yarnrcs]).map(({ key }) => key);
  const registries = keys.filter((key) => key.endsWith(":registry") && isOfGitHub(settings(key)?.value ?? ""));
  if (registries.length === 0) return undefined;
  const isSignedIn = [...keys, ...Object.keys(configuration.variables)].some(
    (key) => isOfGitHub(key) || CREDENTIALS.includes(key) || /^(?:npm_config|yarn)_.*auth/i.test(key),
  );
  const user = direct.find(({ name, locked }) => locked && registries.includes(registryKey(name)));
  const registry = user && settings(registryKey(user.name));
  if (isSignedIn || !user || !registry) return undefined;
  return finding("node/registry-token-missing", {
    state: install ? "INFO" : "WARN",
    component: user.name,
    summary: `${originOf(registry)} takes ${user.name} from GitHub Packages, and no .npmrc has a token for that registry.`,
    evidence: [registry.source, user.field.evidence()],
  });
}

function isOfGitHub(address: string): boolean {
  return address.includes(".pkg.github.");
}
