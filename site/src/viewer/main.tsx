// The script of an exported run.
import type { Replay } from "../generated/replay";
import { momentIn } from "../session/address";
import { Session } from "../session/session";
import { embeddedSource } from "../session/source";
import { showSaved } from "./saved";
import { Viewer } from "./Viewer";

showSaved("replay", (replay: Replay) => {
  const session = new Session(replay, embeddedSource(replay));
  const moment = momentIn(location.href);
  if (moment) session.go(moment);
  return <Viewer session={session} />;
});
