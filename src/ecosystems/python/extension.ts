import known from "../../../rules/python.json" with { type: "json" };
import type { Stated } from "../../needs/declared.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Evidence } from "../../report/types.ts";
import { withoutComments } from "./setuptools.ts";

const MODULES = /\b(?:ext|cffi)_modules\s{0,9}=\s{0,9}(\[\s{0,80}[\w"']|cythonize\()?/;
const MAKES_ONE = /Extension\(|cythonize\(|cffi_modules/;
/** The build goes on without them. */
const IS_OPTIONAL = /\boptional\s?=\s?True/;
/** So it may where errors are caught, if the compile is among what is tried. */
const CATCHES = /\bexcept\b(?! (?:Import|ModuleNotFound|OS|FileNotFound|Key|Value|Attribute)Error\b)/;
const TRIES_BUILD = /build_ext|\bcmdclass\b|\btry:\s{1,80}\w{0,20}\.?setup\(/;
const HAS_CONDITION = /\b(?:if(?! __name__)|cmdclass|except)\b/;
const CXX = /\.(?:cpp|cc|cxx|cu)["']|(?:Pybind11|Cpp|CUDA)Extension|["']c\+\+["']/;
const LIBRARIES = /\blibraries ?= ?\[([\w\s"',.+-]{1,500})\]/g;
const HELPER = /^setup_?\w+\.py$/;
/** Also in a variable, or in a table of settings. */
const LIKELY_LIBRARIES = /\b(?:libraries|libs)["']? {0,20}[=:] ?\[([\w\s"',.+-]{1,500})\]/g;

/** Code of the project's own that is compiled when it is installed. */
export interface Extension {
  readonly language: "c" | "c++";
  /** What it links to, where the build names no folders of its own for them. */
  readonly libraries: readonly string[];
  /** What its scripts list as libraries, where a condition or a folder of its own may apply. */
  readonly likelyLibraries: readonly Stated[];
  /** False where a condition in the build may leave it out. */
  readonly isCertain: boolean;
  readonly source: Evidence;
}

export function readExtension(folder: Folder, pyproject: Field | undefined): Extension | undefined {
  const modules = pyproject?.get("tool", "setuptools", "ext-modules").items() ?? [];
  const required = modules.filter((one) => !one.get("optional").flag);
  if (required[0]) {
    const language = CXX.test(JSON.stringify(required.map(({ value }) => value))) ? "c++" : "c";
    const libraries = required.flatMap((one) => (one.get("library-dirs").exists ? [] : one.get("libraries").texts()));
    return { language, libraries, likelyLibraries: [], isCertain: true, source: required[0].evidence() };
  }
  const backend = pyproject?.get("build-system", "build-backend");
  if (backend && known.extensionBackends.includes(backend.text ?? ""))
    return { language: "c", libraries: [], likelyLibraries: [], isCertain: false, source: backend.evidence() };

  const script = folder.text("setup.py");
  const code = withoutComments(script);
  const match = MODULES.exec(code);
  const hasFallback = IS_OPTIONAL.test(code) || (CATCHES.test(code) && TRIES_BUILD.test(code));
  if (!script || !match || !MAKES_ONE.test(code) || hasFallback) return undefined;
  const isCertain = match[1] !== undefined && !HAS_CONDITION.test(code);
  const isPlain = isCertain && !code.includes("library_dirs");
  const helpers = folder.names().flatMap((name) => (HELPER.test(name) && folder.text(name, { isHint: true })) || []);
  return {
    language: CXX.test(code) ? "c++" : "c",
    libraries: isPlain ? listedIn(script, LIBRARIES).map(({ spec }) => spec) : [],
    likelyLibraries: isPlain ? [] : [script, ...helpers].flatMap((file) => listedIn(file, LIKELY_LIBRARIES)),
    isCertain,
    source: script.quote(match),
  };
}

function listedIn(script: TextFile, lists: RegExp): Stated[] {
  return [...withoutComments(script).matchAll(lists)].flatMap(({ 1: list = "", index }) =>
    [...list.matchAll(/["']([\w.+-]+)["']/g)].map(([, spec = ""]) => {
      return { spec, source: script.evidence(script.lineAt(index), `libraries: ${spec}`) };
    }),
  );
}
