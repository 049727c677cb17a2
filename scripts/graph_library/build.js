// Writes NeuraVault's vendor folder from the versions in package-lock.json.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const VENDOR = join(HERE, "../../becki_server/web/neuravault/vendor");
const FONT = "node_modules/@fontsource-variable/inter";

const EXPORTS = `
  export { default as ForceGraph3D } from "3d-force-graph";
  export {
    BufferAttribute, BufferGeometry, CanvasTexture, DataTexture, DoubleSide, FloatType, Mesh,
    RGBAFormat, ShaderMaterial, Spherical, Vector2, Vector3,
  } from "three";`;

// The page uses none of these. ngraph compiles code from strings, and the tooltip takes HTML.
const LEFT_OUT = {
  "ngraph.forcelayout": "export default null",
  "ngraph.graph": "export default null",
  "float-tooltip": "export default class { content() {} }",
  "three/webgpu": "export const WebGPURenderer = null",
};

const forStrictPolicy = {
  name: "for-strict-policy",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) =>
      Object.hasOwn(LEFT_OUT, path) ? { path, namespace: "left-out" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "left-out" }, ({ path }) => ({
      contents: LEFT_OUT[path],
    }));
    // The policy refuses their <style> tags, which dress nothing that the page shows.
    bundler.onLoad({ filter: /(3d-force-graph|three-render-objects)\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^styleInject\(\w+\);$/m, ""),
    }));
  },
};

function licenceOf(folder) {
  const read = (name) => readFileSync(join(HERE, folder, name), "utf8");
  const { name, version } = JSON.parse(read("package.json"));
  const file = readdirSync(join(HERE, folder)).find((own) => /^licen[cs]e/i.test(own));
  if (!file) throw new Error(`${name} comes with no licence.`);
  return `==== ${name} ${version} ====\n\n${read(file).replaceAll("\r", "").trim()}\n`;
}

const { outputFiles, metafile } = await build({
  stdin: { contents: EXPORTS, resolveDir: HERE },
  absWorkingDir: HERE,
  banner: { js: "// Built by scripts/graph_library. Its licences are in LICENSES.txt." },
  bundle: true,
  format: "esm",
  legalComments: "none",
  metafile: true,
  minify: true,
  plugins: [forStrictPolicy],
  target: "es2022",
  write: false,
});

const bundled = Object.keys(Object.values(metafile.outputs)[0].inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const files = {
  "3d-force-graph.js": outputFiles[0].contents,
  "LICENSES.txt": [...new Set([...bundled, FONT])].sort().map(licenceOf).join("\n"),
  "inter.woff2": readFileSync(join(HERE, FONT, "files/inter-latin-wght-normal.woff2")),
};
files.SHA256SUMS = Object.entries(files)
  .map(([name, content]) => `${createHash("sha256").update(content).digest("hex")}  ${name}\n`)
  .join("");

rmSync(VENDOR, { recursive: true, force: true });
mkdirSync(VENDOR, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(VENDOR, name), content);
