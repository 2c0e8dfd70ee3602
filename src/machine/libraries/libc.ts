import { libraryBy } from "../../report/subject.ts";
import { ElfFile } from "../disk-versions/elf.ts";
import { gnuArch, libcFamily } from "../platform.ts";
import type { MachineView } from "../view.ts";
import { searchLibrary } from "./index.ts";
import { once } from "./scope.ts";

const MOST_BYTES = 1024 * 1024;
const SYMBOL_BYTES = 24;
/** Where a symbol names its section. That is 0 for one that the library only uses. */
const SECTION_AT = 6;
/** These lie in a small static library or in the compiler. */
const NOT_SHARED = /^(?:at_?(?:quick_)?exit|pthread_atfork|alloca|[fl]?stat\w*|fstatat|mknod\w*|main|__builtin_\w+)$/;

/** Whether the C library has a function; `undefined` where its symbols cannot be read, as on macOS and Windows. */
export function hasLibcFunction(name: string, machine: MachineView): boolean | undefined {
  const { table, names } = once(machine, "libc symbols", () => readSymbols(machine));
  if (!table || !names || NOT_SHARED.test(name)) return undefined;
  // A name may be stored as the end of a longer one. A symbol starts with the offset of its name.
  const offset = Buffer.alloc(4);
  for (let at = names.indexOf(`${name}\0`); at !== -1; at = names.indexOf(`${name}\0`, at + 1)) {
    offset.writeUInt32LE(at);
    for (let symbol = table.indexOf(offset); symbol !== -1; symbol = table.indexOf(offset, symbol + 1)) {
      const isWhole = symbol % SYMBOL_BYTES === 0 && symbol + SYMBOL_BYTES <= table.length;
      if (isWhole && table.readUInt16LE(symbol + SECTION_AT) !== 0) return true;
    }
  }
  return false;
}

function readSymbols(machine: MachineView): { table?: Buffer; names?: Buffer } {
  const path = machine.system.os === "linux" ? libcPath(machine) : undefined;
  const file = path === undefined ? undefined : new ElfFile(machine.disk, path);
  return { table: file?.startOf(".dynsym", MOST_BYTES), names: file?.startOf(".dynstr", MOST_BYTES) };
}

function libcPath(machine: MachineView): string | undefined {
  if (libcFamily(machine) === "musl") return `/lib/ld-musl-${gnuArch(machine.system.arch)}.so.1`;
  const glibc = searchLibrary(libraryBy("soname", "libc.so.6"), machine);
  return glibc.is === "present" ? glibc.path : undefined;
}
