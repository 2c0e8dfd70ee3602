import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import { describe, it } from "node:test";
import { LiveView } from "../../../src/repro/capsule/run/live-view.ts";
import { Transcript } from "../../../src/repro/capsule/run/transcript.ts";
import { bugPlace, caseIn, EVERY_SWITCH, gateOf, SECRET } from "../../support/capsule.ts";
import { eventually, hangingPid, isRunning, POSIX_ONLY } from "../../support/sandbox.ts";

const LEAVES_A_CHILD = "/bin/sleep 60 &\necho $! > ../pid.new; /bin/mv ../pid.new ../pid\n";
const CLEANS_UP = `trap "/bin/sleep 0.1; echo cleaned up; exit 1" TERM\n${LEAVES_A_CHILD}wait`;

/** Cancels a run once it has started its child. */
async function cancelled(box) {
  const { plan, execute } = await caseIn(box);
  const controller = new AbortController();
  const running = execute(await plan(), {}, controller.signal);
  await hangingPid(box);
  controller.abort();
  return running;
}

describe("a planned run", POSIX_ONLY, () => {
  it("has no input, no shell, and only the variables that it needs or names", async (t) => {
    const variables = { STRAY: "stray-value", SHOP_REGION: "lower-saxony-7" };
    const box = bugPlace(
      t,
      {
        "app/.env.example": "SHOP_REGION=\n",
        "app/test.sh": 'read line; echo "[$line|$STRAY|$SHOP_REGION]"',
        "bin/say": 'echo "$1"',
      },
      variables,
    );
    const { run } = await caseIn(box, EVERY_SWITCH);
    assert.equal((await run()).stdout.text, "[||]\n");
    assert.equal((await run({ env_names: ["SHOP_REGION"] })).stdout.text, "[||<redacted>]\n");
    assert.equal((await run({ argv: ["say", "$(id); *"] })).stdout.text, "$(id); *\n");
  });

  it("says whether the exit code was expected, and that nothing enforced its intents", async (t) => {
    const { run } = await caseIn(bugPlace(t));
    const [plain, foreseen] = [await run(), await run({ expected_exit_codes: [7] })];
    assert.deepEqual([plain.expected, foreseen.expected, plain.enforcement], [false, true, "declared, not enforced"]);
  });

  it("lists the files that it changed", async (t) => {
    const script = "echo 22 > edited; /bin/rm gone; /bin/mkdir out; echo > out/new";
    const { run } = await caseIn(bugPlace(t, { "app/test.sh": script, "app/edited": "1\n", "app/gone": "" }));
    assert.deepEqual((await run()).changed_files, [
      { path: "edited", change: "modified" },
      { path: "gone", change: "removed" },
      { path: "out/new", change: "added" },
    ]);
  });

  it("shows every line of its command, and takes none that hides a part", async (t) => {
    const { plan, execute } = await caseIn(bugPlace(t, { "bin/say": 'printf %s "$1"' }), EVERY_SWITCH);
    const argv = ["say", `a # note\n\tb ${"c ".repeat(1500)}d`];
    const approved = await plan({ argv });
    const run = await execute(approved);
    assert.deepEqual([approved.argv, run.argv, run.stdout.text], [argv, argv, argv[1]]);
    assert.match((await plan({ argv: ["say", "\u001b]hidden\u0007"] })).refused, /no control character/);
  });

  it("hides the secrets of every .env file, also of one that it writes or removes", async (t) => {
    const secrets = ["stage-pass-4471", "zq81kfm20xla93bd", "made-in-run-7731"];
    const box = bugPlace(t, {
      "app/.env.ci": `CI_TOKEN=${secrets[0]}\nSTRIPE=${secrets[1]}\nREGION=ap-southeast-2\n`,
      "app/test.sh": `/bin/rm .env.ci; echo NEW_TOKEN=${secrets[2]} > prod.env; echo ${secrets.join(" ")} ap-southeast-2`,
    });
    const { stdout } = await (await caseIn(box)).run();
    assert.equal(stdout.text, "<redacted> <redacted> <redacted> ap-southeast-2\n");
  });

  it("leaves no child behind when it ends", async (t) => {
    const box = bugPlace(t, { "app/test.sh": `${LEAVES_A_CHILD}exit 3` });
    assert.equal((await (await caseIn(box)).run()).exit_code, 3);
    const pid = await hangingPid(box);
    await eventually(() => !isRunning(pid));
  });

  it("leaves no daemon behind either", { skip: process.platform !== "linux" && "it needs /proc" }, async (t) => {
    const daemon = `const child = require("child_process").spawn("/bin/sleep", ["60"], { detached: true, stdio: "ignore" });
      child.unref();
      console.log(child.pid);`;
    const { run } = await caseIn(bugPlace(t, { "app/test.sh": `"${process.execPath}" d.cjs`, "app/d.cjs": daemon }));
    const pid = Number((await run()).stdout.text);
    assert.ok(pid > 1);
    await eventually(() => !isRunning(pid));
  });

  it("is ended at its timeout with its whole group, even if that ignores the request and floods", async (t) => {
    const box = bugPlace(t, {
      "app/test.sh": `trap "" TERM\n${LEAVES_A_CHILD}while :; do echo "a line of output"; done`,
    });
    const { timed_out, signal, stdout } = await (await caseIn(box)).run({ timeout_seconds: 1 });
    assert.deepEqual([timed_out, signal, stdout.truncated, stdout.text.length <= 8000], [true, "SIGKILL", true, true]);
    const pid = await hangingPid(box);
    await eventually(() => !isRunning(pid));
  });

  it("is ended and kept when the call is cancelled", async (t) => {
    const box = bugPlace(t, { "app/test.sh": `${LEAVES_A_CHILD}wait` });
    assert.equal((await cancelled(box)).interrupted, true);
    const pid = await hangingPid(box);
    await eventually(() => !isRunning(pid));
  });

  it("lets a script clean up after the launcher that started it has gone", async (t) => {
    const box = bugPlace(t, { "app/test.sh": "/bin/sh inner.sh; exit", "app/inner.sh": CLEANS_UP });
    assert.equal((await cancelled(box)).stdout.text, "cleaned up\n");
  });

  it("may open its output by name, as it can in a shell", async (t) => {
    const script = "echo out > /dev/stdout; echo err > /dev/stderr";
    const { stdout, stderr } = await (await caseIn(bugPlace(t, { "app/test.sh": script }))).run();
    assert.deepEqual([stdout.text, stderr.text], ["out\n", "err\n"]);
  });

  it("keeps its token when the program is not there", async (t) => {
    const box = bugPlace(t);
    const { plan, execute } = await caseIn(box, EVERY_SWITCH);
    const approved = await plan({ argv: ["later"] });
    assert.match((await execute(approved)).refused, /"later" is not found on PATH/);
    box.write("bin/later", "exit 0");
    assert.equal((await execute(approved)).exit_code, 0);
  });

  it("does not claim enforcement by a bubblewrap that the system refuses", async (t) => {
    const { run } = await caseIn(bugPlace(t, { "bin/bwrap": "echo no permission >&2; exit 1" }));
    const { exit_code, enforcement } = await run();
    assert.deepEqual([exit_code, enforcement], [7, "declared, not enforced"]);
  });
});

const BUBBLEWRAP = process.env.PATH.split(":")
  .map((folder) => `${folder}/bwrap`)
  .find(
    (file) => spawnSync(file, "--dev-bind / / --unshare-net --unshare-pid --proc /proc true".split(" ")).status === 0,
  );

const WITH_BUBBLEWRAP = { skip: !BUBBLEWRAP && "it needs a working bubblewrap" };

it("asks a command under bubblewrap to end before it kills it", WITH_BUBBLEWRAP, async (t) => {
  const box = bugPlace(t, { "app/test.sh": CLEANS_UP });
  fs.symlinkSync(BUBBLEWRAP, box.at("bin/bwrap"));
  const { enforcement, stdout } = await cancelled(box);
  assert.deepEqual([enforcement, stdout.text], ["enforced by bubblewrap", "cleaned up\n"]);
});

it("holds a run to its intents with bubblewrap", WITH_BUBBLEWRAP, async (t) => {
  const listener = net.createServer((socket) => socket.destroy());
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  t.after(() => listener.close());
  const connect = `require('net').connect(${listener.address().port}, '127.0.0.1', () => console.log('online')).on('error', () => {})`;
  const box = bugPlace(t, {
    "app/test.sh": `echo > written && echo wrote; "${process.execPath}" -e "${connect}"; exit 5`,
  });
  fs.symlinkSync(BUBBLEWRAP, box.at("bin/bwrap"));
  const { run, call } = await caseIn(box, EVERY_SWITCH);
  const seen = ({ enforcement, exit_code, stdout }) => [enforcement, exit_code, stdout.text];
  assert.deepEqual(seen(await run()), ["enforced by bubblewrap", 5, ""]);
  assert.match((await call("analyze_case")).hypotheses[0].statement, /Read-only.*did not declare workspace_write/);
  assert.equal((await run({ network_intent: true }, { allow_network: true })).stdout.text, "online\n");
  assert.equal((await run({ workspace_write: true }, { allow_workspace_write: true })).stdout.text, "wrote\n");
});

describe("output", () => {
  const KEY = ["BEGIN", "END"]
    .map((word) => `-----${word} RSA PRIVATE KEY-----`)
    .join("\nMIIEowIBAAKCAQEAwholeLineOfKey0123456789\n");
  const PRINTED = Buffer.from(`größe ${SECRET} ok\r\n${KEY}\nend\n`);
  const CLEAN = "größe <redacted> ok\n<redacted>\nend\n";

  it("is redacted alike wherever its chunks end, stored or shown live", (t) => {
    const gate = gateOf(t);
    for (let cut = 0; cut <= PRINTED.length; cut++) {
      let shown = "";
      const [transcript, view] = [new Transcript(), new LiveView({ write: (text) => (shown += text) }, gate)];
      for (const chunk of [PRINTED.subarray(0, cut), PRINTED.subarray(cut)])
        for (const one of [transcript, view]) one.add(chunk);
      view.end();
      assert.deepEqual([transcript.redacted(gate).stream.text, shown], [CLEAN, CLEAN]);
    }
  });

  it("keeps the start and the end of a flood, and no part of a secret at either cut", (t) => {
    const gate = gateOf(t);
    for (const shift of [0, 5, 11, 17]) {
      const transcript = new Transcript();
      const flood = `first ${"-".repeat(shift)}${`${SECRET} `.repeat(60_000)}${"-".repeat(shift)} last`;
      for (let at = 0; at < flood.length; at += 65_536) transcript.add(Buffer.from(flood.slice(at, at + 65_536)));
      const { text, bytes, truncated } = transcript.redacted(gate).stream;
      assert.deepEqual([bytes, truncated, text.length < 257 * 1024], [flood.length, true, true]);
      assert.match(text, /^first .*\n\[… cut …\]\n.* last$/);
      assert.doesNotMatch(text, /copp|kettle|moth|41/);
    }
  });

  it("keeps the last line of a flood that is nearly all colour codes", (t) => {
    const transcript = new Transcript();
    transcript.add(Buffer.from(`first\n${"\u001b[2K\u001b[1G\u001b[36m|\u001b[39m".repeat(40_000)}\nthe error\n`));
    assert.match(transcript.redacted(gateOf(t)).stream.text, /^first\n[\s\S]*the error\n$/);
  });

  it("shows no end of a wrapped secret whose start came earlier", (t) => {
    let shown = "";
    const view = new LiveView({ write: (text) => (shown += text) }, gateOf(t));
    for (const line of [`key ${SECRET.slice(0, 3)}\n`, `${SECRET.slice(3)} ok\n`]) view.add(Buffer.from(line));
    view.end();
    assert.equal(shown, "key cop\n<redacted> ok\n");
  });

  it("goes on when its view cannot be written", (t) => {
    const write = t.mock.fn(() => {
      throw new Error("ENOSPC");
    });
    const view = new LiveView({ write }, gateOf(t));
    for (const line of ["a\n", "b\n"]) view.add(Buffer.from(line));
    view.end();
    assert.equal(write.mock.callCount(), 2);
  });

  it("shows a question that has no line end, and then the rest of its line once", async (t) => {
    let shown = "";
    const view = new LiveView({ write: (text) => (shown += text) }, gateOf(t));
    view.add(Buffer.from(`Go on? ${SECRET.slice(0, 6)}`));
    await eventually(() => shown === "Go on? ");
    view.add(Buffer.from(`${SECRET.slice(6)}\n`));
    view.end();
    assert.equal(shown, "Go on? <redacted>\n");
  });
});
