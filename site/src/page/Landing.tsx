import { useState } from "preact/hooks";
import type { Moment } from "../session/session";
import { CopyButton } from "../viewer/controls";
import { Icon } from "../viewer/Icon";
import type { Example } from "./examples";
import type { WaitingPatch } from "./opener";

const RECIPES = [
  {
    name: "Claude Code",
    note: "Newer models keep a task list only when the task tools are turned on, as the variable does here.",
    code: `CLAUDE_CODE_ENABLE_TODO_TOOLS=1 claude -p "Add coupon codes" \\
  --output-format stream-json --verbose > run.jsonl`,
  },
  {
    name: "Codex",
    note: "The rollout that Codex saves shows more than its stream: the prompt, and the text of each edit.",
    code: 'codex exec --json "Add coupon codes" > run.jsonl',
  },
  {
    name: "Gemini CLI",
    note: "The chat that Gemini CLI saves shows more than its stream: exit statuses, and whole files.",
    code: 'gemini --output-format stream-json -p "Add coupon codes" > run.jsonl',
  },
  {
    name: "OpenCode",
    note: "The first line records a new run. The second saves a session that you already ran.",
    code: `opencode run --format json "Add coupon codes" > run.jsonl
opencode export SESSION_ID > run.json`,
  },
  {
    name: "Cursor",
    note: "The stream shows more than the transcript that Cursor saves: the results of commands and edits.",
    code: 'cursor-agent -p --output-format stream-json "Add coupon codes" > run.jsonl',
  },
  {
    name: "TypeScript SDK",
    note: "Write each message as a line of JSON.",
    code: `import { appendFileSync } from "node:fs";
import { query } from "@anthropic-ai/claude-agent-sdk";

const env = { ...process.env, CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" };
for await (const message of query({ prompt, options: { env } })) {
  appendFileSync("run.jsonl", JSON.stringify(message) + "\\n");
}`,
  },
  {
    name: "Python SDK",
    note: "Write each message as a line of JSON.",
    code: `import dataclasses, json
from claude_agent_sdk import ClaudeAgentOptions, query

options = ClaudeAgentOptions(env={"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"})
with open("run.jsonl", "w") as file:
    async for message in query(prompt=prompt, options=options):
        print(json.dumps(dataclasses.asdict(message)), file=file)`,
  },
];

function Recipes() {
  const [chosen, choose] = useState(0);
  return (
    <>
      <div class="choices">
        {RECIPES.map(({ name }, i) => (
          <button key={name} type="button" class="chip" aria-pressed={i === chosen} onClick={() => choose(i)}>
            {name}
          </button>
        ))}
      </div>
      {RECIPES.map(({ name, note, code }, i) => (
        <div key={name} class="recipe" hidden={i !== chosen}>
          <pre>{code}</pre>
          <CopyButton label="Copy" class="square" text={() => code} />
          <p class="soft">{note}</p>
        </div>
      ))}
    </>
  );
}

interface Props {
  awaited?: Moment;
  patch?: WaitingPatch;
  forgetPatch(): void;
  pickFiles(): void;
  pickFolder(): void;
  watch?(): void;
  openExample(which: Example): void;
}

function ForTranscript(props: Props) {
  return (
    <>
      <p class="lead">Drop a transcript here</p>
      <p class="soft">
        From Claude Code, Codex, Gemini CLI, OpenCode or Cursor. A CI log, a shared replay or pasted text opens too.
      </p>
      <p class="soft">Drop a pull request’s patch with its sessions to see the prompt behind each line.</p>
      <div class="choices">
        <button type="button" class="primary" onClick={props.pickFiles}>
          Choose files
        </button>
        <button type="button" onClick={props.pickFolder}>
          Choose a folder
        </button>
        {props.watch && (
          <button type="button" onClick={props.watch}>
            Watch a live run
          </button>
        )}
      </div>
      <div class="examples">
        <button type="button" class="link" onClick={() => props.openExample("example=2")}>
          <Icon name="play" /> Try the example
        </button>
        <button type="button" class="link" onClick={() => props.openExample("example=pull")}>
          <Icon name="edit" /> Try a pull request
        </button>
      </div>
    </>
  );
}

function ForSessions({ patch, pickFiles, pickFolder, forgetPatch }: Props & { patch: WaitingPatch }) {
  return (
    <>
      <div role="status">
        <p class="lead">Now drop the sessions of “{patch.name}”</p>
        <p class={patch.why ? "warning" : "soft"}>
          {patch.why ?? "Their whole folder will do. Those that wrote its lines are found among the others."}
        </p>
      </div>
      <div class="choices">
        <button type="button" class="primary" onClick={pickFolder}>
          Choose a folder
        </button>
        <button type="button" onClick={pickFiles}>
          Choose files
        </button>
        <button type="button" onClick={forgetPatch}>
          Forget the patch
        </button>
      </div>
    </>
  );
}

export function Landing(props: Props) {
  return (
    <main class="landing">
      <p class="brand">
        <Icon name="logo" /> taskreplay
      </p>
      <h1>The agent says it is done. See if it is.</h1>
      {props.awaited && (
        <p class="awaited">
          <Icon name="link" /> This link points to a moment in a run, but does not hold the run. Open the same
          transcript to go there, or ask for a replay made with Share.
        </p>
      )}
      <div class="target">
        {props.patch ? <ForSessions {...props} patch={props.patch} /> : <ForTranscript {...props} />}
        <p class="soft">
          <Icon name="lock" /> Nothing leaves your browser. This page cannot use the network.
        </p>
      </div>
      <h2>Open a session you already ran</h2>
      <p>
        Drop <code>~/.claude/projects</code>, <code>~/.codex/sessions</code>, <code>~/.gemini/tmp</code> or{" "}
        <code>~/.cursor/projects</code>, or any folder in them, to see all its runs in one table. A single Claude Code
        session goes with the folder of the same name, which holds its subagents.
      </p>
      <h2>Or record a run</h2>
      <Recipes />
      <p class="soft small version">taskreplay {VERSION}</p>
    </main>
  );
}
