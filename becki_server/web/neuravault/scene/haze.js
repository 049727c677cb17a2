// A cloud round each project, and a red one over each cluster of dead ends.

import { READ_BODY } from "./bodies.js";
import { radiusOf } from "./layout.js";
import { Sheet, rgb } from "./sheet.js";

const PROJECT_TINTS = ["#5b45d6", "#2a63c8", "#7440d0", "#1f7f9c", "#4050e0"].map(rgb);
const WARNING = rgb("#ff4060");

const vertexShader = `${READ_BODY}
  attribute vec3 cloud;
  attribute vec3 tint;
  varying vec2 offset;
  varying vec3 colour;

  void main() {
    vec4 body = bodyAt(cloud.x);
    vec4 seen = modelViewMatrix * vec4(body.xyz, 1.0);
    offset = vec2(2.0 * position.x - 1.0, position.y);
    seen.xy += offset * cloud.y * step(0.01, body.w);
    gl_Position = projectionMatrix * seen;
    colour = tint * cloud.z * min(body.w, 1.0) * smoothstep(0.0, cloud.y, -seen.z);
  }`;

const fragmentShader = `
  varying vec2 offset;
  varying vec3 colour;

  void main() {
    float away = length(offset);
    gl_FragColor = vec4(colour * exp(-3.5 * away * away) * smoothstep(1.0, 0.55, away), 0.0);
  }`;

export class Haze extends Sheet {
  constructor(uniforms) {
    super({ vertexShader, fragmentShader }, uniforms, 0);
  }

  set(bodies, clusters) {
    const cloud = (node, radius, strength, tint) => ({
      steps: 1,
      cloud: [bodies.indexes.get(node.id), radius, strength],
      tint,
    });
    const anchors = bodies.nodes
      .filter((node) => node.kind === "project")
      .sort((one, other) => radiusOf(other) - radiusOf(one));
    this.setStrips([
      ...anchors.map((node, at) =>
        cloud(node, 1.75 * radiusOf(node), 0.4, PROJECT_TINTS[at % PROJECT_TINTS.length]),
      ),
      ...clusters.flatMap(({ nodes }) =>
        nodes.map((node) => cloud(node, 52, 0.17 / Math.sqrt(nodes.length), WARNING)),
      ),
    ]);
  }
}
