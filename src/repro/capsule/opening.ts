import { Disk } from "../../host/disk.ts";
import { Environment } from "../../machine/environment.ts";
import { locateProject } from "../../scan/locate.ts";
import type { Call } from "../call.ts";
import type { Project } from "../project.ts";
import { learnSecrets } from "./secrets.ts";

/** The project whose root an argument names. */
export function projectAt(call: Call, root: string): Project {
  const project = call.open(call.path(root, "folder"));
  learnSecrets(project);
  return project;
}

/** The project that the current folder belongs to, or else that folder. */
export function projectHere(call: Call): Project {
  const { home } = new Environment(call.host, "shell");
  const folder = call.realFolder;
  const project = call.open(locateProject(new Disk(call.host), folder, home).folder);
  learnSecrets(project, folder);
  return project;
}
