import { firstFound } from "../collections.ts";
import { DEBIAN_RELEASES, type DebianRelease } from "../machine/libraries/rows.ts";
import type { MachineView } from "../machine/view.ts";
import { debianReleaseOf } from "./distribution.ts";
import type { Installer } from "./installers.ts";
import { Offers } from "./offers.ts";

/**
 * The packages to ask apt for, of those that the generated tables give for each release. One that it lacks would fail
 * the whole command, so on any other release, such as Ubuntu's, its own lists decide.
 */
export function inThisRelease(
  packagesIn: (release: DebianRelease) => readonly string[],
  apt: Installer,
  machine: MachineView,
): readonly string[] {
  const release = debianReleaseOf(machine);
  if (release) return packagesIn(release);
  const [oldest] = DEBIAN_RELEASES;
  const offers = new Offers(apt, machine);
  const offered = firstFound(DEBIAN_RELEASES, (one) => {
    // Without lists that can be read, only the oldest release's names are trusted.
    const isOffered = (name: string): boolean =>
      one === oldest ? offers.versionOf(name) !== null : typeof offers.versionOf(name) === "string";
    // Many packages were renamed for 64-bit time.
    const names = packagesIn(one).flatMap((name) => [name, `${name}t64`].find(isOffered) ?? []);
    return names.length > 0 ? names : undefined;
  });
  return offered ?? [];
}
