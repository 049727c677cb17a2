// Where each node is drawn and how brightly, gliding towards where the layout and filters want it.
// It is kept in one texture that every mesh reads, so a frame uploads sixteen bytes a node.

import { DataTexture, FloatType, RGBAFormat } from "../vendor/3d-force-graph.js";

export const LIGHT = { hidden: 0, dimmed: 0.25, plain: 1, lit: 2 };

const WIDTH = 256;
const NEAR_ENOUGH = [0.05, 0.05, 0.05, 0.01];

export const READ_BODY = `
  uniform highp sampler2D bodies;
  uniform float focal;
  uniform float range;
  uniform float depth;

  vec4 bodyAt(float index) {
    return texelFetch(bodies, ivec2(int(index) % ${WIDTH}, int(index) / ${WIDTH}), 0);
  }

  // Far off, lines and glows lie on one another, and would add up to white.
  float nearness(float away) {
    return clamp(1.25 * focal / away - 0.1, 0.2, 1.0);
  }

  // What lies behind the point that the camera looks at fades, and so does what brushes past it.
  float clearness(float away) {
    float behind = smoothstep(-0.25, 1.2, (away - range) / depth);
    return (1.0 - 0.62 * behind) * smoothstep(0.1, 0.45, away / range);
  }`;

export class Bodies {
  /** A node that `before` lacks grows out of its anchor. */
  constructor(nodes, before) {
    const height = Math.ceil((nodes.length + 1) / WIDTH);
    this.nodes = nodes;
    this.indexes = new Map(nodes.map((node, index) => [node.id, index]));
    this.values = new Float32Array(4 * WIDTH * height);
    this.texture = new DataTexture(this.values, WIDTH, height, RGBAFormat, FloatType);
    nodes.forEach((node, index) => {
      const { x, y, z } = node.anchor ?? node;
      this.values.set(before?.of(node) ?? [x, y, z, LIGHT.hidden], 4 * index);
    });
    before?.texture.dispose();
  }

  /** Its x, y, z and light. */
  of(node) {
    const index = this.indexes.get(node.id);
    return index === undefined ? undefined : this.values.subarray(4 * index, 4 * index + 4);
  }

  /** Goes `share` of the way that is left, and says whether any still is. */
  glide(share, lightOf) {
    let isMoving = false;
    this.nodes.forEach((node, index) => {
      [node.x, node.y, node.z, lightOf(node)].forEach((goal, part) => {
        const left = (goal - this.values[4 * index + part]) * (1 - share);
        const isThere = Math.abs(left) < NEAR_ENOUGH[part];
        this.values[4 * index + part] = isThere ? goal : goal - left;
        isMoving ||= !isThere;
      });
    });
    this.texture.needsUpdate = true;
    return isMoving;
  }
}
