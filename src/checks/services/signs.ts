import type { Folder } from "../../project/folder.ts";

/** What the files that can name a service are called, or lie in. */
const SIGNS =
  /^\.?env|\.env$|compose.*\.ya?ml$|prisma$|^(?:config|manage\.py|artisan|mix\.exs|pom\.xml|build\.gradle(?:\.kts)?|\.?docker|\.devcontainer|\.gitlab-ci\.yml)$/;

const AS_HINT = { isHint: true };

export function hasSign(folder: Folder): boolean {
  if (folder.names().some((name) => SIGNS.test(name))) return true;
  if (/--port|PORT=| -p \d|prisma/.test(folder.text("package.json", AS_HINT)?.text ?? "")) return true;
  return ["src/manage.py", "app/manage.py"].some((file) => folder.matching([file]).length > 0);
}
