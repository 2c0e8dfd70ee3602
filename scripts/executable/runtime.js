// The copy of Node that goes into the executable.
//
// Node obeys some variables before any script runs, and has no switch that turns them all off. They cannot be unset
// either: the doctor has to see and judge them. So their names are changed where the copy's native code looks them up.
import { readFileSync } from "node:fs";

const IGNORED_VARIABLES = [
  // These load code or data.
  "NODE_OPTIONS",
  "NODE_ICU_DATA",
  "NODE_EXTRA_CA_CERTS",
  "OPENSSL_CONF",
  // These write files.
  "NODE_V8_COVERAGE",
  "NODE_COMPILE_CACHE",
  "NODE_REDIRECT_WARNINGS",
  // These print past the privacy gate.
  "NODE_DEBUG_NATIVE",
  "NODE_PENDING_DEPRECATION",
];

/** Why the running Node cannot become an executable that works on other machines, if it cannot. */
export function whyUnfit() {
  const { variables } = process.config;
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major * 1000 + minor < 20012) return `it is ${process.version}, and the build needs 20.12 or later`;
  if (!variables.single_executable_application) return "it was built without support for single executables";
  const isShared = Object.entries(variables).some(([name, value]) => /^node_shared/.test(name) && value === true);
  return isShared ? "it loads parts of itself from shared libraries, which other machines lack" : undefined;
}

/** The running Node's program, where each name that it must ignore starts with `=`, as no variable's name can. */
export function patchedRuntime() {
  const program = readFileSync(process.execPath);
  for (const name of IGNORED_VARIABLES) {
    for (const at of positionsOf(`${name}\0`, program)) {
      // A string that follows its own length is V8's, in a snapshot that has a checksum.
      if (program.readUInt32LE(at - 4) !== name.length) program.write("=", at);
    }
  }
  // Node obeys an `--env-file` among our arguments too, and takes NODE_OPTIONS from that file. There the compiler
  // has put the first 8 bytes of the name into an instruction.
  for (const at of positionsOf("NODE_OPT", program)) {
    if (program.toString("latin1", at + 8, at + 12) !== "IONS") program.write("=", at);
  }
  return program;
}

function* positionsOf(text, bytes) {
  for (let at = bytes.indexOf(text); at !== -1; at = bytes.indexOf(text, at + 1)) yield at;
}
