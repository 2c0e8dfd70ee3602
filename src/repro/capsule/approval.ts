import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, errorCode } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { sha256 } from "../files/digest.ts";
import { writeJson } from "../files/write.ts";
import { passage, record, text } from "../typed-schema.ts";
import { type Case, readStored } from "./case.ts";
import type { Digests } from "./discovery/index.ts";
import type { Plan } from "./records.ts";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const APPROVAL = record({ token_sha256: text, nonce: text, tag: text, sealed: passage });

/** What a stored plan cannot hold, since the gate may have changed it. */
export interface Exact {
  readonly argv: readonly string[];
  readonly env_names: readonly string[];
  readonly digests: Digests;
}

/**
 * Gives a plan's token. Only its hash is stored, and the exact command sealed under it. The seal covers the case and the
 * whole plan, so the token opens nothing once any of them has been edited.
 */
export function issueToken(stored: Case, plan: Plan, exact: Exact): string {
  const [token, nonce] = [randomBytes(32).toString("hex"), randomBytes(NONCE_BYTES)];
  const cipher = createCipheriv(CIPHER, keyOf(token), nonce).setAAD(boundTo(stored, plan));
  const sealed = Buffer.concat([cipher.update(JSON.stringify(exact)), cipher.final()]).toString("hex");
  const tag = cipher.getAuthTag().toString("hex");
  writeJson(fileOf(stored, plan), { token_sha256: sha256(token), nonce: nonce.toString("hex"), tag, sealed });
  return token;
}

/** Checks a token, and leaves it unspent. */
export function unseal(stored: Case, plan: Plan, token: string, now: Date): Exact {
  const approval = readStored(fileOf(stored, plan), APPROVAL);
  if (!approval) throw spent(plan);
  if (sha256(token) !== approval.token_sha256) throw refusal(`That is not the token of ${plan.plan_id}`);
  const opened = attempt(() => {
    const decipher = createDecipheriv(CIPHER, keyOf(token), Buffer.from(approval.nonce, "hex"));
    decipher.setAAD(boundTo(stored, plan)).setAuthTag(Buffer.from(approval.tag, "hex"));
    return Buffer.concat([decipher.update(approval.sealed, "hex"), decipher.final()]).toString();
  });
  if (opened === undefined) throw refusal(`${plan.plan_id} was edited after its token was issued`);
  if (now.toISOString() > plan.expires_at) throw refusal(`The token of ${plan.plan_id} has expired`);
  return JSON.parse(opened) as Exact;
}

/** Of all who try, in any process, one can move the file. */
export function spendToken(stored: Case, plan: Plan): void {
  const taken = `${fileOf(stored, plan)}.${randomBytes(6).toString("hex")}`;
  try {
    renameSync(fileOf(stored, plan), taken);
  } catch (error) {
    throw errorCode(error) === "ENOENT" ? spent(plan) : error;
  }
  rmSync(taken, { force: true });
}

export function refusal(cause: string): UsageError {
  return new UsageError("refused", `${cause}. Nothing was run; plan the command again.`);
}

function spent({ plan_id }: Plan): UsageError {
  return refusal(`The token of ${plan_id} was already used, and works once`);
}

function fileOf({ folder }: Case, { plan_id }: Plan): string {
  return join(folder, `${plan_id}.approval`);
}

/** Not the plain hash, which is stored. */
function keyOf(token: string): Buffer {
  return createHmac("sha256", token).update("plan").digest();
}

function boundTo({ head }: Case, plan: Plan): Buffer {
  return Buffer.from(JSON.stringify([head.case_id, head.project_root, plan]));
}
