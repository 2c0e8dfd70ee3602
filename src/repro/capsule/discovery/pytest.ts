import table from "../../../../rules/capsule/commands.json" with { type: "json" };
import type { Folder } from "../../../project/folder.ts";
import type { Candidate } from "./candidate.ts";

const DEPENDENCY_LIST = /^(?:pyproject\.toml|setup\.cfg|Pipfile|[\w.-]*requirements[\w.-]*\.(?:txt|in))$/;
/** At the start of a line or of a string. A plugin brings pytest with it. */
const NEEDS_PYTEST = /^(?:[ \t]*|[^#\n]*["'])pytest(?![\w.])/m;

export function pytest(folder: Folder): Candidate[] {
  const source =
    [...table.pytest.settings, "tests/conftest.py"].find((file) => configuresPytest(folder, file)) ??
    folder.names().find((name) => DEPENDENCY_LIST.test(name) && NEEDS_PYTEST.test(folder.text(name)?.text ?? ""));
  if (source === undefined) return [];
  const python = table.pytest.ownPythons.find((file) => folder.has(file));
  const argv = python === undefined ? ["pytest"] : [python, "-m", "pytest"];
  return [{ id: "pytest", argv, source, alsoReads: table.pytest.settings }];
}

function configuresPytest(folder: Folder, file: string): boolean {
  if (file === "pyproject.toml") return folder.toml(file)?.get("tool", "pytest").exists ?? false;
  if (file !== "tox.ini" && file !== "setup.cfg") return folder.has(file);
  return /^\[(?:tool:)?pytest\]/m.test(folder.text(file)?.text ?? "");
}
