import type { LibrarySubject } from "../../report/subject.ts";
import { matching } from "../glob.ts";
import { homebrewPrefixes } from "../prefixes.ts";
import type { MachineView } from "../view.ts";
import { existing, listedIn, prefixOf } from "./folders.ts";
import { notFound, type Outcome } from "./outcome.ts";
import { foldersFor, once, type Scope } from "./scope.ts";
import { isInStore } from "./toolchain.ts";

const DEFINITION = /(?:A[CU]_DEFUN(?:_ONCE)?|AU_ALIAS|m4_defun|m4_define)\(\s*\[?(\w+)/g;

/** As aclocal would find an autoconf macro. */
export function findMacro(subject: LibrarySubject, { machine, prefixes }: Scope): Outcome {
  const { disk, path } = machine;
  const usual = [...prefixes.map((one) => disk.path.join(one, "share/aclocal")), ...aclocalFolders(machine)];
  const folders = foldersFor(subject, usual, machine);
  const files = folders.flatMap((folder) =>
    disk.names(folder).flatMap((name) => (name.endsWith(".m4") ? disk.path.join(folder, name) : [])),
  );
  // There may be 600 files, and most are named after their macro.
  const lower = subject.name.toLowerCase();
  const likely = files.filter((file) => lower.includes(disk.path.basename(file, ".m4")));
  const found = [...likely, ...files].find((file) => macrosIn(file, machine).has(subject.name));
  if (found) return { is: "present", path: found };
  const aclocal = path.find("aclocal");
  const doubt = aclocal && isInStore(aclocal, machine) ? "Nix or Guix chooses where aclocal looks" : undefined;
  return notFound(subject, { folders, doubt });
}

function macrosIn(file: string, machine: MachineView): ReadonlySet<string> {
  return once(machine, `macros ${file}`, () => {
    const definitions = [...(machine.disk.text(file) ?? "").matchAll(DEFINITION)];
    return new Set(definitions.map(([, name = ""]) => name));
  });
}

function aclocalFolders(machine: MachineView): readonly string[] {
  return once(machine, "aclocal folders", () => {
    const { disk, path } = machine;
    const aclocal = path.find("aclocal");
    const own = aclocal ? [prefixOf(aclocal, machine), disk.path.resolve(aclocal, "..", "..")] : [];
    const prefixes = [...own, ...homebrewPrefixes(machine), "/usr", "/usr/local"];
    const shared = prefixes.flatMap((prefix) => matching(disk, prefix, "share/aclocal*"));
    const listed = shared.flatMap((folder) => disk.text(disk.path.join(folder, "dirlist"))?.match(/^\/.*/gm) ?? []);
    return existing(disk, [...listedIn(machine, "ACLOCAL_PATH"), ...shared, ...listed]);
  });
}
