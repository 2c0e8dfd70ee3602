import { fileEvidence, variableEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import { type HostView, inHome } from "../host-view.ts";
import type { StandIn } from "../shim-choice.ts";

const DEVELOPER_COMMAND =
  /^(?:git(?:-.+)?|python3|pip3|cc|c\+\+|c[89]9|cpp|clang(?:\+\+|d)?|(?:llvm-)?g(?:cc|\+\+)|gcov|(?:gnu)?make|swiftc?|as|ar|ld|nm|lipo|otool|objdump|ranlib|strings|strip|libtool|lldb|bison|yacc|f?lex|g?m4|gperf|ctags|xcodebuild)$/;
const JAVA_COMMAND = /^(?:java|javac|javadoc|javap|jar|jarsigner|jshell|keytool)$/;
/** The developer folder has these names too, but as a second layer of stand-ins. */
const REAL_NAMES = new Map([
  ["gcc", "clang"],
  ["g++", "clang++"],
]);
const USUAL_DEVELOPER_FOLDERS = ["/Applications/Xcode.app/Contents/Developer", "/Library/Developer/CommandLineTools"];
const JDK_FOLDER = "Library/Java/JavaVirtualMachines";

/** In /usr/bin, macOS has programs that pass a command on to Xcode or a JDK, and open a dialog where there is none. */
export function appleStandIn(file: string, machine: HostView): StandIn | undefined {
  const command = /^\/usr\/bin\/([^/]+)$/.exec(file)?.[1] ?? "";
  if (JAVA_COMMAND.test(command)) {
    const jdk = defaultJdk(machine);
    const path = jdk && `${jdk.home}/bin/${command}`;
    return path && machine.disk.isFile(path)
      ? { manager: "system", choice: { does: "run", path, chosenBy: jdk.chosenBy } }
      : stub(file, "a JDK");
  }
  if (!DEVELOPER_COMMAND.test(command)) return undefined;
  const path = developerBins(machine)
    .map((bin) => `${bin}/${REAL_NAMES.get(command) ?? command}`)
    .find((one) => machine.disk.isFile(one));
  if (path) return { manager: "xcode", choice: { does: "run", path } };
  return stub(file, command === "xcodebuild" ? "Xcode" : "the command line tools");
}

/** Their Python stays at 3.9, which is too old to be recommended to a project. */
export function comesWithCommandLineTools(command: string): boolean {
  return DEVELOPER_COMMAND.test(command) && !["xcodebuild", "python3", "pip3"].includes(command);
}

/** Where xcrun would look. Asking it would write its cache. */
export function developerBins({ disk, env }: HostView): string[] {
  const selected = env.get("DEVELOPER_DIR") ?? disk.readLink("/var/db/xcode_select_link");
  const folder = selected ?? USUAL_DEVELOPER_FOLDERS.find((one) => disk.isFolder(one));
  if (!folder?.startsWith("/")) return [];
  const developer = folder.replace(/\.app\/?$/, ".app/Contents/Developer");
  return ["Toolchains/XcodeDefault.xctoolchain/usr/bin", "usr/bin"]
    .map((below) => disk.path.join(developer, below))
    .filter((bin) => disk.isFolder(bin));
}

/** The one in JAVA_HOME, or else the newest that is registered with the system. */
export function defaultJdk(machine: HostView): { home: string; chosenBy?: Evidence } | undefined {
  const { disk, env } = machine;
  const hasJava = (home: string): boolean => disk.isFile(`${home}/bin/java`);
  const named = env.get("JAVA_HOME");
  // With JAVA_HOME=/usr the stand-in would lead to itself.
  if (named?.startsWith("/") && hasJava(named) && disk.realPath(named) !== "/usr") {
    return { home: named, chosenBy: variableEvidence("JAVA_HOME", named) };
  }
  const versionOf = (home: string): string =>
    /^JAVA_VERSION="([^"]+)"/m.exec(disk.text(`${home}/release`) ?? "")?.[1] ?? "0";
  return [`/${JDK_FOLDER}`, inHome(machine, JDK_FOLDER) ?? []]
    .flat()
    .flatMap((parent) => disk.names(parent).map((name) => `${parent}/${name}/Contents/Home`))
    .filter(hasJava)
    .map((home) => ({ home, version: versionOf(home) }))
    .sort((a, b) => compareVersions(b.version, a.version))[0];
}

function stub(file: string, wanted: string): StandIn {
  const reason = `it is only the stub with which macOS asks you to install ${wanted}`;
  return { manager: "system", choice: { does: "fail", reason, evidence: fileEvidence(file, "a stub of macOS") } };
}
