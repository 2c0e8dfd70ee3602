import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import type { Finding } from "../../report/finding.ts";
import { ifLost, type LostPath, lostPaths } from "../shared/lost-paths.ts";
import type { App } from "./app.ts";
import type { Step } from "./package-scripts.ts";

const RULE = "node/file-missing";
const UNDER_NPM = "npm stops at a missing archive, and for a missing folder leaves a link that nothing can import.";

/** The files and folders that an install or a script reads, and that are not there. */
export function filesMissing({ folder, root, together, steps, manager }: App): Finding[] {
  const { flavour, handover, configuration, name } = manager;
  const lost = (field: Field, path: string | undefined, from = folder): LostPath[] =>
    /^~|\$\{/.test(path ?? "") ? [] : ifLost(RULE, from, path, field, name === "npm" ? { consequence: UNDER_NPM } : {});
  const plugins = flavour === "yarn-berry" ? (configuration.yarnrcYml?.get("plugins").items() ?? []) : [];
  const patchOwners =
    name === "pnpm" ? [root?.json.get("pnpm"), configuration.pnpmWorkspace] : name === "bun" ? [root?.json] : [];
  const patches = patchOwners.flatMap((owner) => owner?.get("patchedDependencies").children() ?? []);
  const resolutions = name === "yarn" ? (root?.json.get("resolutions").children() ?? []) : [];
  const all = [
    ...(name === "yarn" && handover ? ifLost(RULE, folder, handover.path, handover.source) : []),
    // Yarn fetches a plugin again if its entry has a checksum and says where it came from.
    ...plugins.flatMap((one) => (one.get("checksum").exists ? [] : lost(one.get("path"), one.get("path").text))),
    ...patches.flatMap((field) => lost(field, field.text)),
    ...resolutions.flatMap((field) => lost(field, yarnPatchIn(field.text ?? ""))),
    ...together.flatMap((manifest) =>
      manifest.dependencies.flatMap(({ isOptional, spec, field }) => {
        if (isOptional) return [];
        if (spec.includes("#~/")) return lost(field, yarnPatchIn(spec));
        const path = /^(?:file:(?!\/\/)|(?=\.\.?\/))([^%]+)$/.exec(spec)?.[1];
        return path === undefined ? [] : lost(field, path, manifest.folder);
      }),
    ),
    ...steps.flatMap((step) => lostEnvFiles(step, folder)),
  ];
  return lostPaths({ lost: all });
}

function lostEnvFiles(step: Step, folder: Folder): LostPath[] {
  const consequence = "A script gives it to Node as --env-file, and stops before it runs any code.";
  return step.nodeFlags.flatMap((flag) => {
    const path = /^--env-file=([\w./-]+)$/.exec(flag)?.[1];
    const hint = `Create ${folder.nameOf(path ?? ".")}.`;
    return ifLost(RULE, folder, path, step.script, { state: "WARN", consequence, hint });
  });
}

/** `patch:left-pad@npm%3A1.3.0#~/.yarn/patches/left-pad.patch`, where `~/` is the workspace's root. */
function yarnPatchIn(spec: string): string | undefined {
  return /^patch:[^#]*#(?:~\/)?([^&:%!#]+\.patch)$/.exec(spec)?.[1];
}
