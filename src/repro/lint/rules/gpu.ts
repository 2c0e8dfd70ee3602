import { argument, type Call, isOff, keyword } from "../flow/calls.ts";
import { inRunOrder, metOnImport } from "../flow/order.ts";
import type { Trace } from "../flow/trace.ts";
import { type Moment, optionsOf, stemsFrom, type Value } from "../flow/value.ts";
import { callTable, GPU } from "../tables.ts";
import type { Check } from "./check.ts";
import { type GpuEvent, switchesIn, uncoveredWork } from "./switches.ts";

interface GpuRow {
  /** The framework that it puts to work on a GPU. */
  readonly runs?: string;
  /** The signature of the device, where that decides. */
  readonly device?: string;
  /** The switch that it sets, and the signature of the setting if it takes one. */
  readonly turns?: string;
  readonly to?: string;
}

const gpuRowOf = callTable<GpuRow>(GPU.calls);
const FIXES: Readonly<Record<string, string>> = GPU.fixes;
const SETTINGS = GPU.settings.map((one) => ({ ...one, name: new RegExp(one.name) }));

export function gpuNondeterminism(trace: Trace): Check {
  /** Work with a `parameter` for its device counts only if the file gives that a GPU. */
  const events: (GpuEvent & { readonly parameter?: Value })[] = [];
  /** The variables that hold what was moved to a GPU. To call one is to run it. */
  const placed = new Set<string | undefined>();
  let lastWork = 0;

  function turn({ routine, order }: Moment, turns: string, isOn: boolean): void {
    trace.keep(events, { kind: "turned", routine, order, turns, isOn });
  }

  function set(moment: Moment, name: string, value: Value): void {
    const setting = SETTINGS.find((one) => one.name.test(name));
    if (setting) turn(moment, setting.turns, setting.holds ? Boolean(value.text?.match(setting.holds)) : !isOff(value));
  }

  function work(call: Call, row: GpuRow | undefined): void {
    const { routine, order, at, spelling, method, names } = call;
    lastWork = order;
    if (GPU.trains.test(method) || placed.has(spelling)) trace.keep(events, { kind: "trained", routine, order });

    const framework = row?.runs ?? frameworkOf(call);
    const device = (row?.device === undefined ? undefined : argument(call, row.device)) ?? deviceAmongOptions(call);
    // To torch and what is built on it, a bare number is a GPU. To others it may be a microphone.
    const isTorch = method === "to" ? trace.imports.covers("torch") : GPU.builtOnTorch.test(names[0] ?? "");
    const isOnGpu = isAlwaysOnGpu(call, row) || isGpu(device) || (isTorch && typeof device?.constant === "number");
    const own = keyword(call, "deterministic", "full_determinism");
    if (own && (isOnGpu || /Train/.test(method))) turn(call, framework, !isOff(own));
    if ((!isOnGpu && !device?.parameter) || (own && !isOff(own)) || names[0]?.startsWith("numpy.")) return;

    const means = method === "__enter__" ? "a device's context" : spelling;
    const hit = {
      at,
      claim: `puts work on a GPU with ${means}, and no determinism switch is on`,
      hint: FIXES[framework],
    };
    trace.keep(events, { kind: "placed", routine, order, framework, hit, parameter: isOnGpu ? undefined : device });
  }

  return {
    call(call) {
      const row = gpuRowOf(call);
      const [first, second] = call.entries;
      if (row?.turns) turn(call, row.turns, isTurnedOn(call, row.to));
      else if (GPU.setsVariable.test(call.method)) {
        if (first?.value.text && second && !first.key) set(call, first.value.text, second.value);
        for (const { key, value } of call.entries) if (key) set(call, key, value);
      } else if (row || !GPU.doesNoWork.test(call.method)) work(call, row);
    },
    assign({ name, spelling }, value) {
      const last = events.at(-1);
      if (last?.kind === "placed" && last.order === value.madeBy) placed.add(spelling);
      if (spelling?.includes(".")) set(trace.now(), name ?? spelling, value);
    },
    hits() {
      const standing = events.filter(({ parameter }) => !parameter || trace.callers.given(parameter).some(isGpu));
      return uncoveredWork(inRunOrder(standing, trace), lastWork);
    },
    setUp: () => ({ anywhere: switchesIn(events), onImport: switchesIn(metOnImport(events, trace)) }),
  };
}

/** A switch that can only be named is off without that name. */
function isTurnedOn(call: Call, signature: string | undefined): boolean {
  return signature === undefined || !isOff(argument(call, signature) ?? { constant: !signature.startsWith("...") });
}

function frameworkOf({ names: [name = ""] }: Call): string {
  if (GPU.booster.test(name) || GPU.gpuModule.test(name)) return "other";
  return ["jax", "tensorflow"].find((one) => name.startsWith(`${one}.`)) ?? "torch";
}

function isAlwaysOnGpu(call: Call, row: GpuRow | undefined): boolean {
  const [name = ""] = call.names;
  if ((row?.runs && row.device === undefined) || (GPU.gpuModule.test(name) && !name.includes("()"))) return true;
  return keyword(call, "device_map")?.text === "auto" || !isOff(keyword(call, ...GPU.gpuKeys) ?? { constant: false });
}

/** The boosting libraries take their options in a mapping, which may stand anywhere. */
function deviceAmongOptions(call: Call): Value | undefined {
  const options = GPU.booster.test(call.names[0] ?? "") ? call.entries.flatMap(({ value }) => value.entries ?? []) : [];
  const device = options.find(({ key = "", value }) => GPU.deviceKeys.includes(key) && isGpu(value));
  return device?.value ?? keyword(call, ...GPU.deviceKeys);
}

function isGpu(device: Value | undefined): boolean {
  const isNamed = ({ text = "", name = "" }: Value): boolean => GPU.deviceText.test(text) || GPU.deviceName.test(name);
  return optionsOf(device ?? {}).some((one) =>
    one.entries || GPU.deviceMaker.test(one.name ?? "") ? stemsFrom(one, isNamed) : isNamed(one),
  );
}
