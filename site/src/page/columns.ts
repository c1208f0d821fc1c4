// The columns of the table of runs: what each says, how it sorts, and whether it is worth its room.
import type { RunRow } from "../generated/calls";
import { cost, count, duration, number } from "../replay/words";

let dates: Intl.DateTimeFormat | undefined;

function when(time = 0): string {
  dates ??= new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" }); // which writes 2026-03-01 09:30
  return time ? dates.format(time) : "";
}

export const titleOf = (row: RunRow): string => row.title ?? row.path.split("/").at(-1) ?? "";

export const reasonsOf = ({ reasons = [] }: RunRow): string[] => reasons.map((reason) => reason.replaceAll("-", " "));

interface Definition {
  /** As a track of a CSS grid. */
  width: string;
  text(row: RunRow): string;
  /** What it sorts by, if not its text. Figures go from the largest at first, and words from A. */
  rank?(row: RunRow): number;
  /** Says its value without the heading. A column that lacks this stays though all rows agree. */
  alone?(row: RunRow): string;
}

const MARKS = ["good", "", "unknown", "warning", "bad"];

const project = (row: RunRow) => row.projectName ?? "";
const tasks = (row: RunRow) => (row.total ? `${number(row.done)} of ${number(row.total)}` : "");
const active = (row: RunRow) => (row.activeMs ? duration(row.activeMs) : "");

const agentOf = (row: RunRow) => row.agentName ?? row.producer;

const DEFINITIONS = {
  When: { width: "120px", text: (row) => when(row.last), rank: (row) => row.last ?? 0 },
  Project: { width: "minmax(0, 1.2fr)", text: project, alone: project },
  Title: { width: "minmax(0, 3.6fr)", text: titleOf },
  Agent: { width: "86px", text: agentOf, alone: agentOf },
  Prompts: {
    width: "66px",
    text: (row) => (row.prompts ? number(row.prompts) : ""),
    rank: (row) => row.prompts,
    alone: (row) => count(row.prompts, "prompt"),
  },
  Tasks: {
    width: "74px",
    text: tasks,
    rank: (row) => (row.total ? row.total - row.done + row.total / 1e6 : -1),
    alone: (row) => `${tasks(row)} done`,
  },
  Tests: {
    width: "minmax(0, 1.8fr)",
    text: (row) => (row.testMark ? row.testWords : ""),
    rank: (row) => MARKS.indexOf(row.testMark ?? ""),
  },
  Files: {
    width: "48px",
    text: (row) => (row.files ? number(row.files) : ""),
    rank: (row) => row.files,
    alone: (row) => count(row.files, "file"),
  },
  Warnings: {
    width: "104px",
    text: (row) => (row.warnings ? number(row.warnings) : (reasonsOf(row)[0] ?? "")),
    rank: (row) => row.warnings,
  },
  Active: { width: "86px", text: active, rank: (row) => row.activeMs ?? 0, alone: (row) => `${active(row)} active` },
  Cost: { width: "68px", text: cost, rank: (row) => row.costUsd ?? row.estimatedUsd ?? 0, alone: cost },
} satisfies Record<string, Definition>;

export type Column = keyof typeof DEFINITIONS;
export const COLUMNS: Record<Column, Definition> = DEFINITIONS;

/** Rows that tie stay in their order. */
export function sorted<T extends RunRow>(rows: T[], order: { column: Column; reversed: boolean }): T[] {
  const { rank, text } = COLUMNS[order.column];
  const compare = (a: T, b: T) => (rank ? rank(b) - rank(a) : text(a).localeCompare(text(b)));
  return rows.toSorted((a, b) => (order.reversed ? compare(b, a) : compare(a, b)));
}

/** Returns the columns that tell some rows apart, and the values of those that are the same in all. */
export function layoutOf(rows: RunRow[]): { columns: Column[]; shared: string[] } {
  const [first, shared] = [rows[0], [] as string[]];
  const columns = (Object.keys(COLUMNS) as Column[]).filter((column) => {
    const { text, alone } = COLUMNS[column];
    const value = first && text(first);
    if (!first || rows.some((row) => text(row) !== value)) return true;
    if (value && (!alone || rows.length === 1)) return true;
    if (value && alone) shared.push(alone(first));
    return false;
  });
  return { columns, shared };
}
