import { over } from "../../support/scenarios.ts";
import { app, base, lock } from "./world.ts";

const frozen = { ".bundle/config": '---\nBUNDLE_FROZEN: "true"\n' };
const vendored = { ...app("rack", "3.0.8"), ".bundle/config": 'BUNDLE_PATH: "vendor/bundle"\n' };
const systemGems = { ...app("rack", "3.0.8"), "/var/lib/gems/3.2.0/.read-only": "" };

export const gems = over(base, [
  {
    name: "a bundle that is not frozen gains the platform",
    files: { "Gemfile.lock": lock({ platforms: ["arm64-darwin-23"] }) },
  },
  {
    name: "a deployment lacks this platform",
    env: { BUNDLE_DEPLOYMENT: "1" },
    files: { "Gemfile.lock": lock({ platforms: ["arm64-darwin-23", "x86_64-linux-musl"] }) },
    raises: ["BLOCKED ruby/platform-not-locked"],
    fix: "bundle config set --local deployment false && bundle lock --add-platform x86_64-linux",
  },
  {
    name: "a frozen bundle has this platform",
    files: { ...frozen, "Gemfile.lock": lock({ platforms: ["x86_64-linux-gnu"] }) },
  },
  { name: "frozen with no lockfile", files: frozen, raises: ["BLOCKED ruby/lockfile-missing"] },
  {
    name: "the project's setting beats the environment, and a password stays unsaid",
    env: { BUNDLE_FROZEN: "true" },
    files: { ".bundle/config": 'BUNDLE_FROZEN: "false"\nBUNDLE_GEMS__EXAMPLE__TEST: "me:open-sesame"\n' },
    never: ["sesame"],
  },
  {
    name: "a lockfile behind its Gemfile",
    files: { ...app("rack", "2.2.8"), Gemfile: 'gem "rack", "~> 3.0"\ngroup :test do\n  gem "rspec"\nend\n' },
    raises: ["WARN deps/lockfile-behind"],
    mentions: ["rack is locked at 2.2.8", "rspec"],
  },
  {
    name: "a frozen lockfile behind its Gemfile",
    files: { ...frozen, Gemfile: 'gem "rack"\n', "Gemfile.lock": lock() },
    raises: ["BLOCKED deps/lockfile-behind"],
  },
  {
    name: "gems under a condition need not be locked",
    files: {
      Gemfile: `case ENV["DB"]\nwhen "pg"\n  gem "pg"\nend\ngem "a", path: "../a" if ENV["A"]\n%w[b].each { |x|\n  gem "b"\n}\n`,
      "Gemfile.lock": lock(),
    },
  },
  {
    name: "a merge conflict in the lockfile",
    files: { "Gemfile.lock": `<<<<<<< HEAD\n${lock()}=======\n>>>>>>> other\n` },
    raises: ["BLOCKED project/unreadable"],
  },
  {
    name: "a path gem is gone",
    files: { Gemfile: 'gem "a", path: "gems/a"\ngem "billing", :path => "../billing"\n', "gems/a/": "" },
    raises: ["BLOCKED ruby/path-missing"],
    mentions: ["the gem billing at ../billing"],
  },
  {
    name: "a local override is gone",
    tools: { git: "git version 2.43.0" },
    files: {
      "Gemfile.lock": lock({ from: "GIT", specs: ["my-kit (1.0)"] }),
      "~/.bundle/config": 'BUNDLE_LOCAL__MY___KIT: "/src/kit"\n',
    },
    raises: ["BLOCKED ruby/path-missing"],
  },
  {
    name: "BUNDLE_GEMFILE is gone",
    env: { BUNDLE_GEMFILE: "/old/Gemfile" },
    raises: ["BLOCKED ruby/gemfile-setting-stale"],
  },
  {
    name: "BUNDLE_GEMFILE is another project's",
    env: { BUNDLE_GEMFILE: "/old/Gemfile" },
    files: { "/old/Gemfile": "" },
    raises: ["WARN ruby/gemfile-setting-stale"],
    fix: "unset BUNDLE_GEMFILE",
  },
  {
    name: "BUNDLE_GEMFILE picks another of the project's Gemfiles",
    env: { BUNDLE_GEMFILE: "gemfiles/next.gemfile" },
    files: { Gemfile: 'ruby "2.7.8"\n', "gemfiles/next.gemfile": 'ruby "3.2.2"\n' },
  },
  { name: "RUBYOPT loads a lost file", env: { RUBYOPT: "-W0 -r/old/setup" }, raises: ["BLOCKED ruby/rubyopt-refused"] },
  { name: "RUBYOPT has an old option", env: { RUBYOPT: "-rubygems" }, raises: ["BLOCKED ruby/rubyopt-refused"] },
  { name: "RUBYOPT has a switch for scripts", env: { RUBYOPT: "-w -S" }, raises: ["BLOCKED ruby/rubyopt-refused"] },
  { name: "RUBYOPT asks for taint checks", env: { RUBYOPT: "-T" }, raises: ["BLOCKED ruby/rubyopt-refused"] },
  {
    name: "RUBYOPT has an option that is too new",
    env: { RUBYOPT: "--yjit" },
    tools: { ruby: "ruby 3.0.2" },
    raises: ["BLOCKED ruby/rubyopt-refused"],
    fix: "unset RUBYOPT",
  },
  { name: "a RUBYOPT that sets encodings", env: { RUBYOPT: "-Ku -Eutf-8 -Ilib --enable=frozen-string-literal" } },
  { name: "a RUBYOPT that works", env: { RUBYOPT: "--yjit -rjson -r/lib/setup" }, files: { "/lib/setup.rb": "" } },
  {
    name: "GEM_HOME of another Ruby",
    env: { GEM_HOME: "~/.rvm/gems/ruby-2.7.4" },
    raises: ["WARN ruby/gems-of-other-ruby"],
  },
  { name: "GEM_HOME of this Ruby", env: { GEM_HOME: "~/.gem/ruby/3.2.0" } },
  ...[
    ["lack one of the Gemfile's", ["bundler-2.4.22"], ["INFO deps/not-installed"]],
    ["have them all", ["bundler-2.4.22", "rack-3.0.8"], []],
    ["have another version of it", ["bundler-2.4.22", "rack-2.2.8"], ["INFO deps/not-installed"]],
    ["were not found", [], []],
  ].map(([name, gems, raises]) => ({
    name: `Ruby's own gem folders ${name}`,
    files: {
      Gemfile: 'gem "rack"\n',
      "Gemfile.lock": lock({ specs: ["rack (3.0.8)"], direct: ["rack"] }),
      ...Object.fromEntries(gems.map((gem) => [`/var/lib/gems/3.2.0/specifications/${gem}.gemspec`, ""])),
    },
    raises,
  })),
  { name: "a vendored bundle that was never installed", files: vendored, raises: ["INFO deps/not-installed"] },
  {
    name: "a vendored bundle that is current",
    files: { ...vendored, "vendor/bundle/ruby/3.2.0/specifications/rack-3.0.8.gemspec": "" },
  },
  {
    name: "a vendored bundle that is behind",
    files: { ...vendored, "vendor/bundle/ruby/3.2.0/specifications/rack-2.2.8.gemspec": "" },
    raises: ["WARN deps/out-of-date"],
  },
  {
    name: "a vendored bundle of another Ruby",
    files: { ...vendored, "vendor/bundle/ruby/3.1.0/specifications/rack-3.0.8.gemspec": "" },
    raises: ["WARN ruby/gems-of-other-ruby"],
  },
  {
    name: "the system's gem folder is not the user's",
    files: systemGems,
    raises: ["BLOCKED ruby/gem-folder-not-writable"],
    mentions: ["rack", "/var/lib/gems/3.2.0"],
    fix: "bundle config set --local path vendor/bundle",
  },
  {
    name: "nothing has to go into that folder",
    files: { ...systemGems, "/var/lib/gems/3.2.0/specifications/rack-3.0.8.gemspec": "" },
  },
  { name: "GEM_HOME leads elsewhere", files: systemGems, env: { GEM_HOME: "/tmp" } },
  { name: "an older Bundler turns to sudo", files: systemGems, tools: { bundle: "Bundler version 2.3.15" } },
  {
    name: "a gemspec line with no gemspec",
    files: { Gemfile: "gemspec\n" },
    raises: ["BLOCKED ruby/path-missing"],
    mentions: ["*.gemspec"],
  },
  { name: "a gemspec in a folder", files: { Gemfile: 'gemspec path: "core"\n', "core/core.gemspec": "" } },
  {
    name: "a gemspec on one line",
    files: {
      Gemfile: "gemspec\n",
      "a.gemspec": 'Gem::Specification.new { |s| s.summary = "a; b"; s.required_ruby_version = ">= 3.3" }\n',
    },
    raises: ["BLOCKED ruby/version-mismatch"],
  },
  {
    name: "a block on one line ends there",
    files: {
      Gemfile:
        'git_source(:hub) { |repo| "#{repo}.git" }\nnames.each { |name| gem "b", path: "b" }\nif ENV["A"]; gem "c", path: "c"; end\nruby "3.3.0"\n',
    },
    raises: ["BLOCKED ruby/version-mismatch"],
  },
  {
    name: "bin/rails has CRLF line ends",
    files: { "bin/rails": { text: "#!/usr/bin/env ruby\r\n", executable: true } },
    raises: ["WARN checkout/script-has-crlf"],
  },
]);
