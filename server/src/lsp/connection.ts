import {
  type Connection,
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  Position,
  Range,
  ResponseError,
  type ResponseMessage,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { describeFailure } from "../features/analysis";
import { UserError } from "../host/host";
import { asRecord } from "../syntax/loose";
import { Lifecycle } from "./lifecycle";

const isText = (value: unknown): boolean => typeof value === "string";

/** What the handlers rely on: the methods, the parameter, and its test. */
const PARAMETERS: Array<[RegExp, string, (value: unknown) => boolean]> = [
  [/^(?:textDocument\/|clusterYaml\/(?:versions|expanded))/, "textDocument", (value) => isText(asRecord(value).uri)],
  [/\/didOpen$/, "textDocument", (value) => isText(asRecord(value).text)],
  [/\/didChange$/, "contentChanges", Array.isArray],
  [/\/(?:completion|hover|definition|references|prepareRename|rename|versions)$/, "position", Position.is],
  [/\/codeAction$/, "range", Range.is],
  [/\/(?:codeAction|references)$/, "context", (value) => value instanceof Object],
  [/\/rename$/, "newName", isText],
  [/\/resolve$/, "label", isText],
  [/\/symbol$/, "query", isText],
  [/\/executeCommand$/, "command", isText],
  [/\/didChangeWatchedFiles$/, "changes", Array.isArray],
];

function faultOf(message: Message): string | undefined {
  if (Message.isResponse(message)) return undefined;
  if (!Message.isRequest(message) && !Message.isNotification(message)) return "A message has no method.";
  const { method, params } = message;
  const lacking = PARAMETERS.find(
    ([methods, name, isValid]) => methods.test(method) && !isValid(asRecord(params)[name]),
  );
  return lacking && `${method} needs a valid ${lacking[1]} parameter.`;
}

/** The library would pass an error's message on, and that may quote a manifest. */
function rethrowSafely(error: unknown): never {
  const code = error instanceof UserError ? LSPErrorCodes.RequestFailed : ErrorCodes.InternalError;
  throw new ResponseError(code, describeFailure(error));
}

function guarded(handler: unknown): unknown {
  if (typeof handler !== "function") return handler;
  return (...args: unknown[]): unknown => {
    try {
      const result: unknown = handler(...args);
      return result instanceof Promise ? result.catch(rethrowSafely) : result;
    } catch (error) {
      return rethrowSafely(error);
    }
  };
}

/** Handlers on this connection get only well-formed, timely messages, and may throw a `UserError` to refuse a request. */
export function connect(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): Connection {
  const [reader, writer] = [new StreamMessageReader(input), new StreamMessageWriter(output)];
  const refuse = (id: ResponseMessage["id"], code: number, message: string): Promise<void> =>
    writer.write({ jsonrpc: "2.0", id, error: { code, message } } as ResponseMessage);
  reader.onError(() => void refuse(null, ErrorCodes.ParseError, "A message is not valid JSON-RPC, and was skipped."));
  const lifecycle = new Lifecycle();
  const connection: Connection = createConnection(reader, writer, {
    messageStrategy: {
      handleMessage(message, next) {
        // The protocol says to drop a notification silently in a state where a request would be refused.
        if (Message.isNotification(message) && lifecycle.refusalOf(message.method)) return undefined;
        const fault = faultOf(message);
        if (!Message.isRequest(message)) return fault ? connection.console.error(fault) : next(message);
        const refusal = lifecycle.refusalOf(message.method);
        if (refusal) return refuse(message.id, refusal.code, refusal.message);
        if (fault) return refuse(message.id, ErrorCodes.InvalidParams, fault);
        lifecycle.advance(message.method);
        return next(message);
      },
    },
  });
  return new Proxy(connection, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== "function" || !/^on[A-Z]/.test(String(name))) return member;
      return (...args: unknown[]): unknown => member(...args.map(guarded));
    },
  });
}
