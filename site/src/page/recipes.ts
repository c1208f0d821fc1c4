// What the first screen says on getting a transcript. docs/input.md says the same at more length.

/** The folders in which agents save their sessions. */
export const HOMES = [
  "~/.claude/projects",
  "~/.codex/sessions",
  "~/.gemini/tmp",
  "~/.cursor/projects",
  "~/.copilot/session-state",
  "~/.pi/agent/sessions",
  "~/.qwen/projects",
];

export const RECIPES = [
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
    note: "The first line records a new run. The second saves a session that you already ran. The taskreplay command needs neither: it reads OpenCode’s store.",
    code: `opencode run --format json "Add coupon codes" > run.jsonl
opencode export SESSION_ID > run.json`,
  },
  {
    name: "Cursor",
    note: "The stream shows more than the transcript that Cursor saves: the results of commands and edits.",
    code: 'cursor-agent -p --output-format stream-json "Add coupon codes" > run.jsonl',
  },
  {
    name: "Copilot CLI",
    note: "The events.jsonl that Copilot CLI saves shows more than its stream: the project’s folder, and tokens.",
    code: 'copilot --output-format json -p "Add coupon codes" > run.jsonl',
  },
  {
    name: "VS Code",
    note: "Run this from the Command Palette while the Copilot chat is open, and drop the file that it saves.",
    code: "Chat: Export Chat…",
  },
  {
    name: "Pi",
    note: "Pi has no task list of its own. That of its example extension, todo.ts, is read.",
    code: 'pi --mode json -p "Add coupon codes" > run.jsonl',
  },
  {
    name: "Qwen Code",
    note: "The chat that Qwen Code saves shows more than its stream: the prompt, times, and whole files.",
    code: 'qwen --output-format stream-json -p "Add coupon codes" > run.jsonl',
  },
  {
    name: "Harbor",
    note: "Harbor and Terminal-Bench write this ATIF file for each trial. Drop one, or a job’s folder for a table of all.",
    code: "JOB/TRIAL/agent/trajectory.json",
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
