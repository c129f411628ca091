// @ts-check
// What WebGL draws in each frame: its sprites and meshes, and the text in their textures.

/**
 * @typedef {object} Draw One call, with its vertices in the order of its triangles.
 * @property {number} first Its place among the vertices of the frame.
 * @property {number} count
 * @property {number} size How many vertices make one thing, if it draws meshes; 0 for a batch of sprites.
 * @property {boolean} hasTriangles
 * @property {Float32Array | undefined} uv
 * @property {Float32Array | undefined} colour
 * @property {(vertex: number) => Texture | undefined} textureAt
 * @property {number} mesh Stands for its geometry.
 * @property {number} tint Stands for the colour of its material.
 * @property {number} facing The sign of the area of a triangle that is culled, or 0.
 * @property {(x: number, y: number) => number[]} toPixels
 *
 * @typedef {{letterings: Lettering[], sprites: Sprite[] | null}} Target A texture, or the screen.
 */

/** A larger mesh is known by so many of its vertices, and its texture is not read. */
const MESH_VERTICES = 600;

/** @type {Set<Gl>} Those with something pending. */
const busyContexts = new native.Set();
/** @type {Float32Array} */
let positions = new Float32Array();

/**
 * The indexes of a call's vertices. For strips and fans, those of their triangles.
 * @type {(gl: Gl, mode: number, count: number, first: number, type?: number) => ArrayLike<number>}
 */
function indexesOf(gl, mode, count, first, type) {
  const bytes = type && bufferBytes.get(gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING));
  const Indexes = type === gl.UNSIGNED_INT ? Uint32Array : type === gl.UNSIGNED_SHORT ? Uint16Array : Uint8Array;
  const list = type ? new Indexes(/** @type {any} */ (bytes).buffer, first, count) : null;
  const at = (/** @type {number} */ i) => (list ? list[i] : first + i);
  if (mode !== gl.TRIANGLE_STRIP && mode !== gl.TRIANGLE_FAN) return list ?? Uint32Array.from({ length: count }, (_, i) => at(i));
  const corner = (/** @type {number} */ i) => (mode === gl.TRIANGLE_FAN && i % 3 === 0 ? 0 : Math.floor(i / 3) + (i % 3));
  return Uint32Array.from({ length: 3 * Math.max(0, count - 2) }, (_, i) => at(corner(i)));
}

/** @type {(program: Program, name: RegExp) => number[]} */
function uniformLike({ uniforms }, name) {
  for (const [key, [, values]] of uniforms) if (name.test(key)) return values[0].length ? [...values[0]] : values;
  return [];
}

/** @type {(gl: Gl, state: GlState, call: GlCall) => Draw | undefined} */
function readDraw(gl, state, { mode, count, first, type, instances }) {
  const used = gl.getParameter(gl.CURRENT_PROGRAM);
  const program = /** @type {Program} */ (programs.get(used));
  const plan = (program.plan = program.plan === undefined ? planOf(gl, used, program.source) : program.plan);
  if (!plan) throw new native.Error("the program cannot be run again");
  const isTransparent = uniformLike(program, /^u?_?(opacity|alpha)$/i)[0] <= FAINT;
  if (isTransparent || !count || instances === 0 || !gl.getParameter(gl.COLOR_WRITEMASK)[0]) return undefined;
  const isMesh = instances !== undefined || mode < gl.TRIANGLES || gl.isEnabled(gl.DEPTH_TEST);
  const all = indexesOf(gl, mode, count, first, type);
  const isThinned = isMesh && all.length > MESH_VERTICES;
  const indexes = isThinned ? Uint32Array.from({ length: MESH_VERTICES }, (_, i) => all[Math.floor(((i * 0.618034) % 1) * all.length)]) : all;
  const total = indexes.length * (instances ?? 1);
  if (verticesFed + total > MAX_VERTICES) throw new native.Error("too many vertices");
  const data = new Float32Array(4 * total * plan.attributes.length);
  const column = (/** @type {number} */ index) => data.subarray(4 * total * index, 4 * total * (index + 1));
  const buffers = plan.attributes.map(({ place }, index) => gather(gl, place, indexes, instances, column(index)));
  const named = (/** @type {RegExp} */ name) => {
    const index = plan.attributes.findIndex((it) => name.test(it.name));
    return index < 0 ? undefined : column(index);
  };
  const units = plan.sampler ? (program.uniforms.get(plan.sampler)?.[1] ?? [0]).flatMap((it) => (it.length ? [...it] : it)) : [];
  const bound = units.map((unit) => textures.get(state.units[unit] ?? gl));
  // PixiJS keeps the unit second, beside a flag.
  const [slots, slot] = [named(/tex.*(id|index)/i), +plan.attributes.some((it) => it.name.endsWith("AndRound"))];
  const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
  return {
    first: feed(plan, program, state, data, total),
    count: total,
    size: isMesh ? indexes.length : 0,
    hasTriangles: mode >= gl.TRIANGLES && !isThinned,
    uv: named(/uv|tex.*coord/i),
    colour: named(/colou?r$|tint$/i),
    textureAt: (vertex) => bound[slots && bound.length > 1 ? slots[4 * vertex + slot] : 0],
    mesh: digest([first, count], sheetOf(buffers.find(Boolean) ?? used)),
    tint: digest(uniformLike(program, /^(diffuse|u?_?colou?r)$/i).slice(0, 3).map((it) => 255 * it)),
    facing: gl.isEnabled(gl.CULL_FACE) && isMesh ? (gl.getParameter(gl.FRONT_FACE) === gl.CCW ? -1 : 1) * (gl.getParameter(gl.CULL_FACE_MODE) === gl.BACK ? 1 : -1) : 0,
    toPixels: (across, up) => [x + ((across + 1) * width) / 2, y + ((up + 1) * height) / 2],
  };
}

/**
 * The first vertex of each triangle of a batch, in groups that hang together. Two tiles share
 * corners, and differ there in their texture.
 * @type {(draw: Draw, points: number[][]) => number[][]}
 */
function groupsOf({ count, uv, colour, textureAt }, points) {
  const parents = Array.from({ length: count / 3 }, (_, i) => i);
  /** @type {(i: number) => number} */
  const root = (i) => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  /** @type {Map<number, number>} */
  const owners = new native.Map();
  for (let vertex = 0; vertex < 3 * parents.length; vertex++) {
    const [[x, y], own, isPatterned] = [points[vertex], Math.floor(vertex / 3), (textureAt(vertex)?.width ?? 0) > 4];
    const [u, v] = uv && isPatterned ? [uv[4 * vertex], uv[4 * vertex + 1]] : [0, 0];
    const key = digest([64 * x, 64 * y, 4096 * u, 4096 * v, ...(colour?.subarray(4 * vertex, 4 * vertex + 3).map((it) => 255 * it) ?? [])]);
    const other = owners.get(key);
    if (other === undefined) owners.set(key, own);
    else parents[root(own)] = root(other);
  }
  /** @type {Map<number, number[]>} */
  const groups = new native.Map();
  parents.forEach((_, i) => groups.get(root(i))?.push(3 * i) ?? groups.set(root(i), [3 * i]));
  return [...groups.values()];
}

/** @type {(points: number[][]) => Box} */
function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
    [box.right, box.bottom] = [Math.max(box.right, x), Math.max(box.bottom, y)];
  }
  return box;
}

/** @type {(a: number[], b: number[], c: number[]) => number} */
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);

/**
 * The transform from one triangle to another, if the first holds a point.
 * @type {(from: number[][], to: number[][], point: number[]) => Placing | undefined}
 */
function placingAt([p, q, r], to, point) {
  const area = turn(p, q, r);
  if (!area || [turn(point, q, r), turn(p, point, r), turn(p, q, point)].some((part) => part / area < -1e-4)) return undefined;
  const [[a, c, e], [b, d, f]] = [0, 1].map((axis) => {
    const [one, two] = [to[1][axis] - to[0][axis], to[2][axis] - to[0][axis]];
    const [across, down] = [(one * (r[1] - p[1]) - two * (q[1] - p[1])) / area, (two * (q[0] - p[0]) - one * (r[0] - p[0])) / area];
    return [across, down, to[0][axis] - across * p[0] - down * p[1]];
  });
  return { a, b, c, d, e, f };
}

/**
 * Adds one thing of a call to its target: the triangles that begin at some vertices.
 * @type {(draw: Draw, points: number[][], triangles: number[], target: Target) => void}
 */
function paintThing(draw, points, triangles, target) {
  const { uv, colour } = draw;
  const vertices = triangles.flatMap((it) => [it, it + 1, it + 2]).filter((it) => points[it]);
  const [box, texture] = [boxAround(vertices.map((it) => points[it])), draw.textureAt(vertices[0])];
  const alpha = colour ? vertices.reduce((most, it) => Math.max(most, colour[4 * it + 3]), 0) : 1;
  if (alpha <= FAINT || !hasSize(box)) return;
  const texel = (/** @type {number} */ it) => (uv && texture ? [uv[4 * it] * texture.width, uv[4 * it + 1] * texture.height] : [0, 0]);
  const part = boxAround(vertices.map(texel));
  const isUpright = vertices.length === 6 && Math.abs(turn(points[vertices[0]], points[vertices[1]], points[vertices[2]])) > 0.99 * areaOf(box);
  const isUnder = (/** @type {Lettering} */ it) => encloses(box, it.box, (it.box.bottom - it.box.top) / 4);
  if (!draw.size && isUpright && alpha > 0.96 && target.letterings.some(isUnder)) {
    const isOpaque = !texture || texture.width <= 4 || (texture.source && isOpaquePart(texture.source, wireBox(part)));
    if (isOpaque) target.letterings = target.letterings.filter((it) => !isUnder(it));
  }
  /** @type {<T extends {box: Box}>(mark: T) => T[]} */
  const carried = (mark) => {
    const { left, top } = middleOf(overlap(mark.box, part));
    for (const it of draw.hasTriangles && hasSize(overlap(mark.box, part)) ? triangles : []) {
      const to = points.slice(it, it + 3);
      const placing = to.every(Boolean) && turn(to[0], to[1], to[2]) * draw.facing <= 0 && placingAt([it, it + 1, it + 2].map(texel), to, [left, top]);
      if (placing) return [{ ...mark, box: transformed(placing, mark.box) }];
    }
    return [];
  };
  const written = texture?.letterings.filter((it) => showsLettering(part, it)) ?? [];
  for (const lettering of written.flatMap(carried)) target.letterings.push({ ...lettering, ink: [] });
  if (texture?.sprites) for (const sprite of texture.sprites.flatMap(carried)) target.sprites?.push(sprite);
  if (texture?.sprites?.length || written.some((it) => isWriting(it, overlap(it.box, part), part.right - part.left))) return;
  const sheet = draw.size ? draw.mesh : texture ? sheetOf(texture) : 0;
  const tint = colour ? [...colour.subarray(4 * vertices[0], 4 * vertices[0] + 3)].map((it) => 255 * it) : [];
  const frame = texture && texture.width > 4 ? [sheetOf(texture), texture.version, part.left, part.top] : [vertices.length];
  target.sprites?.push({ box, sheet, look: digest([sheet, ...frame, ...tint], draw.tint) });
}

/** @type {(draw: Draw, target: Target) => void} */
function paintDraw(draw, target) {
  /** @type {number[][]} What is behind the camera leaves a hole. */
  const points = [];
  for (let vertex = 0; vertex < draw.count; vertex++) {
    const [x, y, z, w] = positions.subarray(4 * (draw.first + vertex));
    if (!draw.size || (w > 0 && z <= w)) points[vertex] = draw.toPixels(x / w, y / w);
  }
  const instance = (/** @type {number} */ n) => Array.from({ length: Math.ceil(draw.size / 3) }, (_, i) => n * draw.size + 3 * i);
  const things = draw.size ? Array.from({ length: draw.count / draw.size }, (_, n) => instance(n)) : groupsOf(draw, points);
  for (const triangles of things) paintThing(draw, points, triangles, target);
}

/** @typedef {{mode: number, count: number, first: number, type?: number, instances?: number}} GlCall */

/** @type {WeakMap<object, Target & {frame: number}>} What each context has on screen. */
const screens = new WeakMap();

/**
 * Takes a call that is about to draw or, with no call, to clear.
 * @type {(gl: Gl, call?: GlCall) => void}
 */
function followDraw(gl, call) {
  const state = glStates.get(gl);
  if (!state) return;
  busyContexts.add(gl);
  const [framebuffer, frame] = [gl.getParameter(gl.FRAMEBUFFER_BINDING), frameNumber];
  const screen = screens.get(gl) ?? { letterings: [], sprites: [], frame };
  screens.set(gl, screen);
  const target = framebuffer ? textureOf(framebuffer) : screen;
  const empty = () => Object.assign(target, { letterings: [], sprites: [] });
  if (target === screen && screen.frame !== frame) state.pending.push(empty);
  if (target === screen) screen.frame = frame;
  try {
    const draw = call && readDraw(gl, state, call);
    if (draw) state.pending.push(() => paintDraw(draw, target));
    else if (!call && !gl.isEnabled(gl.SCISSOR_TEST)) state.pending.push(empty);
  } catch {
    state.pending.push(() => (target.sprites = null));
  }
}

/** Works out what the calls since the last frame have left on each canvas. */
function readDraws() {
  if (!busyContexts.size) return;
  positions = takePositions();
  for (const gl of busyContexts) {
    busyContexts.delete(gl);
    for (const happen of glStates.get(gl)?.pending.splice(0) ?? []) happen();
    const [surface, { letterings, sprites }, { width, height }] = [surfaceOf(gl), screens.get(gl) ?? /** @type {Target} */ ({ letterings: [], sprites: null }), gl.canvas];
    const upright = { a: width / gl.drawingBufferWidth, b: 0, c: 0, d: -height / gl.drawingBufferHeight, e: 0, f: height };
    /** @type {<T extends {box: Box}>(mark: T) => T} */
    const placed = (mark) => ({ ...mark, box: transformed(upright, mark.box) });
    const written = () => encode(surface.letterings.map(({ text, box }) => [text, wireBox(box)]));
    const [before, wasChanged] = [written(), surface.changed];
    surface.letterings = [];
    for (const { text, box, stack } of letterings.map(placed)) addLettering(surface, gl, text, box, stack);
    surface.changed = wasChanged || before !== written();
    const isWhole = !!sprites && sprites.length <= MAX_SPRITES;
    surface.drawing = { frame: frameNumber, sprites: sprites?.map(placed) ?? [], covered: Infinity, isWhole, run: 0 };
  }
}
