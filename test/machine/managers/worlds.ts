import { HOME } from "../../support/memory-host.ts";

/** A script that must not be started: if it is, it exits with 99. */
export const script = (text = "") => ({ text: `#!/bin/sh\n${text}\n`, exit: 99 });

const each = (names, make) => Object.fromEntries(names.flatMap(make));

export const nodeIn = (bin, version) => ({
  [`${bin}/node`]: { prints: `v${version}` },
  [`${bin}/npm`]: { prints: "10.2.4" },
});

export function rbenvLike(name, command, versions, root = `${HOME}/.${name}`) {
  const shim = script(`export ${name.toUpperCase()}_ROOT="${root}"\nexec "${root}/bin/${name}" exec "$program" "$@"`);
  return {
    path: [`${root}/shims`, `${root}/bin`, "/usr/bin"],
    files: {
      [`${root}/bin/${name}`]: script(),
      [`${root}/shims/${command}`]: shim,
      ...each(versions, (version) => [[`${root}/versions/${version}/bin/${command}`, { prints: version }]]),
    },
  };
}

export function asdfWithNode(versions, { isOld = false } = {}) {
  const program = isOld ? `${HOME}/.asdf/bin/asdf` : "asdf";
  const listed = versions.map((version) => `# asdf-plugin: nodejs ${version}\n`).join("");
  return {
    path: ["~/.asdf/shims", "~/.asdf/bin", "/usr/bin"],
    files: {
      [isOld ? program : "/usr/bin/asdf"]: isOld ? { ...script(), exit: 0, prints: "v0.14.1" } : { prints: "v0.18.0" },
      "~/.asdf/plugins/nodejs/": "",
      "~/.asdf/bin/": "",
      ...each(["node", "npm"], (name) => [
        [`~/.asdf/shims/${name}`, script(`${listed}exec ${program} exec "${name}"`)],
      ]),
      ...each(versions, (version) => Object.entries(nodeIn(`~/.asdf/installs/nodejs/${version}/bin`, version))),
    },
  };
}

export const MISE = "~/.local/share/mise";
export const MISE_TRUST = "~/.local/state/mise/trusted-configs/code-app-1";

export function miseWithNode(versions) {
  return {
    path: [`${MISE}/shims`, "~/.local/bin", "/usr/bin"],
    files: {
      "~/.local/bin/mise": { prints: "2026.4.3 linux-x64" },
      [MISE_TRUST]: { link: "/code/app" },
      ...each(["node", "npm"], (name) => [[`${MISE}/shims/${name}`, { link: "~/.local/bin/mise" }]]),
      ...each(versions, (version) => Object.entries(nodeIn(`${MISE}/installs/node/${version}/bin`, version))),
    },
  };
}
