import { setImmediate as nextTurn } from "node:timers/promises";
import { runSlice } from "../base/slices";

const SLICE_MILLISECONDS = 0.5;

/** Someone is waiting for the answer to a request, so it gets more of the time than checking does. */
const REQUEST_MILLISECONDS = 10;

/** A message takes this many turns of the event loop from the pipe to its handler, and its answer back again. */
const TURNS_PER_MESSAGE = 5;

async function letMessagesThrough(): Promise<void> {
  for (let turn = 0; turn < TURNS_PER_MESSAGE; turn++) await nextTurn();
}

/** Takes steps now and in the gaps between the editor's messages. Undefined if the work stopped being wanted. */
export async function atOnceOrBetweenMessages<T>(
  steps: Generator<void, T>,
  isWanted: () => boolean,
  milliseconds = REQUEST_MILLISECONDS,
): Promise<{ result: T } | undefined> {
  let done: { result: T } | undefined;
  const keeping = (function* (): Generator<void> {
    done = { result: yield* steps };
  })();
  while (isWanted() && !runSlice(keeping, milliseconds)) await letMessagesThrough();
  return done;
}

/** For work that nobody has asked for: the messages that are already waiting go first. */
export async function betweenMessages<T>(
  steps: Generator<void, T>,
  isWanted: () => boolean,
  milliseconds = SLICE_MILLISECONDS,
): Promise<{ result: T } | undefined> {
  await letMessagesThrough();
  return atOnceOrBetweenMessages(steps, isWanted, milliseconds);
}
