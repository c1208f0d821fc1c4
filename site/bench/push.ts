// Measures the module's push, in Node.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tracker } from "../src/module/api";
import { copyOfCheckout } from "./inputs";

function* messages(): Generator<unknown, never> {
  for (let copy = 0; ; copy++) {
    for (const line of copyOfCheckout(copy).trim().split("\n")) yield JSON.parse(line);
  }
}

/** Returns the mean microseconds of a push in a run of each length, collections included, in the middle run of five. */
export async function pushCosts(lengths: number[]): Promise<number[]> {
  const module: { createTracker(): Promise<Tracker> } = await import(
    pathToFileURL(resolve("../dist/taskreplay.mjs")).href
  );
  const cost = async (length: number) => {
    const [tracker, feed] = [await module.createTracker(), messages()];
    let ms = 0;
    for (let i = 0; i < length; i++) {
      const message = feed.next().value;
      const start = performance.now();
      tracker.push(message);
      ms += performance.now() - start;
    }
    tracker.close();
    return (ms * 1000) / length;
  };
  await cost(20_000); // lets the engine optimise the code first
  const runs: number[][] = lengths.map(() => []);
  for (let round = 0; round < 5; round++) {
    for (const [i, length] of lengths.entries()) runs[i]?.push(await cost(length));
  }
  return runs.map((costs) => costs.sort((a, b) => a - b)[2] as number);
}
