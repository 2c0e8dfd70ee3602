import assert from "node:assert/strict";
import { over } from "../../support/scenarios.ts";
import { app, banner, base, lock } from "./world.ts";

const compilers = { cc: "cc (GCC) 12.2.0", make: "GNU Make 4.3" };
const unbuildable = "BLOCKED ruby/native-gem-unbuildable";
const notInstalled = "INFO deps/not-installed";
const noToolchain = [unbuildable, unbuildable];
const nokogiri = (platforms, variants) => ({
  Gemfile: 'gem "nokogiri"\n',
  "Gemfile.lock": lock({ platforms, specs: variants.map((one) => `nokogiri (1.16.0${one})`), direct: ["nokogiri"] }),
});
/** A project whose one gem brings another. */
const through = (name, version) => ({
  Gemfile: 'gem "cable"\n',
  "Gemfile.lock": lock({ specs: ["cable (1.0)", `  ${name}`, `${name} (${version})`], direct: ["cable"] }),
});

const ownExtension = (script) => ({
  "kit.gemspec": 'Gem::Specification.new do |s|\n  s.extensions = ["ext/kit/extconf.rb"]\nend\n',
  "ext/kit/extconf.rb": script,
});

const perDatabase = (file, adapter) => ({
  Gemfile: 'gem "rake"\nif ADAPTER == "mysql2"\n  gem "mysql2"\nend\n',
  [`config/${file}`]: `development:\n  # adapter: mysql2\n  adapter: ${adapter}\n`,
});

export const native = over(base, [
  {
    name: "a gem under a condition, for the database that is configured",
    tools: compilers,
    files: perDatabase("database.yml.example", "mysql2"),
    raises: ["WARN ruby/native-gem-unbuildable", notInstalled],
    mentions: ["mysql2"],
  },
  {
    name: "one for another database",
    tools: compilers,
    files: perDatabase("database.yml", "sqlite3"),
    raises: [notInstalled],
  },
  {
    name: "the project's own extension needs a toolchain",
    files: ownExtension(""),
    raises: ["WARN ruby/native-gem-unbuildable", "WARN ruby/native-gem-unbuildable"],
    mentions: ["ext/kit/extconf.rb", "rake compile"],
  },
  {
    name: "a pattern names its script",
    files: { ...ownExtension(""), "kit.gemspec": 'spec.extensions = Dir["ext/*/extconf.rb"]\n' },
    raises: ["WARN ruby/native-gem-unbuildable", "WARN ruby/native-gem-unbuildable"],
  },
  { name: "and has one", tools: compilers, files: ownExtension('dir_config("kit")\n') },
  {
    name: "and the library whose config program it asks",
    tools: compilers,
    files: ownExtension('find_executable("pg_config")\n'),
    raises: ["WARN ruby/native-gem-unbuildable"],
    mentions: ["libpq"],
  },
  {
    name: "a dependency's dependency must be compiled",
    files: through("nio4r", "2.7.0"),
    raises: noToolchain,
    mentions: ["nio4r 2.7.0"],
  },
  {
    name: "so must a dependency of the project's gemspec",
    files: {
      Gemfile: "gemspec\n",
      "kit.gemspec": "",
      "Gemfile.lock": `PATH\n  specs:\n    kit (1.0)\n      oj\n\n${lock({ specs: ["oj (3.16.0)"], direct: ["kit!"] })}`,
    },
    raises: noToolchain,
  },
  {
    name: "a native gem that is installed already",
    files: { ...app("puma", "6.4.2"), "/var/lib/gems/3.2.0/specifications/puma-6.4.2.gemspec": "" },
  },
  {
    name: "the same in RVM's folder, with no GEM_HOME",
    path: ["~/.rvm/rubies/ruby-3.2.2/bin", "/usr/bin"],
    files: {
      ...app("puma", "6.4.2"),
      "~/.rvm/rubies/ruby-3.2.2/bin/ruby": { prints: banner("3.2.2") },
      "~/.rvm/gems/ruby-3.2.2/specifications/puma-6.4.2.gemspec": "",
    },
  },
  {
    name: "a precompiled gem is locked",
    files: nokogiri(["ruby", "x86_64-linux"], ["", "-x86_64-linux-gnu", "-java"]),
  },
  { name: "Bundler finds one for a lockfile with no platform", files: nokogiri(["ruby"], [""]) },
  { name: "and for one that lacks this platform", files: nokogiri(["arm64-darwin"], ["-arm64-darwin"]) },
  ...over({ tools: compilers, raises: [unbuildable], mentions: ["zlib"] }, [
    {
      name: "this platform is locked to the source gem",
      files: nokogiri(["arm64-darwin", "x86_64-linux"], ["", "-arm64-darwin"]),
    },
    {
      name: "precompiled gems are turned off",
      env: { BUNDLE_FORCE_RUBY_PLATFORM: "true" },
      files: nokogiri(["ruby", "x86_64-linux"], ["", "-x86_64-linux"]),
    },
  ]),
  {
    name: "native gems that this install leaves out",
    env: { BUNDLE_WITHOUT: "production" },
    files: {
      Gemfile:
        'group :production do\n  gem "puma"\nend\ngem "oj", group: [:production]\ngem "byebug", platforms: :mingw\n',
    },
  },
  { name: "an install of one group only", env: { BUNDLE_ONLY: "lint" }, files: app("puma", "6.4.2") },
  { name: "JRuby compiles nothing", tools: { ruby: "jruby 9.4.5.0 (3.1.4) 2023-11-02" }, files: app("puma", "6.4.2") },
  {
    name: "a bare machine gets all in one plan",
    tools: { ruby: null, bundle: null, gem: null, "apt-get": "apt 2.6.1", sudo: "" },
    files: {
      Gemfile: 'gem "psych", "5.1.2"\n',
      "/etc/os-release": 'ID=debian\nVERSION_ID="12"\n',
      "/var/lib/.read-only": "",
    },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing", ...noToolchain, unbuildable, unbuildable, notInstalled],
    also({ plan }) {
      assert.match(plan[0].command, /libyaml-dev .*ruby-bundler ruby-dev ruby-full$/);
      assert.equal(plan[1].command, "bundle config set --local path vendor/bundle && bundle install");
    },
  },
  ...over({ tools: compilers }, [
    { name: "a native gem with a compiler", files: app("puma", "6.4.2") },
    { name: "gems do not heed CC", env: { CC: "/old/gcc" }, files: app("puma", "6.4.2") },
    {
      name: "a system Ruby without its headers",
      files: { ...app("bcrypt", "3.1.20"), "/usr/lib/ruby/3.2.0/mkmf.rb": "" },
      raises: [unbuildable],
      mentions: ["ruby.h"],
    },
    { name: "pg without libpq", files: app("pg", "1.5.4"), raises: [unbuildable], mentions: ["libpq"] },
    { name: "pg with pg_config", tools: { pg_config: "PostgreSQL 15.4" }, files: app("pg", "1.5.4") },
    { name: "pg with a build setting", env: { BUNDLE_BUILD__PG: "--with-pg-dir=/opt/pg" }, files: app("pg", "1.5.4") },
    { name: "psych 4 has its own libyaml", files: app("psych", "4.0.4") },
    ...[
      ['"~> 1.1"', []],
      ['"~> 1.5.0"', [unbuildable]],
      ['">= 1.2", "< 1.6"', [unbuildable]],
    ].map(([range, raises]) => ({
      name: `whether pg ${range} reaches a precompiled release`,
      files: { Gemfile: `gem "pg", ${range}\n` },
      raises: [...raises, notInstalled],
    })),
  ]),
  {
    name: "a gem starts a program",
    files: app("streamio-ffmpeg", "3.0.2"),
    raises: ["WARN tool/missing"],
    mentions: ["ffmpeg"],
  },
  {
    name: "a dependency of another gem does",
    files: through("streamio-ffmpeg", "3.0.2"),
    raises: ["INFO tool/missing"],
  },
]);

const removed = ["WARN ruby/library-removed"];
const ruby34 = { ruby: banner("3.4.1") };

export const pairs = over(base, [
  {
    name: "a gem requires what Ruby no longer has",
    files: app("jekyll", "4.2.0"),
    raises: removed,
    fix: "bundle add webrick",
  },
  { name: "an older Ruby has it", tools: { ruby: banner("2.7.8") }, files: app("jekyll", "4.2.0") },
  {
    name: "the bundle has it",
    files: app("jekyll", "4.2.0", { specs: ["jekyll (4.2.0)", "webrick (1.8.1)"] }),
  },
  ...over({ tools: ruby34, files: app("rack", "3.0.8") }, [
    {
      name: "the project requires it",
      files: { "config/boot.rb": 'require "csv"\n' },
      raises: removed,
      mentions: ["config/boot.rb", "csv"],
    },
    { name: "only under a condition", files: { "app.rb": 'begin\n  require "csv"\nend\nrequire "nkf" if old\n' } },
    { name: "it is the project's own file", files: { "app.rb": 'require "matrix"\n', "lib/matrix.rb": "" } },
    {
      name: "the Gemfile adds it for new Rubies",
      files: { "app.rb": 'require "csv"\n', Gemfile: 'gem "rack"\ngem "csv" if RUBY_VERSION >= "3.4"\n' },
    },
  ]),
  {
    name: "a gem is too old for this Ruby",
    files: through("liquid", "4.0.3"),
    raises: ["WARN ruby/version-mismatch"],
    mentions: ["liquid 4.0.3"],
  },
  { name: "its next release is not", files: through("liquid", "4.0.4") },
  {
    name: "a gem is too new for this Ruby",
    tools: { ruby: banner("3.1.2") },
    files: app("rails", "8.0.1"),
    raises: ["WARN ruby/version-mismatch"],
  },
]);
