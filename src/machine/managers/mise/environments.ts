import { firstFound } from "../../../collections.ts";
import { valueAt } from "../../../formats/parsed.ts";
import { parseToml } from "../../../formats/toml/index.ts";
import { type MachineView, xdgFolder } from "../../view.ts";

/** The environments whose files mise reads in `folder`, with commas between: from `MISE_ENV`, or the nearest miserc. */
export function miseEnvironments(machine: MachineView, folder: string): string | undefined {
  const { disk, env } = machine;
  const exported = env.get("MISE_ENV");
  if (exported !== undefined) return exported;
  const configHome = xdgFolder(machine, "CONFIG");
  const own = env.get("MISE_CONFIG_DIR") ?? (configHome && disk.path.join(configHome, "mise"));
  const files = [
    ...disk
      .ancestors(folder)
      .flatMap((one) => [".miserc.toml", ".config/miserc.toml"].map((name) => disk.path.join(one, name))),
    ...(own ? [disk.path.join(own, "miserc.toml")] : []),
  ];
  return firstFound(files, (file) => {
    const named = valueAt(disk.isFile(file) ? disk.parsed(file, parseToml)?.value : undefined, "env");
    return named === undefined
      ? undefined
      : [named]
          .flat()
          .filter((one) => typeof one === "string")
          .join(",");
  });
}
