import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { adviceFor } from "../../../src/fixes/advice.ts";
import { install } from "../../../src/report/fix.ts";
import { toolNamed } from "../../../src/report/subject.ts";
import { machineOf } from "../../support/machine.ts";
import { overlay } from "../../support/memory-host.ts";

/**
 * Each case is a world laid over `base`, with a `name` and any of:
 *   runs      the end of the path of the file that the tool leads to
 *   does      what its shim does, where that is not to run a file; null for no shim
 *   fix       the command that mends that; null for none
 *   use       [a version that is installed, the command that switches to it]
 *   install   [a version, the command that installs it]
 * With `startsNothing`, no process may be started.
 */
export function describeManager(title, usualTool, base, cases) {
  describe(title, () => {
    for (const one of cases) it(one.name, () => check(one.tool ?? usualTool, overlay(base, one)));
  });
}

async function check(name, world) {
  const { host, machine } = machineOf(world);
  const tool = await machine.tool(name);
  const choice = tool?.shim?.choice;
  if (world.runs) assert.ok(tool?.path.endsWith(world.runs), `${tool?.path}: ${tool?.problem}`);
  if (world.does !== undefined) assert.equal(choice?.does ?? null, world.does);
  if (world.fix !== undefined) assert.equal(choice.fix ?? choice.absent?.installCommand ?? null, world.fix);
  if (world.startsNothing) assert.deepEqual(host.started, []);
  if (world.use) {
    const copy = (await machine.copies(name)).find(({ version }) => version === world.use[0]);
    assert.equal(machine.useCommand(copy), world.use[1]);
  }
  if (world.install) {
    const [version, command] = world.install;
    assert.equal(adviceFor(install(toolNamed(name), version), machine).command, command);
  }
  assert.deepEqual(
    host.started.filter(({ file }) => /shims|volta.bin/.test(file)),
    [],
  );
}
