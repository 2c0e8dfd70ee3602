import type { Streams } from "../../cli/streams.ts";
import { textAt } from "../../formats/parsed.ts";
import { decodeText } from "../../formats/text.ts";
import type { Host } from "../../host/host.ts";
import { attempt } from "../../host/real-files.ts";
import { shortName } from "../files/state-folder.ts";
import { Workspace } from "../study/working-project.ts";

/** The JSON that an agent gives a hook or its status line. Anything else reads as a message that says nothing. */
export class Message {
  readonly host: Host;
  readonly data: unknown;
  #workspace: Workspace | undefined;

  constructor(host: Host, streams: Streams) {
    this.host = host;
    const read = (): unknown => JSON.parse(decodeText(Buffer.concat([...streams.stdin()])).text);
    this.data = streams.isStdinTerminal?.() ? undefined : attempt(read);
  }

  text(...keys: string[]): string | undefined {
    return textAt(this.data, ...keys) || undefined;
  }

  /** The agent's current folder. */
  get folder(): string {
    return this.#absolute(this.text("cwd") ?? this.text("workspace", "current_dir") ?? ".");
  }

  /** The folder that the agent was started in. */
  get startFolder(): string {
    return this.#absolute(this.text("workspace", "project_dir") ?? (this.host.env.CLAUDE_PROJECT_DIR || this.folder));
  }

  get workspace(): Workspace {
    this.#workspace ??= new Workspace(this.host, this.startFolder);
    return this.#workspace;
  }

  /** The real path of the working project, if there is one. */
  get study(): string | undefined {
    // `repro status NAME` in the agent's shell knows only the folder that the shell has moved to.
    const here = this.folder === this.startFolder ? undefined : new Workspace(this.host, this.folder).project;
    return here?.because === "chosen" ? here.root : (this.workspace.project ?? here)?.root;
  }

  /** What this conversation's memory is kept under: what it was last told of the study, or the session that it opened. */
  fact(topic: "briefing" | "journal"): string {
    return `conversations/${shortName(this.text("session_id") ?? "")}.${topic}`;
  }

  #absolute(path: string): string {
    return this.host.path.resolve(this.host.system.cwd, path);
  }
}
