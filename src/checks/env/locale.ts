import { firstOfEach } from "../../collections.ts";
import type { Observation } from "../../ecosystems/ecosystem.ts";
import { locate } from "../../needs/locate.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, finding, systemEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import type { Evidence } from "../../report/types.ts";
import { workflowsMentioning } from "../ci/workflow-files.ts";

export interface LocaleUse {
  readonly name: string;
  readonly source: Evidence;
  /** Python's setlocale raises an error. Other programs fall back on the C locale. */
  readonly isFatal: boolean;
}

export interface LocaleFacts {
  readonly missingLocales: readonly LocaleUse[];
}

/** Where a project sets up its tests. */
const FILES = [
  ..."tox.ini pytest.ini setup.cfg pyproject.toml package.json Makefile phpunit.xml phpunit.xml.dist *.py".split(" "),
  ..."tests/conftest.py tests/__init__.py test/conftest.py tests/bootstrap.php".split(" "),
];
const USE =
  /^(?![ \t]*(?:#|\/\/)).{0,200}?(\b(?:LANG|LC_[A-Z]+)["']?(?: value)? ?[=:] ?|setlocale\([\w.]+, ?|locale-gen )["']?([a-z]{2,3}_[A-Z]{2}\.(?:UTF|utf)-?8)\b/gm;
const MENTION = /_[A-Z]{2}\.(?:UTF|utf)/;

export function observeLocales({ project, machine }: Observation): LocaleFacts {
  if (machine.system.os !== "linux" || project.subprojects.every(({ isAuxiliary }) => isAuxiliary))
    return { missingLocales: [] };
  const { root, repository = root } = project;
  const exported = machine.env.setting("LC_ALL") ?? machine.env.setting("LANG");
  const uses = [
    ...root.limited("files", root.matching(FILES), "files that may set a locale").flatMap((file) => usesIn(root, file)),
    ...workflowsMentioning(repository, /locale-gen/).flatMap((file) => usesIn(repository, file)),
    ...(exported && MENTION.test(exported.value)
      ? [{ name: exported.value, source: exported.source, isFatal: false }]
      : []),
  ];
  const fatalFirst = uses.sort((a, b) => Number(b.isFatal) - Number(a.isFatal));

  const isAbsent = ({ name }: LocaleUse): boolean =>
    locate({ kind: "locale", name }, root.path, machine).is === "absent";
  return { missingLocales: firstOfEach(fatalFirst, ({ name }) => name).filter(isAbsent) };
}

function usesIn(folder: Folder, name: string): LocaleUse[] {
  const file = folder.text(name, { isHint: true });
  if (!file || !MENTION.test(file.text)) return [];
  const raises = name.endsWith(".py") && !/\bexcept\b/.test(file.text);
  return [...file.text.matchAll(USE)].map(({ 1: how = "", 2: locale = "", index }) => ({
    name: locale,
    source: file.evidence(file.lineAt(index), locale),
    isFatal: raises && how.startsWith("setlocale"),
  }));
}

export function missingLocales(facts: LocaleFacts): Finding[] {
  return facts.missingLocales.map(localeFinding);
}

function localeFinding({ name, source, isFatal }: LocaleUse): Finding {
  return finding("env/locale-missing", {
    state: isFatal ? "WARN" : "INFO",
    component: name,
    summary: `The locale ${name} is not generated, but ${source.path ?? (source.source === "log" ? "the log" : "your shell")} asks for it.`,
    consequence: isFatal ? "Python stops with locale.Error." : undefined,
    evidence: [source, systemEvidence("not among the generated locales", "/usr/lib/locale")],
    fix: install({ kind: "locale", name }),
  });
}
