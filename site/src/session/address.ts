// The moment in an address: #step=29&task=3. Whatever else the fragment holds stays behind it.
import type { Moment } from "./session";

export const fragmentOf = (address: string): URLSearchParams => new URLSearchParams(new URL(address).hash.slice(1));

export function momentIn(address: string): Moment | undefined {
  const fragment = fragmentOf(address);
  const step = Number.parseInt(fragment.get("step") ?? "", 10);
  const task = fragment.get("task") ?? undefined;
  return Number.isNaN(step) && !task ? undefined : { step: Number.isNaN(step) ? undefined : step, task };
}

export function withMoment(address: string, { step, task }: Moment): string {
  const [base, fragment = ""] = address.split("#");
  const others = fragment.split("&").filter((part) => part && !/^(step|task)=/.test(part));
  const parts = [step !== undefined && `step=${step}`, task && `task=${encodeURIComponent(task)}`, ...others];
  return `${base}#${parts.filter(Boolean).join("&")}`;
}
