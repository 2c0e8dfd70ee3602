import { libraryNameOf, libraryOf, packagesFor } from "../machine/libraries/names.ts";
import type { MachineView } from "../machine/view.ts";
import type { LibrarySubject } from "../report/subject.ts";
import type { Action } from "./action.ts";
import { inThisRelease, isTablesRelease } from "./debian-release.ts";
import { distributionOf } from "./distribution.ts";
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
    const names = packagesFor(subject, installer.key)?.flatMap((one) => inThisRelease(one, installer, machine) ?? []);
    if (!names?.[0]) continue;
    const offered = range && offeredVersion(subject, names[0], installer, machine);
    if (offered && !takes({ ranges: [{ grammar: "policy", range }] }, offered)) unfit ??= offered;
    else return { stage, hint: `Install ${name}.`, packages: { installer, names } };
  }
  if (unfit === undefined) return searchAction(subject, machine);
  const why = `${distributionOf(machine).title} has ${unfit}, which will not do.`;
  return { stage, hint: `Install ${name} ${range} from its source. ${why}` };
}

/** The package lists take a quarter of a second to read, so they are passed over where the table's version will do. */
function offeredVersion(
  subject: LibrarySubject,
  name: string,
  installer: Installer,
  machine: MachineView,
): string | undefined {
  const known = isTablesRelease(installer, machine) ? libraryOf(subject)?.version : undefined;
  if (known && takes({ ranges: [{ grammar: "policy", range: subject.range ?? "*" }] }, known)) return known;
  return new Offers(installer, machine).versionOf(name) ?? known;
}
