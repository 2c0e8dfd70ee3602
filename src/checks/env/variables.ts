import type { Observation } from "../../ecosystems/ecosystem.ts";
import { type Finding, finding, presenceEvidence } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import type { Setting } from "../../report/setting.ts";

export interface VariableFacts {
  /** Names only: the value may hold a password in a form that nothing would recognise. */
  readonly badProxies: readonly string[];
  readonly lostTemp: Setting | undefined;
  /** Go begins each build by making a folder there. */
  readonly buildsInTemp: boolean;
}

const PROXIES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"];

export function observeVariables({ machine: { env, disk, system }, project }: Observation): VariableFacts {
  const isWindows = system.os === "win32";
  const temp = isWindows ? (env.setting("TMP") ?? env.setting("TEMP")) : env.setting("TMPDIR");
  const isLost = temp && !/^[\\/]{2}/.test(temp.value) && !disk.stat(project.root.pathOf(temp.value));
  const proxies = isWindows ? PROXIES.filter((name) => name === name.toUpperCase()) : PROXIES;
  return {
    badProxies: project.subprojects.length === 0 ? [] : proxies.filter((name) => isMalformedProxy(env.get(name))),
    lostTemp: isLost ? temp : undefined,
    buildsInTemp: project.subprojects.some(({ ecosystem }) => ecosystem === "go") && !env.get("GOTMPDIR"),
  };
}

/** Most tools take `host:port` without a scheme. */
function isMalformedProxy(value: string | undefined): boolean {
  if (value === undefined) return false;
  try {
    const { protocol, hostname, pathname, hash } = new URL(value.includes("://") ? value : `http://${value}`);
    return (
      !/^(?:https?|socks\w{0,2}):$/.test(protocol) || /["']/.test(hostname) || pathname.startsWith("//") || hash !== ""
    );
  } catch {
    return true;
  }
}

export function lostTempFolder({ lostTemp, buildsInTemp }: VariableFacts): Finding | undefined {
  if (!lostTemp) return undefined;
  return finding("env/temp-folder-missing", {
    state: buildsInTemp ? "BLOCKED" : "WARN",
    component: lostTemp.name,
    summary: `${lostTemp.name} names ${lostTemp.value}, which does not exist.`,
    evidence: [lostTemp.source],
    fix: unset(lostTemp),
  });
}

export function malformedProxy({ badProxies }: VariableFacts): Finding | undefined {
  const [name] = badProxies;
  if (name === undefined) return undefined;
  const evidence = badProxies.map((one) => presenceEvidence(one, "set"));
  return finding("env/proxy-malformed", {
    component: name,
    summary: `${name} is not a valid proxy address.`,
    evidence,
  });
}
