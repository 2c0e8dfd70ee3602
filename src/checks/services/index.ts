import type { Ecosystem, Observation } from "../../ecosystems/ecosystem.ts";
import { workflowsMentioning } from "../ci/workflow-files.ts";
import { mainFolders } from "../main-folders.ts";
import { hasSign } from "./signs.ts";

export const services: Ecosystem = {
  name: "services",
  manifests: [],
  scope: "project",
  concerns,
  load: () => import("./examination.ts"),
};

function concerns({ project }: Observation): boolean {
  // Where Compose runs the whole project, it starts the services too.
  if (project.subprojects.every(({ isAuxiliary }) => isAuxiliary)) return false;
  return (
    mainFolders(project).some(hasSign) ||
    workflowsMentioning(project.repository ?? project.root, /^ +services:/m).length > 0
  );
}
