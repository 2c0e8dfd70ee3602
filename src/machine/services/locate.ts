import { fromTemplate, type ShellCommand, sh } from "../../report/shell.ts";
import type { ServiceSubject } from "../../report/subject.ts";
import { compareVersions } from "../../versions/compare.ts";
import { matching } from "../glob.ts";
import type { Located } from "../located.ts";
import { homebrewPrefixes } from "../prefixes.ts";
import { hasSocketTable, isOnLoopback, type Listener, listeners, unixListeners } from "../sockets.ts";
import type { MachineView } from "../view.ts";
import { type Server, serverIn, serverOnPort } from "./table.ts";

export interface Installation {
  readonly path: string;
  /** Has it listen on the port that was asked for. */
  readonly start: ShellCommand | undefined;
}

const UNIT_FOLDERS = ["/etc/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system"];

export function serverOf({ name, port }: ServiceSubject): Server | undefined {
  return serverIn(name) ?? serverOnPort(port);
}

export function portOf(subject: ServiceSubject): number | undefined {
  return subject.port ?? serverOf(subject)?.port;
}

export function tcpListeners(machine: MachineView): Listener[] | undefined {
  return hasSocketTable(machine) ? listeners(machine.disk, "tcp") : undefined;
}

/** Present means that something listens now. It connects to nothing. */
export function locateService(subject: ServiceSubject, machine: MachineView, open = tcpListeners(machine)): Located {
  const port = portOf(subject);
  if (port === undefined) return { is: "unknown", why: "its port is not known" };
  if (!open) return { is: "unknown", why: "this system's table of sockets cannot be read from disk" };
  if (open.some((one) => one.number === port && isOnLoopback(one))) return { is: "present", path: `port ${port}` };
  const endings = subject.mayUseSocket ? serverOf(subject)?.socket?.replace("{port}", String(port)).split(" ") : [];
  const socket = endings?.length
    ? unixListeners(machine.disk).find((path) => endings.some((ending) => path.endsWith(ending)))
    : undefined;
  return socket ? { is: "present", path: socket } : { is: "absent", lookedIn: [`port ${port}`] };
}

export function findInstallation(server: Server, port: number, machine: MachineView): Installation | undefined {
  const keg = homebrewKeg(server, machine);
  const program = server.programs.map((one) => findProgram(one, machine)).find(Boolean);
  const path = keg ?? program;
  if (path === undefined) return undefined;
  const { basename } = machine.disk.path;
  const managed = keg ? sh`brew services start ${basename(keg)}` : startInstalledUnit(server.units, machine);
  const direct = program === undefined ? undefined : startOnPort(server, basename(program), port);
  // A service manager starts it on its usual port.
  return { path, start: (port === server.port ? managed : undefined) ?? direct };
}

export function startOnPort({ onPort }: Server, program: string, port: number): ShellCommand | undefined {
  return onPort === undefined ? undefined : fromTemplate(onPort, { program, port });
}

/** In a container or in WSL, systemd is often installed and not running. */
export function runsSystemd({ disk }: MachineView): boolean {
  return disk.isFolder("/run/systemd/system");
}

export function startUnit(unit: string, machine: MachineView): ShellCommand | undefined {
  if (runsSystemd(machine)) return sh`sudo systemctl start ${unit}`;
  return machine.disk.isFile("/sbin/rc-service") ? sh`sudo rc-service ${unit} start` : sh`sudo service ${unit} start`;
}

export function startInstalledUnit(units: readonly string[], machine: MachineView): ShellCommand | undefined {
  const filesOf = (unit: string): string[] => [
    `/etc/init.d/${unit}`,
    ...(runsSystemd(machine) ? UNIT_FOLDERS.map((folder) => `${folder}/${unit}.service`) : []),
  ];
  const unit = units.find((one) => filesOf(one).some((file) => machine.disk.isFile(file)));
  return unit === undefined ? undefined : startUnit(unit, machine);
}

/** A versioned formula such as postgresql@16 is not on PATH. */
function homebrewKeg({ formulae = [] }: Server, machine: MachineView): string | undefined {
  const { disk, system } = machine;
  if (system.os === "win32") return undefined;
  const versionOf = (keg: string): string => keg.split("@")[1] ?? "9999";
  return homebrewPrefixes(machine)
    .flatMap((prefix) =>
      disk
        .names(`${prefix}/Cellar`)
        .filter((name) => formulae.includes(name.split("@")[0] ?? ""))
        .sort((a, b) => compareVersions(versionOf(b), versionOf(a)))
        .map((name) => `${prefix}/Cellar/${name}`),
    )
    .at(0);
}

function findProgram(program: string, { disk, path }: MachineView): string | undefined {
  return program.startsWith("/") ? matching(disk, "/", program.slice(1))[0] : path.find(program);
}
