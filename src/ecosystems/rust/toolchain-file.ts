import type { Machine } from "../../machine/machine.ts";
import { bareToolchain, channelOf } from "../../machine/managers/rustup/manager.ts";
import { TOOLCHAIN_FILES } from "../../machine/managers/rustup/names.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Folder } from "../../project/folder.ts";
import { systemEvidence } from "../../report/finding.ts";
import { type Remedy, run, unset } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";

export interface Pin {
  readonly channel: string | undefined;
  readonly components: readonly string[];
  readonly targets: readonly string[];
  readonly source: Evidence;
}

/** Why the toolchain that runs is not the pinned one. */
export interface PinBypass extends Remedy {
  readonly reason: string;
  readonly evidence: Evidence;
}

export function readToolchainFile(start: Folder): Pin | undefined {
  const folder = start.nearest(...TOOLCHAIN_FILES);
  const [name] = folder?.matching(TOOLCHAIN_FILES) ?? [];
  if (!folder || name === undefined) return undefined;
  const file = folder.text(name, { refusedBy: "rustup" });
  const channel = file && bareToolchain(name, file.text);
  if (file && channel) {
    folder.text(name, { refusedBy: "rustup", chokesOn: ["utf-8-bom"] });
    return { channel, components: [], targets: [], source: file.evidence(1, channel) };
  }
  const table = folder.toml(name, { refusedBy: "rustup" })?.get("toolchain");
  if (!table) return undefined;
  const [components, targets] = [table.get("components").texts(), table.get("targets").texts()];
  return { channel: table.get("channel").text, components, targets, source: table.get("channel").evidence() };
}

export function findPinBypass(pin: Pin | undefined, tool: Tool, machine: Machine): PinBypass | undefined {
  const channel = channelOf(pin?.channel ?? "");
  if (channel === undefined || tool.version === null || fits(channel, tool.version)) return undefined;
  if (tool.shim?.manager !== "rustup") {
    const command = machine.resolver
      .installs("rust")
      .flatMap((install) => machine.useCommand({ ...tool, install }) ?? [])[0];
    const hint =
      machine.path.find("rustup") || command
        ? "Put rustup's folder first on PATH."
        : "Install Rust with rustup, which follows the file.";
    return {
      reason: `${tool.found} is not rustup's, and ignores that file`,
      evidence: systemEvidence(`the first ${tool.name} on PATH`, tool.found),
      hint,
      fix: run(command, "toolchains"),
    };
  }
  const chosenBy = tool.shim.choice.does === "run" ? tool.shim.choice.chosenBy : undefined;
  if (!chosenBy || TOOLCHAIN_FILES.some((name) => chosenBy.path?.endsWith(name))) return undefined;
  const variable = machine.env.setting("RUSTUP_TOOLCHAIN");
  const overruled = { evidence: chosenBy, hint: "Remove the override." };
  if (variable && chosenBy.source === "env")
    return { ...overruled, reason: "RUSTUP_TOOLCHAIN overrides that file", fix: unset(variable) };
  const fix = run(sh`rustup override unset`, "settings");
  return { ...overruled, reason: "rustup has an override for this folder", fix };
}

export function isNightly(version: string): boolean {
  return /-(?:nightly|dev)/.test(version);
}

function fits(channel: string, version: string): boolean {
  if (channel.startsWith("nightly")) return isNightly(version);
  if (channel.startsWith("beta")) return version.includes("beta");
  return channel.startsWith("stable") || satisfies("prefix", channel, version) !== false;
}
