// The sessions with their prompts, which narrow the diff, and its files.
import type { ComponentChildren } from "preact";
import type { ChangedFile, ReviewSession } from "../../generated/review";
import { type Choice, NO_SESSION, shareOf } from "../../replay/review";
import { count, number } from "../../replay/words";
import { Fold, Lines, Paged } from "../controls";
import { showFile } from "../diffMoves";
import { Icon } from "../Icon";
import { MarkIcon } from "../SummaryLine";
import { titled } from "../texts";
import type { Mover } from "./Mover";

/** Longer lists show the rest on request. */
const FIRST_PROMPTS = 8;
const FIRST_FILES = 200;
/** With more prompts than this in all, or over the diff, only the chosen session lists its own. */
const ALL_PROMPTS = 12;

interface ChoiceProps {
  mover: Mover;
  choice: Choice;
  class: string;
  title?: string;
  children: ComponentChildren;
}

function ChoiceRow({ mover, choice, ...rest }: ChoiceProps) {
  const chosen = mover.reviewing.hasChosen(choice);
  return (
    <button type="button" aria-pressed={chosen} onClick={() => mover.choose(chosen ? undefined : choice)} {...rest} />
  );
}

function Standing({ session: { tests, checks = [], looseEnds = [] } }: { session: ReviewSession }) {
  const verdicts = [...(tests ? [tests] : []), ...checks.filter(({ result }) => result === "failed")];
  return (
    <>
      {verdicts.map(({ kind, mark, summary }) => (
        <span key={kind} class={`verdict mark-${mark}`}>
          <MarkIcon mark={mark} /> {summary}{" "}
        </span>
      ))}
      {looseEnds.length > 0 && <span>{count(looseEnds.length, "loose end")}</span>}
    </>
  );
}

function SessionItem(props: { mover: Mover; session: ReviewSession; index: number; listsPrompts: boolean }) {
  const { mover, session, index } = props;
  const { label, title = `Session ${label}`, lines, prompts = [] } = session;
  // The only prompt of a session says nothing more, unless its number or its words differ.
  const repeats = prompts.length === 1 && prompts[0]?.number === 1 && prompts[0].title === title;
  return (
    <li>
      <ChoiceRow mover={mover} choice={{ session: index }} class="row session" title={title}>
        <span class="letter">{label}</span>{" "}
        <span class="words">
          <span class="two-lines">{titled(title)}</span>{" "}
          <span class="notes">
            <Standing session={session} />
          </span>
        </span>{" "}
        <span class="figure" title={count(lines, "line")}>
          {shareOf(mover.reviewing.review, lines)}
        </span>
      </ChoiceRow>
      {props.listsPrompts && !repeats && (
        <Paged items={prompts} page={FIRST_PROMPTS}>
          {({ number: prompt, title = `Prompt ${prompt}`, lines }) => (
            <ChoiceRow key={prompt} mover={mover} choice={{ session: index, prompt }} class="row asking" title={title}>
              <span class="mark">{`${label}${prompt}`}</span> <span class="text">{titled(title)}</span>{" "}
              <span class="figure">+{number(lines)}</span>
            </ChoiceRow>
          )}
        </Paged>
      )}
    </li>
  );
}

function FileRow({ file }: { file: ChangedFile }) {
  const cut = file.path.lastIndexOf("/");
  return (
    <button type="button" class="row listed" title={file.path} onClick={() => showFile(file.path)}>
      <span class="text">
        {file.path.slice(cut + 1)} <span class="notes">{file.path.slice(0, Math.max(0, cut))}</span>
      </span>{" "}
      {file.untested && <Icon name="warning" label="Has untested lines" />}
      {file.uncounted ? <span class="tag">{file.uncounted}</span> : <Lines added={file.added} removed={file.removed} />}
    </button>
  );
}

/** It stands beside the diff, or else over it, with the files folded. */
export function Contents({ mover, beside }: { mover: Mover; beside: boolean }) {
  const { review, choice, files } = mover.reviewing;
  const { sessions } = review;
  const untraced = review.lines - review.traced;
  const listsAll = beside && sessions.flatMap(({ prompts = [] }) => prompts).length <= ALL_PROMPTS;
  const list = (
    <Paged items={files.value} page={FIRST_FILES}>
      {({ file }) => <FileRow key={file.path} file={file} />}
    </Paged>
  );
  const heading = (
    <>
      Files{" "}
      <span class="soft">
        {choice.value && `${number(files.value.length)} of `}
        {number(review.files.length)}
      </span>
    </>
  );
  return (
    <nav class={beside ? "review-contents side" : "review-contents"} aria-label="Sessions and files">
      <h2>
        Sessions <span class="soft">{number(sessions.length)}</span>
      </h2>
      <ul aria-label="Sessions">
        {sessions.map((session, index) => (
          <SessionItem
            key={session.id}
            mover={mover}
            session={session}
            index={index}
            listsPrompts={listsAll || choice.value?.session === index}
          />
        ))}
        {untraced > 0 && (
          <li>
            <ChoiceRow mover={mover} choice={{ session: NO_SESSION }} class="row session">
              <span class="letter none">–</span>{" "}
              <span class="words">
                No session found <span class="notes">{count(untraced, "line")}</span>
              </span>{" "}
              <span class="figure">{shareOf(review, untraced)}</span>
            </ChoiceRow>
          </li>
        )}
      </ul>
      {beside ? (
        <>
          <h2>{heading}</h2>
          {list}
        </>
      ) : (
        <Fold summary={<span>{heading}</span>}>{list}</Fold>
      )}
    </nav>
  );
}
