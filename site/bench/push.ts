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

/** Returns the mean microseconds of the thousand pushes that end at each length, in the middle run of five. */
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
  const runs: number[][] = lengths.map(() => []);
  for (let round = 0; round < 5; round++) {
    for (const [i, length] of lengths.entries()) runs[i]?.push(await cost(length));
  }
  return runs.map((costs) => costs.sort((a, b) => a - b)[2] as number);
}
