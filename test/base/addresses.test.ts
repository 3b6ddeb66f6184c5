import fc from "fast-check";
import { expect, test } from "vitest";
import { overlapFinder, overlaps, parseCidr } from "../../server/src/base/addresses";
import { runs } from "../properties/manifests";

const addresses = fc.constantFrom(
  "0.0.0.0",
  "10.0.0.0",
  "10.0.0.129",
  "10.0.1.0",
  "10.128.0.0",
  "::",
  "a00::",
  "fd00::1",
);
const ranges = fc
  .tuple(addresses, fc.constantFrom(0, 8, 9, 24, 25, 32))
  .map(([address, prefix]) => ({ cidr: parseCidr(`${address}/${prefix}`) }));

test("the finder gives the range that comparing each in turn gives", () => {
  fc.assert(
    fc.property(fc.array(ranges), ranges, (known, { cidr }) => {
      expect(overlapFinder(known)(cidr)).toBe(known.find((range) => overlaps(range.cidr, cidr)));
    }),
    runs(500),
  );
});
