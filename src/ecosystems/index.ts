import type { Ecosystem } from "./ecosystem.ts";
import { isMakeProject } from "./native/files.ts";
import * as nodeFiles from "./node/files.ts";
import * as pythonFiles from "./python/files.ts";
import { STACK_ROWS, type StackRow } from "./rows.ts";
import { memberPatterns } from "./rust/manifest.ts";
import { broughtBy, markerIn } from "./stacks/markers.ts";

const goFiles = (): typeof import("./go/mod-file.ts") => require("./go/mod-file.ts");
const pythonTooling = (): typeof import("./python/tooling.ts") => require("./python/tooling.ts");
const rubyTooling = (): typeof import("./ruby/tooling.ts") => require("./ruby/tooling.ts");

/** The stacks that need code of their own, beside their rows. Only a project of its kind loads an examination. */
const WITH_CODE: Readonly<Record<string, (Partial<Ecosystem> & Pick<Ecosystem, "load">) | undefined>> = {
  node: {
    workspace: nodeFiles.workspacePatterns,
    isTooling: nodeFiles.holdsOnlyTooling,
    load: () => import("./node/examination.ts"),
  },
  python: {
    workspace: pythonFiles.workspacePatterns,
    recognises: pythonFiles.hasOnlyDevRequirements,
    isTooling: (folder) => pythonTooling().holdsOnlyTooling(folder),
    load: () => import("./python/examination.ts"),
  },
  go: { workspace: (folder) => goFiles().workspacePatterns(folder), load: () => import("./go/examination.ts") },
  rust: { workspace: memberPatterns, load: () => import("./rust/examination.ts") },
  jvm: { load: () => import("./jvm/examination.ts") },
  ruby: { isTooling: (folder) => rubyTooling().holdsOnlyTooling(folder), load: () => import("./ruby/examination.ts") },
  php: { load: () => import("./php/examination.ts") },
  dotnet: { load: () => import("./dotnet/examination.ts") },
  native: { recognises: isMakeProject, load: () => import("./native/examination.ts") },
  terraform: { load: () => import("./terraform/examination.ts") },
  docker: { load: () => import("./docker/examination.ts") },
};

export const ECOSYSTEMS: readonly Ecosystem[] = Object.entries(STACK_ROWS).map(([name, row]) => ({
  name,
  manifests: row.markers,
  pins: row.pins,
  lockfiles: row.lockfiles,
  variables: row.variables,
  scope: row.isLastResort ? "last-resort" : row.isTree ? "tree" : "folder",
  isAuxiliary: row.isAuxiliary,
  mainTools: row.tools?.[0]?.split("|") ?? [],
  isAlternativeTo: row.isAlternativeTo,
  drives: row.drives,
  ...(WITH_CODE[name] ?? fromRows(name, row)),
}));

function fromRows(name: string, row: StackRow): Pick<Ecosystem, "confirms" | "brings" | "load"> {
  return {
    confirms: (folder) => markerIn(folder, row) !== undefined,
    brings: (folder) => broughtBy(row, folder),
    load: async () => ({ examine: (await import("./stacks/examination.ts")).examineStack(name, row) }),
  };
}
