import { STACK_ROWS } from "../rows.ts";

/** In Compose's order of preference. Below the root, a Dockerfile counts only where a Compose file builds from it. */
export const COMPOSE_FILES = STACK_ROWS.docker?.markers ?? [];
export const DOCKERFILES = STACK_ROWS.docker?.pins ?? [];
