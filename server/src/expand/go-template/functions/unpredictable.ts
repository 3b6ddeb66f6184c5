import { defineFunction as define, type Functions } from "../function";

/** These give another result at each call. */
const RANDOM =
  "now randAlpha randAlphaNum randAscii randNumeric randBytes randInt uuidv4 shuffle bcrypt htpasswd encryptAES " +
  "genPrivateKey genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey";

/** These depend on the clock, the time zone or the machine, or handle keys. Equal arguments give one result. */
const OUTSIDE =
  "ago date dateInZone date_in_zone dateModify date_modify mustDateModify must_date_modify durationRound htmlDate " +
  "htmlDateInZone toDate mustToDate unixEpoch env expandenv getHostByName buildCustomCert decryptAES derivePassword";

export function unpredictableFunctions(): Functions {
  const random = define(["...value"], (_, { state }) => state.freshUnknown());
  const outside = define(["...value"], (_, call) => call.unknown());
  return Object.fromEntries([
    ...RANDOM.split(" ").map((name) => [name, random]),
    ...OUTSIDE.split(" ").map((name) => [name, outside]),
  ]);
}
