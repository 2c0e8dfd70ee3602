import { type IniEntry, parseIni } from "../../formats/ini.ts";
import type { Truth } from "../../formats/truth.ts";
import type { Folder } from "../../project/folder.ts";
import { isInEmptySubmodule } from "../../project/submodules.ts";
import { Scope } from "../control.ts";
import { UNKNOWN } from "../text.ts";
import type { Interpreter, Project } from "./interpreter.ts";
import { BUILT_IN_OPTIONS, settingsIn } from "./options.ts";
import { asValue, type Dictionary, MesonObject, textOf, type Value } from "./values.ts";

export function newProject(root: string, isTop: boolean, given: ReadonlyMap<string, string>): Project {
  const options = new Map(Object.entries(BUILT_IN_OPTIONS));
  return { root, isTop, given, options, variables: new Scope(), name: UNKNOWN, version: UNKNOWN };
}

/** The subproject that Meson would take for a dependency or a program of that name. */
export function providerOf(name: string, meson: Interpreter): string | undefined {
  const folder = subprojectsFolder(meson);
  if (hasSubproject(name, meson)) return name;
  const wrap = folder
    .matching(["*.wrap"])
    .find((file) =>
      (folder.parse(file, parseWrap, { isHint: true })?.[1] ?? []).some(
        ({ section, key, value }) =>
          section === "provide" &&
          [key, ...(key.endsWith("_names") ? value.split(",") : [])].some(
            (one) => one.trim().toLowerCase() === name.toLowerCase(),
          ),
      ),
    );
  return wrap?.replace(/\.wrap$/, "");
}

export function hasSubproject(name: string, meson: Interpreter): boolean {
  return subprojectsFolder(meson).has(name) || hasWrap(name, meson);
}

/** Without one, Meson cannot download the subproject. */
export function hasWrap(name: string, meson: Interpreter): boolean {
  return subprojectsFolder(meson).has(`${name}.wrap`);
}

export function isCheckedOut(name: string, meson: Interpreter): boolean {
  return subprojectsFolder(meson).at(name).has("meson.build");
}

/** Meson downloads one that is not here, and we cannot read that. */
export function runSubproject(name: string, named: Dictionary, isRequired: Truth, meson: Interpreter): Value {
  const done = meson.notes.get(`subproject ${name}`);
  if (done !== undefined) return done;
  const { path } = subprojectsFolder(meson).at(name);
  const project = newProject(path.replaceAll("\\", "/"), false, new Map(settingsIn(named.get("default_options"))));
  const subproject = new MesonObject(`subproject ${name}`, {
    found: () => asValue(isRequired || (hasSubproject(name, meson) && undefined)),
    get_variable: ([variable]) => (isRequired ? project.variables.get(textOf(variable)) : undefined),
  });
  meson.control.set(meson.notes, `subproject ${name}`, subproject);
  if (!isCheckedOut(name, meson)) {
    meson.checkout.isIncomplete ||= hasSubproject(name, meson);
    if (isRequired && !hasWrap(name, meson) && isInEmptySubmodule(meson.checkout.folderAt(path)))
      meson.checkout.lacks(`${project.root}/meson.build`, meson.source());
    else if (isRequired && meson.isSure)
      meson.evaluation.skip(`the subproject ${name}`, "It has not been downloaded yet.");
    return subproject;
  }
  const run = (): undefined => void meson.runFile(project.root, "meson.build", project);
  meson.control.branch(isRequired || undefined, () => `whether the subproject ${name} is used`, run);
  return subproject;
}

function subprojectsFolder({ evaluation, notes }: Interpreter): Folder {
  return evaluation.folder.at(textOf(notes.get("subproject_dir") ?? "subprojects"));
}

function parseWrap(text: string): IniEntry[] {
  return parseIni(text, "python");
}
