import type { Counts, DiffScope, Match, Patch, SourceRecord } from "../generated/calls";
import type { Body, FileDiff, Replay, Step } from "../generated/replay";

/** Where steps' bodies come from: the worker in the page, or the Replay itself in an export. */
export interface Source {
  body(step: number): Promise<Body>;
  /** Absent where the transcript's own records are not at hand. */
  records?(step: number): Promise<SourceRecord[]>;
  /** Returns the steps from first to last that hold the query, in any letter case. */
  search(query: string, first: number, last: number): Promise<Match[]>;
  /** Returns nothing where a saved replay lacks that diff. */
  diff(scope: NamedScope): Promise<FileDiff[] | undefined>;
  patch?(scope: DiffScope): Promise<Patch>;
  /** Returns the counts of the net diff, which a long run opens without. */
  measure?(): Promise<Counts>;
}

/** Without a name, it is the run up to some step. */
export type NamedScope = DiffScope & { name?: string };

/** A title that was made from the body is not shown beside it. */
export const showsTitle = ({ tool, kind }: Step, { command, text }: Body): boolean =>
  !command && !(text && !tool) && kind !== "thinking";

/** Returns all that a search of a step looks in, in the order that it is shown. */
export function searched(step: Step, body: Body): string[] {
  const { text, command, diff, diffs = [], input = [], output } = body;
  const title = showsTitle(step, body) ? step.title : "";
  return [step.tool, title, text, command, diff, ...diffs, ...input.map((field) => field.value), output].map(
    (one) => one ?? "",
  );
}

export const countIn = (text: string, query: string): number =>
  query ? text.toLowerCase().split(query.toLowerCase()).length - 1 : 0;

/** Serves the bodies that an export carries. */
export function embeddedSource({ steps = [], diffs = [] }: Replay): Source {
  return {
    async diff({ name, spans }) {
      const found = name || spans[0]?.[1] === steps.length ? diffs.find(({ scope }) => scope === name) : undefined;
      return found && ((found.whole ? diffs[0] : found)?.files ?? []);
    },
    body: async (step) => steps[step - 1]?.body ?? {},
    search: async (query, first, last) =>
      steps.slice(first - 1, last).flatMap((step, i) => {
        const count = searched(step, step.body ?? {}).reduce((sum, text) => sum + countIn(text, query), 0);
        return count ? [{ step: first + i, count }] : [];
      }),
  };
}
