import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { ES_MODULE } from "./bundling.js";

/** The test files whose path holds one of the words; all of them, given none. */
export function testFiles(words) {
  return readdirSync("test", { recursive: true })
    .map((name) => `test/${name.replaceAll("\\", "/")}`)
    .filter((file) => file.endsWith(".test.ts") && (words.length === 0 || words.some((word) => file.includes(word))))
    .sort();
}

/** Node 20 cannot load TypeScript, so tests are compiled into `outdir` first. Gives the compiled files. */
export async function compileTests(sources, outdir) {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    ...ES_MODULE,
    entryPoints: sources,
    outbase: "test",
    outdir,
    target: "node20",
    packages: "external",
    sourcemap: true,
    sourcesContent: false,
  });
  return sources.map((file) => file.replace(/^test(.*)\.ts$/, `${outdir}$1.js`));
}
