import { json } from "../support/memory-host.ts";
import { describeRules, over } from "../support/scenarios.ts";

const requiring = (range) => `terraform {\n  required_version = "${range}"\n}\n`;
const base = {
  tools: { terraform: "Terraform v1.5.7\non linux_amd64" },
  files: { "main.tf": requiring("~> 1.5"), ".terraform/": "" },
};
const refused = ["BLOCKED terraform/version-mismatch"];
const locked = {
  ".terraform.lock.hcl": 'provider "example.test/acme/dns" {\n  version = "3.1.0"\n  hashes = [\n    "h1:a",\n  ]\n}\n',
};
const installed = (place) => ({ ...locked, [`.terraform/providers/example.test/acme/dns/${place}/provider`]: "" });
const DECOYS = `# required_version = "0.11"
/* terraform { required_version = "0.12" } */
locals {
  text = <<-EOT
    terraform {
      required_version = "0.13"
  EOT
  name = "a \${lookup({ b = "}" }, "b")} $\${ \\" // %{ if true }#%{ endif }"
  required_version = "0.14"
}
terraform {
  required_providers {
    dns = { source = "acme/dns", version = "~> 3.0" }
  }
  required_version = ">= 1.0, < 2" // not "0.15"
}
`;

describeRules(
  "terraform",
  over(base, [
    {
      name: "only the real required_version counts",
      files: { "main.tf": DECOYS, ...installed("3.1.0/linux_amd64") },
      declares: ["terraform >= 1.0, < 2 main.tf"],
    },
    { name: "too old", files: { "main.tf": requiring(">= 1.6") }, raises: refused, mentions: ["1.5.7", "main.tf"] },
    {
      name: "the JSON syntax",
      files: { "v.tf.json": json({ terraform: [{ required_version: "~> 1.9" }] }) },
      raises: refused,
    },
    { name: "an override file wins", files: { "main.tf": requiring("1.2.0"), "my_override.tf": requiring(">= 1") } },
    { name: "an editor's hidden file is skipped", files: { ".#main.tf": { link: "nowhere" } } },
    { name: "a brace is never closed", files: { "main.tf": "terraform {\n" }, raises: ["BLOCKED project/unreadable"] },
    {
      name: "a local module has its own range, and may call its caller",
      files: {
        "main.tf": 'module "net" { source = "./modules/net" }\n',
        "modules/net/main.tf": `${requiring(">= 1.6")}module "up" {\n  source = "../.."\n}\n`,
      },
      raises: refused,
    },
    {
      name: "a local module is gone",
      files: { "net.tf": 'module "net" {\n  source = "../net"\n}\nmodule "far" {\n  source = "acme/far/dns"\n}\n' },
      raises: ["BLOCKED terraform/module-missing"],
    },
    {
      name: "a pin only warns",
      files: { ".terraform-version": "1.6.2\n" },
      raises: ["WARN terraform/version-mismatch"],
    },
    { name: "a pin that leaves the choice open", files: { ".terraform-version": "latest:^1.6\n" } },
    { name: "neither tool", tools: { terraform: null }, raises: ["BLOCKED tool/missing"], mentions: ["terraform"] },
    {
      name: "OpenTofu stands in",
      tools: { terraform: null, tofu: "OpenTofu v1.8.0" },
      files: { "main.tf": "locals {}\n" },
    },
    {
      name: "never initialised, with no lockfile",
      files: { "main.tf": DECOYS, ".terraform/": null },
      raises: ["INFO deps/not-installed"],
    },
    { name: "never initialised", files: locked, raises: ["INFO deps/not-installed"], fix: "terraform init" },
    {
      name: "an older provider",
      files: installed("3.0.0/linux_amd64"),
      raises: ["WARN deps/out-of-date"],
      mentions: ["acme/dns is 3.0.0"],
    },
    {
      name: "a provider of another platform",
      files: installed("3.1.0/darwin_arm64"),
      raises: ["WARN terraform/providers-for-other-platform"],
    },
    {
      name: "a locked provider is outside its range",
      files: { "main.tf": DECOYS.replace("~> 3.0", "~> 4.0"), ...installed("3.1.0/linux_amd64") },
      raises: ["BLOCKED deps/lockfile-behind"],
      fix: "terraform init -upgrade",
    },
    {
      name: "the settings file is gone",
      env: { TF_CLI_CONFIG_FILE: "/old/rc" },
      raises: ["WARN terraform/setting-stale"],
    },
    {
      name: "the plugin cache is gone",
      files: {
        "~/.terraformrc":
          'plugin_cache_dir = "$HOME/plugins"\ncredentials "example.test" {\n  token = "open-sesame"\n}\n',
      },
      raises: ["WARN terraform/setting-stale"],
      never: ["sesame"],
    },
    {
      name: "the plugin cache of the environment is created",
      env: { TF_PLUGIN_CACHE_DIR: "/var/plugins" },
      raises: ["WARN terraform/setting-stale"],
      fix: "mkdir -p /var/plugins",
    },
    {
      name: "evidence has the line of the range",
      files: { "main.tf": DECOYS.replace(">= 1.0, < 2", ">= 1.6"), ...installed("3.1.0/linux_amd64") },
      raises: refused,
      mentions: ['"line":15'],
    },
    ...[
      ["alone", {}, ["BLOCKED terraform/version-mismatch"]],
      [
        "beside a build",
        { "app/go.mod": "module example.test/app\n" },
        ["BLOCKED tool/missing", "WARN terraform/version-mismatch"],
      ],
    ].map(([name, files, raises]) => ({
      name: `a folder of Terraform ${name}`,
      files: { "main.tf": null, "cloud/main.tf": requiring(">= 1.6"), "cloud/.terraform/": "", ...files },
      raises,
    })),
    { name: "the plugin cache is there", env: { TF_PLUGIN_CACHE_DIR: "/tmp" } },
  ]),
);
