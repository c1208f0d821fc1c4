import { type ComponentChild, render } from "preact";
import { block, unpack } from "../bindings/packed";

/** Shows the data of an exported HTML file. It runs before that is parsed, so a cut file still says so. */
export function showSaved<T>(noun: string, view: (data: T) => ComponentChild): void {
  addEventListener("DOMContentLoaded", async () => {
    const root = document.getElementById("app") as HTMLElement;
    root.replaceChildren();
    try {
      render(view(await unpack(block("replay")).json()), root);
    } catch {
      render(
        <main class="failure">
          <h1>taskreplay</h1>
          <p role="alert">This {noun} file is cut or damaged. Ask its author for another copy.</p>
        </main>,
        root,
      );
    }
    root.removeAttribute("aria-busy");
  });
}
