// How the files of a folder reach the workers.
import { appendFileSync, cpSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { create, data, lines } from "./samples";

/** Writes more runs than could be one, each a day of January old. Their names are not in the order of their times. */
function manyRuns(folder) {
  mkdirSync(folder, { recursive: true });
  const days = Array.from({ length: 14 }, (_, i) => 1 + ((i * 5) % 14));
  for (const [i, day] of days.entries()) {
    const [path, time] = [`${folder}/${i}-day${day}.jsonl`, new Date(2026, 0, day)];
    const records = create(1, "First").map((record) => ({ ...record, session_id: `session${i}` }));
    writeFileSync(path, lines(records));
    utimesSync(path, time, time);
  }
  return days;
}

/** Calls a function with the names of a cluster's files, just before a worker is asked to look at them. */
async function beforeLooking(app, listener) {
  await app.page.exposeFunction("looking", listener);
  await app.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = async function (request) {
      if (request.method === "look") await window.looking(request.files.map((file) => file.name));
      post.call(this, request);
    };
  });
}

test("The newest runs of a folder are read first", async ({ app }, { outputDir }) => {
  const [days, read] = [manyRuns(outputDir), []];
  await beforeLooking(app, ([name]) => read.push(Number(/day(\d+)/.exec(name)[1])));
  await app.chooseFolder(outputDir);
  await expect.poll(() => read).toEqual(days.toSorted((a, b) => b - a));
});

test("A file that changes before its run is read is read as it is now", async ({ app }, { outputDir }) => {
  manyRuns(outputDir);
  for (const name of ["checkout.saved.jsonl", "checkout.subagents"])
    cpSync(data(`recorded/${name}`), `${outputDir}/${name}`, { recursive: true });
  let written = false;
  await beforeLooking(app, (names) => {
    if (written || !names.includes("checkout.saved.jsonl")) return;
    appendFileSync(`${outputDir}/checkout.saved.jsonl`, lines(create(9, "Written later")));
    written = true;
  });
  await app.drop(outputDir);
  await expect(app.page.locator(`.run[title*="checkout.saved"]`)).toContainText("of 6");
});
