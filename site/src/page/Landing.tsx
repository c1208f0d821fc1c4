import { useState } from "preact/hooks";
import type { Moment } from "../session/session";
import { CopyButton } from "../viewer/controls";
import { Icon } from "../viewer/Icon";
import type { Example } from "./examples";
import type { WaitingPatch } from "./opener";
import { HOMES, RECIPES } from "./recipes";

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
        From Claude Code, Codex, Copilot or any agent below. A CI log, a shared replay or pasted text opens too.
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
        Drop one of these folders, or any folder in it, to see all its runs in one table. A single Claude Code session
        goes with the folder of the same name, which holds its subagents.
      </p>
      <ul class="homes">
        {HOMES.map((folder) => (
          <li key={folder}>
            <code>{folder}</code>
          </li>
        ))}
      </ul>
      <h2>Or record a run</h2>
      <Recipes />
      <p class="soft small version">taskreplay {VERSION}</p>
    </main>
  );
}
