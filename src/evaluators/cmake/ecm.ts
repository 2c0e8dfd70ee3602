// KDE's extra CMake modules (ECM), which lie outside the project and so are not read.
import { any } from "../../formats/truth.ts";
import { libraryBy } from "../../report/subject.ts";
import { satisfies } from "../../versions/index.ts";
import { INSTALLED, isKnown, UNKNOWN } from "../text.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { byKeyword, isOn, itemsOf, textOf } from "./values.ts";
import type { Variables } from "./variables.ts";

/** The modules that set QT_MAJOR_VERSION. */
const CHOOSING_QT = ["QtVersionOption", "KDEInstallDirs", "KDEFrameworkCompilerSettings", "ECMQueryQt", "ECMQmlModule"];

/** The helpers with which a project writes a Find module of several components. */
export const ECM_COMMANDS: Readonly<Record<string, Command>> = {
  ecm_find_package_parse_components: ([name = "", ...args], { variables }) => {
    const groups = byKeyword(args, [
      "RESULT_VAR",
      "KNOWN_COMPONENTS",
      "DEFAULT_COMPONENTS",
      "SKIP_DEPENDENCY_HANDLING",
    ]);
    const asked = itemsOf(variables.getOwn(`${name}_FIND_COMPONENTS`)).filter(Boolean);
    const usual = groups.get("DEFAULT_COMPONENTS") ?? groups.get("KNOWN_COMPONENTS") ?? [];
    variables.set(groups.get("RESULT_VAR")?.[0], (asked.length > 0 ? asked : usual).join(";"));
  },
  ecm_find_package_handle_library_components: findComponents,
};

/** `version` is the release of ECM that the project asks for. */
export function noteEcm(version: string | undefined, variables: Variables): void {
  variables.set("ECM_MODULE_PATH", UNKNOWN);
  variables.set("ECM_GLOBAL_FIND_VERSION", version ?? "0");
}

export function includeEcmModule(name: string, variables: Variables): void {
  const version = CHOOSING_QT.includes(name) ? variables.getOwn("ECM_GLOBAL_FIND_VERSION") : undefined;
  if (version !== undefined && variables.getOwn("QT_MAJOR_VERSION") === undefined)
    variables.set("QT_MAJOR_VERSION", qtMajor(version, variables));
}

/** The Qt that was found, or else the one that goes with that release. */
function qtMajor(version: string, variables: Variables): string {
  const found = ["5", "6"].find((major) => isOn(variables.getOwn(`Qt${major}_FOUND`)));
  if (found) return found;
  const option = variables.getOwn("BUILD_WITH_QT6");
  const isSix = option === undefined ? satisfies("policy", ">=5.240", version) : isOn(option);
  if (isSix === undefined) return UNKNOWN;
  return isSix ? "6" : "5";
}

function findComponents([name = "", ...args]: readonly string[], cmake: Interpreter): void {
  const { variables, evaluation } = cmake;
  const groups = byKeyword(args, ["COMPONENTS", "SKIP_PKG_CONFIG", "SKIP_DEPENDENCY_HANDLING"]);
  const results = (groups.get("COMPONENTS") ?? []).map((component) => {
    const link = variables.get(`${name}_${component}_lib`) ?? UNKNOWN;
    const isFound = isKnown(link) ? evaluation.probe(libraryBy("link", link), cmake.source()).isFound : undefined;
    variables.set(`${name}_${component}_FOUND`, textOf(isFound));
    return isFound;
  });
  const isAnyFound = any(results);
  for (const rest of ["LIBRARIES", "INCLUDE_DIRS"])
    variables.set(`${name}_${rest}`, isAnyFound ? INSTALLED : textOf(isAnyFound));
}
