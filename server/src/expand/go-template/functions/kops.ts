import { TextBuilder } from "../../traced";
import { defineFunction as define, type Functions } from "../function";
import { described, fail } from "../problems";

/** What `kops toolbox template` adds to sprig. */
export const kopsFunctions = (): Functions => ({
  // Unlike sprig's, it leaves the first line and empty lines as they are.
  indent: define(["int", "text"], (width, { text }, { state }) => {
    const lines = text.text.split("\n");
    state.spendOnText(Math.abs(width) * lines.length);
    const output = new TextBuilder();
    let start = 0;
    for (const { length } of lines) {
      output.add(start > 0 && length > 0 ? " ".repeat(Math.abs(width)) : "").add(text.slice(start, start + length + 1));
      start += length + 1;
    }
    return output.build();
  }),
  include: define(["string", "value"], (name, data, call) =>
    data.kind === "map" || data.kind === "unknown" || data.kind === "nil"
      ? call.include(name, data)
      : fail(`include needs a map, but is given ${described(data)}.`, data),
  ),
  // kOps downloads the channel that these read.
  ChannelRecommendedKubernetesUpgradeVersion: define(["string"], (_, call) => call.unknown(true)),
  ChannelRecommendedKopsKubernetesVersion: define([], (call) => call.unknown(true)),
  ChannelRecommendedImage: define(["string", "string", "string"], (_cloud, _version, _architecture, call) =>
    call.unknown(true),
  ),
});
