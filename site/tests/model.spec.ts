// The parts of the page that need no browser.
import { expect, test } from "@playwright/test";
import { Listing } from "../src/replay/activity";
import { listAt } from "../src/replay/list";
import { Run } from "../src/replay/run";
import { momentIn, withMoment } from "../src/session/address";
import { Playback } from "../src/session/playback";
import { Search } from "../src/session/search";

test("The list follows the selected task, or else the one that changed last", () => {
  const task = (id, ...revisions) => ({ key: id, id, revisions });
  const tasks = [
    task("1", { step: 1, status: "pending" }, { step: 4, status: "in_progress" }),
    task("2", { step: 2, status: "pending" }, { step: 5, status: "pending", removed: "deleted" }),
    task("3", { step: 3, status: "pending" }, { step: 6, status: "completed" }),
  ];
  const run = new Run({ outcome: {}, steps: Array(6).fill({}), tasks });
  const followed = (step, selected) => {
    const list = listAt(run, step, new Map(), run.scopes.get(selected));
    return list.rows[list.followed]?.id;
  };
  expect([0, 1, 2, 3, 4, 5, 6].map((step) => followed(step))).toEqual([undefined, "1", "2", "3", "1", "1", "3"]);
  expect([followed(6, "2"), followed(2, "3")]).toEqual(["2", "2"]);
  expect(listAt(run, 6, new Map())).toMatchObject({ done: 1, active: 1, total: 2 });
});

const tree = new Map(
  Object.entries({ 0: [1, 2, 8], 1: [3, 6], 2: [4], 3: [5, 7] }).map(([k, v]) => [Number(k), new Int32Array(v)]),
);

test("A subagent's steps follow its call only while every call around them is open", () => {
  const steps = (listing) => Array.from(listing, (_, row) => listing.stepAt(row));
  expect(steps(new Listing(tree, [3, 2, 1]))).toEqual([1, 3, 5, 7, 6, 2, 4, 8]);
  expect(steps(new Listing(tree, [3, 8]))).toEqual([1, 2, 8]);
});

test("A step that is folded away has the row of the latest one before it", () => {
  const listing = new Listing(tree, [1, 2]); // 1 3 6 2 4 8
  expect([0, 1, 2, 3, 4, 5, 6, 7, 8].map((step) => listing.rowOf(step))).toEqual([-1, 0, 3, 1, 4, 4, 2, 2, 5]);
});

test("Playback carries parts of a step over, and stops at the end", () => {
  const playback = new Playback(10);
  playback.toggle();
  for (let frame = 0; frame < 11; frame++) playback.advance(100);
  expect(playback.step.value).toBe(3);
  playback.advance(1e6);
  expect([playback.step.value, playback.playing.value]).toEqual([10, false]);
});

test("A search that is overtaken stops, and adds nothing", async () => {
  const asked = [];
  const source = { search: async (query, first) => asked.push(query) && [{ step: first + query.length, count: 1 }] };
  const search = new Search(source, 1000, () => true);
  await Promise.all([search.find("a"), search.find("ab")]);
  expect(asked).toEqual(["a", "ab", "ab"]);
  expect(search.steps.value).toEqual([3, 503]);
});

test("A moment goes before the rest of a fragment", () => {
  const address = withMoment("https://example.com/#step=1&replay=abc", { step: 29, task: "3~2" });
  expect(address).toBe("https://example.com/#step=29&task=3~2&replay=abc");
  expect(momentIn(address)).toEqual({ step: 29, task: "3~2" });
});
