import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import { command, create, lines, messagesOf, root, stream } from "./samples";

const load = () => import(root("dist/taskreplay.mjs"));

test("Trackers are independent, leave no globals, and give what the command prints", async () => {
  const globals = Object.keys(globalThis);
  const { createTracker } = await load();
  const [pushed, written] = await Promise.all([createTracker(), createTracker()]);
  for (const message of messagesOf("checkout")) {
    const before = JSON.stringify(pushed.tasks());
    expect(pushed.push(message)).toBe(JSON.stringify(pushed.tasks()) !== before);
  }
  // Seven code units cut some emoji in half.
  for (const chunk of readFileSync(stream("scripts"), "utf8").match(/.{1,7}/gs)) written.write(chunk);
  expect(pushed.tasks()).toEqual(JSON.parse(command("tasks", "--json", stream("checkout"))));
  expect(pushed.jobs()).toMatchObject([{ description: "Lint in the background", status: "completed" }]);
  expect(pushed.replay().outcome).toMatchObject({ ending: "finished", done: 4, total: 5 });
  pushed.close();
  pushed.close();
  expect(() => pushed.tasks()).toThrow("closed");
  expect(written.tasks()).toEqual(JSON.parse(command("tasks", "--json", stream("scripts"))));
  expect(Object.keys(globalThis)).toEqual(globals);
});

test("end() tells what was left open, and bodies are kept only on request", async () => {
  const { createTracker } = await load();
  const [plain, keeping] = [await createTracker(), await createTracker({ bodies: true })];
  for (const message of create(1, "Open")) for (const tracker of [plain, keeping]) tracker.push(message);
  expect(plain.replay().findings).toBeUndefined();
  expect(plain.end().findings).toMatchObject([{ kind: "left-open", task: "1" }]);
  expect(plain.write(lines(create(2, "Late")))).toBe(false);
  expect(plain.tasks()).toHaveLength(1);
  expect(() => plain.body(1)).toThrow("was not kept");
  expect(keeping.body(1).input).toEqual([{ name: "subject", value: "Open" }]);
  expect(() => keeping.body(2)).toThrow("no step 2");
});

test("A message can be pushed as bytes, and a value that is none gets a notice", async () => {
  const tracker = await (await load()).createTracker();
  for (const message of create(1, "As bytes")) tracker.push(Buffer.from(JSON.stringify(message)));
  tracker.push(null);
  expect(tracker.tasks()).toMatchObject([{ subject: "As bytes" }]);
  expect(tracker.replay().notices).toMatchObject([{ line: 3 }]);
});

test("Bad input never kills the module", async () => {
  const tracker = await (await load()).createTracker();
  const cycle = {};
  cycle.self = cycle;
  const nest = (depth, open, close) => `${open.repeat(depth)}1${close.repeat(depth)}`;
  const deep = [9990, 1e6].flatMap((depth) => [nest(depth, "[", "]"), nest(depth, '{"message":', "}")]);
  const fields = ["x", "message", "data", "tool_use_result"];
  const records = deep.flatMap((value) => fields.map((field) => `{"type":"user","${field}":${value}}`));
  for (const bad of [undefined, null, 7, 7n, "", "{", [], cycle, { type: "user", message: 7 }, ...records]) {
    expect(tracker.push(bad)).toBe(false);
  }
  for (const bad of [new Uint8Array([0xff, 0, 0x7b, 10]), new ArrayBuffer(3), ...records, "\n"]) tracker.write(bad);
  expect(tracker.write(lines(create(1, "Still here")))).toBe(true);
  expect(tracker.tasks()).toMatchObject([{ subject: "Still here" }]);
  expect(tracker.replay().notices.length).toBeGreaterThan(0);
});

test("The module runs in a browser's page and in a worker", async ({ page }) => {
  const types = { "/taskreplay.mjs": "text/javascript", "/taskreplay.wasm": "application/octet-stream" };
  const server = createServer(({ url }, response) => {
    response.writeHead(200, { "content-type": types[url] ?? "text/html" });
    response.end(types[url] ? readFileSync(root(`dist${url}`)) : "<!doctype html>");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const track = `async (messages) => {
      const tracker = await (await import("${page.url()}taskreplay.mjs")).createTracker();
      for (const message of messages) tracker.push(message);
      return tracker.tasks();
    }`;
    const run = `(${track})(${JSON.stringify(messagesOf("refused"))})`;
    const inWorker = (script) =>
      new Promise((resolve) => {
        new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))).onmessage = (event) =>
          resolve(event.data);
      });
    const want = JSON.parse(command("tasks", "--json", stream("refused")));
    expect(await page.evaluate(run)).toEqual(want);
    expect(await page.evaluate(inWorker, `${run}.then(postMessage)`)).toEqual(want);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
