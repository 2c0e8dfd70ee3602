import { parseIni } from "../../formats/ini.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Evidence } from "../../report/types.ts";
import type { Declaration } from "./declarations.ts";
import { type Dependency, parseRequirement } from "./dependency.ts";

// Only whole literals count: one that is joined to something, or formatted, is a guess.
const PYTHON_REQUIRES =
  /(?<![\w.])["']?python_requires["']?\s{0,9}[=:]\s{0,40}["']([^"'\n{%]{1,200})["'] {0,9}(?=[,)}\n#])/;
const INSTALL_REQUIRES = /[(,]\s{0,80}install_requires ?= ?\[((?:[\s,]|"[^"\n]*"|'[^'\n]*'){1,5000})\] ?[,)]/;

export interface Setuptools {
  /** The file that makes this a package, if one does. */
  readonly file: string | undefined;
  readonly pythons: readonly Declaration[];
  readonly dependencies: readonly Dependency[];
}

/** setup.cfg, and setup.py as text. */
export function readSetuptools(folder: Folder): Setuptools {
  const config = folder.text("setup.cfg");
  const entries = parseIni(config?.text ?? "", "python");
  const script = folder.text("setup.py");
  const code = withoutComments(script);
  function stated(name: string, literal: RegExp): { value: string; source: Evidence }[] {
    const match = literal.exec(code);
    const options = entries.filter(({ section, key }) => section === "options" && key.replace("-", "_") === name);
    const place =
      match && script?.evidence(script.lineAt(match.index + match[0].indexOf(name)), `${name} = ${match[1]}`);
    return [
      ...options.flatMap(({ key, value, line }) =>
        config ? { value, source: config.evidence(line, `${key} = ${value}`) } : [],
      ),
      ...(place ? [{ value: match[1] ?? "", source: place }] : []),
    ];
  }

  const isPackage = entries.some(({ section }) => section === "metadata" || section === "options");
  // Inside a package, a module may have that name by chance.
  const hasScript = folder.has("setup.py") && (!folder.has("__init__.py") || /setuptools|distutils/.test(code));
  return {
    file: hasScript ? "setup.py" : isPackage ? "setup.cfg" : undefined,
    pythons: stated("python_requires", PYTHON_REQUIRES).map(({ value, source }) => {
      return { spec: value, grammar: "pep440", range: value, source };
    }),
    dependencies: stated("install_requires", INSTALL_REQUIRES).flatMap(({ value, source }) => {
      const quoted = [...value.matchAll(/(["'])(.*?)\1/g)].map(([, , text = ""]) => text);
      const lines = source.path === script?.name ? quoted : value.split("\n");
      return lines.flatMap((line) =>
        parseRequirement(line.replace(/#.*/, ""), "main", () => ({ ...source, excerpt: line })),
      );
    }),
  };
}

/** Offsets stay as they were. */
export function withoutComments(script: TextFile | undefined): string {
  return script?.text.replace(/(?:^| )#.*/gm, (comment) => " ".repeat(comment.length)) ?? "";
}
