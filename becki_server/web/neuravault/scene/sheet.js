// Many small strips in one mesh, which is one draw call however many there are.

import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Mesh,
  ShaderMaterial,
} from "../vendor/3d-force-graph.js";

export const rgb = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

export class Sheet extends Mesh {
  /** The shaders give premultiplied colours: an alpha of 0 adds light, and 1 covers. */
  constructor(shaders, uniforms, renderOrder) {
    const material = new ShaderMaterial({
      ...shaders,
      uniforms,
      depthTest: false,
      depthWrite: false,
      premultipliedAlpha: true,
      side: DoubleSide,
      transparent: true,
    });
    super(new BufferGeometry(), material);
    Object.assign(this, { renderOrder, frustumCulled: false, visible: false });
  }

  /**
   * Each strip is `{steps, ...attributes}`, an attribute being up to four numbers. A vertex's
   * `position` is how far along its strip it is, from 0 to 1, and its side, -1 or 1.
   */
  setStrips(strips) {
    this.geometry.dispose();
    this.geometry = new BufferGeometry();
    this.visible = strips.length > 0;
    if (!this.visible) return;

    const { steps: _, ...sample } = strips[0];
    const count = strips.reduce((sum, { steps }) => sum + 2 * (steps + 1), 0);
    const attribute = (name, size) => {
      const values = new Float32Array(count * size);
      this.geometry.setAttribute(name, new BufferAttribute(values, size));
      return values;
    };
    const positions = attribute("position", 3);
    const columns = Object.entries(sample).map(([name, own]) => [
      name,
      attribute(name, own.length),
    ]);
    const triangles = [];
    let vertex = 0;
    for (const strip of strips) {
      for (let own = 0; own < 2 * (strip.steps + 1); own++, vertex++) {
        positions.set([(own >> 1) / strip.steps, own % 2 ? 1 : -1], 3 * vertex);
        for (const [name, values] of columns) values.set(strip[name], strip[name].length * vertex);
        if (own > 1) triangles.push(vertex - 2, vertex - 1, vertex);
      }
    }
    this.geometry.setIndex(triangles);
  }
}
