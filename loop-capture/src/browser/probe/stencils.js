// @ts-check
// What a `clip-path` hides inside the box that clips.js puts around it.

/** @type {Stencil[]} */
const NO_STENCILS = [];

/** @type {(path: Path2D, rule: string, box: Box) => Stencil} */
const outside = (path, rule, box) => (x, y) =>
  !scratchContext().isPointInPath(path, x - box.left, y - box.top, rule === "evenodd" ? rule : "nonzero");

/** An SVG `<clipPath>`. @type {(element: Element, address: string, box: Box) => Stencil | null} */
function referredStencil(element, address, box) {
  const id = /^"#(.*)"$/.exec(address)?.[1];
  const clip = id && /** @type {Document} */ (element.getRootNode()).getElementById(id);
  if (!(clip instanceof SVGClipPathElement)) return id ? null : UNREAD;
  const shapes = /** @type {SVGGeometryElement[]} */ ([...clip.children]);
  if (!shapes.every((it) => it instanceof SVGGeometryElement)) return UNREAD;
  const corner = new DOMMatrix().translate(box.left, box.top);
  const space =
    clip.getAttribute("clipPathUnits") === "objectBoundingBox"
      ? corner.scale(box.right - box.left, box.bottom - box.top)
      : DOMMatrix.fromMatrix((element instanceof SVGGraphicsElement && element.getScreenCTM()) || corner);
  const moves = (/** @type {Element} */ it) => new DOMMatrix(native.style(it).transform);
  const inverses = shapes.map((it) => space.multiply(moves(clip)).multiply(moves(it)).inverse());
  return (x, y) => !shapes.some((shape, i) => shape.isPointInFill(inverses[i].transformPoint({ x, y })));
}

/** @type {(twin: Twin, box: Box) => Stencil | null} */
function pathStencil({ node, style }, box) {
  const [, shape, inside] = /^(\w+)\((.*)\)/.exec(style.clipPath) ?? [];
  const bounds = pathOf(style.clipPath, box);
  const isKnown = !!bounds && !Object.values(bounds).some(Number.isNaN);
  if (!shape || (shape === "inset" && isKnown)) return null;
  // A shape is given for the box as it was before it was turned or scaled.
  if (node instanceof HTMLElement && Math.abs(node.offsetWidth - (box.right - box.left)) > 0.1 * node.offsetWidth + 1) return UNREAD;
  if (shape === "url") return referredStencil(/** @type {Element} */ (node), inside, box);
  const [rule] = inside.split(",");
  if (shape === "path") return outside(new Path2D(/"(.*)"/.exec(inside)?.[1]), rule, box);
  if (!isKnown) return UNREAD;
  if (shape === "polygon") return outside(new Path2D(`M${cornersOf(inside, box).join("L")}`), rule, NOWHERE);
  const { left, top, right, bottom } = bounds;
  return (x, y) => Math.hypot((2 * x - left - right) / (right - left), (2 * y - top - bottom) / (bottom - top)) > 1;
}

/** Those of an element's shapes that are no boxes. @type {(twin: Twin, box: Box) => Stencil[]} */
function stencilsOf(twin, box) {
  return [pathStencil(twin, box), twin.style.maskImage === "none" ? null : maskStencil(twin.style, box)].filter((it) => !!it);
}
