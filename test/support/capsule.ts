import fs from "node:fs";
import path from "node:path";
import { Call } from "../../src/repro/call.ts";
import { COMMANDS } from "../../src/repro/capsule/commands.ts";
import { Project } from "../../src/repro/project.ts";
import { toolServer } from "../../src/repro/tool-server.ts";
import { workplace } from "./repro.ts";

export const SECRET = "copper-kettle-41-moth";
export const EVERY_SWITCH = { allow_undiscovered: true, allow_network: true, allow_workspace_write: true };

/** A project whose `npm run NAME` runs `NAME.sh`, if there is one, and otherwise fails with 7. */
export function bugPlace(t, files = {}, variables = {}) {
  return workplace(
    t,
    {
      "app/package.json": JSON.stringify({
        scripts: { pretest: "node gen.js", test: "node t.js", build: "node build.js" },
      }),
      "app/.env": `API_SECRET=${SECRET}\n`,
      "bin/npm":
        '[ "$1" = --version ] && echo 10.2.4 && exit\n[ -f "$2.sh" ] && exec /bin/sh "$2.sh"\necho boom >&2; exit 7',
      "bin/node": "echo v20.11.1",
      ...files,
    },
    variables,
  );
}

/** The gate of a project that keeps `SECRET`. */
export function gateOf(t) {
  const box = bugPlace(t);
  return new Project(box.host(), box.at("app")).gate;
}

/** A server in this process, and a started case whose id `call` fills in. */
export async function caseIn(box, flags = {}, { host = box.host(), root = box.at("app") } = {}) {
  const newCall = (signal) => new Call(host, { roots: [root], signal, flags });
  const server = toolServer({ name: "test", instructions: "", entries: COMMANDS, newCall });
  async function raw(name, args, signal = new AbortController().signal) {
    const { result, failure } = await server.call(name, args, signal);
    return result ?? { refused: failure.error.message };
  }
  const { case_id } = await raw("start_case", { name: "boom", bug_report: `it fails\nwith ${SECRET}` });
  const call = (name, args, signal) => raw(name, { case_id, ...args }, signal);
  const plan = (more) =>
    call("plan_command", { purpose: "see it", ...(!more?.argv && { candidate_id: "npm:test" }), ...more });
  const execute = ({ plan_id, approval_token }, more, signal) =>
    call("execute_plan", { plan_id, approval_token, ...more }, signal);
  const run = async (more, approvals) => execute(await plan(more), approvals);
  return { case_id, raw, call, plan, execute, run, folder: box.at("home/.local/state/repro/cases", case_id) };
}

export function everythingIn(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  return files.flatMap((file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, "latin1") : [])).join("\n");
}
