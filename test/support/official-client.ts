import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** Each era of MCP, with the client's `mode` for it. */
export const ERAS = Object.entries({ legacy: "legacy", modern: { pin: "2026-07-28" } });

/** The official MCP client, connected until the test ends. */
export async function connectClient(t, transport, mode = "legacy") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transport);
  t.after(() => client.close());
  return client;
}

/** The same, to a server that Node starts with `args` in a sandbox. */
export function connectOverStdio(t, args, { env, root }, mode) {
  return connectClient(t, new StdioClientTransport({ command: process.execPath, args, env, cwd: root }), mode);
}
