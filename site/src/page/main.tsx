// The script of index.html. It draws the first screen before the blocks behind it, with the WebAssembly, are parsed.
import { render } from "preact";
import { block, unpack } from "../bindings/packed";
import { fragmentOf, momentIn, withMoment } from "../session/address";
import type { Moment } from "../session/session";
import { App } from "./App";
import { fromText } from "./files";
import { Opener } from "./opener";

const base = () => location.href.split("#")[0] as string;

const opener = new Opener(({ moment, fragment }) => {
  const address = fragment ? `${base()}#${fragment}` : base();
  history.replaceState(null, "", moment ? withMoment(address, moment) : address);
});

async function example() {
  await opener.ready;
  return [{ name: "checkout.jsonl", blob: await unpack(block("example")).blob(), inFolder: false }];
}

const openExample = (moment?: Moment) => opener.open(example(), { moment, fragment: "example" });

/** It waits for a frame, so that the screen is painted first. */
const prepare = () => requestAnimationFrame(() => setTimeout(() => opener.prepare()));

function goHome(): void {
  opener.close();
  history.replaceState(null, "", base());
  prepare();
}

/** Opens what the address holds. A moment alone waits for the first file. */
function followAddress(): void {
  const fragment = fragmentOf(location.href);
  const moment = momentIn(location.href);
  const replay = fragment.get("replay");
  if (replay !== null) {
    // A link that fails must not leave another replay on show.
    opener.close();
    opener.open(fromText("The link", `#replay=${replay}`), { moment, fragment: `replay=${replay}` });
  } else if (fragment.has("example")) openExample(moment);
  else opener.awaited.value = moment;
}

addEventListener("hashchange", ({ oldURL, newURL }) => {
  const sameReplay = withMoment(oldURL, {}) === withMoment(newURL, {});
  if (!sameReplay || !opener.opened.value) followAddress();
});

render(
  <App opener={opener} openExample={() => openExample()} goHome={goHome} />,
  document.getElementById("app") as HTMLElement,
);
followAddress();
opener.ready.then(prepare);
