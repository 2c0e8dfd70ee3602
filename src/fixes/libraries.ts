import { debianPackagesFor, libraryNameOf, libraryOf, packageFor } from "../machine/libraries/names.ts";
import { DEBIAN_RELEASES, type DebianRelease } from "../machine/libraries/rows.ts";
import type { MachineView } from "../machine/view.ts";
import type { LibrarySubject } from "../report/subject.ts";
import type { Action } from "./action.ts";
import { inThisRelease } from "./debian-release.ts";
import { debianReleaseOf, distributionOf } from "./distribution.ts";
import type { Installer } from "./installers.ts";
import { Offers } from "./offers.ts";
import { searchAction } from "./search.ts";
import { takes } from "./wanted.ts";

/** Installs a library with the first installer that has it in a version that will do. */
export function libraryAction(subject: LibrarySubject, installers: readonly Installer[], machine: MachineView): Action {
  const name = libraryNameOf(subject) ?? subject.name;
  const { range } = subject;
  const stage = "system-packages";
  let unfit: string | undefined;
  for (const installer of installers) {
    const names = libraryPackages(subject, installer, machine);
    if (!names[0]) continue;
    const offered = range && offeredVersion(subject, names[0], installer, machine);
    if (offered && !takes({ ranges: [{ grammar: "policy", range }] }, offered)) unfit ??= offered;
    else return { stage, hint: `Install ${name}.`, packages: { installer, names } };
  }
  if (unfit === undefined && !isOnlyInOtherRelease(subject, machine)) return searchAction(subject, machine);
  const has = unfit === undefined ? `no package with ${subject.name}` : `${unfit}, which will not do`;
  const wanted = [name, range].filter(Boolean).join(" ");
  return { stage, hint: `Install ${wanted} from its source. ${distributionOf(machine).title} has ${has}.` };
}

/** None where no package is known. */
export function libraryPackages(
  subject: LibrarySubject,
  installer: Installer,
  machine: MachineView,
): readonly string[] {
  if (installer.key === "apt") return inThisRelease((one) => debianPackagesFor(subject, one), installer, machine);
  return [packageFor(subject, installer.key) ?? []].flat();
}

function isOnlyInOtherRelease(subject: LibrarySubject, machine: MachineView): boolean {
  const isPackaged = (release: DebianRelease): boolean => debianPackagesFor(subject, release).length > 0;
  const own = debianReleaseOf(machine);
  return own !== undefined && !isPackaged(own) && DEBIAN_RELEASES.some(isPackaged);
}

/** The package lists take a quarter of a second to read, so they are passed over where the table's version will do. */
function offeredVersion(
  subject: LibrarySubject,
  name: string,
  installer: Installer,
  machine: MachineView,
): string | undefined {
  const release = installer.key === "apt" ? debianReleaseOf(machine) : undefined;
  const known = release && libraryOf(subject)?.debian[release]?.version;
  if (known && takes({ ranges: [{ grammar: "policy", range: subject.range ?? "*" }] }, known)) return known;
  return new Offers(installer, machine).versionOf(name) ?? known;
}
