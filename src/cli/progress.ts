import { unique } from "../collections.ts";
import { listed } from "../report/words.ts";
import type { Output } from "./streams.ts";

const PATIENCE_MS = 500;
export const ERASE_LINE = "\r\u001b[K";

/** Names the tools that a scan is waiting for, once it has taken long enough to notice. */
export class Progress {
  readonly #output: Output;
  readonly #waitingFor: string[] = [];
  #timer: NodeJS.Timeout | undefined;
  #isLate = false;
  #hasSpoken = false;

  constructor(output: Output) {
    this.#output = output;
  }

  readonly onProbe = (tool: string): (() => void) => {
    this.#waitingFor.push(tool);
    this.#timer ??= setTimeout(() => {
      this.#isLate = true;
      this.#show();
    }, PATIENCE_MS).unref();
    this.#show();
    return () => {
      this.#waitingFor.splice(this.#waitingFor.indexOf(tool), 1);
      this.#show();
    };
  };

  stop(): void {
    clearTimeout(this.#timer);
    this.#isLate = false;
    if (this.#hasSpoken && this.#output.isTerminal) this.#output.write(ERASE_LINE);
  }

  /** A terminal's line is kept up to date; a log gets one. */
  #show(): void {
    const { isTerminal } = this.#output;
    if (!this.#isLate || this.#waitingFor.length === 0 || (this.#hasSpoken && !isTerminal)) return;
    const line = `Waiting for ${listed(unique(this.#waitingFor), 3)}...`;
    this.#output.write(isTerminal ? ERASE_LINE + line : `${line}\n`);
    this.#hasSpoken = true;
  }
}
