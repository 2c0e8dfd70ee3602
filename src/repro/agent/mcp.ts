import { option } from "../../commands/parameters.ts";
import { service } from "../action.ts";

export const mcp = service({
  name: "mcp",
  summary: "Serve the journal, the code rules and the study's state to an agent, over stdio",
  parameters: [{ ...option("root", "DIR", "The only folder that may be read and written"), requiredIn: "both" }],
  examples: ["repro mcp --root ~/code/study"],

  async serve({ root }, call) {
    const { serveRecords } = await import("./records-server.ts");
    await serveRecords(call.host, call.path(root, "folder"));
    return 0;
  },
});
