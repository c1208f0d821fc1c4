// The runs and the pull request that are built into the page.
import { block, unpack } from "../bindings/packed";
import type { Picked } from "./files";

/** Each is the id of its data block, and its address. The first stays in the page, because saved links point to it. */
export type Example = "example" | "example=2" | "example=pull";

export function exampleIn(fragment: URLSearchParams): Example {
  const which = fragment.get("example");
  if (which === "pull") return "example=pull";
  return which ? "example=2" : "example";
}

export async function filesOf(which: Example): Promise<Picked[]> {
  const data = unpack(block(which));
  const texts: Record<string, string> =
    which === "example=pull" ? await data.json() : { "example.jsonl": await data.text() };
  return Object.entries(texts).map(([name, text]) => ({
    name,
    blob: new Blob([text]),
    inFolder: false,
    builtIn: true,
  }));
}
