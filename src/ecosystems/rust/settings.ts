import { inEnvironment } from "../../project/settings.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import type { Settings } from "../../report/setting.ts";
import type { ToolSettings } from "../ecosystem.ts";
import { variableFor } from "./cargo-config.ts";
import type { RustFacts } from "./facts.ts";

/** For `rules/settings/rust.json`: cargo's own settings, and the environment under the name of each crate in `seekers`. */
export function settingsInUse({ root, config, crates, seekers, machine }: RustFacts): ToolSettings {
  if (!root) return {};
  const hasDependencies = crates.some(({ dependencies }) => dependencies.some(({ local }) => !local));
  const cargo: Settings = (name) => {
    if (name === "directory") return hasDependencies ? config.vendor : undefined;
    return name.startsWith("rustc") ? config.program(name) : undefined;
  };
  const ofCrates = Object.fromEntries(seekers.map((crate) => [crate, inEnvironment(machine)]));
  return { cargo, "cargo-config": config.setting, ...ofCrates };
}

export function configDamaged({ config, root }: RustFacts): Finding[] {
  return (root ? config.damaged : []).map((path) =>
    finding("rust/stale-setting", {
      component: path,
      summary: `cargo reads ${path}, which is not valid TOML.`,
      evidence: [fileEvidence(path, "does not parse")],
      hint: "Mend that file. Any cargo command names the line.",
    }),
  );
}

export function registryUnknown({ crates, config, machine }: RustFacts): Finding | undefined {
  const mayBeKnown = (name: string): boolean =>
    machine.env.presence(variableFor("registries", name, "index")) !== "unset" ||
    config.has("registries", name, "index") ||
    config.has("include");
  const uses = crates.flatMap(({ dependencies }) => dependencies.map(({ registry }) => registry));
  const unknown = uses.find(({ text }) => text && text !== "crates-io" && !mayBeKnown(text));
  if (!unknown?.text) return undefined;
  return finding("rust/registry-unknown", {
    component: unknown.text,
    summary: `${unknown.file.name} takes crates from the registry ${unknown.text}, and no cargo configuration says where that is.`,
    evidence: [unknown.evidence()],
  });
}
