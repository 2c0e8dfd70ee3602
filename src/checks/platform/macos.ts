import type { Observation } from "../../ecosystems/ecosystem.ts";
import { binaryAt } from "../../machine/binary.ts";
import type { Machine } from "../../machine/machine.ts";
import { putFirstOnPath } from "../../machine/managers/shims.ts";
import type { Executable } from "../../machine/tool.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";

const INTEL_BREW = "/usr/local/bin/brew";
const NATIVE_BREW_FOLDER = "/opt/homebrew/bin";
/** Their builds link with libraries that Homebrew provides. */
const LINKING_ECOSYSTEMS = ["native", "ruby"];
const APPLE_SILICON = systemEvidence("the processor is Apple silicon (arm64)");

export interface MacFacts {
  readonly intelNode?: { readonly path: string; readonly nativeFolder: string | undefined };
  readonly intelBrew?: { readonly hasNative: boolean };
}

export function observeMac({ machine, project }: Observation): MacFacts {
  const { system, path, disk } = machine;
  if (system.os !== "darwin" || system.hardware !== "arm64") return {};
  const ofNode = project.subprojects.find(({ ecosystem }) => ecosystem === "node");
  const links = project.subprojects.some(({ ecosystem }) => LINKING_ECOSYSTEMS.includes(ecosystem));
  // From a shell under Rosetta the compilers build for Intel too, and all fits together.
  const isMixed = links && system.arch === "arm64" && path.find("brew") === INTEL_BREW;
  return {
    intelNode: ofNode && intelNode(machine, ofNode.folder.path),
    intelBrew: isMixed ? { hasNative: disk.isFile(`${NATIVE_BREW_FOLDER}/brew`) } : undefined,
  };
}

function intelNode({ resolver, disk }: Machine, folder: string): MacFacts["intelNode"] {
  const archesOf = ({ realPath }: Executable): readonly string[] => binaryAt(disk, realPath)?.arches ?? [];
  const node = resolver.tool("node", folder);
  if (!node || archesOf(node).join() !== "x64") return undefined;
  const native = resolver.onPath("node", folder).find((copy) => archesOf(copy).includes("arm64"));
  return { path: node.path, nativeFolder: native && disk.path.dirname(native.found) };
}

export function underRosetta({ intelNode }: MacFacts): Finding | undefined {
  if (!intelNode) return undefined;
  const { path, nativeFolder } = intelNode;
  return finding("platform/node-under-rosetta", {
    component: "node",
    summary: `node (${path}) is built for Intel, and runs under Rosetta on this Apple silicon Mac.`,
    detected: "x64",
    evidence: [fileEvidence(path, "Mach-O for x64"), APPLE_SILICON],
    hint: nativeFolder && "Switch to the arm64 node that is already installed, and install the dependencies again.",
    fix: run(nativeFolder === undefined ? undefined : putFirstOnPath(nativeFolder), "settings"),
  });
}

export function intelHomebrew({ intelBrew }: MacFacts): Finding | undefined {
  if (!intelBrew) return undefined;
  return finding("platform/intel-homebrew", {
    component: "homebrew",
    summary: `The Homebrew that comes first on PATH is the one for Intel (${INTEL_BREW}), on an Apple silicon Mac.`,
    evidence: [fileEvidence(INTEL_BREW), APPLE_SILICON],
    hint: intelBrew.hasNative ? "Put the Homebrew for Apple silicon first." : undefined,
    fix: run(intelBrew.hasNative ? putFirstOnPath(NATIVE_BREW_FOLDER) : undefined, "settings"),
  });
}
