// The script of an exported HTML file. It runs before its data block is parsed, so a file that is cut still says so.
import { render } from "preact";
import { block, unpack } from "../bindings/packed";
import type { Replay } from "../generated/replay";
import { momentIn } from "../session/address";
import { Session } from "../session/session";
import { embeddedSource } from "../session/source";
import { Viewer } from "./Viewer";

addEventListener("DOMContentLoaded", async () => {
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  try {
    const replay: Replay = await unpack(block("replay")).json();
    const session = new Session(replay, embeddedSource(replay));
    const moment = momentIn(location.href);
    if (moment) session.go(moment);
    render(<Viewer session={session} />, root);
  } catch {
    render(
      <main class="failure">
        <h1>taskreplay</h1>
        <p role="alert">This replay file is cut or damaged. Ask its author for another copy.</p>
      </main>,
      root,
    );
  }
  root.removeAttribute("aria-busy");
});
