import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { gunzipSync } from "node:zlib";
import { attempt, errorCode } from "../../../host/real-files.ts";
import { VERSION } from "../../../report/head.ts";
import { sizeInWords } from "../../files/read.ts";

/** The time is for all of one download, redirects included. */
export const LIMITS = { seconds: 60, bytes: 200 * 2 ** 20, redirects: 10 };

interface Download {
  /** The body as it came and, if the server compressed it, unpacked. Either may be the file that was pinned. */
  readonly bodies: readonly Buffer[];
  readonly isWebPage: boolean;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = { "user-agent": `repro/${VERSION}`, accept: "*/*", "accept-encoding": "identity" };
const CAUSES = new Map<unknown, string>([
  ["ENOTFOUND", "Its host is unknown"],
  ["EAI_AGAIN", "Its host could not be looked up"],
  ["ECONNREFUSED", "The server refused the connection"],
  ["ECONNRESET", "The connection broke off"],
]);

export function webAddress(text: string, base?: URL): URL | undefined {
  const address = attempt(() => new URL(text, base));
  return address?.protocol === "http:" || address?.protocol === "https:" ? address : undefined;
}

/** Into memory, so that nothing reaches the disk before it is known to be wanted. */
export async function download(first: URL, limits = LIMITS): Promise<Download | { readonly reason: string }> {
  const signal = AbortSignal.timeout(limits.seconds * 1000);
  try {
    let address = first;
    for (let redirects = 0; redirects <= limits.redirects; redirects++) {
      const response = await request(address, signal);
      const { statusCode = 0, headers } = response;
      if (statusCode === 200) return await receive(response, limits.bytes);
      response.destroy();
      if (!REDIRECTS.has(statusCode) || !headers.location) return { reason: `The server answered HTTP ${statusCode}.` };
      const next = webAddress(headers.location, address);
      if (!next) return { reason: "The server redirects to an address that is not http or https." };
      address = next;
    }
    return { reason: `The server redirects more than ${limits.redirects} times.` };
  } catch (error) {
    if (signal.aborted) return { reason: `It did not arrive within ${limits.seconds} seconds.` };
    const cause = error instanceof Error ? error.message.trim() : "";
    return { reason: `${CAUSES.get(errorCode(error)) ?? `The download failed: ${cause || errorCode(error)}`}.` };
  }
}

function request(address: URL, signal: AbortSignal): Promise<IncomingMessage> {
  const get = address.protocol === "https:" ? getHttps : getHttp;
  return new Promise((resolve, reject) => get(address, { headers: HEADERS, signal }, resolve).on("error", reject));
}

async function receive(response: IncomingMessage, limit: number): Promise<Download | { readonly reason: string }> {
  const { headers } = response;
  const chunks: Buffer[] = [];
  let size = 0;
  const isTooLarge = (): boolean => Math.max(size, Number(headers["content-length"] ?? 0)) > limit;
  if (!isTooLarge()) {
    for await (const chunk of response) {
      size += chunk.length;
      if (isTooLarge()) break;
      chunks.push(chunk);
    }
  }
  response.destroy();
  if (isTooLarge()) return { reason: `It is larger than ${sizeInWords(limit)}.` };

  const body = Buffer.concat(chunks);
  const isPacked = /gzip/i.test(headers["content-encoding"] ?? "");
  const unpacked = isPacked ? attempt(() => gunzipSync(body, { maxOutputLength: limit })) : undefined;
  return {
    bodies: unpacked ? [unpacked, body] : [body],
    isWebPage: /^text\/html/i.test(headers["content-type"] ?? ""),
  };
}
