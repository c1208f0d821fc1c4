// What to say of a link whose moment is not in the run that was opened.
import type { Run } from "../replay/run";
import { count, idOf, number } from "../replay/words";
import type { Moment } from "./session";

export const OF_ANOTHER_RUN = "The link is to a moment of another run, so this one opens at its end.";

/** Returns a sentence on what a run lacks of a moment, or "" if the moment fits. */
export function misfitOf(run: Run, { step, task }: Moment): string {
  const lacks: string[] = [];
  if (step !== undefined && (step < 0 || step > run.end)) {
    lacks.push(`to step ${number(step)}, but this run has ${count(run.end, "step")}`);
  }
  if (task && !run.scopes.has(task)) {
    // The keys of chapters, and of the work under no task, have no id.
    lacks.push(idOf(task) ? `to task ${task}, which this run does not have` : "to a part that this run does not have");
  }
  return lacks.length ? `The link is ${lacks.join(", and ")}. It may be of another run, or a longer copy.` : "";
}
