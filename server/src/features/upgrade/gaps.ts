import { dirname } from "node:path";
import { memoizeOn } from "../../base/memoize";
import { type Gap, gapsIn, unreadIn } from "../../model/upgrade/gaps";
import type { Track } from "../../model/upgrade/tracks";
import type { ObjectIndex } from "../../workspace/index/object-index";
import type { Analysis } from "../analysis";

const unreadInFile = memoizeOn(unreadIn);

const lastUnread = new WeakMap<ObjectIndex, { revision: number; gaps: Gap[] }>();

/** The documents in the workspace that cannot be read. */
export function unreadDocuments({ workspace: { current } }: Analysis): Gap[] {
  const last = lastUnread.get(current);
  if (last?.revision === current.revision) return last.gaps;
  const gaps = [...current.files.values()].flatMap((file) => unreadInFile(file));
  lastUnread.set(current, { revision: current.revision, gaps });
  return gaps;
}

/** All that keeps a track from being checked whole. An unreadable document beside it may be one of its objects. */
export function gapsOf(analysis: Analysis, track: Track): Gap[] {
  const folders = new Set([...track.members].map(({ path }) => dirname(path)));
  return [
    ...unreadDocuments(analysis).filter(({ at }) => folders.has(dirname(at.path))),
    ...gapsIn(analysis.workspace.view(), track, (member) => analysis.checker.targetOf(member).release),
  ];
}
