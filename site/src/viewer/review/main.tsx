// The script of an exported review.
import type { Review } from "../../generated/review";
import { embeddedSource } from "../../session/source";
import { showSaved } from "../saved";
import { ReviewViewer } from "./ReviewViewer";

showSaved("review", (review: Review) => {
  const open = async (session: number) => {
    const replay = review.replays?.[session];
    if (!replay) throw new Error("It is not in this file.");
    return { replay, source: embeddedSource(replay) };
  };
  return <ReviewViewer review={review} open={open} />;
});
