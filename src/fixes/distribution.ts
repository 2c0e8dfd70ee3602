import { DEBIAN_RELEASES, type DebianRelease } from "../machine/libraries/rows.ts";
import type { MachineView } from "../machine/view.ts";

export interface Distribution {
  /** "Debian 12". */
  readonly title: string;
  /** Its own id, then those of the distributions that it derives from. */
  readonly ids: readonly string[];
  /** The names under which `rules/installers/releases.json` may know its release. */
  readonly releaseNames: readonly string[];
}

export function distributionOf({ system, disk }: MachineView): Distribution {
  if (system.os === "win32") return { title: "winget", ids: [], releaseNames: ["windows"] };
  const text = (system.os === "linux" && (disk.text("/etc/os-release") ?? disk.text("/usr/lib/os-release"))) || "";
  const field = (name: string): string => new RegExp(`^${name}=["']?([^"'\\r\\n]*)`, "m").exec(text)?.[1]?.trim() ?? "";
  const ids = `${field("ID")} ${field("ID_LIKE")}`.split(" ").filter(Boolean);
  const version = field("VERSION_ID");
  const numbers = version.split(".");
  // Derivatives of Debian and Ubuntu have numbers of their own, and keep the codename. Those of RHEL keep the number.
  const numbered = ids.filter((id, index) => index === 0 || id === "rhel");
  return {
    title: `${field("NAME").replace(/ (?:GNU\/)?Linux$/, "") || "This system"} ${version}`.trim(),
    ids,
    releaseNames: [
      ...["UBUNTU_CODENAME", "DEBIAN_CODENAME", "VERSION_CODENAME"].map(field),
      ...numbered.flatMap((id) => [2, 1].map((length) => `${id} ${numbers.slice(0, length).join(".")}`)),
    ],
  };
}

/** The machine's release, if the generated tables are made from it. */
export function debianReleaseOf(machine: MachineView): DebianRelease | undefined {
  const { releaseNames } = distributionOf(machine);
  return DEBIAN_RELEASES.find((name) => releaseNames.includes(name));
}
