// The script of index.html. It draws the first screen before the blocks behind it, with the WebAssembly, are parsed.
import { render } from "preact";
import { block, unpack } from "../bindings/packed";
import { fingerprint, fragmentOf, momentIn, staysInRun, withMoment } from "../session/address";
import { App } from "./App";
import { fromText, type Picked } from "./files";
import { type Arrival, Opener } from "./opener";

const base = () => location.href.split("#")[0] as string;

/** What the last few runs were opened from, by fingerprint, so that Back and Forward can open them again. */
const visited = new Map<string, Picked[]>();
const REMEMBERED = 10;

const opener = new Opener((opened, { moment, fragment, followed }) => {
  if (!opened) return history.pushState(null, "", `${base()}#runs`);
  const { session, files } = opened;
  const run = fingerprint(session.run.replay);
  visited.delete(run);
  visited.set(run, files);
  for (const old of [...visited.keys()].slice(0, -REMEMBERED)) visited.delete(old);
  const address = withMoment(`${base()}#${fragment ?? `run=${run}`}`, moment ?? {});
  history[followed || moment ? "replaceState" : "pushState"](null, "", address);
});

/** Opens a built-in run. The first stays in the page, because saved links point to it as `#example`. */
function openExample(which: "example" | "example=2", arrival: Arrival = {}): void {
  const files = opener.ready.then(async () => [
    { name: "example.jsonl", blob: await unpack(block(which)).blob(), inFolder: false },
  ]);
  opener.open(files, { ...arrival, fragment: which });
}

/** It waits for a frame, so that the screen is painted first. */
const prepare = () => requestAnimationFrame(() => setTimeout(() => opener.prepare()));

function goHome(): void {
  opener.close();
  closeLibrary();
  history.pushState(null, "", base());
  prepare();
}

function closeLibrary(): void {
  opener.library.value?.stop();
  opener.library.value = undefined;
}

function showRuns(): void {
  opener.close();
  history.pushState(null, "", `${base()}#runs`);
  prepare();
}

/** Opens what the address holds. A moment alone waits for its file. */
function followAddress(): void {
  const fragment = fragmentOf(location.href);
  const arrival = { moment: momentIn(location.href), followed: true };
  const replay = fragment.get("replay")?.match(/^[\w-]*/)?.[0];
  const known = visited.get(fragment.get("run") ?? "");
  // A link that fails must not leave another replay on show.
  opener.close();
  opener.awaited.value = undefined;
  if (replay !== undefined)
    opener.open(fromText("The link", `#replay=${replay}`), { ...arrival, fragment: `replay=${replay}` });
  else if (fragment.has("example")) openExample(fragment.get("example") ? "example=2" : "example", arrival);
  else if (known) opener.open(known, { ...arrival, merge: true });
  else if (!fragment.has("runs")) {
    closeLibrary();
    opener.awaited.value = arrival.moment;
  }
}

addEventListener("hashchange", (event) => {
  if (!staysInRun(event) || !opener.opened.value) followAddress();
});

render(
  <App opener={opener} openExample={() => openExample("example=2")} goHome={goHome} showRuns={showRuns} />,
  document.getElementById("app") as HTMLElement,
);
followAddress();
opener.ready.then(prepare);
