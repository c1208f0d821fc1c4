import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { number } from "../replay/words";
import { Icon, IconButton, type IconName } from "./Icon";

export function Dialog(props: { title: string; wide?: boolean; onClose(): void; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog ref={ref} class={props.wide ? "wide" : ""} aria-label={props.title} closedby="any" onClose={props.onClose}>
      <div class="bar">
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={() => ref.current?.close()} />
      </div>
      <div class="content">{props.children}</div>
    </dialog>
  );
}

interface CopyProps {
  label: string;
  icon?: IconName;
  class?: string;
  disabled?: boolean;
  text(): string | Promise<string>;
}

export function CopyButton({ label, icon = "copy", text, ...rest }: CopyProps) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setCopied, 1500, false);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async () => {
    // Safari takes a write only during the click, so text that is not ready goes as a promise.
    const content = text();
    try {
      if (typeof content === "string") await navigator.clipboard.writeText(content);
      else {
        const blob = content.then((ready) => new Blob([ready], { type: "text/plain" }));
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      }
      setCopied(true);
    } catch {
      prompt("The browser keeps its clipboard from this page. Copy the text from here:", await content);
    }
  };
  return (
    <button type="button" title={label} onClick={copy} {...rest}>
      <Icon name={copied ? "completed" : icon} />
      <span class="label">{label}</span>
      <span class="unseen" role="status">
        {copied && "Copied"}
      </span>
    </button>
  );
}

interface PagedProps<T> {
  items: T[];
  page: number;
  /** Puts the items in a list element. */
  list?: boolean;
  children(item: T, index: number): ComponentChildren;
}

/** Shows the first items of a list, and more on request. */
export function Paged<T>(props: PagedProps<T>) {
  const [shown, setShown] = useState(props.page);
  const left = props.items.length - shown;
  const items = props.items.slice(0, shown).map(props.children);
  return (
    <>
      {props.list ? <ul>{items}</ul> : items}
      {left > 0 && (
        <button type="button" class="more" onClick={() => setShown(shown * 2 + 50)}>
          Show more ({number(left)} left)
        </button>
      )}
    </>
  );
}

/** A disclosure whose content is not made until it opens. */
export function Fold(props: {
  summary: ComponentChildren;
  open?: boolean;
  class?: string;
  children: ComponentChildren;
}) {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? props.open ?? false;
  return (
    <details
      class={props.class}
      open={open}
      onToggle={(event) => event.currentTarget.open !== open && setToggled(!open)}
    >
      <summary>
        <Icon name="chevron" />
        {props.summary}
      </summary>
      {open && props.children}
    </details>
  );
}

export function Lines({ added = 0, removed = 0 }: { added?: number; removed?: number }) {
  return (
    <span class="lines">
      {added > 0 && <span class="added">+{number(added)}</span>}{" "}
      {removed > 0 && <span class="removed">−{number(removed)}</span>}
    </span>
  );
}

export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
