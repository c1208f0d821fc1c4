import { batch } from "@preact/signals";
import { number } from "../replay/words";
import type { Session } from "../session/session";
import { Icon, IconButton } from "./Icon";

function Matches({ session }: { session: Session }) {
  const { search } = session;
  const [total, outside, at] = [number(search.total.value), search.outside.value, search.numberAt(session.step)];
  const found = at ? `${number(at)} of ${total}` : search.total.value ? `${total} found` : "No matches";
  const widen = () =>
    batch(() => {
      session.toggle(undefined);
      session.filter.value = undefined;
    });
  return (
    <>
      <span class="soft small" role="status">
        {search.error.value || (search.scanning.value ? `${total}…` : found)}
      </span>
      {outside > 0 && (
        <button type="button" class="link small" title="Lift the selection and the filter" onClick={widen}>
          {number(outside)} more outside
        </button>
      )}
      <IconButton icon="up" label="Previous match" keys="p" onClick={() => session.nextMatch(-1)} />
      <IconButton
        icon="down"
        label="Next match"
        keys="n"
        onClick={(event) => session.nextMatch(event.shiftKey ? -1 : 1)}
      />
    </>
  );
}

export function SearchBox({ session }: { session: Session }) {
  const { search } = session;
  const onKeyDown = (event: KeyboardEvent) => {
    const box = event.currentTarget as HTMLInputElement;
    if (event.key === "Escape" && !search.query.value) box.blur();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    session.nextMatch(event.shiftKey ? -1 : 1);
    // From there Enter goes on, and so do n and p. A phone's keyboard goes away.
    box.closest(".search")?.querySelector<HTMLElement>("[aria-label='Next match']")?.focus();
  };
  return (
    <div class="search">
      <label>
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label="Search"
          placeholder="Search"
          autocomplete="off"
          value={search.query.value}
          onInput={(event) => search.find(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      {search.query.value && <Matches session={session} />}
    </div>
  );
}
