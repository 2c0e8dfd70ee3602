import type { IncomingHttpHeaders } from "node:http";
import { textAt } from "../../formats/parsed.ts";
import { attempt } from "../../host/real-files.ts";
import { Connection } from "../../mcp/connection.ts";
import {
  errorReply,
  INVALID_REQUEST,
  METHOD_NOT_FOUND,
  PARSE_ERROR,
  type Reply,
  type Request,
  RpcError,
  readRequest,
} from "../../mcp/json-rpc.ts";
import {
  faultInMeta,
  legacyRevision,
  MODERN,
  namedRevision,
  unsupportedRevision,
  WITH_BATCHES,
} from "../../mcp/revisions.ts";
import type { ToolServer } from "../../mcp/tool-server.ts";

const HEADER_MISMATCH = -32020;

export interface Answer {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Reply | Reply[];
}

export function refusal(status: number, message: string): Answer {
  return { status, body: errorReply(undefined, new RpcError(INVALID_REQUEST, message)) };
}

/** Each POST is a conversation of its own, since many clients share the process. */
export async function answerPost(
  server: ToolServer,
  body: string,
  headers: IncomingHttpHeaders,
  dropped: AbortSignal,
): Promise<Answer> {
  const request = attempt(() => readRequest(JSON.parse(body)));
  const revision = headers["mcp-protocol-version"];
  const isModern = revision === MODERN || (request !== undefined && namedRevision(request) !== undefined);
  const agreed = legacyRevision(revision ?? WITH_BATCHES);
  const fault = isModern ? faultOfModern(request, headers) : !agreed && unsupportedRevision(revision);
  if (fault) return { status: 400, body: errorReply(request?.id, fault) };

  const connection = new Connection(server, agreed);
  // Only in the modern revision does hanging up mean that the call is no longer wanted.
  if (isModern) dropped.addEventListener("abort", () => connection.hurry());
  const reply = await connection.receive(body);
  if (reply === undefined) return { status: 202 };
  const code = Array.isArray(reply) ? undefined : reply.error?.code;
  if (code === PARSE_ERROR || code === INVALID_REQUEST) return { status: 400, body: reply };
  return { status: isModern && code === METHOD_NOT_FOUND ? 404 : 200, body: reply };
}

/** A modern request repeats in its headers what a proxy would have to read its body for. */
function faultOfModern(request: Request | undefined, headers: IncomingHttpHeaders): RpcError | undefined {
  if (request?.id === undefined) return undefined;
  const wanted = {
    "MCP-Protocol-Version": namedRevision(request),
    "Mcp-Method": request.method,
    "Mcp-Name": request.method === "tools/call" ? textAt(request.params, "name") : undefined,
  };
  for (const [name, value] of Object.entries(wanted)) {
    if (value !== undefined && decoded(headers[name.toLowerCase()]) !== value)
      return new RpcError(HEADER_MISMATCH, `The ${name} header is missing, or differs from the body.`);
  }
  return faultInMeta(request);
}

function decoded(value: string | string[] | undefined): unknown {
  const packed = /^=\?base64\?(.*)\?=$/.exec(String(value))?.[1];
  return packed === undefined ? value : Buffer.from(packed, "base64").toString();
}
