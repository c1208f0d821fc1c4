import type { SourceRecord } from "../generated/calls";
import type { Body, Replay } from "../generated/replay";

/** Where steps' bodies come from: the worker in the page, or the Replay itself in an export. */
export interface Source {
  body(step: number): Promise<Body>;
  /** Absent where the transcript's own records are not at hand. */
  records?(step: number): Promise<SourceRecord[]>;
  /** Returns the steps from first to last that hold the query, in any letter case. */
  search(query: string, first: number, last: number): Promise<number[]>;
}

/** Returns all that a search looks in, in the order that it is shown. */
export const textsOf = ({ text, command, diff, diffs = [], input = [], output }: Body): string[] =>
  [text, command, diff, ...diffs, ...input.map((field) => field.value), output].map((one) => one ?? "");

/** Serves the bodies that an export carries. */
export function embeddedSource({ steps = [] }: Replay): Source {
  return {
    body: async (step) => steps[step - 1]?.body ?? {},
    search: async (query, first, last) => {
      const wanted = query.toLowerCase();
      return steps.slice(first - 1, last).flatMap(({ title, tool, body = {} }, i) => {
        const all = [title, tool, ...textsOf(body)];
        return all.some((text) => text?.toLowerCase().includes(wanted)) ? [first + i] : [];
      });
    },
  };
}
