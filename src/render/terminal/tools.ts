import { unique } from "../../collections.ts";
import type { ToolReport } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { Page } from "./page.ts";

/** Below this, a path would be broken over more lines than it is worth. */
const LEAST_WIDTH_FOR_PATHS = 70;
const MOST_VERSIONS = 12;

export function showTools(page: Page, tools: readonly ToolReport[]): void {
  const { isVerbose, width } = page.options;
  const hasPaths = isVerbose || width >= LEAST_WIDTH_FOR_PATHS;
  const inUse = (tool: ToolReport): boolean => tool.is_active || tool.is_needed;
  const isFirst = (tool: ToolReport, index: number): boolean => tools[index - 1]?.name !== tool.name;
  const shown = tools.filter((tool, index) => isVerbose || inUse(tool) || isFirst(tool, index));
  const folded = tools.filter((tool) => !shown.includes(tool));
  const rows = shown.map((tool, index) => [
    shown[index - 1]?.name === tool.name ? "" : tool.name,
    versionOf(tool),
    tool.install_source,
    [hasPaths && tool.exe_path, !tool.is_active && "(inactive)", tool.detail && `(${tool.detail})`]
      .filter(Boolean)
      .join(" "),
  ]);
  page.gap();
  page.table([["Tool", "Version", "From", hasPaths ? "Path" : ""], ...rows], 0, (row, column) => {
    const tool = shown[row - 1];
    if (!tool) return "bold";
    return !inUse(tool) && column > 0 ? "dim" : undefined;
  });
  if (folded.length > 0) showInactive(page, folded);
}

function showInactive(page: Page, tools: readonly ToolReport[]): void {
  const rows = unique(tools.map(({ name }) => name)).map((name) => {
    const versions = unique(tools.filter((tool) => tool.name === name).map(versionOf));
    return [name, listed(versions.sort(compareVersions).reverse(), MOST_VERSIONS)];
  });
  page.heading("Also installed, but not active");
  page.table(rows);
  page.gap();
  page.paragraph("devrepro which TOOL says why; --verbose lists every path.", 0, "dim");
}

function versionOf({ version, status }: ToolReport): string {
  return version ?? (status === "ok" ? "unknown" : status);
}
