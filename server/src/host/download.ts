import { unescape } from "node:querystring";
import { UserError } from "./host";

const TIMEOUT_SECONDS = 120;

/** A web address, with the user and password that it held set apart so that `url` can be printed. */
export interface Address {
  url: string;
  authorization?: string;
}

/** `what` names the text in the error, which does not repeat it. */
export function parseAddress(text: string, what: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An unescaped / ? or # in a password ends the host early, and leaves the rest of the password after it.
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.pathname.includes("@")) {
    throw new UserError(
      `${what} must be an http or https URL without a query. Percent-encode special characters in a password.`,
    );
  }
  const user = Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64");
  return { url: url.origin + url.pathname, authorization: url.username || url.password ? `Basic ${user}` : undefined };
}

/** Goes through the proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` select. */
export async function download({ url, authorization }: Address): Promise<string> {
  const { fetch, EnvHttpProxyAgent } = require("undici") as typeof import("undici");
  let reason: string;
  try {
    const response = await fetch(url, {
      // Many proxies open tunnels only for https.
      dispatcher: new EnvHttpProxyAgent({ proxyTunnel: false }),
      headers: authorization ? { authorization } : {},
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
    if (response.ok) return await response.text();
    await response.body?.cancel();
    reason = `the server answered ${response.status}`;
  } catch (error) {
    let cause = error as Error;
    while (cause.cause instanceof Error && cause.cause.message) cause = cause.cause;
    reason = cause.message;
  }
  throw new UserError(`Cannot download ${url}: ${reason}.`);
}
