// Where a finding holds only for some of the releases that may be in use, its message names them once, at the start.
import { listed, midSentence } from "../../base/wording";

/** A message whose subject is the tool itself. */
const TOOL_AS_SUBJECT = /^(?:kOps|k0smotron|Cluster API|The (?!provider)(?:[\w-]+ ){1,2}provider)(?= [a-z])/;

function qualified(message: string, opening: string, ofSubject: string): string {
  return TOOL_AS_SUBJECT.test(message)
    ? message.replace(TOOL_AS_SUBJECT, `$& ${ofSubject}`)
    : `${opening}, ${midSentence(message)}`;
}

/** A release that only the remedy names does not count. */
const namesRelease = (message: string, tool: string, release: string): boolean =>
  message.split(". ", 1).join().includes(`${tool} ${release}`) || message.startsWith(`From ${tool} `);

/** `starts` is one minor, or the patch releases to which a check was backported. */
export function fromRelease(message: string, tool: string, starts: string[]): string {
  if (starts.every((start) => namesRelease(message, tool, start))) return message;
  return qualified(message, `From ${tool} ${listed(starts, "and")}`, listed([...starts, "later"]));
}

export const inRelease = (message: string, tool: string, release: string): string =>
  namesRelease(message, tool, release) ? message : qualified(message, `In ${tool} ${release}`, release);
