// Measures the module's push, in Node.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tracker } from "../src/module/api";
import { copyOfCheckout } from "./inputs";

const WINDOW = 1000;

function* messages(): Generator<unknown, never> {
  for (let copy = 0; ; copy++) {
    for (const line of copyOfCheckout(copy).trim().split("\n")) yield JSON.parse(line);
  }
}

/** Returns the microseconds of a push, as the mean of the thousand that end at each length. */
export async function pushCosts(lengths: number[]): Promise<number[]> {
  const module: { createTracker(): Promise<Tracker> } = await import(
    pathToFileURL(resolve("../dist/taskreplay.mjs")).href
  );
  const cost = async (length: number) => {
    const [tracker, feed] = [await module.createTracker(), messages()];
    for (let i = WINDOW; i < length; i++) tracker.push(feed.next().value);
    const timed = Array.from({ length: WINDOW }, () => feed.next().value);
    const start = performance.now();
    for (const message of timed) tracker.push(message);
    const microseconds = ((performance.now() - start) * 1000) / WINDOW;
    tracker.close();
    return microseconds;
  };
  await cost(20 * WINDOW); // lets the engine optimise the code first
  const costs = [];
  for (const length of lengths) costs.push(await cost(length));
  return costs;
}
