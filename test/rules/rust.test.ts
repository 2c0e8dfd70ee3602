import assert from "node:assert/strict";
import { describeRules, over } from "../support/scenarios.ts";
import { DEBIAN } from "./stacks/support.ts";

const HOST = "x86_64-unknown-linux-gnu";
const programs = (bin, version) => ({
  [`${bin}/rustc`]: { prints: `rustc ${version}`, text: "the compiler" },
  [`${bin}/cargo`]: { prints: `cargo ${version}`, text: "the package manager" },
});
const toolchain = (name, version) => ({
  [`~/.rustup/toolchains/${name}-${HOST}/lib/rustlib/${HOST}/`]: "",
  ...programs(`~/.rustup/toolchains/${name}-${HOST}/bin`, version),
  [`~/.rustup/toolchains/${name}-${HOST}/lib/rustlib/components`]: `clippy-preview-${HOST}\nrust-std-${HOST}\n`,
});
const crate = (rest = "", name = "app") => `[package]\nname = "${name}"\nversion = "0.1.0"\n${rest}\n`;
const lock = (...entries) =>
  `version = 3\n${[["app", "0.1.0"], ...entries]
    .map(
      ([name, version, ...uses]) =>
        `[[package]]\nname = "${name}"\nversion = "${version}"\ndependencies = ${JSON.stringify(uses)}\n`,
    )
    .join("")}`;
const pin = (channel, rest = "") => ({ "rust-toolchain.toml": `[toolchain]\nchannel = "${channel}"\n${rest}` });
const config = (text) => ({ ".cargo/config.toml": text });
const PRIVATE = { "Cargo.toml": crate('[dependencies]\nlog = { version = "1", registry = "my-corp" }') };
const SETTINGS = "~/.rustup/settings.toml";
const DEFAULT = `default_toolchain = "stable-${HOST}"\n`;
const RUSTUP = { prints: "rustup 1.28.2" };
const distro = { files: programs("/usr/bin", "1.75.0"), path: ["/usr/bin", "~/.cargo/bin"] };
const startsNoProxy = (_result, host) =>
  assert.deepEqual(
    host.started.filter(({ file }) => /\.cargo.bin.(?:cargo|rustc)|^\/code/.test(file)),
    [],
  );

const base = {
  path: ["~/.cargo/bin", "/usr/bin"],
  tools: { cc: "cc (GCC) 12.2.0" },
  files: {
    "Cargo.toml": crate(),
    "~/.cargo/bin/rustup": RUSTUP,
    "~/.cargo/bin/cargo": { link: "rustup" },
    "~/.cargo/bin/rustc": { link: "rustup" },
    [SETTINGS]: DEFAULT,
    ...toolchain("stable", "1.83.0"),
  },
  also: startsNoProxy,
};
const withoutRustup = Object.fromEntries(
  Object.keys(base.files).flatMap((path) => (path.startsWith("~") ? [[path, null]] : [])),
);

const rustup = [
  { name: "the default toolchain", versions: { rust: "1.83.0", cargo: "1.83.0" } },
  {
    name: "proxies that are copies",
    files: { "~/.cargo/bin/cargo": RUSTUP, "~/.cargo/bin/rustc": RUSTUP },
    versions: { cargo: "1.83.0" },
  },
  {
    name: "no Rust is one finding",
    path: ["/usr/bin"],
    raises: ["BLOCKED tool/missing"],
    fix: 'export PATH="$HOME/.cargo/bin:$PATH"',
  },
  ...[
    ["1.90.0", /^Install rust 1\.90\.0 from rustup\.rs/],
    ["nightly-2025-01-01", /^Install rustup from rustup\.rs/],
    ["stable", /apt-get install .*rustc/],
  ].map(([channel, step]) => ({
    name: `with no Rust, the plan gives one that fits the pin ${channel}`,
    path: ["/usr/bin"],
    files: { ...withoutRustup, ...DEBIAN, ...pin(channel) },
    raises: ["BLOCKED tool/missing"],
    also: ({ plan: [{ command, hint }] }) => assert.match(command ?? hint, step),
  })),
  {
    name: "no default",
    files: { [SETTINGS]: "" },
    raises: ["BLOCKED tool/broken"],
    fix: "rustup default stable",
  },
  {
    name: "the file without an ending wins",
    files: { ...pin("1.70"), "rust-toolchain": "1.81\r\n", ...toolchain("1.81", "1.81.0") },
    versions: { rust: "1.81.0" },
    declares: ["rust 1.81 rust-toolchain"],
  },
  {
    name: "a bypassed pin and the floor that it would meet are one finding",
    ...distro,
    files: { ...distro.files, ...pin("1.81"), "Cargo.toml": crate('rust-version = "1.81"') },
    raises: ["BLOCKED rust/version-mismatch"],
    mentions: ["rust-toolchain.toml", "is not rustup's"],
  },
  {
    name: "an empty rust-version",
    files: { "Cargo.toml": crate('rust-version = ""') },
    raises: ["BLOCKED project/invalid-requirement"],
  },
  ...[
    ["0.3.30", ["time-core", "time-macros"], ["BLOCKED rust/crate-too-old"]],
    ["0.3.30", ["time-core"], []],
    ["0.3.36", ["time-core", "time-macros"], []],
  ].map(([version, uses, raises]) => ({
    name: `time ${version} with ${uses}`,
    files: { "Cargo.toml": crate('[dependencies]\ntime = "0.3"'), "Cargo.lock": lock(["time", version, ...uses]) },
    raises,
  })),
  { name: "a registry that is not configured", files: PRIVATE, raises: ["BLOCKED rust/registry-unknown"] },
  {
    name: "one in the user's file",
    files: { ...PRIVATE, "~/.cargo/config.toml": '[registries.my-corp]\nindex = "x"' },
  },
  { name: "one in a variable", files: PRIVATE, env: { CARGO_REGISTRIES_MY_CORP_INDEX: "x" } },
  {
    name: "a RUSTUP_HOME that is gone",
    env: { RUSTUP_HOME: "/gone" },
    raises: ["BLOCKED tool/broken"],
    fix: "unset RUSTUP_HOME",
  },
  {
    name: "the user's file is damaged",
    files: { "~/.cargo/config.toml": "[build" },
    raises: ["BLOCKED rust/stale-setting"],
  },
  { name: "variables that no build script reads", env: { CC: "gcc-9", OPENSSL_DIR: "/gone" } },
  {
    name: "variables that one does",
    env: { CC: "gcc-9", OPENSSL_DIR: "/gone" },
    files: {
      "Cargo.toml": crate('[dependencies]\nopenssl-sys = "0.9"\n[build-dependencies]\ncc = "1"'),
      "Cargo.lock": lock(["openssl-sys", "0.9.100"], ["cc", "1.0.90"]),
      "build.rs": 'fn main() { cc::Build::new().file("a.c").compile("a"); }',
    },
    raises: ["BLOCKED rust/stale-setting", "BLOCKED rust/stale-setting"],
  },
  { name: "a pin goes by name, not by version", files: pin("1.83.0"), raises: ["INFO tool/will-download"] },
  {
    name: "a pin that rustup may not fetch",
    files: pin("1.81.0"),
    env: { RUSTUP_AUTO_INSTALL: "0" },
    raises: ["BLOCKED tool/pin-not-installed"],
    fix: "rustup toolchain install 1.81.0",
  },
  {
    name: "a toolchain inside the project is not started",
    files: { "rust-toolchain.toml": '[toolchain]\npath = "/code/app/own"\n', ...programs("own/bin", "1.0.0") },
    versions: { rust: null },
  },
  {
    name: "a toolchain with no cargo",
    files: { [`~/.rustup/toolchains/stable-${HOST}/bin/cargo`]: null },
    raises: ["BLOCKED tool/broken"],
  },
  {
    name: "a variable overrides the pin",
    files: pin("1.81.0"),
    env: { RUSTUP_TOOLCHAIN: "stable" },
    raises: ["WARN rust/pin-bypassed"],
    fix: "unset RUSTUP_TOOLCHAIN",
  },
  {
    name: "a folder's override beats the pin",
    files: { ...pin("1.81.0"), [SETTINGS]: `${DEFAULT}[overrides]\n"/code/app" = "stable-${HOST}"\n` },
    raises: ["WARN rust/pin-bypassed"],
    fix: "rustup override unset",
  },
  {
    name: "a distribution's cargo ignores the pin",
    ...distro,
    files: { ...distro.files, ...pin("1.81.0") },
    raises: ["WARN rust/pin-bypassed"],
    fix: 'export PATH="$HOME/.cargo/bin:$PATH"',
  },
  { name: "and does no harm to a pin of stable", ...distro, files: { ...distro.files, ...pin("stable") } },
  {
    name: "an old rustc before a new cargo",
    ...distro,
    files: { ...distro.files, "/usr/bin/cargo": null },
    raises: ["BLOCKED rust/mixed-installs"],
  },
  {
    name: "a distribution's own uneven pair",
    ...distro,
    files: { ...distro.files, "/usr/bin/cargo": { prints: "cargo 1.77.0" } },
  },
  { name: "a component that is there", files: pin("stable", 'components = ["clippy"]') },
  {
    name: "a component to fetch",
    files: pin("stable", 'components = ["rust-src"]'),
    raises: ["INFO tool/will-download"],
  },
  {
    name: "a target that is not installed",
    files: config('[build]\ntarget = "wasm32-unknown-unknown"'),
    raises: ["BLOCKED rust/target-missing"],
    fix: "rustup target add wasm32-unknown-unknown",
  },
  ...[HOST, "wasm32-unknown-unknown"].map((target) => ({
    name: `a distribution's Rust with the library for ${target}`,
    path: distro.path,
    files: {
      ...distro.files,
      ...config('[build]\ntarget = "wasm32-unknown-unknown"'),
      [`/usr/lib/rustlib/${HOST}/`]: "",
      [`/usr/lib/rustlib/${target}/`]: "",
    },
    ...(target === HOST && { raises: ["BLOCKED rust/target-missing"], fix: null }),
  })),
];

const WORKSPACE = '[workspace]\nmembers = ["crates/*"]\n[workspace.package]\nrust-version = "1.90"\n';
const manifests = [
  {
    name: "a pin to fetch that is below the floor",
    files: { ...pin("1.70"), "Cargo.toml": crate('rust-version = "1.80"') },
    raises: ["BLOCKED rust/version-mismatch", "INFO tool/will-download"],
  },
  {
    name: "two floors are one finding",
    files: { "Cargo.toml": crate('edition = "2024"\nrust-version = "1.86"') },
    raises: ["BLOCKED rust/version-mismatch"],
    fix: "rustup update stable",
  },
  {
    name: "a lockfile's format",
    ...distro,
    files: { ...distro.files, "Cargo.lock": lock().replace("= 3", "= 4") },
    raises: ["BLOCKED rust/version-mismatch"],
  },
  {
    name: "a floor with an operator",
    files: { "Cargo.toml": crate('rust-version = "^1.70"') },
    raises: ["BLOCKED project/invalid-requirement"],
  },
  {
    name: "a floor that no member inherits",
    files: { "Cargo.toml": WORKSPACE, "crates/a/Cargo.toml": crate(), "crates/README.md": "" },
    declares: ["rust 1.90 Cargo.toml"],
  },
  {
    name: "a floor that one inherits",
    files: { "Cargo.toml": WORKSPACE, "crates/a/Cargo.toml": crate("rust-version.workspace = true") },
    raises: ["BLOCKED rust/version-mismatch"],
  },
  {
    name: "a floor of a member that is not built by default",
    files: { "Cargo.toml": crate(WORKSPACE), "crates/a/Cargo.toml": crate("rust-version.workspace = true", "a") },
    raises: ["WARN rust/version-mismatch"],
  },
  {
    name: "a floor of a downloaded dependency",
    files: {
      "Cargo.toml": crate('[dependencies]\nlib = "1"'),
      "Cargo.lock": lock(["lib", "1.2.0"]),
      "~/.cargo/registry/src/index/lib-1.2.0/Cargo.toml": '[package]\nrust-version = "1.88"\n',
    },
    raises: ["BLOCKED rust/version-mismatch"],
    mentions: ["lib 1.2.0"],
  },
  {
    name: "a leftover folder among the members",
    files: { "Cargo.toml": WORKSPACE, "crates/old/": "" },
    raises: ["BLOCKED rust/crate-missing"],
  },
  {
    name: "a path dependency that is gone",
    files: { "Cargo.toml": crate('[dependencies]\nlib = { path = "../lib" }') },
    raises: ["BLOCKED rust/crate-missing"],
  },
  {
    name: "a renamed dependency that is locked",
    files: {
      "Cargo.toml": crate('[dependencies]\nold = { package = "lib", version = "0.3" }'),
      "Cargo.lock": lock(["lib", "0.3.9"], ["lib", "1.0.0"]),
    },
  },
  {
    name: "a lockfile that is behind",
    files: { "Cargo.toml": crate('[dependencies]\nlib = "2"\nnew = "1"'), "Cargo.lock": lock(["lib", "1.0.0"]) },
    raises: ["WARN deps/lockfile-behind"],
    mentions: ["lib is locked at 1.0.0, outside 2; new 1 is not locked"],
  },
  {
    name: "a feature on stable",
    files: { "src/main.rs": "#![feature(never_type)]\n" },
    raises: ["BLOCKED rust/nightly-needed"],
  },
  {
    name: "a feature for the docs alone",
    files: { "src/lib.rs": "#![cfg_attr(docsrs, feature(doc_cfg))]\n/*!\n#![feature(test)]\n*/" },
  },
  {
    name: "a feature on nightly",
    files: { "src/main.rs": "#![feature(never_type)]\n", ...pin("nightly"), ...toolchain("nightly", "1.86.0-nightly") },
  },
];

const MOLD = 'rustflags = ["-C", "link-arg=-fuse-ld=mold"]';
const openssl = (...uses) => ({
  "Cargo.toml": crate('[dependencies]\nhttp = "1"'),
  "Cargo.lock": lock(["http", "1.0.0", "openssl-sys"], ["openssl-sys", "0.9.0", ...uses]),
});
const building = [
  { name: "no linker", tools: { cc: null }, raises: ["BLOCKED rust/linker-missing"] },
  {
    name: "linkers of other targets",
    files: config(`[target.aarch64-apple-darwin]\nlinker = "gone"\n[target.'cfg(not(unix))']\n${MOLD}`),
  },
  {
    name: "the user's linker is gone",
    files: { "~/.cargo/config.toml": `[target.${HOST}]\nlinker = "clang"` },
    raises: ["BLOCKED rust/linker-missing"],
    mentions: ["~/.cargo/config.toml", "clang"],
  },
  {
    name: "mold for a cfg",
    files: config(`[target.'cfg(all(unix, target_os = "linux"))']\n${MOLD}`),
    raises: ["BLOCKED rust/linker-missing"],
  },
  { name: "mold that is installed", files: config(`[build]\n${MOLD}`), tools: { "ld.mold": "" } },
  { name: "RUSTFLAGS replaces the files' flags", files: config(`[build]\n${MOLD}`), env: { RUSTFLAGS: "-Dwarnings" } },
  {
    name: "a wrapper that is gone",
    env: { RUSTC_WRAPPER: "sccache" },
    raises: ["BLOCKED rust/stale-setting"],
    fix: "unset RUSTC_WRAPPER",
  },
  {
    name: "a wrapper that is switched off",
    files: config('[build]\nrustc-wrapper = "sccache"'),
    env: { RUSTC_WRAPPER: "" },
  },
  {
    name: "openssl-sys without pkg-config",
    files: openssl(),
    raises: ["BLOCKED system/library-missing", "BLOCKED tool/missing"],
    mentions: ["openssl-sys"],
  },
  { name: "a vendored OpenSSL", files: openssl("openssl-src") },
  {
    name: "an optional OpenSSL",
    files: { ...openssl(), "Cargo.toml": crate('[dependencies]\nhttp = { version = "1", optional = true }') },
  },
  ...[
    ["a protoc that another crate builds for itself", 'other = "1"', ["BLOCKED tool/missing"]],
    ["a protoc that the project builds", 'protobuf-src = "1"', []],
  ].map(([name, dependency, raises]) => ({
    name,
    tools: { "c++": "c++ (GCC) 12.2.0", make: "GNU Make 4.3" },
    files: {
      "Cargo.toml": crate(`[build-dependencies]\nprost-build = "0.13"\n${dependency}`),
      "Cargo.lock": lock(["prost-build", "0.13.1"], ["other", "1.0.0", "protobuf-src"], ["protobuf-src", "1.1.0"]),
      "build.rs": 'fn main() { prost_build::compile_protos(&["a.proto"], &["."]).unwrap(); }',
    },
    raises,
  })),
  {
    name: "prost-build without protoc",
    files: {
      "Cargo.toml": crate('[build-dependencies]\nprost-build = "0.13"'),
      "Cargo.lock": lock(["prost-build", "0.13.1"]),
      "build.rs": 'fn main() { prost_build::compile_protos(&["a.proto"], &["."]).unwrap(); }',
    },
    raises: ["BLOCKED tool/missing"],
  },
];

const NO_LIBRARY = ["BLOCKED system/library-missing"];
const unchecked =
  (...names) =>
  (result) =>
    assert.deepEqual(result.unchecked.map(({ what }) => what).sort(), names);
const AUDIO = lock(["audio", "1.0.0", "alsa-sys"], ["alsa-sys", "0.3.1"]);
const unpacked = (name, version, rest) => ({
  [`~/.cargo/registry/src/index/${name}-${version}/Cargo.toml`]: crate(rest, name),
});
const withAudio = (manifest, more = {}) => ({ "Cargo.toml": crate(manifest), "Cargo.lock": AUDIO, ...more });
const OPTIONAL_AUDIO = '[dependencies]\naudio = { version = "1", optional = true }\n[features]\n';
const AUDIO_SOURCES = {
  ...unpacked(
    "audio",
    "1.0.0",
    '[dependencies.alsa-sys]\nversion = "0.3"\noptional = true\n[features]\nplay = ["alsa-sys"]\nfast = ["alsa-sys?/x"]',
  ),
  ...unpacked("alsa-sys", "0.3.1", ""),
};
const script = (body, helper) => ({
  "build.rs": `// Command::new("old").status().unwrap();\nfn main() {\n${body}\n}\n`,
  ...(helper && { "Cargo.toml": crate(`[build-dependencies]\n${helper}`) }),
});
const NASM = 'Command::new("nasm").arg("{").status().expect("nasm");';
const BINDGEN = script("bindgen::Builder::default().generate().unwrap();", 'bindgen = "0.70"');

const libraries = over({ tools: { "pkg-config": "1.8.1" } }, [
  ...[
    ["a dependency's dependency", '[dependencies]\naudio = "1"', true],
    ["one for this system", "[target.'cfg(any(unix, custom))'.dependencies]\naudio = \"1\"", true],
    ["one for another system", "[target.'cfg(windows)'.dependencies]\naudio = \"1\"", false],
    ["one for tests", '[dev-dependencies]\naudio = "1"', false],
    ["one behind a default feature", `${OPTIONAL_AUDIO}default = ["sound"]\nsound = ["dep:audio"]`, true],
    ["one whose feature is a default", `${OPTIONAL_AUDIO}default = ["audio/play"]`, true],
    ["one behind a weak feature", `${OPTIONAL_AUDIO}default = ["audio?/play"]`, false],
    ["one behind another feature", `${OPTIONAL_AUDIO}sound = ["audio"]`, false],
  ].map(([name, manifest, isBuilt]) => ({
    name: `ALSA for ${name}`,
    files: withAudio(manifest),
    ...(isBuilt ? { raises: NO_LIBRARY, mentions: ["alsa-sys 0.3.1"] } : { also: unchecked() }),
  })),
  ...[
    ["pulseaudio-backend", NO_LIBRARY],
    ["other", []],
  ].map(([feature, raises]) => ({
    name: `a known crate's feature brings its library, where other features stay off: ${feature}`,
    files: {
      "Cargo.toml": crate(
        `[dependencies]\nlibrespot-playback = "0.8"\n[features]\ndefault = ["librespot-playback/${feature}"]\nmore = ["librespot-playback/more"]`,
      ),
      "Cargo.lock": lock(
        ["librespot-playback", "0.8.0", "libpulse-binding"],
        ["libpulse-binding", "2.30.1", "libpulse-sys"],
        ["libpulse-sys", "1.23.0"],
      ),
    },
    raises,
  })),
  {
    name: "ALSA that is installed",
    files: withAudio('[dependencies]\naudio = "1"', {
      "/usr/lib/pkgconfig/alsa.pc": "Name: alsa\nDescription: a\nVersion: 1.2.8\n",
    }),
  },
  ...[
    ["an optional feature", '[dependencies]\naudio = "1"\n[features]\nsound = ["audio/play"]'],
    [
      "a test's feature",
      '[dependencies]\naudio = "1"\n[dev-dependencies]\naudio = { version = "1", features = ["play"] }',
    ],
    ["a cfg that is not known", "[target.'cfg(custom)'.dependencies]\naudio = \"1\""],
  ].map(([name, manifest]) => ({
    name: `ALSA that ${name} may have locked`,
    files: withAudio(manifest),
    also: unchecked("alsa"),
  })),
  ...[
    ["play", NO_LIBRARY],
    ["fast", []],
  ].map(([feature, raises]) => ({
    name: `unpacked sources tell what the feature ${feature} needs`,
    files: withAudio(
      `[dependencies]\naudio = { version = "1", features = ["${feature}"] }\n[features]\nall = ["audio/more"]`,
      AUDIO_SOURCES,
    ),
    raises,
    also: unchecked(),
  })),
  {
    name: "a helper that only another system's crate uses",
    files: {
      "Cargo.toml": crate('[dependencies]\naudio = "1"'),
      "Cargo.lock": lock(
        ["audio", "1.0.0", "coreaudio-sys"],
        ["coreaudio-sys", "0.2.0", "bindgen"],
        ["bindgen", "0.70.0"],
      ),
    },
    also: unchecked(),
  },
  ...[
    ['"0.31"', NO_LIBRARY],
    ['{ version = "0.31", features = ["bundled"] }', []],
  ].map(([declared, raises]) => ({
    name: `no lockfile, and rusqlite = ${declared}`,
    files: { "Cargo.toml": crate(`[dependencies]\nrusqlite = ${declared}`) },
    raises,
  })),
  ...[
    ['"0.12"', NO_LIBRARY],
    ['"0.13"', []],
    ['{ version = "0.12", default-features = false }', []],
    ['{ version = "0.12", features = ["native-tls-vendored"] }', []],
  ].map(([declared, raises]) => ({
    name: `no lockfile, and reqwest = ${declared}`,
    files: { "Cargo.toml": crate(`[dependencies]\nreqwest = ${declared}`) },
    raises,
    also: unchecked(),
  })),
  ...[
    ["BLOCKED", unpacked("lib", "1.0.0", '[dependencies]\ndeep = "1"')],
    ["WARN", {}],
  ].map(([state, sources]) => ({
    name: `the minimum Rust of an indirect crate is ${state} with ${Object.keys(sources).length} more manifests`,
    files: {
      "Cargo.toml": crate('[dependencies]\nlib = "1"'),
      "Cargo.lock": lock(["lib", "1.0.0", "deep"], ["deep", "1.0.0"]),
      ...unpacked("deep", "1.0.0", 'rust-version = "1.88"'),
      ...sources,
    },
    raises: [`${state} rust/version-mismatch`],
  })),
  {
    name: "a copy of OpenSSL is built with Perl and make",
    files: {
      "Cargo.toml": crate('[dependencies]\nopenssl-sys = "0.9"'),
      "Cargo.lock": lock(["openssl-sys", "0.9.100", "openssl-src"], ["openssl-src", "300.0.0+3.0.0"]),
    },
    tools: { make: "GNU Make 4.3" },
    raises: ["BLOCKED tool/missing"],
    mentions: ["perl"],
  },
  {
    name: "one run names Rust, the linker and the library",
    path: ["/usr/bin"],
    tools: { cc: null },
    files: { "~/.cargo/bin/rustup": null, ...withAudio('[dependencies]\naudio = "1"') },
    raises: ["BLOCKED tool/missing", "BLOCKED rust/linker-missing", ...NO_LIBRARY],
  },
  {
    name: "bindgen with only libclang-cpp",
    files: { ...BINDGEN, "/usr/lib/libclang-cpp.so.14": "" },
    raises: NO_LIBRARY,
    mentions: ["libclang"],
  },
  { name: "bindgen with LLVM's own folder", files: { ...BINDGEN, "/usr/lib/llvm-14/lib/libclang.so": "" } },
  {
    name: "bindgen with a stale LIBCLANG_PATH",
    files: BINDGEN,
    env: { LIBCLANG_PATH: "/gone" },
    raises: ["BLOCKED rust/stale-setting"],
  },
  {
    name: "bindgen on request",
    files: script('if env::var("REGENERATE").is_ok() { bindgen::builder(); }', 'bindgen = "0.70"'),
    also: unchecked("libclang"),
  },
  ...[
    ["starts a program", NASM, true],
    ["starts it from a function", `assemble();\n}\nfn assemble() {\n${NASM}`, true],
    ["starts it after a branch", `if a { b() } else { c() }\n${NASM}`, true],
    ["starts it in a branch", `if a { b(); ${NASM} }`, undefined],
    ["starts it under a cfg", `#[cfg(feature = "asm")]\n${NASM}`, undefined],
    ["may have returned before", `if a { return; }\n${NASM}`, undefined],
    ["does without it", 'let hash = Command::new("nasm").output().ok();', false],
    ["never calls the function", `}\nfn unused() {\n${NASM}`, false],
  ].map(([name, body, isNeeded]) => ({
    name: `a build script that ${name}`,
    files: script(body),
    raises: isNeeded ? ["BLOCKED tool/missing"] : [],
    also: unchecked(...(isNeeded === undefined ? ["nasm"] : [])),
  })),
  {
    name: "a build script's own probe",
    files: script('pkg_config::Config::new()\n.atleast_version("1.2")\n.probe("alsa")\n.unwrap();'),
    raises: NO_LIBRARY,
    mentions: ["build.rs", '"line":3'],
  },
  { name: "a probe that may fail", files: script('let found = pkg_config::probe_library("alsa").is_ok();') },
  ...[
    ["0.5.11", []],
    ["0.5.12", ["BLOCKED rust/version-mismatch"]],
  ].map(([version, raises]) => ({
    name: `the minimum Rust of home ${version}, before any download`,
    files: {
      "Cargo.toml": crate('[dependencies]\nlib = "1"'),
      "Cargo.lock": lock(["lib", "1.0.0", "home"], ["home", version]),
    },
    raises,
  })),
  {
    name: "a release candidate does not have the minimum Rust of its release",
    files: {
      "Cargo.toml": crate('[dependencies]\nbincode = "2.0.0-rc.3"'),
      "Cargo.lock": lock(["bincode", "2.0.0-rc.3"]),
    },
  },
  ...[
    ["traitobject", "0.1.0", "1.87.0", ["BLOCKED rust/crate-too-old"]],
    ["traitobject", "0.1.0", "1.86.0", []],
    ["ahash", "0.7.6", "1.86.0-nightly", ["BLOCKED rust/crate-too-old"]],
    ["ahash", "0.7.6", "1.86.0", []],
  ].map(([name, version, rust, raises]) => ({
    name: `${name} ${version} on ${rust}`,
    files: {
      ...toolchain("stable", rust),
      "Cargo.toml": crate(`[dependencies]\n${name} = "${version}"`),
      "Cargo.lock": lock([name, version]),
    },
    raises,
  })),
]);

const LIKELY = ["WARN system/library-missing"];
const likelyLibraries = over({ tools: { "pkg-config": "1.8.1" } }, [
  ...[
    ["off", "", LIKELY],
    ["on", 'default = ["static"]', []],
  ].map(([state, defaults, raises]) => ({
    name: `the feature that bundles OpenSSL is ${state}`,
    tools: { perl: "This is perl 5, version 36, subversion 0 (v5.36.0)", make: "GNU Make 4.3" },
    files: {
      "Cargo.toml": crate(`[dependencies]\nopenssl = "0.10"\n[features]\nstatic = ["openssl/vendored"]\n${defaults}`),
      "Cargo.lock": lock(
        ["openssl", "0.10.70", "openssl-sys"],
        ["openssl-sys", "0.9.100", "openssl-src"],
        ["openssl-src", "300.0.0"],
      ),
    },
    raises,
  })),
  ...[
    ["its wrapper", "crossfont", LIKELY],
    ["its -sys crate", "yeslogic-fontconfig-sys", []],
  ].map(([name, used, raises]) => ({
    name: `fontconfig, where another crate uses ${name} too`,
    files: {
      "Cargo.toml": crate('[dependencies]\ncrossfont = "0.8"\nframe = "1"'),
      "Cargo.lock": lock(
        ["crossfont", "0.8.1", "yeslogic-fontconfig-sys"],
        ["frame", "1.0.0", used],
        ["yeslogic-fontconfig-sys", "5.0.0"],
      ),
    },
    raises,
  })),
  ...[
    ["a library that is only linked", {}, ["BLOCKED system/library-missing"]],
    ["and is installed", { "/usr/lib/libsensors.so": "" }, []],
  ].map(([name, files, raises]) => ({
    name,
    files: {
      "Cargo.toml": crate('[dependencies]\nsensors = "0.2"'),
      "Cargo.lock": lock(["sensors", "0.2.2", "libsensors-sys"], ["libsensors-sys", "0.2.0"]),
      ...files,
    },
    raises,
  })),
]);

const ASSETS = '#[derive(Embed)]\n#[folder = "web/dist/"]\nstruct Assets;\n';
const embeds = over({ files: { "Cargo.toml": crate('[dependencies]\nrust-embed = "8"'), "src/ui/mod.rs": ASSETS } }, [
  { name: "a folder to embed that is not there", raises: ["WARN rust/embed-missing"], mentions: ["web/dist"] },
  { name: "a folder to embed that is there", files: { "web/dist/index.html": "" } },
  { name: "a folder that the build script may make", files: { "build.rs": "fn main() { build_ui(); }" } },
  { name: "a folder that a feature embeds", files: { "src/ui/mod.rs": `#[cfg(feature = "ui")]\n${ASSETS}` } },
]);

const tasks = {
  name: "a task that runs cargo does not report Rust a second time",
  tools: { cc: "cc (GCC) 12.2.0" },
  files: { "Cargo.toml": crate(), justfile: "run:\n    cargo run\n" },
  raises: ["BLOCKED tool/missing"],
};

const windows = {
  name: "MSVC's linker is not looked for",
  os: "win32",
  tools: { rustc: "rustc 1.83.0", cargo: "cargo 1.83.0" },
  files: { "Cargo.toml": crate() },
};

describeRules("rust", [
  ...over(base, [...rustup, ...manifests, ...building, ...libraries, ...likelyLibraries, ...embeds]),
  tasks,
  windows,
]);
