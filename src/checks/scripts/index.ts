import type { Ecosystem } from "../../ecosystems/ecosystem.ts";
import { buildFolders } from "../main-folders.ts";
import { hasRunner, scriptsIn } from "./files.ts";

export const scripts: Ecosystem = {
  name: "scripts",
  manifests: [],
  scope: "project",
  concerns: ({ project }) => buildFolders(project).some((folder) => hasRunner(folder) || scriptsIn(folder).length > 0),
  load: () => import("./examination.ts"),
};
