// Cuts the program into chunks along its late imports, so that a run reads and restores only the code that it uses.
// esbuild's own splitting would also cut up what every run needs, by which of the late modules share it.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { build } from "esbuild";
import { BUNDLE } from "./bundling.js";
import { dataPlugins, toAscii } from "./data-plugins.js";

const LATE_IMPORT = /(?<!typeof )\b(import|require)\("(\.[^"]+)"\)/g;
/** In place of an export's name: all of them, as one object. */
const WHOLE_MODULE = "*";

/**
 * The `chunks` and the long `texts` that they load, each as a name and its bytes. A chunk is one function of `require`,
 * `loadOffer` and `loadText`, which gives a list of what other chunks take.
 */
export async function bundleChunks(entry) {
  const texts = new Map();
  const plugins = dataPlugins(texts);
  const imports = await importGraph(entry, plugins);
  const chunkOf = assignChunks(entry, imports);
  const crossing = [...imports].flatMap(([from, targets]) =>
    targets.filter(({ path }) => chunkOf.get(path) !== chunkOf.get(from)),
  );
  const pathsOf = (targets) => targets.map(({ path }) => path);
  const wholes = [...new Set(pathsOf(crossing.filter(({ isLate }) => isLate)))];
  const offers = [
    ...(await exportsOf([...new Set([entry, ...pathsOf(crossing)])])),
    ...wholes.map((path) => ({ path, name: WHOLE_MODULE })),
  ].map((offer) => ({ ...offer, chunk: chunkOf.get(offer.path) }));
  const names = [...new Set(chunkOf.values())];
  const chunks = await Promise.all(
    names.map(async (name) => [name, Buffer.from(await bundleChunk(name, offers, plugins))]),
  );
  return { chunks, texts: [...texts.keys()].sort().map((name) => [name, Buffer.from(texts.get(name))]) };
}

async function importGraph(entry, plugins) {
  const { metafile } = await build({
    ...BUNDLE,
    entryPoints: [entry],
    plugins,
    write: false,
    metafile: true,
  });
  const plain = (path) => path.replace(/ with \{.*/, "");
  return new Map(
    Object.entries(metafile.inputs).map(([path, { imports }]) => [
      plain(path),
      imports
        .filter(({ external }) => !external)
        .map(({ path, kind }) => ({ path: plain(path), isLate: kind !== "import-statement" })),
    ]),
  );
}

/** Modules go together when the same late imports lead to them. A chunk is named after the first of them. */
function assignChunks(entry, imports) {
  const reachedFrom = (start) => {
    const reached = new Set([start]);
    for (const from of reached) for (const { path, isLate } of imports.get(from)) if (!isLate) reached.add(path);
    return reached;
  };
  const always = reachedFrom(entry);
  const late = [...imports.values()].flat().filter(({ isLate }) => isLate);
  const reaches = late.map(({ path }) => reachedFrom(path));
  const names = new Map([["", "main"]]);
  const chunkOf = new Map();
  for (const path of [...always, ...reaches.flatMap((reached) => [...reached])]) {
    const users = always.has(path) ? "" : reaches.map((reached) => reached.has(path)).join();
    if (!names.has(users)) names.set(users, path.replace(/^src\/|\.\w+$/g, "").replaceAll("/", "."));
    chunkOf.set(path, names.get(users));
  }
  return chunkOf;
}

async function exportsOf(paths) {
  const options = {
    entryPoints: paths,
    format: "esm",
    logLevel: "error",
    outdir: ".build",
    write: false,
    metafile: true,
  };
  const outputs = Object.values((await build(options)).metafile.outputs);
  return paths.flatMap((path) => {
    const names = path.endsWith(".json") ? ["default"] : outputs.find(({ entryPoint }) => entryPoint === path).exports;
    return names.sort().map((name) => ({ path, name }));
  });
}

async function bundleChunk(chunk, offers, plugins) {
  const own = offers.filter((offer) => offer.chunk === chunk);
  const named = own.filter(({ name }) => name !== WHOLE_MODULE);
  const whole = (path) => {
    const fields = named.flatMap((one, index) => (one.path === path ? `${one.name}: v${index}` : []));
    return path.endsWith(".json") ? `v${named.findIndex((one) => one.path === path)}` : `{ ${fields.join()} }`;
  };
  const values = own.map(({ path, name }, index) => (name === WHOLE_MODULE ? whole(path) : `v${index}`));
  const contents = [
    ...named.map(({ path, name }, index) => `import { ${name} as v${index} } from "./${path}";`),
    `offered = Array.of(${values.join()});`,
  ].join("\n");
  const { outputFiles } = await build({
    ...BUNDLE,
    stdin: { contents, resolveDir: "." },
    write: false,
    format: "cjs",
    banner: { js: '(function (require, loadOffer, loadText) { "use strict"; let offered;' },
    footer: { js: "return offered; })" },
    minify: true,
    plugins: [otherChunks(chunk, offers), ...plugins],
    // A late import becomes a plain require, so that Node never starts its ES module loader.
    supported: { "dynamic-import": false },
  });
  // esbuild escapes all but regular expressions.
  return toAscii(outputFiles[0].text);
}

/** Makes each import of another chunk's module take the same exports from that chunk. */
function otherChunks(ownChunk, offers) {
  const elsewhere = new Map();
  const counts = new Map();
  for (const { chunk, path, name } of offers.filter(({ chunk }) => chunk !== ownChunk)) {
    const [file, index] = [resolve(path), counts.get(chunk) ?? 0];
    counts.set(chunk, index + 1);
    elsewhere.set(file, { ...elsewhere.get(file), [name]: `loadOffer("${chunk}", ${index})` });
  }

  const standIn = ({ [WHOLE_MODULE]: _, ...exports }) =>
    Object.entries(exports)
      .map(([name, value], index) => `const v${index} = /* @__PURE__ */ ${value}; export { v${index} as ${name} };`)
      .join("\n");
  // esbuild would wrap each late module in getters, made at every start and copied at every use.
  const withLateImports = (source, file) =>
    source.replace(LATE_IMPORT, (call, verb, path) => {
      const module = elsewhere.get(resolve(dirname(file), path))?.[WHOLE_MODULE];
      if (module === undefined) return call;
      return verb === "import" ? `Promise.resolve(${module})` : module;
    });

  return {
    name: "other-chunks",
    setup(bundler) {
      bundler.onLoad({ filter: /\.(?:ts|json)$/ }, ({ path }) => {
        if (elsewhere.has(path)) return { loader: "js", contents: standIn(elsewhere.get(path)) };
        const source = readFileSync(path, "utf8");
        const contents = withLateImports(source, path);
        return contents === source ? undefined : { loader: "ts", contents };
      });
    },
  };
}
