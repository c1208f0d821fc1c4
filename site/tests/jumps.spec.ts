// The build's rewriting of Go's WebAssembly.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { directJumps } from "../scripts/jumps";
import { recordings, root, stream } from "./samples";

const hex = (text) => [...Buffer.from(text.replaceAll(" ", ""), "hex")];

/** A function in Go's shape. Block 0 jumps ahead to 2, which adds 10 and jumps back to 1, which adds 1 and returns. */
function moduleWith(forward) {
  const body = hex(
    "01 01 7f 0340 0240 0240 0240 2000 0e02 00 01 02 0b" +
      `${forward} 0b` +
      "2001 4101 6a 0f 0b" +
      "2001 410a 6a 2101 4101 2100 0c00" +
      "0b 00 0b",
  );
  const head = hex("0061736d 01000000 0106 01 60 017f 017f 0302 0100 0705 01 0166 0000");
  return Buffer.from([...head, 10, body.length + 2, 1, body.length, ...body]);
}

test("A jump ahead becomes a branch, and a jump back and a resumption still use the table", () => {
  const original = moduleWith("4102 2100 0c02");
  const rewritten = directJumps(original);
  expect(rewritten).toEqual(moduleWith("0c01"));
  for (const wasm of [original, rewritten]) {
    const { f } = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports;
    expect([f(0), f(1), f(2)]).toEqual([11, 1, 11]);
  }
});

test("A function with an unknown instruction is left as it is", () => {
  const original = moduleWith("4102 2100 0c02 d070 1a");
  expect(directJumps(original)).toEqual(original);
});

test("The rewritten tracker gives the replays of the one that Go built", async () => {
  const { createTracker } = await import(root("dist/taskreplay.mjs"));
  // A second copy of the module, since each keeps the first WebAssembly that it loads.
  const plain = await import(`data:text/javascript;base64,${readFileSync(root("dist/taskreplay.mjs"), "base64")}`);
  const wasm = readFileSync(root("site/build/go.wasm"));
  expect(readFileSync(root("dist/taskreplay.wasm")).length).toBeLessThan(wasm.length);
  for (const name of recordings) {
    const trackers = [await createTracker(), await plain.createTracker({ wasm })];
    for (const tracker of trackers) tracker.write(readFileSync(stream(name)));
    expect(trackers[0].replay()).toEqual(trackers[1].replay());
  }
});
