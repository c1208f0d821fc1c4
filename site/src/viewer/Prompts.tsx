// The list of prompts. It has all of them wherever the playhead is, so that it leads forward as well as back.
import { isPrompt, type Prompt } from "../replay/run";
import { evidence, number } from "../replay/words";
import type { Session } from "../session/session";
import { useSmallScreen } from "./hooks";
import { Icon } from "./Icon";
import { RowButton, Rows } from "./Rows";
import { MarkIcon } from "./SummaryLine";
import { pressRow } from "./TaskRow";
import { titled } from "./texts";

interface RowProps {
  session: Session;
  prompt: Prompt;
  /** Leaves out the second line. */
  compact: boolean;
  tabIndex: number;
}

function PromptRow({ session, prompt, compact, tabIndex }: RowProps) {
  const { run, step } = session;
  const { mark, verdict, rewound } = prompt.story ?? {};
  const notes = [evidence(prompt.work, run.end), verdict].filter(Boolean).join(" · ");
  const hasNotes = notes !== "" && !compact;
  return (
    <RowButton
      class={`row prompt-row${prompt.step > step || rewound || prompt.withheld ? " soft" : ""}`}
      title={[prompt.title, notes].filter(Boolean).join("\n")}
      aria-current={run.prompts.length > 1 && run.promptAt(step) === prompt}
      aria-expanded={session.selected.value === prompt}
      tabIndex={tabIndex}
      onPress={() => pressRow(session, prompt)}
    >
      <span class="number">{prompt.number}</span>{" "}
      <span class="words">
        <span class={compact || hasNotes ? "text" : "two-lines"}>{titled(prompt.title)}</span>{" "}
        {hasNotes && <span class="text notes">{notes}</span>}
      </span>
      {rewound && <span class="tag">rewound</span>}
      {prompt.withheld ? <Icon name="lock" /> : <MarkIcon mark={mark} />}
    </RowButton>
  );
}

export function Prompts({ session }: { session: Session }) {
  const { run, step } = session;
  const selected = session.selected.value;
  session.measured.value; // the rows show counts
  // Beside tasks there is less room. A finger needs the taller row all the same.
  const compact = !useSmallScreen() && run.tasks.length > 0;
  const followed = isPrompt(selected) ? selected : run.promptAt(step);
  return (
    <>
      <h2 class="bar prompts-heading">
        Prompts <span class="soft">{number(run.prompts.length)}</span>
      </h2>
      <Rows
        label="Prompts"
        count={run.prompts.length}
        height={compact ? 28 : 44}
        digits={Math.max(2, `${run.prompts.length}`.length)}
        whole={120}
        follow={(followed?.number ?? 1) - 1}
        cue={selected}
      >
        {(index, tabIndex) => (
          <PromptRow session={session} prompt={run.prompts[index] as Prompt} compact={compact} tabIndex={tabIndex} />
        )}
      </Rows>
    </>
  );
}
