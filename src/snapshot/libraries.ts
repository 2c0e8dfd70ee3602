import { groupBy, sortedBy } from "../collections.ts";
import { programOf } from "../machine/libraries/cmake-modules.ts";
import { searchedLibraries, searchLibrary, unseenVariable } from "../machine/libraries/index.ts";
import { libraryNameOf, libraryOf } from "../machine/libraries/names.ts";
import { gapsOf } from "../machine/libraries/outcome.ts";
import type { MachineView } from "../machine/view.ts";
import { type PlacedNeed, stateIfAbsent } from "../needs/need.ts";
import type { RecordedLibrary } from "../report/snapshot.ts";
import { type LibrarySubject, libraryBy } from "../report/subject.ts";

/** The libraries that the main build asks for, and those that it looks for. */
export function collectLibraries(needs: readonly PlacedNeed[], machine: MachineView): RecordedLibrary[] {
  const asked = needs
    .filter((need) => need.sideReason === undefined && stateIfAbsent(need) !== "PASS")
    .flatMap(({ anyOf }) => anyOf.flatMap((subject) => (subject.kind === "library" ? subject : [])))
    .filter(isLibrary);
  // A configure script tries many a header of the system's own.
  const probed = searchedLibraries(machine).filter(
    (subject) => isLibrary(subject) && (subject.by === "pkg-config" || subject.by === "cmake" || libraryOf(subject)),
  );
  const [needed, optional] = [groupBy(asked, nameOf), groupBy(probed, nameOf)];
  const others = [...optional].filter(([name]) => !needed.has(name));
  return [
    ...inOrder([...needed].map(([name, lookups]) => libraryFoundBy(name, lookups, true, machine))),
    ...inOrder(others.map(([name, lookups]) => libraryFoundBy(name, lookups, false, machine))),
  ];
}

/** Not a macro, a program that CMake finds, or a part of the compiler. */
function isLibrary(subject: LibrarySubject): boolean {
  const isProgram = subject.by === "cmake" && programOf(subject) !== undefined;
  return subject.by !== "m4" && !isProgram && libraryOf(subject)?.comesWith === undefined;
}

function nameOf(subject: LibrarySubject): string {
  return libraryNameOf(subject) ?? (subject.by === "link" ? `lib${subject.name}` : subject.name);
}

function inOrder(libraries: RecordedLibrary[]): RecordedLibrary[] {
  return sortedBy(libraries, ({ name }) => name);
}

function libraryFoundBy(
  name: string,
  lookups: readonly LibrarySubject[],
  isNeeded: boolean,
  machine: MachineView,
): RecordedLibrary {
  const outcomes = lookups.map((subject) => searchLibrary(subject, machine));
  const copies = [
    ...outcomes.flatMap((outcome) => (outcome.is === "present" ? outcome : [])),
    ...outcomes.flatMap(gapsOf).flatMap(({ unfit }) => unfit ?? []),
  ];
  const copy = copies.find(({ version }) => version) ?? copies[0];
  if (!copy) {
    const isUnknown =
      outcomes.some(({ is }) => is === "unknown") || lookups.some((one) => unseenVariable(one, machine));
    return { name, state: isUnknown ? "unknown" : "absent", is_needed: isNeeded };
  }
  // A header or a link library has no version of its own.
  const whole = copy.version ? undefined : searchLibrary(libraryBy("name", name), machine);
  const version = whole?.is === "present" ? whole.version : copy.version;
  return { name, state: "present", version, path: copy.path, is_needed: isNeeded };
}
