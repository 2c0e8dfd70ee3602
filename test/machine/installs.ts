import { machineOf } from "../support/machine.ts";
import { PROGRAM } from "../support/memory-host.ts";

export const script = (interpreter) => ({ text: `#!${interpreter}\n`, executable: true });

/** The executable at `path` in a world, where it is a plain program unless the world says otherwise. */
export function located(path, world) {
  const { machine } = machineOf({ ...world, files: { [path]: PROGRAM, ...world.files } });
  return { executable: { found: path, path, realPath: machine.disk.realPath(path), chain: [] }, machine };
}

/** dpkg's files for these packages. One with an `architecture` can be installed for several. */
export function debian(...packages) {
  const stanzas = packages.map(({ name, version, status = "install ok installed", architecture }) => {
    const multiArch = architecture ? `Architecture: ${architecture}\nMulti-Arch: same\n` : "";
    return `Package: ${name}\nStatus: ${status}\n${multiArch}Version: ${version}\n`;
  });
  const lists = packages.map(({ name, holds, architecture }) => [
    `/var/lib/dpkg/info/${name}${architecture ? `:${architecture}` : ""}.list`,
    `/.\n${holds.join("\n")}\n`,
  ]);
  return { "/var/lib/dpkg/status": stanzas.join("\n"), ...Object.fromEntries(lists) };
}
