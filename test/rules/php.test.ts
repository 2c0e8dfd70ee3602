import assert from "node:assert/strict";
import { json } from "../support/memory-host.ts";
import { describeRules, over } from "../support/scenarios.ts";

const MODULES = "[PHP Modules]\nCore\njson\nPDO\nZend OPcache\n\n[Zend Modules]\n";
const php = (list = MODULES) => ({
  "/usr/bin/php": {
    run: ({ args }) => ({ prints: args.includes("-m") ? list : "PHP 8.2.7 (cli) (built: Jun 13 2024)" }),
  },
});
const base = { tools: { composer: "Composer version 2.7.7 2024-06-10 22:11:12" }, files: php() };
const manifest = (require, rest = {}) => ({ "composer.json": json({ require, ...rest }) });
const kit = (rest = {}) => ({ name: "acme/kit", version: "v1.2.0", ...rest });
const lock = (packages, rest = {}) => ({ "composer.lock": json({ packages, "plugin-api-version": "2.6.0", ...rest }) });
const vendor = (record) => ({ "vendor/composer/installed.json": json(record) });
/** A project that has `one` locked and installed. */
const using = (one, require = {}, rest = {}) => ({
  ...manifest({ [one.name]: "*", ...require }, rest),
  ...lock([one]),
  ...vendor({ packages: [one], dev: true }),
});
const assuming = (version, rest = {}) => ({ config: { platform: { php: version }, ...rest } });
const refused = ["BLOCKED php/version-mismatch"];
const tolerated = ["WARN php/version-mismatch"];
const unloaded = ["BLOCKED php/extension-missing"];

const versions = [
  {
    name: "requirements that are met",
    files: {
      ...manifest({ php: "^7.4|^8.0", "ext-PDO": "*", "ext-zend-opcache": "*", "composer-runtime-api": "^2.2" }),
      ".php-version": "8.2\n",
    },
    declares: [
      "php ^7.4|^8.0 composer.json",
      "ext-pdo * composer.json",
      "ext-zend-opcache * composer.json",
      "composer-runtime-api ^2.2 composer.json",
      "php 8.2 .php-version",
    ],
  },
  { name: "PHP is too old", files: manifest({ php: "^8.3" }), raises: refused, mentions: ["8.2.7", "composer.json"] },
  {
    name: "a locked package rules this PHP out",
    files: using(kit({ require: { php: "~8.0.0 || ~8.1.0" } })),
    raises: refused,
    mentions: ["acme/kit v1.2.0 in composer.lock"],
  },
  { name: "a pin only warns", files: { ".php-version": "8.3\n" }, raises: tolerated },
  {
    name: "config.platform is no requirement",
    files: using(kit({ require: { php: "~8.1.0" } }), { php: "^8.1" }, assuming("8.1.0")),
  },
  {
    name: "config.platform does not fool the autoloader",
    files: manifest({ php: "^8.3" }, assuming("8.3.0")),
    raises: refused,
    mentions: ["autoload.php"],
  },
  {
    name: "unless its check is off",
    files: manifest({ php: "^8.3" }, assuming("8.3.0", { "platform-check": false })),
    raises: tolerated,
  },
  { name: "the autoloader has no ceiling", files: manifest({ php: "~8.1.0" }, assuming("8.1.0")), raises: tolerated },
  {
    name: "the user's own config.platform is refused",
    files: { ...manifest({ php: "^8.2" }), "~/.config/composer/config.json": json(assuming("7.4.0")) },
    raises: ["BLOCKED php/platform-override-refused"],
    mentions: ["7.4.0", "config.json"],
  },
  {
    name: "requirements that Composer is told to ignore",
    env: { COMPOSER_IGNORE_PLATFORM_REQS: "1" },
    files: manifest({ php: "^8.3" }),
    raises: tolerated,
  },
  {
    name: "php+ lifts a ceiling",
    env: { COMPOSER_IGNORE_PLATFORM_REQ: "php+" },
    files: using(kit({ require: { php: "^7.4" } })),
  },
  {
    name: "php+ lifts no floor",
    env: { COMPOSER_IGNORE_PLATFORM_REQ: "php+" },
    files: manifest({ php: "^8.3" }),
    raises: refused,
  },
  {
    name: "Composer 1 and a lockfile of Composer 2",
    tools: { composer: "Composer version 1.10.27" },
    files: using(kit()),
    raises: ["WARN tool/version-mismatch"],
  },
  {
    name: "a plugin for Composer 1",
    files: using(kit({ require: { "composer-plugin-api": "^1.1" } })),
    raises: ["BLOCKED tool/version-mismatch"],
    mentions: ["composer-plugin-api ^1.1"],
  },
  { name: "no Composer", tools: { composer: null }, files: manifest({}), raises: ["BLOCKED tool/missing"] },
  { name: "the project's own Composer", tools: { composer: null }, files: { ...manifest({}), "composer.phar": "" } },
  { name: "a byte order mark", files: { "composer.json": "\ufeff{}" }, raises: ["BLOCKED project/wrong-encoding"] },
  {
    name: "COMPOSER names the program",
    env: { COMPOSER: "/usr/bin/composer" },
    files: manifest({}),
    raises: ["BLOCKED php/manifest-setting-stale"],
  },
  {
    name: "COMPOSER names another manifest",
    env: { COMPOSER: "next.json" },
    files: { ...manifest({ php: "^7" }), "next.json": "{}" },
  },
];

const extensions = [
  {
    name: "each missing extension is a finding, and the question loads no script",
    tools: { "apt-get": "apt 2.6.1", sudo: "" },
    files: using(kit({ require: { "ext-dom": "*", "ext-intl": "*" } }), { "ext-intl": "*" }),
    raises: [...unloaded, ...unloaded],
    also({ plan }, { started }) {
      assert.equal(plan.length, 1);
      assert.match(plan[0].command, /apt-get install .*php8\.2-intl php8\.2-xml$/);
      assert.ok(started.find(({ args }) => args.includes("-m")).args.includes("opcache.preload="));
    },
  },
  {
    name: "a library that fails to load is evidence",
    files: {
      ...manifest({ "ext-gd": "*" }),
      ...php(`\nWarning: PHP Startup: Unable to load dynamic library 'gd' (tried: gd.so)\n${MODULES}`),
    },
    raises: unloaded,
    mentions: ["Unable to load"],
  },
  {
    name: "a missing PHP hides neither its extensions, nor Composer, nor the install",
    tools: { composer: null, "apt-get": "apt 2.6.1", sudo: "" },
    files: {
      "/usr/bin/php": null,
      "/etc/os-release": 'ID=debian\nVERSION_ID="12"\n',
      ...manifest({ "acme/kit": "^1", "ext-pcre": "*", "ext-json": "*" }),
      ...lock([kit({ require: { "ext-dom": "*" } })]),
    },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing", ...unloaded, "INFO deps/not-installed"],
    also({ plan }) {
      assert.match(plan[0].command, /composer php-cli php-xml$/);
      assert.equal(plan[1].command, "composer install");
    },
  },
  {
    name: "without a lockfile, the table knows what a package requires",
    files: { ...manifest({ "mongodb/mongodb": "^1" }), "vendor/autoload.php": "" },
    raises: unloaded,
    mentions: ["ext-mongodb", "mongodb/mongodb in composer.json"],
  },
  { name: "with one, only the lockfile counts", files: using(kit({ name: "mongodb/mongodb" })) },
  { name: "a polyfill provides it", files: using(kit({ provide: { "ext-mbstring": "*" } }), { "ext-mbstring": "*" }) },
  {
    name: "config.platform provides it",
    files: manifest({ "ext-pcntl": "*" }, { config: { platform: { "ext-pcntl": "8.2" } } }),
  },
  {
    name: "an ignored one",
    env: { COMPOSER_IGNORE_PLATFORM_REQ: "ext-*" },
    files: manifest({ "ext-gd": "*" }),
    raises: ["WARN php/extension-missing"],
  },
  { name: "one for development", files: manifest({}, { "require-dev": { "ext-xdebug": "*" } }), raises: unloaded },
  {
    name: "the same without development",
    env: { COMPOSER_NO_DEV: "1" },
    files: manifest({}, { "require-dev": { "ext-xdebug": "*" } }),
  },
  {
    name: "no list is not a missing extension",
    files: { ...manifest({ "ext-gd": "*" }), ...php("") },
    raises: ["UNKNOWN php/extension-missing"],
  },
];

const branch = (reference) => kit({ version: "dev-main", source: { reference } });
const dependencies = [
  { name: "never installed", files: manifest({ "acme/kit": "^1" }), raises: ["INFO deps/not-installed"] },
  {
    name: "an install of Composer 1 that is behind",
    files: { ...using(kit()), ...vendor([kit({ version: "1.1.0" })]) },
    raises: ["WARN deps/out-of-date"],
    mentions: ["acme/kit is 1.1.0, not 1.2.0"],
  },
  {
    name: "a branch that has moved",
    files: { ...using(branch("aaaaaaaa")), ...vendor({ packages: [branch("bbbbbbbb")] }) },
    raises: ["WARN deps/out-of-date"],
  },
  {
    name: "an install without development packages, in another folder",
    files: {
      ...manifest({ "acme/kit": "^1" }, { config: { "vendor-dir": "lib" } }),
      ...lock([kit()], { "packages-dev": [kit({ name: "acme/lint" })] }),
      "lib/composer/installed.json": json({ packages: [kit()], dev: false }),
    },
  },
  {
    name: "a lockfile behind its manifest",
    files: using(kit(), { "acme/kit": "^2", "acme/new": "^1" }),
    raises: ["BLOCKED deps/lockfile-behind"],
    fix: "composer update acme/kit acme/new",
  },
  {
    name: "an older Composer installs from it anyway",
    tools: { composer: "Composer version 2.2.6" },
    files: using(kit(), { "acme/new": "^1" }),
    raises: ["WARN deps/lockfile-behind"],
  },
  {
    name: "replaced packages and aliased branches are locked",
    files: using({ ...branch("a"), replace: { "acme/part": "*" } }, { "acme/kit": "^2", "acme/part": "^2" }),
  },
  {
    name: "a path repository is gone",
    files: manifest({}, { repositories: { kit: { type: "path", url: "../kit" } } }),
    raises: ["BLOCKED php/path-missing"],
  },
  {
    name: "a locked path is gone",
    files: using(kit({ dist: { type: "path", url: "lib/kit" } })),
    raises: ["BLOCKED php/path-missing"],
  },
  {
    name: "a path that the lockfile does not use",
    files: using(kit(), {}, { repositories: [{ type: "path", url: "../kit" }] }),
  },
];

const snappy = kit({ name: "knplabs/knp-snappy" });
const laravel = { ...using(kit({ name: "laravel/framework" })), artisan: "", "vendor/autoload.php": "" };
const packages = [
  {
    name: "a package starts a program",
    files: using(snappy),
    raises: ["WARN tool/missing"],
    mentions: ["wkhtmltopdf"],
  },
  {
    name: "another package brings that program",
    files: { ...manifest({ [snappy.name]: "*", "h4cc/wkhtmltopdf-amd64": "*" }), "vendor/autoload.php": "" },
  },
  {
    name: "the project's own Composer installs",
    files: { ...manifest({ "acme/kit": "^1" }), "composer.phar": "" },
    raises: ["INFO deps/not-installed"],
    fix: "php composer.phar install",
  },
  {
    name: "a Laravel app has no key",
    files: { ...laravel, ".env": "APP_KEY=\n" },
    raises: ["WARN php/app-key-missing"],
    fix: "php artisan key:generate",
  },
  {
    name: "a key is never replaced",
    files: { ...laravel, ".env": "APP_KEY=\nAPP_KEY=base64:sesame\n" },
    never: ["sesame"],
  },
  {
    name: "the database in .env has no driver",
    files: { ...laravel, ".env": "DB_CONNECTION=pgsql\n", ".env.example": "DB_CONNECTION=mysql\n" },
    raises: ["WARN php/extension-missing"],
    mentions: ["ext-pdo_pgsql", "DB_CONNECTION in .env", "could not find driver"],
  },
  { name: "it has one", files: { ...laravel, ...php("[PHP Modules]\npdo_pgsql\n"), ".env": "DB_CONNECTION=pgsql\n" } },
  {
    name: "the environment chooses the database",
    files: { ...laravel, ".env": "DB_CONNECTION=pgsql\n" },
    env: { DB_CONNECTION: "other" },
  },
  {
    name: "Doctrine's URL names the driver, and .env.local comes first",
    files: {
      ...using(kit({ name: "doctrine/doctrine-bundle" })),
      ".env": "DATABASE_URL=sqlite:///var/a.db\n",
      ".env.local": "DATABASE_URL=mysql://app:sesame@db.example.test/app\n",
    },
    raises: ["WARN php/extension-missing"],
    mentions: ["ext-pdo_mysql"],
    never: ["sesame"],
  },
  { name: "no package reads that variable", files: { ...using(kit()), ".env": "DB_CONNECTION=sqlite\n" } },
  { name: "the environment has the key", files: { ...laravel, ".env": "APP_KEY=\n" }, env: { APP_KEY: "base64:a" } },
];

const damaged = { raises: ["BLOCKED php/settings-damaged"], never: ["sesame"] };
const settings = [
  { name: "a damaged auth.json", files: { ...manifest({}), "auth.json": '{"bearer": open-sesame}' }, ...damaged },
  { name: "an empty config.json", files: { ...manifest({}), "~/.composer/config.json": "" }, ...damaged },
  { name: "a bare token in COMPOSER_AUTH", files: manifest({}), env: { COMPOSER_AUTH: "open-sesame" }, ...damaged },
  { name: "sound credentials", files: { ...manifest({}), "auth.json": "{}" }, env: { COMPOSER_AUTH: "{}" } },
];

describeRules("php", over(base, [...versions, ...extensions, ...dependencies, ...packages, ...settings]));
