import type { MachineView } from "../machine/view.ts";
import { distributionOf } from "./distribution.ts";
import type { Installer } from "./installers.ts";
import { Offers } from "./offers.ts";

/** The generated tables are Debian 12's. Later releases dropped some packages, and renamed many for 64-bit time. */
export function inThisRelease(name: string, installer: Installer, machine: MachineView): string | undefined {
  if (installer.key !== "apt" || isTablesRelease(installer, machine)) return name;
  const offers = new Offers(installer, machine);
  return [name, `${name}t64`].find((one) => offers.versionOf(one) !== null);
}

export function isTablesRelease({ key }: Installer, machine: MachineView): boolean {
  return key === "apt" && distributionOf(machine).releaseNames.includes("bookworm");
}
