import { posix } from "node:path";
import { derivedFrom } from "../../traced";
import { type Call, defineFunction as define, type Functions } from "../function";
import { described, fail } from "../problems";
import { type GoValue, mapValue, stringValue, traceOf } from "../values";

const clean = (path: string): string => posix.normalize(path).replace(/(?<=.)\/$/, "");

const URL_PARTS =
  /^(?:([a-z][a-z\d+.-]*):(?=\/\/))?(?:\/\/(?:([\w.:~-]*)@)?([\w.-]*|\[[\da-f:]+\])(:\d*)?(?=[/?#]|$))?([\w./~@+=,-]*)(?:\?([!-"$-~]*))?(?:#([\w./~-]*))?$/i;

/** Node's URL normalises what Go keeps. An address that needs escapes, or that Go may refuse, gives an unknown. */
function parseUrl(text: string, call: Call): GoValue {
  const match = URL_PARTS.exec(text);
  if (!match) return call.unknown(true);
  const [, scheme = "", userinfo = "", name = "", port = "", path = "", query = "", fragment = ""] = match;
  const hostname = name.replace(/^\[(.*)\]$/, "$1");
  const parts = {
    scheme: scheme.toLowerCase(),
    host: name + port,
    hostname,
    path,
    query,
    opaque: "",
    fragment,
    userinfo,
  };
  const trace = derivedFrom(traceOf(call.values[0] as GoValue));
  return mapValue(Object.entries(parts).map(([key, part]) => [key, stringValue(part, trace)]));
}

function joinUrl(parts: GoValue, call: Call): GoValue | string {
  if (parts.kind !== "map") fail(`urlJoin needs a map, but is given ${described(parts)}.`, parts);
  const [scheme, userinfo, host, path = "", query, fragment, opaque] = "scheme userinfo host path query fragment opaque"
    .split(" ")
    .map((key) => {
      const value = parts.entries.get(key)?.value ?? stringValue("");
      return value.kind === "string" ? value.text.text : fail(`urlJoin needs a string as its ${key}.`, value);
    });
  const authority = host || userinfo || (scheme && path) ? `//${userinfo && `${userinfo}@`}${host}` : "";
  const slash = host && path && !path.startsWith("/") ? "/" : "";
  const url = `${scheme && `${scheme}:`}${authority}${slash}${path}${query && `?${query}`}${fragment && `#${fragment}`}`;
  return URL_PARTS.test(url) && !opaque && !/[?#]/.test(path) ? url : call.unknown(true);
}

/** Paths and URLs. The `os` forms are those of Linux. */
export function pathFunctions(): Functions {
  const base = define(["string"], (path) => posix.basename(path) || (path === "" ? "." : "/"));
  const dir = define(["string"], (path) => clean(path.slice(0, path.lastIndexOf("/") + 1)));
  const ext = define(["string"], (path) => /\.[^./]*$/.exec(path)?.[0] ?? "");
  const isAbs = define(["string"], (path) => path.startsWith("/"));
  const cleaned = define(["string"], clean);
  return {
    base,
    osBase: base,
    dir,
    osDir: dir,
    ext,
    osExt: ext,
    isAbs,
    osIsAbs: isAbs,
    clean: cleaned,
    osClean: cleaned,
    urlParse: define(["string"], parseUrl),
    urlJoin: define(["known"], joinUrl),
  };
}
