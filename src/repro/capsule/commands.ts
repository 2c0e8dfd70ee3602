import type { Entry } from "../action.ts";
import { exportCapsule, getCase, listCases, startCase } from "./commands/cases.ts";
import { addArtifact, analyzeCase, inspectProject } from "./commands/evidence.ts";
import { open } from "./commands/open.ts";
import { record } from "./commands/record.ts";
import { compareRuns, executePlan, planCommand } from "./commands/runs.ts";
import { serverOf } from "./commands/server.ts";

const TOOLS = [
  startCase,
  listCases,
  getCase,
  inspectProject,
  analyzeCase,
  addArtifact,
  planCommand,
  executePlan,
  compareRuns,
  exportCapsule,
];

export const COMMANDS: readonly Entry[] = [record, open, ...TOOLS, serverOf(TOOLS)];
