import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";

export interface NotRead {
  readonly not_read: string;
}

export function isRead<T extends object>(outcome: T | NotRead): outcome is T {
  return !("not_read" in outcome);
}

/** What `read` gives, or why it gave nothing: it ran past the limit, or met a file that cannot be used. */
export function readWithin<T>(
  limitMs: number,
  cancelled: AbortSignal | undefined,
  read: (signal: AbortSignal) => Promise<T>,
): Promise<T | NotRead> {
  const controller = new AbortController();
  const timedOut = sleep(limitMs, { not_read: "timed out" }, { signal: cancelled, ref: false });
  return Promise.race([orNotRead(() => read(controller.signal)), timedOut]).finally(() => controller.abort());
}

export async function orNotRead<T>(read: () => Promise<T>): Promise<T | NotRead> {
  try {
    return await read();
  } catch (error) {
    return { not_read: whyNotRead(error) };
  }
}

/** Throws again whatever is a fault of ours, and not of the file. */
export function whyNotRead(error: unknown): string {
  if (error instanceof UsageError) return error.message.replace(/\.$/, "");
  const code = errorCode(error);
  if (code === undefined || !/^E[A-Z]+$/.test(code)) throw error;
  return code === "EACCES" ? "permission denied" : code;
}
