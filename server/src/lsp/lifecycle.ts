import { ErrorCodes } from "vscode-languageserver/node";

interface Refusal {
  code: number;
  message: string;
}

/** Where a connection stands between `initialize` and `shutdown`, which decides the messages that it takes. */
export class Lifecycle {
  private phase: "new" | "running" | "shut down" = "new";

  refusalOf(method: string): Refusal | undefined {
    if (method === "exit") return undefined;
    if (this.phase === "shut down") return { code: ErrorCodes.InvalidRequest, message: "The server has shut down." };
    if (this.phase === "new" && method !== "initialize")
      return { code: ErrorCodes.ServerNotInitialized, message: "Send initialize first." };
    if (this.phase === "running" && method === "initialize")
      return { code: ErrorCodes.InvalidRequest, message: "The server is already initialized." };
    return undefined;
  }

  /** Call with each request that is passed on. */
  advance(method: string): void {
    if (method === "initialize") this.phase = "running";
    if (method === "shutdown") this.phase = "shut down";
  }
}
