import { unique } from "../../../collections.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Scan } from "../../../scan/scan.ts";
import type { Candidate } from "./candidate.ts";

interface BuildTool {
  readonly name: string;
  readonly program: string;
  readonly manifests: readonly string[];
  /** The project's own launcher, which is preferred: its name elsewhere, and on Windows. */
  readonly wrapper?: readonly [string, string];
  readonly tasks: readonly string[];
  /** Finds the tasks that a manifest adds. */
  readonly ownTask?: RegExp;
  readonly after?: readonly string[];
  readonly alsoReads: readonly string[];
}

const BUILD_TOOLS: readonly BuildTool[] = [
  {
    name: "cargo",
    program: "cargo",
    manifests: ["Cargo.toml"],
    tasks: ["build", "check", "test"],
    alsoReads: ["build.rs", ".cargo/config.toml", ".cargo/config"],
  },
  {
    name: "go",
    program: "go",
    manifests: ["go.mod"],
    tasks: ["build", "vet", "test"],
    after: ["./..."],
    alsoReads: ["go.work"],
  },
  {
    name: "maven",
    program: "mvn",
    manifests: ["pom.xml"],
    wrapper: ["mvnw", "mvnw.cmd"],
    tasks: ["compile", "test", "package", "verify"],
    alsoReads: [".mvn/maven.config", ".mvn/wrapper/maven-wrapper.properties"],
  },
  {
    name: "gradle",
    program: "gradle",
    manifests: ["build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle"],
    wrapper: ["gradlew", "gradlew.bat"],
    tasks: ["build", "assemble", "check", "test"],
    ownTask: /^[ \t]*(?:tasks\.(?:register|create)(?:<\w+>)?\(["']|task +)([A-Za-z]\w*)/gm,
    alsoReads: ["gradle.properties", "gradle/wrapper/gradle-wrapper.properties"],
  },
];

/** The tasks that every project of a build tool has. */
export function buildTasks(folder: Folder, scan: Scan): Candidate[] {
  return BUILD_TOOLS.flatMap(({ name, program, manifests, wrapper = [], tasks, ownTask, after = [], alsoReads }) => {
    const [source] = folder.matching(manifests);
    if (source === undefined) return [];
    const launcher = wrapper[scan.machine.system.os === "win32" ? 1 : 0];
    const own = ownTask ? [...(folder.text(source)?.text ?? "").matchAll(ownTask)].map(([, task = ""]) => task) : [];
    return unique([...tasks, ...own]).map((task) => ({
      id: `${name}:${task}`,
      argv: [launcher && folder.has(launcher) ? `./${launcher}` : program, task, ...after],
      source,
      alsoReads: [...manifests, ...wrapper, ...alsoReads],
    }));
  });
}
