import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { readLog } from "../../src/log/read.ts";
import { json } from "../support/memory-host.ts";
import { cli, resultOf } from "../support/run.ts";
import { requiring } from "../support/worlds.ts";

const DEBIAN = {
  "/etc/os-release": 'ID=debian\nVERSION_ID="12"\nVERSION_CODENAME=bookworm\n',
  "/usr/include/stdio.h": "",
  ".git/": "",
};
const TOOLS = { "apt-get": "apt 2.6.1", sudo: "", cc: "cc (Debian 12.2.0-14) 12.2.0", ld: "", "pkg-config": "1.8.1" };
const worldOf = (stdin, files = {}, tools = {}) => ({
  stdin,
  tools: { ...TOOLS, ...tools },
  files: { ...DEBIAN, ...files },
});
const explain = (...given) => resultOf(worldOf(...given), "doctor", "--log", "-");

/** "machine 2 zlib": the side, the line, and what the findings that explain a line are about. */
async function brief(...given) {
  const { log, findings } = await explain(...given);
  const about = findings.filter(({ explains }) => explains).map(({ component }) => component);
  return [log.cause, log.line, ...about].join(" ");
}

/** A case is a name, the expected `brief`, the log, and perhaps files and tools. */
function describeLogs(title, cases) {
  describe(title, () => {
    for (const [name, expected, ...given] of cases) it(name, async () => assert.equal(await brief(...given), expected));
  });
}

const NO_ZLIB = "a.c:1:10: fatal error: zlib.h: No such file or directory";
const TYPO = "a.c:3:10: error: ‘widht’ undeclared (first use in this function)";
const CMAKE_ERROR = "CMake Error at CMakeLists.txt:9 (message):";
const REQUIRE_STACK = "\nRequire stack:\n- /src/app/a.js";
const OWN_SOURCE = { "a.c": "" };

it("sets the verdict, and plans the library's package", async () => {
  const { verdict, plan, findings } = await explain(`cc -c a.c\n${NO_ZLIB}\n`);
  assert.deepEqual([verdict, findings[0].explains], ["BLOCKED", { line: 2, excerpt: NO_ZLIB }]);
  assert.match(plan[0].command, /apt-get install .*zlib1g-dev$/);
});

it("adds what else the project will miss, in the same step", async () => {
  const { plan, summary } = await explain(NO_ZLIB, requiring("bison"));
  assert.deepEqual([...plan[0].mends].sort(), ["bison", "zlib"]);
  assert.match(summary, /\(zlib\)\. The build will also stop at bison\.$/);
});

it("never starts or installs what only the log names", async () => {
  const log =
    "sh: 1: zqxfrob: not found\nld: cannot find -lzqx\nCan't locate Zqx/Frob.pm in @INC\nsh: 1: present: not found";
  const { stdout, host } = await cli(worldOf(log, {}, { present: "1.0" }), "doctor", "--log", "-", "--json");
  const { plan, findings } = JSON.parse(stdout);
  const commands = [...plan.map(({ command }) => command), ...findings.map((one) => one.remediation_command)];
  assert.doesNotMatch(commands.join("\n"), /install.*zqx/i);
  assert.ok(host.started.every(({ file }) => !file.includes("present")));
});

it("shows the likeliest line where it cannot tell", async () => {
  const { stdout } = await cli(worldOf("one\nerror: the frobnicator gave up\nmake: *** [all] Error 1"), "--log", "-");
  assert.match(stdout, /The likeliest is line 2: error: the frobnicator gave up/);
});

describeLogs("the line that matters", [
  ["is the first fatal one", "machine 1 zlib", `${NO_ZLIB}\n${TYPO}\nmake: *** [a.o] Error 1`, OWN_SOURCE],
  ["may have no-break spaces", "machine 1 zlib", NO_ZLIB.replaceAll(" ", "\u00a0")],
  [
    "is no optional package",
    "project 2",
    `-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)\n${TYPO}`,
    OWN_SOURCE,
  ],
  ["is no harmless command", "project 2", `sh: 1: hg: not found\n${TYPO}\nmake: *** [a.o] Error 1`, OWN_SOURCE],
  [
    "is a missing command at which make then fails",
    "machine 1 bison",
    `sh: 1: bison: not found\nmake: *** [p.c] Error 127\n${TYPO}`,
    OWN_SOURCE,
  ],
  [
    "names the linker that gcc calls ld",
    "machine 2 mold",
    "cc -fuse-ld=mold a.c\ncollect2: fatal error: cannot find ‘ld’",
  ],
  [
    "names a part of Python, and not the project's dependencies",
    "machine 1 python tk",
    "ModuleNotFoundError: No module named 'tkinter'",
    { "requirements.txt": "flask\n", "/usr/lib/python3.11/EXTERNALLY-MANAGED": "" },
    { python3: "Python 3.11.2" },
  ],
  ["is no command long before", "unknown 62", `sh: 1: hg: not found\n${"cc -c a.c\n".repeat(60)}error: gave up`],
  ["is no passing test's name", "unknown 2", "✓ reports no space left on device\nerror: gave up"],
  [
    "is not in a CMake warning",
    "unknown 3",
    "CMake Warning at a:1 (find_package):\n  Could NOT find ZLIB (missing: Z)\nerror: gave up",
  ],
  [
    "is no probe before another error",
    "unknown 2",
    `-- Could NOT find ZLIB\n${CMAKE_ERROR}\n  In-source builds are forbidden`,
  ],
  [
    "takes the probe before a vague error",
    "machine 2 zlib",
    "checking for compress in -lz... no\nconfigure: error: cannot go on",
  ],
  [
    "may miss several",
    "machine 1 libpng zlib",
    "configure: error: Package requirements (libpng >= 1.2 zlib) were not met:",
  ],
  ["may name a problem of the scan", "machine 1 bison", "ERROR: sorry, bison let us down", requiring("bison")],
]);

describeLogs("a project's own words", [
  ["name a library", "machine 1 libevent", 'configure: error: "libevent not found"'],
  ["name a tool", "machine 1 protoc", "configure: error: cannot find protoc, the Protocol Buffers compiler"],
  ["are wrapped", "machine 1 libxrandr", `${CMAKE_ERROR}\n  RandR\n  headers not found`],
  ["name a language's headers", "machine 1 python-dev", "configure: error: Python development headers are required"],
  ["name nothing", "unknown 1", "configure: error: a required file was not found, please check the patch"],
]);

describeLogs("the project is blamed", [
  ["for its own code", "project 1", TYPO, OWN_SOURCE],
  ["for its own code, built in another folder", "project 1", `/home/runner/work/app/${TYPO}`, OWN_SOURCE],
  ["not for a dependency's code", "unknown 1", `node_modules/x/${TYPO}`, OWN_SOURCE],
  ["not for a library's name", "unknown 1", "a.c:3:1: error: ‘CURLOPT_MIMEPOST’ undeclared", OWN_SOURCE],
  [
    "for a header in another case",
    "project 1",
    "a.c:1:10: fatal error: motor_pwm.h: No such file or directory",
    { "inc/motor_PWM.h": "" },
  ],
  [
    "not for a header that a build may make",
    "unknown 1",
    'a.c:1:10: fatal error: zq_msg.h: No such file or directory\n 1 | #include "zq_msg.h"',
    OWN_SOURCE,
  ],
  ["for its own missing file", "project 1", `Error: Cannot find module './gone'${REQUIRE_STACK}`, { "a.js": "" }],
  [
    "not for a missing file that has a template",
    "machine 1 ./config",
    `Error: Cannot find module './config'${REQUIRE_STACK}`,
    { "config.example.js": "" },
  ],
  [
    "not for a missing file that git ignores",
    "unknown 1",
    "Error: Cannot find module './out/a.js'",
    { ".gitignore": "/out/\n" },
  ],
  ["for a failed assertion", "project 1", "AssertionError: 1 == 2"],
  ["not where a command was missed first", "unknown 2", "sh: 1: gs: not found\nAssertionError: 1 == 2"],
  [
    "not where a service refused",
    "machine 1 postgres",
    "Error: connect ECONNREFUSED 127.0.0.1:5432\nAssertionError: 1 == 2",
  ],
  [
    "not for syntax that this runtime is too old for",
    "machine 4 node",
    "/code/app/a.js:1\na ?? b\n^\nSyntaxError: Unexpected token '?'",
    { "a.js": "" },
    { node: "v12.22.6" },
  ],
  [
    "for a syntax error on a new runtime",
    "project 4",
    "/code/app/a.js:1\na ? ? b\n^\nSyntaxError: Unexpected token '?'",
    { "a.js": "" },
    { node: "v22.1.0" },
  ],
  ["not for what is here now", "machine 1 zlib", `${NO_ZLIB}\n${TYPO}`, { ...OWN_SOURCE, "/usr/include/zlib.h": "" }],
]);

it("prefers a tool that it knows to packages that are not installed", async () => {
  const given = [{ "package.json": json({ devDependencies: { vite: "^5" } }) }, { node: "v20.11.1", npm: "10.2.4" }];
  const ruleFor = async (command) => (await explain(`sh: 1: ${command}: not found`, ...given)).findings[0].rule_id;
  assert.deepEqual([await ruleFor("ragel"), await ruleFor("vite")], ["tool/missing", "deps/not-installed"]);
});

describeLogs("a log as it comes", [
  [
    "from GitHub's BuildKit",
    "machine 1 libpng",
    `2025-02-03T10:11:12.345Z #9 1.204 ${CMAKE_ERROR}\n2025-02-03T10:11:12.346Z #9 1.204   libpng not\n2025-02-03T10:11:12.346Z #9 1.205   found`,
  ],
  ["with redraws", "machine 2 ragel", "start\n 10%\r 50%\r\u001b[2Ksh: 1: ragel: not found\r\n"],
  [
    "from PowerShell",
    "machine 1 zlib",
    Buffer.from(
      "cc : a.c:1:10: fatal error: zlib.h: No such \r\nfile or directory\r\nAt line:1 char:1\r\n+ cc a.c\r\n",
      "utf16le",
    ),
  ],
  ["at the end of a very long line", "machine 1 zlib", `${"-Iinclude ".repeat(9000)}${NO_ZLIB}`],
  [
    "in the middle of a long log",
    "machine 100001 zlib",
    ["cc -c a.c\n".repeat(100_000), `${NO_ZLIB}\n`, "cc -c b.c\n".repeat(100_000)].join(""),
  ],
]);

it("keeps little of a long log, and says what it passed over", () => {
  const chunk = (n) =>
    Buffer.from(
      Array.from(
        { length: 4000 },
        (_, at) => `error: ${(n * 4000 + at).toString(36).replace(/\d/g, (d) => "ABCDEFGHIJ"[d])}\n`,
      ).join(""),
    );
  const { passages, unread } = readLog(Array.from({ length: 50 }, (_, n) => chunk(n)));
  assert.ok(passages.reduce((sum, { text }) => sum + text.length, 0) < 700_000);
  assert.ok(unread.from > 20_000 && unread.to < 200_000);
});
