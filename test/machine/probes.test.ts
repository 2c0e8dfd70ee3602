import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { cli } from "../support/run.ts";
import { nodeProject } from "../support/worlds.ts";

const CMAKE = { prints: "cmake version 3.30.5" };
const wrapper = (script) => ({ ...CMAKE, text: `#!/bin/sh\n${script}\n` });
const WITH_PROJECT_BIN = ["/code/app/bin", "/usr/bin"];

async function startedBy(change) {
  const { host } = await cli(nodeProject(change), "info");
  return host.started;
}
const filesOf = (started) => started.map(({ file }) => file).filter((file) => !/^\/usr\/bin\/(node|npm)$/.test(file));

describe("a probe", () => {
  it("is not needed where the version is on disk", async () => {
    const header = "#define NODE_MAJOR_VERSION 20\n#define NODE_MINOR_VERSION 11\n#define NODE_PATCH_VERSION 1\n";
    const started = await startedBy({ files: { "/usr/include/node/node_version.h": header } });
    assert.deepEqual(
      started.map(({ file }) => file),
      ["/usr/bin/npm"],
    );
  });

  it("runs outside the project, bounded, with side effects switched off", async () => {
    const [{ cwd, env, timeoutMs, maxOutputBytes }] = await startedBy({
      env: { NODE_OPTIONS: "--require /opt/hook.js" },
    });
    assert.deepEqual([cwd, timeoutMs, maxOutputBytes], ["/", 3000, 65536]);
    assert.deepEqual([env.COREPACK_ENABLE_NETWORK, env.GOTOOLCHAIN, env.NODE_OPTIONS], ["0", "local", undefined]);
  });

  it("keeps a variable whose value only resembles the project's path", async () => {
    const [{ env }] = await startedBy({ env: { A: "/code/apps/jdk", B: "/opt/code/app", C: "-I/code/app/include" } });
    assert.deepEqual([env.A, env.B, env.C], ["/code/apps/jdk", "/opt/code/app", undefined]);
  });

  it("is given no way back into the project or through a shim", async () => {
    const [{ env }] = await startedBy({
      path: ["/code/app/bin", "/alias/bin", ".", "/opt/x/shims", "/usr/bin"],
      files: { "bin/": "", "/alias": { link: "/code/app/other" }, "other/bin/": "", "/opt/x/shims/": "" },
      env: { PYTHONPATH: "/opt/lib:/code/app/src", RUBYLIB: "/alias/lib" },
    });
    assert.deepEqual([env.PATH, env.PYTHONPATH, env.RUBYLIB], ["/usr/bin", undefined, undefined]);
  });
});

describe("never started", () => {
  for (const [what, change] of Object.entries({
    "a program in the project": { path: WITH_PROJECT_BIN, files: { "bin/cmake": CMAKE } },
    "a link into the project": { files: { "bin/cmake": CMAKE, "/usr/bin/cmake": { link: "/code/app/bin/cmake" } } },
    "a folder of PATH that links into the project": {
      path: ["/alias", "/usr/bin"],
      files: { "bin/cmake": CMAKE, "/alias": { link: "/code/app/bin" } },
    },
    "what the project's link picks": {
      path: WITH_PROJECT_BIN,
      files: { "bin/cmake": { link: "/sbin/reboot" }, "/sbin/reboot": CMAKE },
    },
    "what the project's linked folder picks": {
      path: WITH_PROJECT_BIN,
      files: { bin: { link: "/opt/other" }, "/opt/other/cmake": CMAKE },
    },
    "another tool under this one's name": {
      path: WITH_PROJECT_BIN,
      files: { "bin/cmake": { link: "/usr/bin/halt" }, "/usr/bin/halt": CMAKE },
    },
    "a script whose interpreter is in the project": {
      files: { "/usr/bin/cmake": { ...CMAKE, text: "#!/code/app/bin/sh\n" }, "bin/sh": CMAKE },
    },
    "a script for which env finds the project's interpreter": {
      path: WITH_PROJECT_BIN,
      files: { "/usr/bin/cmake": { ...CMAKE, text: "#!/usr/bin/env lua\n" }, "bin/lua": CMAKE },
    },
    "a program elsewhere in the repository": {
      cwd: "web",
      path: WITH_PROJECT_BIN,
      files: { ".git/HEAD": "", "web/package.json": "{}", "bin/cmake": CMAKE },
    },
    "an unknown manager's shim": { path: ["/opt/x/shims", "/usr/bin"], files: { "/opt/x/shims/cmake": CMAKE } },
    "a wrapper that names the project's program": {
      files: { "/usr/bin/cmake": wrapper('exec /code/app/bin/tool "$@"'), "bin/tool": CMAKE },
    },
    "a wrapper that finds a link into the project on PATH": {
      files: {
        "/usr/bin/cmake": wrapper("helper --version"),
        "/usr/bin/helper": { link: "/code/app/tool" },
        tool: CMAKE,
      },
    },
    "a wrapper round a wrapper round a shim": {
      files: {
        "/usr/bin/cmake": wrapper('A=1 exec inner "$@"'),
        "/usr/bin/inner": wrapper('"$HOME/.x/shims/cmake" "$@"'),
        "~/.x/shims/cmake": CMAKE,
      },
    },
    "a wrapper that would miss the shims that a probe's PATH lacks": {
      path: ["/opt/x/shims", "/usr/bin"],
      files: { "/usr/bin/cmake": wrapper("exec inner"), "/opt/x/shims/inner": CMAKE },
    },
    "a script whose interpreter is a wrapper round the project's": {
      files: {
        "/usr/bin/cmake": { ...CMAKE, text: "#!/usr/bin/env inner\n" },
        "/usr/bin/inner": wrapper(". /code/app/activate"),
        activate: "",
      },
    },
    kubectl: { tools: { kubectl: "Client Version: v1.31.0" } },
    "a tool that writes whenever it starts": { tools: { gradle: "Gradle 8.5" } },
  })) {
    it(what, async () => assert.deepEqual(filesOf(await startedBy(change)), []));
  }

  it("except a wrapper that only mentions the project", async () => {
    const script = [
      "# don't see /code/app/tool",
      "echo /code/app/tool >&2",
      "echo \"from here (inner 3.12); inner\" 'and | inner'",
      'case "$1" in\n  inner|x) ;;\n  inner) cat <<EOF\ninner 1.0\nEOF\n;;\nesac',
      "exec /opt/cmake/bin/cmake",
    ].join("\n");
    const files = {
      "/usr/bin/cmake": wrapper(script),
      "/opt/cmake/bin/cmake": CMAKE,
      tool: CMAKE,
      "/usr/bin/inner": { link: "/code/app/tool" },
    };
    assert.deepEqual(filesOf(await startedBy({ files })), ["/usr/bin/cmake"]);
  });

  it("except an install that the project links to, if the scan finds it anyway", async () => {
    const files = { "bin/cmake": { link: "/usr/bin/cmake" }, "/usr/bin/cmake": CMAKE };
    assert.deepEqual(filesOf(await startedBy({ path: WITH_PROJECT_BIN, files })), ["/usr/bin/cmake"]);
  });
});
