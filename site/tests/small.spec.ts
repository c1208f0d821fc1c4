// A phone shows one view at a time. Whatever a tap leads to must be on the screen.
import { expect, test } from "./app";
import { PAGE, stream } from "./samples";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

test("On a phone each tap leads to a view that is on the screen, and Back returns", async ({ visit }) => {
  const app = await visit(PAGE, phone(390, 844));
  await app.open(stream("overclaim"));
  await app.page.getByRole("tab", { name: "Tasks" }).tap();
  await app.task("1").tap();
  await expect(app.evidence).toBeInViewport();
  await app.evidence.getByRole("button", { name: /^\d files?$/ }).tap();
  await expect(app.page.locator(".hunk").first()).toBeInViewport();
  await app.button("Back").tap();
  await expect(app.evidence).toBeInViewport();
  await app.button("Back").tap();
  await expect(app.task("1")).toBeInViewport();

  await app.page.getByRole("tab", { name: "Findings" }).tap();
  await app.button("Show the failed command").first().tap();
  await expect(app.detail.locator(".command")).toBeInViewport();
  await app.expectAccessible();
  await app.button("Back").tap();
  await expect(app.page.locator(".findings")).toBeInViewport();
});

test("On a phone Next match stays beside the match", async ({ visit }) => {
  const app = await visit(PAGE, phone(390, 844));
  await app.open(stream("checkout"));
  await app.page.getByRole("searchbox").fill("coupon");
  for (let i = 0; i < 8; i++) {
    await app.button("Next match").tap();
    await expect(app.page.locator("mark.visited")).toBeInViewport();
    await expect(app.button("Next match")).toBeInViewport({ ratio: 1 });
  }
});

test("A phone on its side has room for several steps", async ({ visit }) => {
  const app = await visit(PAGE, phone(844, 390));
  await app.open(stream("checkout"));
  await app.page.getByRole("tab", { name: "Activity" }).tap();
  expect((await app.page.locator(".steps .rows").boundingBox()).height).toBeGreaterThan(6 * 28);
  await expect(app.slider).toBeInViewport({ ratio: 1 });
});
