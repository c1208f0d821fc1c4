// Fits text to a width before it is drawn. Text costs its layout even where CSS cuts it off, and so does the cut.

/** A class that sets a font. */
export type Face = "plain" | "bold" | "mono" | "small";

type Ruler = (character: string) => number;

const rulers: Partial<Record<Face, Ruler>> = {};

function makeRuler(face: Face): Ruler {
  const probe = document.body.appendChild(Object.assign(document.createElement("canvas"), { className: face }));
  const pen = probe.getContext("2d") as CanvasRenderingContext2D;
  pen.font = getComputedStyle(probe).font;
  probe.remove();
  const widths = new Map<string, number>();
  return (character) => {
    let width = widths.get(character);
    if (width === undefined) {
      width = pen.measureText(character).width;
      widths.set(character, width);
    }
    return width;
  };
}

function rulerFor(face: Face): Ruler {
  rulers[face] ??= makeRuler(face);
  return rulers[face];
}

/** In pixels. It leaves out kerning and ligatures, so it errs on the wide side. */
export function widthOf(text: string, face: Face): number {
  const measure = rulerFor(face);
  let width = 0;
  for (const character of text) width += measure(character);
  return width;
}

/** Returns the length of as many characters as fit in the room. */
export function fitting(characters: Iterable<string>, room: number, face: Face): number {
  const measure = rulerFor(face);
  let [length, width] = [0, 0];
  for (const character of characters) {
    width += measure(character);
    if (width > room) break;
    length += character.length;
  }
  return length;
}

export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ");

export function keepStart(text: string, room: number, face: Face): string {
  if (fitting(text, room, face) === text.length) return text;
  return `${text.slice(0, fitting(text, room - widthOf("…", face), face)).trimEnd()}…`;
}

export function keepEnd(text: string, room: number, face: Face): string {
  if (fitting(text, room, face) === text.length) return text;
  return `…${text.slice(text.length - fitting([...text].reverse(), room - widthOf("…", face), face))}`;
}
