import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { forWindows } from "../../src/report/powershell.ts";
import { sh } from "../../src/report/shell.ts";

describe("a command to paste", () => {
  it("quotes what needs it", () => {
    assert.equal(sh`cd ${"Mes Projets/café"} && x ${["a", "b>=1"]}`, 'cd "Mes Projets/café" && x a "b>=1"');
  });

  it("is left out when a value could mean more than itself", () => {
    for (const value of ["a;b", "$(x)", "`x`", 'a"b', "a'b", "a\nb", "-rf", "a!", "%X%", "a&b", "a\\", "", undefined]) {
      assert.equal(sh`x ${value}`, undefined, value);
    }
  });
});

it("writes commands for PowerShell 5, or leaves them out", () => {
  for (const [command, expected] of [
    ["npm ci", "npm ci"],
    ["cd web && npm ci && npm test", "cd web; if ($?) { npm ci; if ($?) { npm test } }"],
    ['export "TZ=A B"', '$env:TZ = "A B"'],
    [
      'export JAVA_HOME="C:\\jdk 17" && export PATH="$JAVA_HOME/bin:$PATH"',
      '$env:JAVA_HOME = "C:\\jdk 17"; if ($?) { $env:Path = "$env:JAVA_HOME/bin;$env:Path" }',
    ],
    ['export PATH="$HOME/.cargo/bin:$PATH"', '$env:Path = "$HOME/.cargo/bin;$env:Path"'],
    ["unset GEM_HOME GEM_PATH", "Remove-Item Env:GEM_HOME, Env:GEM_PATH"],
    ["rm -rf node_modules", "Remove-Item -Recurse -Force node_modules"],
    ["mkdir -p cache", "mkdir -Force cache"],
    ['".venv\\Scripts\\python" -m pip install "a>=1"', '& ".venv\\Scripts\\python" -m pip install "a>=1"'],
    ["npm install -g @scope/tool", 'npm install -g "@scope/tool"'],
    ['npm install "a@>=1"', undefined],
    ["chmod +x gradlew && npm ci", undefined],
  ]) {
    assert.equal(forWindows(command, false), expected);
  }
});

it("keeps commands as they are for Git Bash, but for a drive's colon in PATH", () => {
  assert.equal(forWindows("unset A && npm ci", true), "unset A && npm ci");
  assert.equal(forWindows('export PATH="C:\\go":"$PATH"', true), 'export PATH="$(cygpath "C:\\go"):$PATH"');
});
