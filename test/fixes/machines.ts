import { planFor } from "../../src/fixes/plan.ts";
import { toolNamed } from "../../src/report/subject.ts";
import { machineOf } from "../support/machine.ts";
import { overlay } from "../support/memory-host.ts";

export const LISTS = "/var/lib/apt/lists";

export const aptList = (versions) =>
  Object.entries(versions)
    .map(([name, version]) => `Package: ${name}\nSource: other\nVersion: ${version}\nPriority: optional\n`)
    .join("\n");

export const linux = (installer, release, files = {}) => ({
  user: "root",
  tools: { [installer]: "" },
  files: { "/etc/os-release": release.replaceAll(";", "\n"), ...files },
});

const withLists = { [`${LISTS}/main_Packages`]: aptList({ bash: "5.2" }) };
export const DEBIAN = linux("apt-get", "NAME=Debian;ID=debian;VERSION_ID=12;VERSION_CODENAME=bookworm", withLists);
export const DEBIAN_13 = linux("apt-get", "NAME=Debian;ID=debian;VERSION_ID=13;VERSION_CODENAME=trixie", withLists);
export const UBUNTU = linux("apt-get", 'NAME=Ubuntu;ID=ubuntu;ID_LIKE=debian;VERSION_ID="24.04"', withLists);
export const onDebian = (change) => overlay(DEBIAN, change);

/** "go" is any Go, "go>=1.22" a floor and "node@22" a line. */
export function tool(wanted) {
  const [name, sign, version] = wanted.split(/(>=|@)/);
  return { do: "install", subject: toolNamed(name), version, isFloor: sign === ">=" };
}

/** The plan for a block with each of these fixes. */
export function planOf(world, ...fixes) {
  const findings = fixes.map((one) => {
    const fix = typeof one === "string" ? tool(one) : one;
    const component = fix.component ?? fix.subject?.name ?? "other";
    return { rule_id: "tool/missing", state: "BLOCKED", component, summary: "", evidence: [], fix };
  });
  return planFor(findings, machineOf(world).machine);
}

/** Each step's command, or its hint where it is done by hand. */
export const stepsOf = (world, ...fixes) => planOf(world, ...fixes).map(({ command, hint }) => command ?? hint);
