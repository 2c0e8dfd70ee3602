import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Output } from "../../cli/streams.ts";
import { entryIn } from "../../collections.ts";
import { errorCode } from "../../host/real-files.ts";
import { MAX_MESSAGE_BYTES } from "../../mcp/lines.ts";
import type { ToolServer } from "../../mcp/tool-server.ts";
import { UsageError } from "../../report/errors.ts";
import { sha256 } from "../files/digest.ts";
import { type Answer, answerPost, refusal } from "./exchange.ts";

const LOOPBACK: Readonly<Record<string, string>> = { "127.0.0.1": "127.0.0.1", localhost: "127.0.0.1", "::1": "::1" };
const SHORTEST_TOKEN = 16;

interface HttpOptions {
  readonly host: string;
  readonly port: number;
  /** The variable in which the user may choose the bearer token. Without a value, one is made up and shown once. */
  readonly token: { readonly variable: string; readonly value: string | undefined };
}

/** Serves `/mcp` to this machine alone, until the process is ended. It keeps no sessions and opens no streams. */
export async function serveHttp(
  server: ToolServer,
  { host, port, token }: HttpOptions,
  notices: Output,
): Promise<void> {
  const address = entryIn(LOOPBACK, host);
  if (address === undefined)
    throw new UsageError(
      "refused",
      `This server runs commands, so it listens on loopback only: --host is 127.0.0.1, ::1 or localhost.`,
    );
  if (port < 0 || port > 65_535) throw new UsageError("bad-argument", "--port is from 0 to 65535.");
  const bearer = token.value ?? randomBytes(32).toString("hex");
  if (bearer.length < SHORTEST_TOKEN)
    throw new UsageError("bad-argument", `${token.variable} needs ${SHORTEST_TOKEN} characters at least.`);

  async function answerTo(request: IncomingMessage, dropped: AbortSignal): Promise<Answer> {
    const refused = refusalOf(request, bearer);
    if (refused) return refused;
    const body = await bodyOf(request);
    if (body === undefined) return refusal(413, `A message may be ${MAX_MESSAGE_BYTES / 2 ** 20} MiB at most.`);
    return answerPost(server, body, request.headers, dropped);
  }

  const listener = createServer((request, response) => {
    const dropped = new AbortController();
    response.on("close", () => dropped.abort());
    answerTo(request, dropped.signal)
      .then(({ status, headers, body }) => {
        response.writeHead(status, { ...(body && { "Content-Type": "application/json" }), ...headers });
        response.end(body && JSON.stringify(body));
      })
      .catch(() => response.destroy());
  });
  await once(listener.listen(port, address), "listening").catch((error: unknown) => {
    const cause = errorCode(error) === "EADDRINUSE" ? "it is in use" : errorCode(error);
    throw new UsageError("bad-argument", `Cannot listen on port ${port}: ${cause}.`);
  });
  const url = `http://${address === "::1" ? "[::1]" : address}:${(listener.address() as AddressInfo).port}/mcp`;
  // The one secret that is printed on purpose: it is ours, and the user has no other way to learn it.
  notices.write(`Serving ${url}\nAuthorization: Bearer ${token.value === undefined ? bearer : `$${token.variable}`}\n`);
  await once(listener, "close");
}

/** A web page can make the user's browser call this port, also under a name of its own that resolves to it. */
function refusalOf({ headers, method, url = "", socket }: IncomingMessage, bearer: string): Answer | undefined {
  const own = ["127.0.0.1", "localhost", "[::1]"].map((name) =>
    socket.localPort === 80 ? name : `${name}:${socket.localPort}`,
  );
  if (!own.includes(headers.host?.toLowerCase() ?? "")) return refusal(403, "The Host header names another server.");
  if (headers.origin !== undefined && !own.some((name) => headers.origin === `http://${name}`))
    return refusal(403, "Calls from that Origin are refused.");
  const offered = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (!timingSafeEqual(Buffer.from(sha256(offered)), Buffer.from(sha256(bearer)))) {
    return { ...refusal(401, "The bearer token is missing or wrong."), headers: { "WWW-Authenticate": "Bearer" } };
  }
  if (url.split("?", 1)[0] !== "/mcp") return refusal(404, "The only path is /mcp.");
  return method === "POST" ? undefined : { ...refusal(405, "The only method is POST."), headers: { Allow: "POST" } };
}

/** `undefined` for one that is too large. It is still read to its end, or the client would not hear why. */
async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_MESSAGE_BYTES) chunks.push(chunk);
  }
  return size > MAX_MESSAGE_BYTES ? undefined : Buffer.concat(chunks).toString();
}
