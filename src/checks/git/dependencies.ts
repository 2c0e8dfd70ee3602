import { firstOfEach } from "../../collections.ts";
import type { ProjectView } from "../../ecosystems/ecosystem.ts";
import type { Need } from "../../needs/need.ts";
import { tools } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";

/** Files that can name a dependency which the installer fetches by starting git. */
const SOURCES: readonly { files: readonly string[]; pattern: RegExp; ifAbsent: State }[] = [
  { files: ["requirements.txt"], pattern: /(?:^|[\s@])git\+(?:https?|ssh):/, ifAbsent: "BLOCKED" },
  { files: ["Gemfile.lock"], pattern: /^GIT$/, ifAbsent: "BLOCKED" },
  // From the large forges, some Node managers download an archive instead.
  { files: ["package.json"], pattern: /^"(?!url"|repository")[^"]+": ?"git\+(?:https?|ssh):/, ifAbsent: "WARN" },
];
const INSTALLED = ["node_modules", ".venv", "venv", ".bundle"];

export function gitDependencyNeeds({ subprojects }: ProjectView): Need[] {
  return firstOfEach(
    subprojects.map(({ folder }) => folder),
    ({ path }) => path,
  )
    .filter((folder) => folder.matching(INSTALLED).length === 0)
    .flatMap((folder) =>
      SOURCES.flatMap(({ files, pattern, ifAbsent }) =>
        folder.matching(files).flatMap((name) => {
          const file = folder.text(name, { isHint: true });
          const line = file && /git\+|GIT/.test(file.text) && file.lines().find(({ text }) => pattern.test(text));
          return line
            ? { anyOf: tools("git"), source: file.evidence(line.number, "a dependency from git"), ifAbsent }
            : [];
        }),
      ),
    );
}
