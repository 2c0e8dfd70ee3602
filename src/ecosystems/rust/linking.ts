import { findProgram, hasLinker, LINKER_FLAG } from "../../machine/programs.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, type Findings, finding, systemEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { labelOf, type Setting } from "../../report/setting.ts";
import { toolNamed, tools } from "../../report/subject.ts";
import { satisfies } from "../../versions/index.ts";
import type { CargoConfig } from "./cargo-config.ts";
import type { RustFacts } from "./facts.ts";

/** These lie in its own folders, or in those of Visual Studio. */
const FOUND_BY_RUSTC = /^(?:(?:lld-)?link|rust-lld|llvm-bitcode-linker|wasm-component-ld)(?:\.exe)?$/;
const FIRST_WITH_OWN_LLD = "1.90";

/** With no other linker chosen, rustc starts cc, whatever CC says. */
export function linkerNeeds(build: RustFacts): Need[] {
  const { root, config, host } = build;
  if (!root || chosenLinker(config) || config.crossTarget || host.includes("windows")) return [];
  const needsLd = !hasOwnLld(build) && !inFlags(config, LINKER_FLAG);
  const anyOf: Need["anyOf"] = needsLd ? [{ kind: "compiler", language: "c", commands: ["cc"] }] : tools("cc");
  return [{ anyOf, source: root.evidence(), reason: "rustc needs cc as its linker", rule: "rust/linker-missing" }];
}

export function linkerMissing(facts: RustFacts): Findings {
  const { root, config, host, folder, machine } = facts;
  const [chosen, backEnd] = [chosenLinker(config), inFlags(config, LINKER_FLAG)];
  if (!root || FOUND_BY_RUSTC.test(chosen?.value ?? "")) return undefined;
  const driver = chosen ? findProgram(chosen.value, chosen.base ?? folder.path, machine) : machine.path.find("cc");
  const hasBackEnd = ({ value, base = folder.path }: Setting): boolean =>
    (value === "lld" && hasOwnLld(facts)) || hasLinker(value, base, driver ?? "/usr/bin/cc", machine);
  const isJudged = !config.crossTarget && !host.includes("windows");
  return [
    chosen && !driver ? notInstalled(chosen) : undefined,
    backEnd && isJudged && !hasBackEnd(backEnd) ? notInstalled(backEnd) : undefined,
  ];
}

function notInstalled(linker: Setting): Finding {
  const program = linker.value.replace(/.*[\\/]/, "");
  return finding("rust/linker-missing", {
    component: program,
    summary: `${labelOf(linker)} chooses the linker ${linker.value}, which is not installed.`,
    evidence: [linker.source, systemEvidence(`${linker.value} was not found`)],
    hint: "Install that linker, or remove the setting.",
    fix: install(toolNamed(program)),
  });
}

function hasOwnLld({ host, rustc }: RustFacts): boolean {
  return host === "x86_64-unknown-linux-gnu" && satisfies("minimum", FIRST_WITH_OWN_LLD, rustc?.version ?? "") === true;
}

function chosenLinker(config: CargoConfig): Setting | undefined {
  return inFlags(config, /(?:^|\s)-C ?linker=(\S+)/) ?? config.setting("linker");
}

function inFlags({ rustflags }: CargoConfig, pattern: RegExp): Setting | undefined {
  return rustflags.flatMap((setting) => {
    const value = pattern.exec(setting.value.replaceAll("\x1f", " "))?.[1];
    return value === undefined ? [] : { ...setting, value };
  })[0];
}
