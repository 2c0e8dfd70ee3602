import packages from "../../../rules/packages/crates.json" with { type: "json" };
import table from "../../../rules/rust.json" with { type: "json" };
import { gnuArch, libcFamily } from "../../machine/platform.ts";
import type { Tool } from "../../machine/tool.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import type { Evidence } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import type { Observation } from "../ecosystem.ts";
import { type CargoConfig, readCargoConfig } from "./cargo-config.ts";
import { type Crate, readCrates } from "./crates.ts";
import { type Graph, resolveGraph } from "./graph.ts";
import { type LockedCrate, type Lockfile, readLockfile } from "./lockfile.ts";
import { readManifest } from "./manifest.ts";
import { openRegistry } from "./registry.ts";
import { findPinBypass, type Pin, type PinBypass, readToolchainFile } from "./toolchain-file.ts";

/** What a plain `cargo build` would work with in one folder. */
export interface RustBuild {
  readonly folder: Folder;
  readonly root: Field | undefined;
  readonly crates: readonly Crate[];
  /** The project's own crates that are compiled. */
  readonly built: readonly Crate[];
  readonly lockfile: Lockfile;
  readonly graph: Graph;
  /** The dependencies that may be compiled, and that have a row in a table or a minimum Rust that is not met. */
  readonly notable: readonly LockedCrate[];
  readonly minimumRust: ReadonlyMap<LockedCrate, { readonly spec: string; readonly source?: Evidence }>;
  readonly rustc: Tool | undefined;
  readonly cargo: Tool | undefined;
  /** The triple that rustc builds for by default. */
  readonly host: string;
  readonly config: CargoConfig;
  readonly pin: Pin | undefined;
  readonly pinBypass: PinBypass | undefined;
}

export async function observeBuild({ folder, members, project, machine }: Observation): Promise<RustBuild> {
  const [rustc, cargo] = await Promise.all([machine.tool("rust", folder.path), machine.tool("cargo", folder.path)]);
  const root = readManifest(folder);
  const crates = root ? readCrates(folder, root, members) : [];
  const host = hostTriple(rustc, machine);
  const config = readCargoConfig(folder, project.root, host, machine);
  const triple = config.crossTarget?.value ?? host;
  const lockfile = readLockfile(folder, crates, triple);
  const registry = openRegistry(config.vendor, machine);

  // A patched crate, like one of the project's own, is not the one that the tables know.
  const patched = (root?.get("patch").children() ?? []).flatMap((source) => source.names());
  const own = new Set([...patched, ...crates.map(({ name }) => name)]);
  const locked = [...lockfile.byName].flatMap(([name, releases]) => (own.has(name) ? [] : releases));
  const minimumRust = new Map(
    locked.flatMap((crate) => {
      const minimum = registry.minimumRust(crate);
      return minimum && !satisfies("minimum", minimum.spec, rustc?.version ?? "0.0.0")
        ? [[crate, minimum] as const]
        : [];
    }),
  );
  const hasRow = ({ name }: LockedCrate): boolean => Object.hasOwn(packages, name) || Object.hasOwn(table.broken, name);
  const wanted = locked.filter((crate) => minimumRust.has(crate) || hasRow(crate));
  const graph = resolveGraph({ crates, lockfile, triple, wanted, manifestOf: registry.manifestOf });
  const pin = readToolchainFile(folder);
  return {
    folder,
    root,
    crates,
    built: crates.filter((crate) => graph.sure.has(crate)),
    lockfile,
    graph,
    notable: wanted.filter((crate) => graph.possible.has(crate)),
    minimumRust,
    rustc,
    cargo,
    host,
    config,
    pin,
    pinBypass: cargo && findPinBypass(pin, cargo, machine),
  };
}

function hostTriple(rustc: Tool | undefined, machine: MachineView): string {
  const named = /(?:x86_64|aarch64|i686)-(?:unknown|apple|pc)-[\w-]+$/.exec(rustc?.install?.name ?? "")?.[0];
  if (named) return named;
  const { os, arch } = machine.system;
  if (os === "darwin") return `${gnuArch(arch)}-apple-darwin`;
  if (os === "win32") return `${gnuArch(arch)}-pc-windows-msvc`;
  if (os !== "linux") return `${gnuArch(arch)}-unknown-${os}`;
  return `${gnuArch(arch)}-unknown-linux-${libcFamily(machine) === "musl" ? "musl" : "gnu"}`;
}
