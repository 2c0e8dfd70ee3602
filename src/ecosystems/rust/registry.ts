import table from "../../../rules/rust.json" with { type: "json" };
import { remembered } from "../../collections.ts";
import { parseToml } from "../../formats/toml/index.ts";
import type { MachineView } from "../../machine/view.ts";
import { type Field, readField } from "../../project/field.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Setting } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import { type Steps, stepAt } from "../../versions/steps.ts";
import { cargoHome } from "./cargo-config.ts";
import type { LockedCrate } from "./lockfile.ts";

/** cargo writes a published manifest itself, with `rust-version` among its first lines. */
const HEAD_BYTES = 2048;
const MINIMUM_RUST = new Map<string, Steps>(Object.entries(table.minimumRust));

/** What is known of locked crates: from the sources that cargo has unpacked, or else from our table. */
export interface Registry {
  manifestOf(crate: LockedCrate): Field | undefined;
  minimumRust(crate: LockedCrate): { readonly spec: string; readonly source?: Evidence } | undefined;
}

export function openRegistry(vendor: Setting | undefined, machine: MachineView): Registry {
  const { disk } = machine;
  const home = cargoHome(machine);
  const sources = home && disk.path.join(home, "registry", "src");
  const unpacked = (): string[] => (sources ? disk.names(sources).map((name) => disk.path.join(sources, name)) : []);
  const stores = vendor ? [disk.path.resolve(vendor.base ?? "", vendor.value)] : unpacked();
  const folders = new Map(stores.flatMap((store) => disk.names(store).map((name) => [name, store] as const)));
  const pathOf = ({ name, version }: LockedCrate): string | undefined => {
    // In a vendor folder, one release of each crate goes by the name alone.
    const folder = folders.has(`${name}-${version}`) ? `${name}-${version}` : name;
    const store = folders.get(folder);
    return store && disk.path.join(store, folder, "Cargo.toml");
  };
  const manifests = new Map<LockedCrate, Field | undefined>();
  return {
    manifestOf: (crate) => remembered(manifests, crate, () => readField(pathOf(crate), parseToml, disk)),
    minimumRust(crate) {
      const path = pathOf(crate);
      const head = path === undefined ? undefined : disk.slice(path, HEAD_BYTES)?.toString();
      const [line, declared] = /^rust-version = "([\d.]+)"/m.exec(head ?? "") ?? [];
      if (path !== undefined) return declared ? { spec: declared, source: fileEvidence(path, line) } : undefined;
      const spec = stepAt(MINIMUM_RUST.get(crate.name), crate.version);
      return spec === undefined ? undefined : { spec };
    },
  };
}
