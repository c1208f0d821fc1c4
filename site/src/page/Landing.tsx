import { useState } from "preact/hooks";
import type { Moment } from "../session/session";
import { CopyButton } from "../viewer/controls";
import { Icon } from "../viewer/Icon";

const RECIPES = [
  {
    name: "Claude Code",
    note: "Newer models keep a task list only when the task tools are turned on, as the variable does here.",
    code: `CLAUDE_CODE_ENABLE_TODO_TOOLS=1 claude -p "Add coupon codes" \\
  --output-format stream-json --verbose > run.jsonl`,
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

export function Landing(props: { awaited?: Moment; pickFiles(): void; pickFolder(): void; openExample(): void }) {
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
        <p class="lead">Drop a Claude Code or Agent SDK transcript here</p>
        <p class="soft">A .jsonl file, a CI log, a folder or a shared replay. You can also paste one.</p>
        <div class="choices">
          <button type="button" class="primary" onClick={props.pickFiles}>
            Choose files
          </button>
          <button type="button" onClick={props.pickFolder}>
            Choose a folder
          </button>
          <button type="button" onClick={props.openExample}>
            <Icon name="play" /> Try the example
          </button>
        </div>
        <p class="soft">
          <Icon name="lock" /> Nothing leaves your browser. This page cannot use the network.
        </p>
      </div>
      <h2>Open a session you already ran</h2>
      <p>
        Claude Code saves each one as <code>~/.claude/projects/&lt;project&gt;/&lt;session&gt;.jsonl</code>. Drop it
        together with the folder of the same name, which holds its subagents, or drop the project's folder and choose.
      </p>
      <h2>Or record a run</h2>
      <Recipes />
      <p class="soft small version">taskreplay {VERSION}</p>
    </main>
  );
}
