import assert from "node:assert/strict";
import { it } from "node:test";
import { locateService } from "../../src/machine/services/locate.ts";
import { scanOf } from "../support/machine.ts";
import { json, memoryHost, overlay, PROGRAM } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";
import { describeRules, over, planIs } from "../support/scenarios.ts";

const HEADER = "  sl  local_address rem_address   st\n";
const row = (port, address = "0100007F") =>
  `   0: ${address}:${port.toString(16).toUpperCase()} 00000000:0000 0A 00000000:00000000 00:00000000 00000000 0 0 77${port} 1\n`;
const listening = (...ports) => ({ "/proc/net/tcp": HEADER + ports.map((port) => row(port)).join("") });
const heldBy = (port, program, folder) => ({
  ...listening(port),
  "/proc/41/fd/3": { link: `socket:[77${port}]` },
  "/proc/41/exe": { link: program },
  "/proc/41/cwd": { link: folder },
});
const POSTGRES = { ".env": "DATABASE_URL=postgres://app:Hunter2Hunter2@localhost/app\n" };
const DEBIAN_POSTGRES = { "/usr/lib/postgresql/15/bin/postgres": PROGRAM, "/etc/init.d/postgresql": PROGRAM };
const SYSTEMD = { "/run/systemd/system/": "" };
const DOCKER = {
  tools: { docker: "Docker version 27.3.1, build ce12230" },
  sockets: { "/var/run/docker.sock": { end: "answered", status: 200, body: "OK" } },
};
const PLUGIN = { "~/.docker/cli-plugins/docker-compose": { prints: "Docker Compose version v2.29.7" } };
const database = (ports = '["5432:5432"]') => `services:\n  db:\n    image: postgres:16\n    ports: ${ports}\n`;

const base = {
  tools: { node: "v22.4.0", npm: "10.8.1", "apt-get": "apt 2.6.1 (amd64)", sudo: "" },
  files: {
    "package.json": json({ name: "app" }),
    "/etc/os-release": "ID=debian\nVERSION_CODENAME=bookworm\n",
    "/var/lib/apt/lists/main_Packages": "",
    ...listening(),
  },
};
const uncheckedHas = (pattern) => (result) => assert.match(JSON.stringify(result.unchecked), pattern);

const states = [
  { name: "no service is named", files: { ".env": "GREETING=hello\nAPI_URL=http://localhost:9200\n" } },
  { name: "running", files: { ...POSTGRES, ...listening(5432) }, passes: ["service/running"], never: ["Hunter2"] },
  {
    name: "running on IPv6 loopback",
    files: { ...POSTGRES, "/proc/net/tcp6": HEADER + row(5432, "00000000000000000000000001000000") },
    passes: ["service/running"],
  },
  {
    name: "listening on another address only",
    files: { ...POSTGRES, "/proc/net/tcp": HEADER + row(5432, "0501A8C0") },
    raises: ["INFO service/missing"],
  },
  {
    name: "running on its Unix socket, where no host is named",
    files: {
      ".env": "DATABASE_URL=postgresql:///app\n",
      "/proc/net/unix": "0000000000000000: 00000002 00000000 00010000 0001 01 31 /run/postgresql/.s.PGSQL.5432\n",
    },
    passes: ["service/running"],
  },
  {
    name: "absent",
    files: { ...POSTGRES, ...SYSTEMD },
    raises: ["INFO service/missing"],
    never: ["Hunter2"],
    also: planIs("sudo apt-get install -y postgresql", "sudo systemctl start postgresql"),
  },
  {
    name: "absent, and in no package",
    files: { ".env": "MONGO_URI=mongodb://127.0.0.1/app\n" },
    raises: ["INFO service/missing"],
    also: planIs("Install MongoDB from mongodb.com/try/download/community, and start it on port 27017."),
  },
  {
    name: "stopped, under systemd",
    files: { ...POSTGRES, ...DEBIAN_POSTGRES, ...SYSTEMD },
    raises: ["INFO service/stopped"],
    also: planIs("sudo systemctl start postgresql"),
  },
  {
    name: "stopped, without systemd",
    files: { ...POSTGRES, ...DEBIAN_POSTGRES },
    raises: ["INFO service/stopped"],
    also: planIs("sudo service postgresql start"),
  },
  {
    name: "stopped, from Homebrew",
    files: { ...POSTGRES, "/home/linuxbrew/.linuxbrew/Cellar/postgresql@16/16.4/": "" },
    raises: ["INFO service/stopped"],
    fix: "brew services start postgresql@16",
  },
  {
    name: "the system's unit would give another port",
    files: { ".env": "DATABASE_URL=postgres://localhost:5544/app\n", ...DEBIAN_POSTGRES, ...listening(5432) },
    raises: ["INFO service/stopped"],
    mentions: ["usual port, 5432"],
    also: planIs("Start PostgreSQL on port 5544, or change the project's port to 5432."),
  },
  {
    name: "Redis starts on any port",
    files: { ".env": "REDIS_HOST=127.0.0.1\nREDIS_PORT=6400\n" },
    tools: { "redis-server": "Redis server v=7.0.15" },
    raises: ["INFO service/stopped"],
    fix: 'redis-server --bind 127.0.0.1 --port 6400 --save "" --daemonize yes',
  },
  {
    name: "provided by Compose",
    ...DOCKER,
    files: { ...POSTGRES, ...DEBIAN_POSTGRES, ...PLUGIN, "compose.yaml": database() },
    raises: ["INFO service/container-stopped"],
    also: planIs("docker compose up -d db"),
  },
  {
    name: "provided by a Compose file of another name",
    ...DOCKER,
    files: { ...POSTGRES, ...PLUGIN, "docker-compose.dev.yml": database('["127.0.0.1:${DB_PORT:-5432}:5432"]') },
    raises: ["INFO service/container-stopped"],
    fix: "docker compose -f docker-compose.dev.yml up -d db",
  },
  {
    name: "in Compose, on a machine without Docker",
    files: { ...POSTGRES, "compose.yaml": database() },
    raises: ["INFO tool/missing", "INFO service/missing"],
  },
  {
    name: "a host inside Compose is no service of this machine",
    ...DOCKER,
    files: { ...PLUGIN, ".env": "DATABASE_URL=postgres://db/app\n", "compose.yaml": database() },
    also: ({ unchecked }) => assert.deepEqual(unchecked, []),
  },
  {
    name: "only CI names it",
    files: { ".github/workflows/ci.yml": "jobs:\n  test:\n    services:\n      cache:\n        image: redis:7\n" },
    raises: ["INFO service/optional"],
    also: planIs(),
  },
  {
    name: "a remote host",
    files: { ".env": "DATABASE_URL=postgres://localhost:123?x/y@db.corp.test/app\n" },
    never: ["corp.test", "123?"],
    also: uncheckedHas(/PostgreSQL.*\.env:1 puts it on another machine/),
  },
  {
    name: "macOS has no table on disk",
    os: "darwin",
    files: { ...POSTGRES, "/opt/homebrew/Cellar/postgresql@17/17.2/": "" },
    also: uncheckedHas(/PostgreSQL on port 5432.*brew services start postgresql@17/),
  },
];

const withScript = (dev) => ({ "package.json": json({ name: "app", scripts: { dev } }) });
const ports = [
  { name: "the port is free", files: withScript("node server.js --port 3100") },
  {
    name: "another program has the port",
    files: { ...withScript("node server.js --port 3100"), ...heldBy(3100, "/usr/sbin/grafana", "/var/lib") },
    raises: ["WARN service/port-taken"],
    mentions: ["grafana (process 41)"],
    also: planIs(),
  },
  {
    name: "the project's own server has it",
    files: { ".env": "PORT=3100\n", ...heldBy(3100, "/usr/bin/node", "/code/app") },
  },
  {
    name: "an unseen process has it",
    files: { ".env": "PORT=3100\n", ...listening(3100) },
    raises: ["INFO service/port-taken"],
  },
];

describeRules("service", over(base, [...states, ...ports]));

const RAILS = `default: &default
  adapter: postgresql
  pool: <%= ENV.fetch("RAILS_MAX_THREADS") { 5 } %>
  host: <%= ENV["DB_HOST"] %>
  port: <%= ENV.fetch("DB_PORT") { 5433 } %>
development:
  <<: *default
production:
  adapter: mysql2
`;
const MANAGE = { "manage.py": 'os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site.settings")\n' };
const django = (body) => ({ ...MANAGE, "site/settings.py": `DATABASES = {\n    "default": ${body}\n}\nPORT = 1\n` });
const LARAVEL = {
  artisan: "",
  "config/database.php": "<?php\nreturn [\n    'default' => env('DB_CONNECTION', 'mysql'),\n];\n",
};
const SPRING = "src/main/resources/application";

/** The files, and the services that they name: `?` marks one that the plan leaves out. */
const PROJECTS = {
  Rails: [{ "config/database.yml": RAILS }, "postgres 5433"],
  "Rails, with a variable": [{ "config/database.yml": RAILS, ".env": "DB_PORT=5500\n" }, "postgres 5500"],
  "Rails on SQLite": [{ "config/database.yml": "development:\n  primary:\n    adapter: sqlite3\n" }],
  "Rails, several databases": [
    { "config/database.yml": "development:\n  primary:\n    adapter: trilogy\n" },
    "mysql 3306",
  ],
  "Rails, with branches for production": [
    {
      "config/database.yml":
        "development:\n  adapter: mysql2\nproduction:\n<% if ENV['A'] %>\n  adapter: a\n<% else %>\n  adapter: b\n<% end %>\n",
    },
    "mysql 3306",
  ],
  "Celery's extra for Redis": [{ ...MANAGE, "requirements.txt": "celery[redis]==5.4.0\n" }, "redis 6379"],
  Sidekiq: [{ Gemfile: 'gem "sidekiq"\n', "config/application.rb": "" }, "redis 6379"],
  Django: [
    django(
      '{\n        "ENGINE": "django.db.backends.postgresql",\n        "PORT": os.environ.get("PGP", "5440"),\n    }',
    ),
    "postgres 5440",
  ],
  "Django, by URL": [django('env.db("DATABASE_URL", default="mysql://localhost:3307/a"),'), "mysql 3307"],
  "Django, with a computed host": [django('{"ENGINE": "django.db.backends.mysql", "HOST": find_host()}')],
  "Django, under a condition": [
    { ...MANAGE, "site/settings.py": 'if X:\n    DATABASES = {"default": {"ENGINE": "django.db.backends.mysql"}}\n' },
    "mysql 3306?",
  ],
  Laravel: [
    {
      ...LARAVEL,
      ".env.example": "DB_HOST=localhost\nCACHE_STORE=file\nREDIS_HOST=127.0.0.1\nMEMCACHED_HOST=127.0.0.1\n",
    },
    "mysql 3306",
  ],
  "Laravel, with SQLite and Redis": [
    {
      ...LARAVEL,
      ".env": "DB_CONNECTION=sqlite\nDB_HOST=localhost\nDB_PORT=3306\nQUEUE_CONNECTION=redis\nREDIS_HOST=127.0.0.1\n",
    },
    "redis 6379",
  ],
  Ecto: [
    {
      "mix.exs": '{:postgrex, ">= 0.0.0"}',
      "config/dev.exs": 'config :a, A.Repo,\n  hostname: "localhost"\n\nconfig :a, B,\n  port: 1\n',
    },
    "postgres 5432",
  ],
  Prisma: [
    { "prisma/schema.prisma": 'datasource db {\n  provider = "mysql"\n  url = env("DATABASE_URL")\n}\n' },
    "mysql 3306",
  ],
  Spring: [
    {
      "pom.xml": "<project/>",
      [`${SPRING}.properties`]:
        "spring.datasource.url=${URL:jdbc:mysql://localhost:3310/a}\nspring.data.redis.port=6380\n",
    },
    "mysql 3310",
    "redis 6380",
  ],
  "Spring, with profiles": [
    {
      "pom.xml": "<project/>",
      [`${SPRING}.yml`]: "spring:\n  profiles:\n    active: dev\n  datasource:\n    url: jdbc:h2:mem:a\n",
      [`${SPRING}-dev.yml`]: "spring:\n  datasource:\n    url: jdbc:postgresql://localhost/a\n",
      [`${SPRING}-prod.yml`]: "spring:\n  rabbitmq:\n    host: localhost\n",
    },
    "postgres 5432",
  ],
  "an example, until the file is made": [{ ".env.example": "BROKER=amqp://localhost\n" }, "rabbitmq 5672"],
  "the file, once it is made": [{ ".env.example": "BROKER=amqp://localhost\n", ".env": "BROKER=\n" }],
  "a web address": [
    { ".env": "ELASTICSEARCH_URL=http://localhost:9201\nELASTIC_APM_URL=http://localhost:8200\n" },
    "elasticsearch 9201",
  ],
  "a service that is turned off": [{ ".env": "ES_ENABLED=false\nES_HOST=localhost\nES_PORT=9200\n" }],
  "a choice of databases": [{ ".env": "MYSQL_HOST=localhost\nPGHOST=localhost\n" }, "mysql 3306?", "postgres 5432?"],
  "Compose alone": [{ "compose.yaml": database('["5444:5432"]') }, "postgres 5444"],
  "a dev container": [{ ".devcontainer/compose.yaml": database("[]") }, "postgres 5432?"],
  GitLab: [{ ".gitlab-ci.yml": "test:\n  services:\n    - name: mongo:7\n" }, "mongodb 27017?"],
};

for (const [name, [files, ...expected]] of Object.entries(PROJECTS)) {
  it(`finds the services of ${name}`, async () => {
    const { findings } = await resultOf(overlay(base, { files }), "doctor");
    assert.ok(!findings.some(({ rule_id }) => rule_id === "scan/check-failed"));
    const found = findings
      .filter(({ rule_id }) => rule_id.startsWith("service/"))
      .map(
        ({ component, required, rule_id }) =>
          `${component} ${required.slice(5)}${rule_id.endsWith("optional") ? "?" : ""}`,
      );
    assert.deepEqual(found, expected);
  });
}

it("does not take a port that it cannot know for one that is closed", () => {
  assert.equal(locateService({ kind: "service", name: "ledger" }, {}, []).is, "unknown");
});

it("looks at the sockets anew on each call to one scan", async () => {
  const host = memoryHost(overlay(base, { files: POSTGRES }));
  const scan = scanOf(host);
  const rules = async () => (await scan.liveFindings(host, "doctor")).map(({ rule_id }) => rule_id);
  assert.deepEqual(await rules(), ["service/missing"]);
  host.write("/proc/net/tcp", HEADER + row(5432));
  assert.deepEqual(await rules(), ["service/running"]);
});
