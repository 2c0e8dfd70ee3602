import table from "../../../rules/rust.json" with { type: "json" };
import { listedNeed, toolNeed, versionNeed, warns } from "../../needs/declared.ts";
import { fieldsAt } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { install, run } from "../../report/fix.ts";
import { labelOf } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import { toolNamed } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { satisfies } from "../../versions/index.ts";
import type { Crate } from "./crates.ts";
import type { RustFacts } from "./facts.ts";
import { MANIFEST } from "./manifest.ts";
import { isNightly } from "./toolchain-file.ts";

/** From here on cargo passes --check-cfg, which an older rustc refuses. */
const FIRST_TO_CHECK_CFG = "1.80";
/** Not a list, nor a file that describes a target. */
const PREBUILT_TARGET = /^[\w-]+(?:\.\w+-[\w-]+)?$/;

export function toolchainNeeds({ folder, pin, rustc, machine }: RustFacts): Need[] {
  const source = folder.has(MANIFEST) ? fileEvidence(folder.nameOf(MANIFEST)) : pin?.source;
  if (!source) return [];
  const ifAbsent = folder.has(MANIFEST) ? "BLOCKED" : "WARN";
  // cargo comes with rustc, so its absence is news only once there is a rustc that works.
  const names = rustc?.status === "ok" ? ["rust", "cargo"] : ["rust"];
  const needs = names.map((name) => toolNeed(name, source, ifAbsent));
  if (pin?.channel === undefined) return needs;
  const stated = { spec: pin.channel, source: pin.source };
  // With a Rust at hand the pin is only listed: rustup meets it by name, and nothing else reads it.
  if (rustc) return [...needs, listedNeed("rust", stated)];
  if (/^\d[\d.]*$/.test(pin.channel))
    return [...needs, { ...versionNeed("rust", stated, "prefix", warns()), ifAbsent }];
  // No distribution packages a beta or a nightly.
  const isForRustup = /^(?:nightly|beta)/.test(pin.channel) && machine.resolver.installs("rust").length === 0;
  const remedy = isForRustup ? { fix: install(toolNamed("rustup")) } : undefined;
  return [...needs.map((need) => ({ ...need, remedy })), listedNeed("rust", stated)];
}

export function pinBypassed(facts: RustFacts): Finding | undefined {
  const { pin, pinBypass, cargo } = facts;
  if (!pin || !pinBypass || !cargo) return undefined;
  const nightlyUse = findNightlyUse(facts);
  const { reason, evidence, hint, fix } = pinBypass;
  return finding("rust/pin-bypassed", {
    ...(nightlyUse ? { state: "BLOCKED", consequence: "The project uses features that only nightly has." } : {}),
    component: "rust",
    summary: `cargo is ${cargo.version}, but ${pin.source.path} asks for ${pin.channel}: ${reason}.`,
    required: pin.channel,
    detected: cargo.version,
    evidence: [pin.source, evidence, ...(nightlyUse ? [nightlyUse] : [])],
    hint,
    fix,
  });
}

export function mixedInstalls({ rustc, cargo, config, pinBypass, machine }: RustFacts): Finding | undefined {
  const { dirname } = machine.disk.path;
  if (!rustc?.version || !cargo?.version || cargo.version === rustc.version) return undefined;
  if (config.program("rustc") || dirname(rustc.path) === dirname(cargo.path)) return undefined;
  const isRefused =
    satisfies("minimum", FIRST_TO_CHECK_CFG, cargo.version) && !satisfies("minimum", FIRST_TO_CHECK_CFG, rustc.version);
  if (pinBypass && !isRefused) return undefined;
  return finding("rust/mixed-installs", {
    ...(isRefused ? { state: "BLOCKED", consequence: "This cargo passes options that this rustc refuses." } : {}),
    component: "rust",
    summary: `cargo is ${cargo.version} (${cargo.found}), but rustc is ${rustc.version} (${rustc.found}).`,
    detected: rustc.version,
    evidence: [cargo.evidence, rustc.evidence],
  });
}

export function nightlyNeeded(facts: RustFacts): Finding | undefined {
  const { rustc, pinBypass } = facts;
  const nightlyUse = pinBypass ? undefined : findNightlyUse(facts);
  if (!nightlyUse || !rustc) return undefined;
  return finding("rust/nightly-needed", {
    component: "rust",
    summary: `rust is ${rustc.version}, but ${nightlyUse.path ?? nightlyUse.excerpt} uses a feature that only nightly has.`,
    required: "nightly",
    detected: rustc.version,
    evidence: [nightlyUse, rustc.evidence],
    fix: rustc.shim?.manager === "rustup" ? run(sh`rustup override set nightly`, "toolchains") : undefined,
  });
}

export function componentsMissing({ rustc, pin, pinBypass, machine: { disk } }: RustFacts): Finding | undefined {
  if (rustc?.install?.manager !== "rustup" || !pin || pinBypass) return undefined;
  const components = disk.text(disk.path.resolve(rustc.install.bin, "../lib/rustlib/components"))?.split("\n");
  if (!components) return undefined;
  const lacks = (name: string): boolean => !components.some((one) => one.startsWith(name.replace(/-preview$/, "")));
  const absent = [...pin.components.filter(lacks), ...pin.targets.filter((one) => lacks(`rust-std-${one}`))];
  if (absent.length === 0) return undefined;
  const summary = `${pin.source.path} asks for ${listed(absent)}, which rustup has yet to download.`;
  const fix = run(sh`rustup toolchain install`, "toolchains");
  return finding("tool/will-download", { component: "rust", summary, evidence: [pin.source], fix });
}

export function targetMissing({ rustc, pin, config, host, machine: { disk } }: RustFacts): Finding | undefined {
  const target = config.has("unstable", "build-std") || config.program("rustc") ? undefined : config.crossTarget;
  if (!rustc || !target || !PREBUILT_TARGET.test(target.value)) return undefined;
  const rustups = rustc.install?.manager === "rustup" ? rustc.install : undefined;
  const installed = disk.names(disk.path.resolve(rustups?.bin ?? disk.path.dirname(rustc.realPath), "../lib/rustlib"));
  // rustup fetches the targets of a toolchain file by itself.
  const isFetched = rustups && pin?.targets.includes(target.value);
  if (!installed.includes(host) || installed.includes(target.value) || isFetched) return undefined;
  return finding("rust/target-missing", {
    component: "rust",
    summary: `${labelOf(target)} builds for ${target.value}, and the toolchain does not have that target.`,
    evidence: [target.source],
    ...(rustups
      ? { fix: run(sh`rustup target add ${target.value}`, "tools") }
      : { hint: "Install that target's standard library from where this Rust came, or use rustup." }),
  });
}

/** The first thing that only nightly accepts, where the toolchain would refuse it. */
function findNightlyUse({ root, built, config, rustc, machine }: RustFacts): Evidence | undefined {
  const isStable = rustc?.version && !isNightly(rustc.version) && !config.program("rustc");
  if (!root || !isStable || machine.env.get("RUSTC_BOOTSTRAP")) return undefined;
  const flags = config.rustflags.find(({ value }) => /(?:^|\s)-Z/.test(value));
  // cargo only warns of a feature that has become stable, so only those that never did are counted.
  const isUnstable = (name = ""): boolean => table.unstableCargoFeatures.includes(name);
  const feature = fieldsAt(root, "cargo-features.*").find(({ text }) => isUnstable(text));
  return flags?.source ?? feature?.evidence() ?? built.flatMap(featureAttributes)[0];
}

function featureAttributes({ folder }: Crate): Evidence[] {
  return ["lib.rs", "main.rs"].flatMap((name) => {
    const file = folder.at("src").text(name, { isHint: true });
    const match = file && /^#!\[feature\(\s*\w.*/m.exec(file.text);
    if (!file || !match) return [];
    const before = file.text.slice(0, match.index);
    const isSkipped = before.lastIndexOf("/*") > before.lastIndexOf("*/") || /^#!\[cfg\(/m.test(before);
    return isSkipped ? [] : file.quote(match);
  });
}
