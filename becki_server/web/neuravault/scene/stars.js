// The nodes: each its kind's shape, in a glow.

import { COLOURS, LOOKS, SHAPE_SIDE, isPast, lookOf } from "../looks.js";
import { CanvasTexture } from "../vendor/3d-force-graph.js";
import { READ_BODY } from "./bodies.js";
import { Sheet, rgb } from "./sheet.js";

const SHAPES = Object.values(LOOKS);
const CELL = 128;
// A shape takes this share of its cell, so that a small one does not blur into the next.
const FILLED = "0.7";
// In radii of the shape.
const GLOW = "4.2";
const [FEWEST_PIXELS, MOST_PIXELS] = [2.2, 18];

const vertexShader = `${READ_BODY}
  attribute vec4 star;
  attribute vec3 tint;
  varying vec2 offset;
  varying vec3 colour;
  varying vec3 look;

  void main() {
    vec4 body = bodyAt(star.x);
    vec4 seen = modelViewMatrix * vec4(body.xyz, 1.0);
    float pixels = clamp(star.y * focal / -seen.z, ${FEWEST_PIXELS}, ${MOST_PIXELS}.0);
    float lit = max(body.w - 1.0, 0.0);
    pixels *= smoothstep(0.0, 0.25, body.w) * (0.7 + 0.3 * min(body.w, 1.0));
    offset = vec2(2.0 * position.x - 1.0, position.y) * ${GLOW};
    seen.xy += offset * pixels * -seen.z / focal;
    gl_Position = projectionMatrix * seen;
    colour = tint;
    float glow = star.w * mix(star.w > 1.0 ? 1.0 : nearness(-seen.z), 1.5, lit);
    look = vec3(star.z, glow, min(body.w, 1.0) * max(clearness(-seen.z), lit));
  }`;

const fragmentShader = `
  uniform sampler2D shapes;
  varying vec2 offset;
  varying vec3 colour;
  varying vec3 look;

  void main() {
    vec2 cell = offset * 0.5 * ${FILLED} + 0.5;
    float inside = step(max(abs(offset.x), abs(offset.y)), 1.25);
    cell.x = (look.x + cell.x) / ${SHAPES.length}.0;
    float shape = inside * texture2D(shapes, cell, -0.6).a;
    float away = length(offset);
    float glow = look.y * (0.22 * exp(-0.75 * away * away) + 0.44 * exp(-0.7 * away));
    glow *= smoothstep(${GLOW}, 0.5 * ${GLOW}, away);
    vec3 core = mix(colour, vec3(1.0), min(look.y, 1.2) * 0.55 * exp(-2.6 * away * away));
    vec3 deep = colour * colour;
    gl_FragColor = vec4(core * shape + deep * glow * (1.0 - shape), 0.85 * shape) * look.z;
  }`;

function drawShapes() {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [CELL * SHAPES.length, CELL];
  const pen = canvas.getContext("2d");
  const [scale, margin] = [(CELL * FILLED) / SHAPE_SIDE, (CELL * (1 - FILLED)) / 2];
  SHAPES.forEach(({ shape }, at) => {
    pen.setTransform(scale, 0, 0, scale, CELL * at + margin, margin);
    pen.fill(new Path2D(shape), "evenodd");
  });
  return new CanvasTexture(canvas);
}

function sizeOf(node) {
  if (node.kind === "project") return 7 + 0.9 * Math.sqrt(node.members.length);
  const size = 4.6 + 0.7 * Math.sqrt(Math.min(node.neighbours.size, 25)) + (node.pinned ? 1.5 : 0);
  return isPast(node) ? 0.75 * size : size;
}

/** Its shape's radius on the screen, where one unit of its place takes `scale` pixels. */
export const pixelsOf = (node, scale) =>
  Math.min(Math.max(sizeOf(node) * scale, FEWEST_PIXELS), MOST_PIXELS);

export class Stars extends Sheet {
  constructor(uniforms) {
    super({ vertexShader, fragmentShader }, { ...uniforms, shapes: { value: drawShapes() } }, 2);
  }

  set(bodies) {
    const strip = (node, index) => {
      const look = lookOf(node.kind);
      const glow = isPast(node) ? 0 : node.kind === "project" ? 2 : node.inferred ? 0.7 : 1;
      return {
        steps: 1,
        star: [index, sizeOf(node), SHAPES.indexOf(look), glow],
        tint: rgb(isPast(node) ? COLOURS.muted : look.colour),
      };
    };
    this.setStrips(bodies.nodes.map(strip));
  }
}
