import { type Client, hasEngine } from "../../machine/docker/client.ts";
import type { Endpoint } from "../../machine/docker/endpoint.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import type { Evidence, State } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import type { WantedPort } from "../shared/ports.ts";
import type { Place } from "./compose.ts";
import type { Dockerfile } from "./dockerfile.ts";
import type { UnsetVariables } from "./unset-variables.ts";

export interface DockerFacts {
  readonly source: Evidence;
  /** The project can be built or run only in containers. */
  readonly isOnlyWay: boolean;
  readonly isLinux: boolean;
  readonly hasCompose: boolean;
  readonly hasEnvFile: boolean;
  readonly isShell: boolean;
  readonly setting: Settings;
  readonly client: Client;
  /** Where the project's own tasks start Compose. The excerpt is the spelling. */
  readonly calls: readonly Evidence[];
  readonly documents: readonly Place[];
  readonly unset: UnsetVariables;
  readonly missing: readonly LostPath[];
  readonly dockerfiles: readonly Dockerfile[];
  readonly ports: readonly WantedPort[];
  /** Docker before 23 on Linux builds without BuildKit unless its daemon is set up for it. */
  readonly isBuildKitOptIn: boolean;
  readonly foreignPlatform:
    | { readonly setting: Setting; readonly arch: string; readonly isEmulated: boolean }
    | undefined;
  readonly lostHelper: Setting | undefined;
  /** `undefined` where Docker is not used, and with Podman, which has no daemon. */
  readonly endpoint: Endpoint | undefined;
}

/** The state of a fault that stops Docker. */
export function stateOf({ isOnlyWay, client, calls }: DockerFacts): State {
  if (isOnlyWay) return "BLOCKED";
  return hasEngine(client) || calls.length > 0 ? "WARN" : "INFO";
}
