// The script of index.html. It draws the first screen before the blocks behind it, with the WebAssembly, are parsed.
import { render } from "preact";
import { fragmentOf, momentIn, staysInRun, withMoment } from "../session/address";
import { App } from "./App";
import { type Example, exampleIn, filesOf } from "./examples";
import { fromText } from "./files";
import { type Arrival, Opener } from "./opener";
import { COMPARING_AGAIN } from "./Runs";
import { Visits } from "./visits";

const base = () => location.href.split("#")[0] as string;

const visits = new Visits();

const opener = new Opener((opened, { moment, fragment, followed }) => {
  if (!opened) return history.pushState(null, "", `${base()}#runs`);
  const { name, files } = opened;
  const [key, title] = "review" in opened ? ["review"] : ["run", opened.title];
  // Back and Forward return to an address, which stays though its files have grown.
  const visit = (followed && fragmentOf(location.href).get(key)) || visits.addressOf(name, files);
  visits.remember(visit, { files, title });
  if (followed && key === "review") return; // the rest of its address is the view's own
  const address = withMoment(`${base()}#${fragment ?? `${key}=${visit}`}`, moment ?? {});
  history[followed || moment ? "replaceState" : "pushState"](null, "", address);
});

function openExample(which: Example, arrival: Arrival = {}): void {
  const files = opener.ready.then(() => filesOf(which));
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
  history.pushState(opener.library.value?.compared.value ? COMPARING_AGAIN : null, "", `${base()}#runs`);
  prepare();
}

/** Opens what the address holds. A moment alone waits for its file. */
function followAddress(): void {
  const fragment = fragmentOf(location.href);
  const arrival = { moment: momentIn(location.href), followed: true };
  const replay = fragment.get("replay")?.match(/^[\w-]*/)?.[0];
  const known = visits.get(fragment.get("run") ?? fragment.get("review") ?? "");
  // A link that fails must not leave another replay on show.
  opener.close();
  opener.awaited.value = undefined;
  if (replay !== undefined)
    opener.open(fromText("The link", `#replay=${replay}`), { ...arrival, fragment: `replay=${replay}` });
  else if (fragment.has("example")) openExample(exampleIn(fragment), arrival);
  else if (known) opener.open(known.files, { ...arrival, merge: true, listed: true, title: known.title });
  else if (!fragment.has("runs")) {
    closeLibrary();
    opener.awaited.value = arrival.moment;
  }
}

/** The view of a review keeps its own place in the address, beside what says which review it is. */
function staysInReview({ oldURL, newURL }: HashChangeEvent): boolean {
  const [before, after] = [fragmentOf(oldURL), fragmentOf(newURL)];
  return ["review", "example", "run", "runs", "replay"].every((key) => before.get(key) === after.get(key));
}

addEventListener("hashchange", (event) => {
  const stays = opener.reviewed.value ? staysInReview(event) : opener.opened.value && staysInRun(event);
  if (!stays) followAddress();
});

render(
  <App opener={opener} openExample={openExample} goHome={goHome} showRuns={showRuns} />,
  document.getElementById("app") as HTMLElement,
);
followAddress();
opener.ready.then(prepare);
