import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { amend, withStage } from "../../schemas/generator/kubernetes/amend";
import { Checkout } from "../../schemas/generator/kubernetes/checkout";
import { readFlags } from "../../schemas/generator/kubernetes/read-flags";
import { readGates, readKubeadmGates, readPlugins } from "../../schemas/generator/kubernetes/read-names";
import { folderWith } from "../support/built";

const STAGING = "staging/src/k8s.io";
const addFlags = (...lines) => `package shed\n\nfunc AddFlags(fs *pflag.FlagSet) {\n\t${lines.join("\n\t")}\n}\n`;
const door = addFlags('fs.StringVar(&o.Door, "door", "", "")');
const spec = (minor, rest) => `{Version: version.MustParse("${minor}"), ${rest}},`;

const SOURCE = {
  [`${STAGING}/component-base/version/base.go`]: 'package version\n\nconst (\n\tDefaultKubeBinaryVersion = "1.41"\n)\n',
  "cmd/kube-apiserver/app/options.go": door,
  "cmd/kube-controller-manager/app/options.go": door,
  "cmd/kube-scheduler/app/options.go": door,
  "cmd/kube-proxy/app/options.go": door,
  "cmd/kubelet/app/options.go": door,
  [`${STAGING}/apiserver/pkg/features/kube_features.go`]:
    'package features\n\nconst (\n\tRoof featuregate.Feature = "TiledRoof"\n)\n',
  "pkg/features/kube_features.go": `package features

import (
	generic "k8s.io/apiserver/pkg/features"
)

const (
	Porch featuregate.Feature = "Porch" // a remark
	porchDefault = true
)

var gates = map[featuregate.Feature]featuregate.VersionedSpecs{
	// Cellar: {{Default: true}},
	Porch: {
		${spec("1.30", "Default: false, PreRelease: featuregate.Alpha")}
		${spec("1.41", "Default: porchDefault, PreRelease: featuregate.GA, LockToDefault: true")}
		${spec("1.42", "Default: false, PreRelease: featuregate.Deprecated")}
	},
	generic.Roof: {
		${spec("1.41", "Default: false, PreRelease: featuregate.Beta")}
		${spec("1.41", 'Default: true, PreRelease: featuregate.Beta, MinCompatibilityVersion: version.MustParse("1.41")')}
	},
}
`,
  "cmd/kubeadm/app/features/features.go": `package features

const Ladder = "Ladder"

var InitFeatureGates = FeatureList{
	Ladder: {FeatureSpec: featuregate.FeatureSpec{Default: true, PreRelease: featuregate.GA, LockToDefault: true}},
}
`,
  "plugin/pkg/admission/door-bell/admission.go": 'package bell\n\nconst PluginName = "DoorBell"\n',
  "pkg/kubeapiserver/options/plugins.go": `package options

import (
	"k8s.io/kubernetes/plugin/pkg/admission/door-bell"
)

var AllOrderedPlugins = []string{
	bell.PluginName, // not its name
}
`,
};

const checkoutWith = (files = {}) => new Checkout(folderWith({ ...SOURCE, ...files }));

describe("reading the source", () => {
  test("finds flags however they are defined, and nothing else", () => {
    const flags = readFlags(
      checkoutWith({
        "cmd/kubelet/app/names.go": 'package shed\n\nconst (\n\twindowFlag = "window"\n)\n',
        "cmd/kubelet/app/more.go": addFlags(
          'fs.DurationVar(\n&o.Wait,\n"wait", pick(1, 2), "see https://a.example, (or not")',
          'fs.Var(cliflag.NewMapStringBool(&o.Rooms), windowFlag, "")',
          'fs.Int32P("floors", "f", 1, "")',
          'fs.MarkDeprecated("floors", "")',
          'registerDeprecated(global, local, "old_gate", "")',
          'register("a-controller", start)',
          '// fs.BoolVar(&o.Gone, "gone", false, "")',
        ),
        "cmd/kubelet/app/config.go": addFlags(
          'notDeprecated := map[string]bool{\n"paint": true,\n}',
          'fs.StringSliceVar(&c.Paint, "paint", nil, "")',
          'fs.BoolVar(&c.Heat, "heat", false, "")',
        ).replace("AddFlags", "AddKubeletConfigFlags"),
        "cmd/kubelet/app/options_windows.go": door.replace('"door"', '"windows-door"'),
        "cmd/kubelet/app/options_test.go": door.replace('"door"', '"test-door"'),
      }),
      "kubelet",
    );
    const plain = { isDeprecated: false, movedToConfigFile: false };
    expect(Object.fromEntries(flags)).toEqual({
      door: { ...plain, type: "string" },
      wait: { ...plain, type: "duration" },
      window: { ...plain, type: "map" },
      floors: { ...plain, type: "int", isDeprecated: true },
      "old-gate": { ...plain, isDeprecated: true },
      paint: { ...plain, type: "list" },
      heat: { type: "bool", isDeprecated: true, movedToConfigFile: true },
    });
  });

  test("spells out the audit flags of both back ends", () => {
    const audit = addFlags('fs.IntVar(&o.Size, fmt.Sprintf("audit-%s-size", name), 0, "")');
    const checkout = checkoutWith({ [`${STAGING}/apiserver/pkg/server/options/audit.go`]: audit });
    expect([...readFlags(checkout, "kube-apiserver").keys()]).toEqual(["door", "audit-log-size", "audit-webhook-size"]);
  });

  test("gives gates and plugins by the values of their constants", () => {
    const checkout = checkoutWith();
    expect(Object.fromEntries(readGates(checkout, "1.41"))).toEqual({ Porch: "ga on locked", TiledRoof: "beta off" });
    expect(Object.fromEntries(readKubeadmGates(checkout, "1.41"))).toEqual({ Ladder: "ga on" });
    expect(readPlugins(checkout)).toEqual(["DoorBell"]);
  });

  test("stops at a name that it cannot read", () => {
    const checkout = checkoutWith({ "plugin/pkg/admission/door-bell/admission.go": "package bell\n" });
    expect(() => readPlugins(checkout)).toThrow("cannot tell what bell.PluginName stands for");
  });
});

test.each([
  ["a new name", undefined, true, { added: "1.41" }],
  ["a name that goes keeps its advice", { note: "Knock." }, false, { removed: "1.41", note: "Knock." }],
  ["a name that went earlier", { removed: "1.30" }, false, { removed: "1.30" }],
  ["a name that returns", { removed: "1.39" }, true, { refusedIn: ["1.39", "1.40"] }],
  ["a drafted removal that did not happen", { removed: "1.41" }, true, {}],
  ["a drafted name that did not ship", { added: "1.41" }, false, undefined],
])("%s", (_, row, isFound, expected) => {
  const found = new Map(isFound ? [["a", true]] : []);
  expect(amend(row ? { a: row } : {}, { minor: "1.41", found }).rows.a).toEqual(expected);
});

test("a drafted stage that did not ship is taken back", () => {
  const [gate] = withStage({ stages: { "1.30": "alpha off", "1.41": "beta on" } }, "alpha off", "1.41");
  expect(gate.stages).toEqual({ "1.30": "alpha off" });
});

describe("the command", () => {
  const same = { door: { type: "string" } };
  const TABLES = {
    releases: { newest: "1.40" },
    flags: {
      "kube-apiserver": same,
      "kube-controller-manager": same,
      "kube-scheduler": same,
      "kube-proxy": { ...same, "boot-id-file": {} },
      kubelet: { gone: {}, moved: {} },
    },
    "feature-gates": { AllAlpha: { stages: {} }, Porch: { stages: { "1.30": "alpha off" } } },
    "kubeadm-gates": {},
    "admission-plugins": { Knocker: {} },
  };

  function generator(files = {}) {
    const checkout = folderWith({ ...SOURCE, "pkg/kubelet/new.go": door.replace('"door"', '"moved"'), ...files });
    const folder = folderWith(
      Object.fromEntries(Object.entries(TABLES).map(([name, rows]) => [`${name}.json`, JSON.stringify(rows)])),
    );
    const command = ["--import", "tsx", "schemas/generator/kubernetes/main.ts", "--tables", folder];
    return {
      run: (minor) => spawnSync(process.execPath, [...command, minor, checkout], { encoding: "utf8" }),
      tables: () =>
        Object.fromEntries(
          Object.keys(TABLES).map((name) => [name, JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"))]),
        ),
    };
  }

  test("adds a minor, and leaves alone what it cannot see", () => {
    const { run, tables } = generator();
    expect(run("1.41").stdout).toContain(
      "kubelet flag moved: left as it was, since it may have moved to pkg/kubelet/new.go",
    );
    expect(tables()).toEqual({
      releases: { newest: "1.41" },
      flags: {
        ...TABLES.flags,
        kubelet: { door: { type: "string", added: "1.41" }, gone: { removed: "1.41" }, moved: {} },
      },
      "feature-gates": {
        AllAlpha: { stages: {} },
        Porch: { stages: { "1.30": "alpha off", "1.41": "ga on locked" } },
        TiledRoof: { added: "1.41", stages: { "1.41": "beta off" } },
      },
      "kubeadm-gates": { Ladder: { added: "1.41", stages: { "1.41": "ga on" } } },
      "admission-plugins": { DoorBell: { added: "1.41" }, Knocker: { removed: "1.41" } },
    });
  });

  test.each([
    ["a minor that skips one", "1.42", {}, "Add 1.41 first"],
    ["a checkout of another minor", "1.40", {}, "holds 1.41, not 1.40"],
    [
      "a list that has moved",
      "1.41",
      { "pkg/kubeapiserver/options/plugins.go": "package options\n" },
      "Found no plugin",
    ],
  ])("writes nothing for %s", (_, minor, files, words) => {
    const { run, tables } = generator(files);
    expect(run(minor)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
    expect(tables()).toEqual(TABLES);
  });
});
