import { json, overlay } from "./memory-host.ts";

export const NODE_PROJECT = {
  tools: { node: "v20.11.1", npm: "10.2.4" },
  files: { "package.json": json({ name: "app" }) },
};

export const nodeProject = (change = {}) => overlay(NODE_PROJECT, change);

/** The files of an nvm that has Node 22.4.0, which is not on PATH. */
export const NVM_WITH_22 = { "~/.nvm/nvm.sh": "", "~/.nvm/versions/node/v22.4.0/bin/node": { prints: "v22.4.0" } };

/** The file of a policy that requires any version of each tool. */
export function requiring(...tools) {
  return { ".devrepro.toml": `[required_tools]\n${tools.map((name) => `${name} = "*"\n`).join("")}` };
}

/** The files of an npm project that locks `locked` and has `installed`; the first package is the direct dependency. */
export function npmInstall(locked, installed = locked, manifest = {}) {
  const [direct] = Object.keys(locked);
  const root = { name: "app", ...manifest, dependencies: { [direct]: "*" } };
  const entries = (versions) =>
    Object.fromEntries(Object.entries(versions).map(([name, version]) => [`node_modules/${name}`, { version }]));
  const manifests = Object.entries(installed ?? {}).map(([name, version]) => [
    `node_modules/${name}/package.json`,
    json({ name, version }),
  ]);
  return {
    "package.json": json(root),
    "package-lock.json": json({ lockfileVersion: 3, packages: { "": root, ...entries(locked) } }),
    "node_modules/.package-lock.json": installed && json({ lockfileVersion: 3, packages: entries(installed) }),
    ...Object.fromEntries(manifests),
  };
}
