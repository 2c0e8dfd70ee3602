import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { describe, it } from "node:test";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { bugPlace } from "../../support/capsule.ts";
import { connectClient, ERAS } from "../../support/official-client.ts";
import { toolsOf } from "../../support/repro.ts";
import { eventually, finished, HANGS, hangingPid, isRunning, POSIX_ONLY } from "../../support/sandbox.ts";

async function listen(t, box) {
  const child = box.start(["capsule", "mcp", "--root", ".", "--transport", "streamable-http", "--port", "0"]);
  t.after(() => child.kill());
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  await eventually(() => said.includes("Bearer"));
  return { url: new URL(/http\S+/.exec(said)[0]), headers: { Authorization: /Bearer \S+/.exec(said)[0] } };
}

const TRANSPORTS = {
  stdio: (_t, box, mode) => box.serve(["capsule", "mcp", "--root", box.at("app")], mode),
  async HTTP(t, box, mode) {
    const { url, headers } = await listen(t, box);
    const client = await connectClient(t, new StreamableHTTPClientTransport(url, { requestInit: { headers } }), mode);
    return { client, ...(await toolsOf(client)) };
  },
};

describe("the official client, which holds each result to its schema", POSIX_ONLY, () => {
  for (const [transport, connect] of Object.entries(TRANSPORTS)) {
    for (const [era, mode] of ERAS) {
      it(`carries a case to its capsule over ${transport} in the ${era} era`, async (t) => {
        const box = bugPlace(t);
        const { client, tools, call } = await connect(t, box, mode);
        assert.equal(client.getProtocolEra(), era);
        assert.deepEqual(
          tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name, _meta }) => [name, _meta]),
          [["execute_plan", { "anthropic/requiresUserInteraction": true }]],
        );

        const { case_id } = await call("start_case", { name: "boom", bug_report: "it fails", project_root: "." });
        const { commands } = await call("inspect_project", { case_id });
        const { plan_id, approval_token } = await call("plan_command", {
          case_id,
          purpose: "see",
          candidate_id: commands[1].id,
        });
        const { run_id, exit_code } = await call("execute_plan", { case_id, plan_id, approval_token });
        assert.equal(exit_code, 7);
        assert.equal((await call("add_artifact", { case_id, relative_path: "package.json" })).kind, "text");
        assert.equal((await call("analyze_case", { case_id, objective: "why" })).analysis_id, "analysis-1");
        assert.equal(
          (await call("compare_runs", { case_id, baseline_run_id: run_id, candidate_run_id: run_id })).is_same,
          true,
        );
        assert.equal((await call("get_case", { case_id, evidence_id: run_id })).evidence.text, "boom\n");
        assert.equal((await call("list_cases", {})).cases.length, 1);
        const zip = (await call("export_capsule", { case_id })).path.replace("~", box.at("home"));
        assert.equal(JSON.parse((await box.devrepro(["diff", zip, "--json"])).stdout).verdict, "READY");
      });
    }
  }
});

describe("the HTTP endpoint", () => {
  const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const modern = (method, params, headers) => ({
    body: { ...PING, method, params: { _meta, ...params } },
    headers: { "MCP-Protocol-Version": "2026-07-28", "Mcp-Method": method, ...headers },
  });

  it("answers each kind of request with its status", async (t) => {
    const own = await listen(t, bugPlace(t));
    const send = ({ body = PING, headers, ...options }) =>
      new Promise((resolve, reject) => {
        const request = http.request(own.url, {
          method: "POST",
          agent: false,
          headers: { ...own.headers, ...headers },
          ...options,
        });
        request.on("error", reject).on("response", async (response) => {
          const text = Buffer.concat(await response.toArray()).toString();
          resolve([response.statusCode, text && JSON.parse(text).error?.code]);
        });
        request.end(typeof body === "string" ? body : JSON.stringify(body));
      });
    const listing = { name: "list_cases" };
    for (const [request, status, code] of [
      [{}, 200],
      [{ headers: { Origin: own.url.origin } }, 200],
      [{ body: [PING] }, 200],
      [{ body: { ...PING, id: undefined } }, 202, ""],
      [{ body: { ...PING, method: "absent" } }, 200, -32601],
      [{ headers: { Authorization: "Bearer wrong" } }, 401, -32600],
      [{ headers: { Origin: "http://example.com" } }, 403, -32600],
      [{ headers: { Origin: "null" } }, 403, -32600],
      [{ headers: { Host: `example.com:${own.url.port}` } }, 403, -32600],
      [{ path: "/" }, 404, -32600],
      [{ method: "GET", body: "" }, 405, -32600],
      [{ body: " ".repeat(5 * 2 ** 20) }, 413, -32600],
      [{ body: "{" }, 400, -32700],
      [{ headers: { "MCP-Protocol-Version": "1999-01-01" } }, 400, -32022],
      [modern("tools/call", listing, { "Mcp-Name": `=?base64?${btoa("list_cases")}?=` }), 200],
      [modern("tools/call", listing, { "Mcp-Name": "get_case" }), 400, -32020],
      [modern("tools/list", {}, { "Mcp-Method": "ping" }), 400, -32020],
      [modern("tools/list", { _meta: {} }), 400, -32602],
      [modern("absent"), 404, -32601],
    ]) {
      assert.deepEqual(await send(request), [status, code], JSON.stringify(request).slice(0, 200));
    }
  });

  it("listens on loopback only", async (t) => {
    const { status, stderr } = await bugPlace(t).run([
      "capsule",
      "mcp",
      "--root",
      ".",
      "--transport",
      "streamable-http",
      "--host",
      "0.0.0.0",
    ]);
    assert.deepEqual([status, /loopback only/.test(stderr)], [4, true]);
  });
});

it("takes its roots from the environment, and refuses to start without one", async (t) => {
  const box = bugPlace(t, { "other/a": "" });
  assert.equal((await box.run(["capsule", "mcp"])).status, 4);
  box.env.REPRO_CAPSULE_ALLOWED_ROOTS = [box.at("app"), box.at("other")].join(path.delimiter);
  const { call } = await box.serve(["capsule", "mcp"]);
  const start = (folder) => call("start_case", { name: "n", bug_report: "r", project_root: box.at(folder) });
  assert.deepEqual([(await start("other")).name, /outside/.test((await start("bin")).refused)], ["n", true]);
});

describe("with real processes", POSIX_ONLY, () => {
  const planIn = async (box) => {
    const { case_id } = await box.json(["capsule", "start-case", "n", "--bug-report", "r"]);
    const plan = await box.json(["capsule", "plan-command", case_id, "--purpose", "p", "--candidate-id", "npm:test"]);
    return ["capsule", "execute-plan", case_id, plan.plan_id, plan.approval_token];
  };

  it("a token works once among several", async (t) => {
    const box = bugPlace(t);
    const args = await planIn(box);
    const outcomes = await Promise.all([1, 2, 3, 4].map(() => box.run(args)));
    assert.deepEqual(outcomes.map(({ status }) => status).sort(), [0, 4, 4, 4]);
  });

  it("a run ends with the program that started it", async (t) => {
    const box = bugPlace(t, { "app/test.sh": "exec hang", "bin/hang": HANGS });
    const child = box.start(await planIn(box));
    const pid = await hangingPid(box);
    child.kill("SIGTERM");
    await eventually(() => !isRunning(pid));
  });

  it("Ctrl-Z reaches a recorded command, which goes on when repro does", async (t) => {
    const box = bugPlace(t, { "bin/hang": `trap "echo resumed; exit" CONT\n${HANGS}` });
    // With no shell to resume it, the system lets repro go on at once.
    const child = box.start(["capsule", "record", "-o", "../bug.zip", "--", "hang"], { detached: true });
    const done = finished(child);
    await hangingPid(box);
    child.kill("SIGTSTP");
    assert.match((await done).stdout, /^resumed\n/);
  });

  for (const signal of ["SIGINT", "SIGQUIT"]) {
    it(`${signal} ends a recorded command, and the capsule is still written`, async (t) => {
      const box = bugPlace(t, { "bin/hang": `echo waiting\n${HANGS}` });
      const child = box.start(["capsule", "record", "-o", "../bug.zip", "--", "hang"]);
      const done = finished(child);
      const pid = await hangingPid(box);
      child.kill(signal);
      const { status, stdout } = await done;
      assert.deepEqual([status, fs.existsSync(box.at("bug.zip"))], [0, true]);
      assert.match(stdout, /^waiting\n[\s\S]*was interrupted/);
      await eventually(() => !isRunning(pid));
    });
  }
});
