// The build's rewriting of Go's WebAssembly.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { directJumps } from "../scripts/jumps";
import { unsigned } from "../scripts/wasm-code";
import { recordings, root, stream } from "./samples";

const hex = (text) => [...Buffer.from(text.replaceAll(" ", ""), "hex")];
const sized = (bytes) => [...unsigned(bytes.length), ...bytes];

/**
 * Returns a module whose function f is in Go's shape, and returns a hash of the segments that it went through. Each
 * segment is "call", or the segment that it jumps to about half of the time. It has two pcs.
 */
function moduleOf(segments, extra = "") {
  const count = segments.length + 1;
  const table = Array.from({ length: 2 * count }, (_, pc) => pc >> 1);
  const code = segments.flatMap((segment, at) => {
    const toLoop = count - 1 - at;
    const visit = [...hex("2001 411f 6c 41"), at + 1, ...hex("6a 2101")];
    const returnAfter60 = hex("2002 4101 6a 2202 413c 4a 0440 2001 0f 0b");
    const call = [...hex("1001 0d"), toLoop + 1];
    const jump = [...hex("2001 4107 70 4101 71 0440 41"), 2 * segment, ...hex("2100 0c"), toLoop + 1, 0x0b];
    return [...visit, ...returnAfter60, ...(segment === "call" ? call : jump), 0x0b];
  });
  const start = [...hex(`01 02 7f 0240 0340 ${"0240".repeat(count)} 2000 0e`), table.length - 1, ...table, 0x0b];
  const f = [...start, ...code, ...hex(`${extra} 2001 0f 0b 00 0b 4101 0b`)];
  const head = hex("0061736d 01000000 010a 02 60017f017f 6000017f 0303 020001 0705 01 0166 0000");
  return Buffer.from([...head, 10, ...sized([2, ...sized(f), ...sized(hex("00 4100 0b"))])]);
}

const functionOf = (wasm) => new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports.f;

test("Any jumps go the same way once they are rewritten, from the start and from where a goroutine resumes", () => {
  let seed = 1;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  for (let round = 0; round < 1000; round++) {
    const calls = Array.from({ length: 2 + below(24) }, () => below(4) === 0);
    const segments = calls.map((call) => (call ? "call" : below(calls.length + 1)));
    const resumes = (at) => calls[at] || calls[at - 1];
    const pcs = [...calls.keys()].filter((at) => at === 0 || resumes(at)).flatMap((at) => [2 * at, 2 * at + 1]);
    const original = moduleOf(segments);
    const rewritten = directJumps(original);
    expect(rewritten.equals(original)).toBe(false);
    expect(pcs.map(functionOf(rewritten)), segments.join()).toEqual(pcs.map(functionOf(original)));
  }
});

test("A function with an unknown instruction, or a branch of another kind, is left as it is", () => {
  for (const extra of ["d070 1a", "4100 0d00"]) {
    const original = moduleOf([2, 0], extra);
    expect(WebAssembly.validate(original)).toBe(true);
    expect(directJumps(original)).toEqual(original);
  }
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
