// The `run=` of an address, and the files behind it, so that Back and Forward can open a run again.
import type { Replay } from "../generated/replay";
import { fingerprint, hashOf } from "../session/address";
import { modifiedAt, type Picked } from "./files";

/** Names a run by how it begins and by its sessions. Both stay so as it grows, and on another computer. */
export const runName = (replay: Replay, sessions: string[] = []): string =>
  `${fingerprint(replay)}-${hashOf(sessions.join())}`;

/** Says whether an address is of a run. It can give the beginning alone, or have a visit's number after the name. */
export function isOfRun(address: string, name: string): boolean {
  const parts = address.split("-");
  return name.split("-").every((part, i) => part === (parts[i] ?? part));
}

interface Visit {
  files: Picked[];
  title?: string;
}

const REMEMBERED = 10;

const signature = (files: Picked[]) => files.map((file) => [file.name, file.blob.size, modifiedAt(file)]).join();

export class Visits {
  /** By address, the latest last. */
  private readonly recent = new Map<string, Visit>();
  /** The signatures of the files that each name was opened from. The history can outlast `recent`, so all stay. */
  private readonly sources = new Map<string, string[]>();

  get(address: string): Visit | undefined {
    return this.recent.get(address);
  }

  /** Returns the address for some files. Others with the same name, such as a cut copy, get a number after it. */
  addressOf(name: string, files: Picked[]): string {
    const [sources, source] = [this.sources.get(name) ?? [], signature(files)];
    if (!sources.includes(source)) this.sources.set(name, [...sources, source]);
    const place = sources.includes(source) ? sources.indexOf(source) : sources.length;
    return place ? `${name}-${place + 1}` : name;
  }

  remember(address: string, visit: Visit): void {
    this.recent.delete(address);
    this.recent.set(address, visit);
    for (const old of [...this.recent.keys()].slice(0, -REMEMBERED)) this.recent.delete(old);
  }
}
