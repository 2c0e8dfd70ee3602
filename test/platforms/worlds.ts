import { json } from "../support/memory-host.ts";
import { exe } from "./binaries.ts";

export const NODE_APP = { "package.json": json({ name: "app" }) };
export const PYTHON_APP = { "pyproject.toml": '[project]\nname = "app"\nrequires-python = ">=3.9"\n' };
export const WSL_KERNEL = "5.15.153.1-microsoft-standard-WSL2";

export const NODEJS = "C:\\Program Files\\nodejs";
export const LOCAL = "C:\\Users\\tester\\AppData\\Local";
export const ALIASES = `${LOCAL}\\Microsoft\\WindowsApps`;
export const PYTHON_312 = `${LOCAL}\\Programs\\Python\\Python312`;
const REDIRECTOR = {
  alias: "C:\\Program Files\\WindowsApps\\Microsoft.DesktopAppInstaller_1\\AppInstallerPythonRedirector.exe",
};
export const PYTHON_STUBS = { [`${ALIASES}\\python.exe`]: REDIRECTOR, [`${ALIASES}\\python3.exe`]: REDIRECTOR };

export const batch = (...lines) => `${lines.join("\r\n")}\r\n`;

/** Node and npm as the Windows installer lays them out. */
export function windowsNode(folder, version) {
  return {
    [`${folder}\\node.exe`]: { prints: `v${version}`, text: exe("Node.js", version) },
    [`${folder}\\npm`]: "#!/usr/bin/env bash\n",
    [`${folder}\\npm.cmd`]: batch('SET "CLI=%~dp0\\node_modules\\npm\\bin\\npm-cli.js"', '"%NODE_EXE%" "%CLI%" %*'),
    [`${folder}\\node_modules\\npm\\bin\\npm-cli.js`]: "#!/usr/bin/env node\n",
    [`${folder}\\node_modules\\npm\\package.json`]: json({ name: "npm", version: "10.8.2" }),
  };
}

export function windowsPython(folder, version) {
  return {
    [`${folder}\\python.exe`]: { prints: `Python ${version}` },
    [`${folder}\\include\\patchlevel.h`]: `#define PY_VERSION "${version}"\n`,
  };
}

export const WINDOWS = {
  os: "win32",
  path: [NODEJS],
  env: { LOCALAPPDATA: LOCAL, APPDATA: "C:\\Users\\tester\\AppData\\Roaming" },
  files: windowsNode(NODEJS, "20.11.1"),
};
