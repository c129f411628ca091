// @ts-check
// What lies behind an opaque cover. Hit testing cannot tell: it ends at the viewport's edge, and
// passes through `pointer-events: none`.

/** A cover is a floating element, or one this many levels inside it. */
const COVER_DEPTH = 2;
const PICTURES = /^(img|video|canvas)$/;
const SHAPES = /^(rect|circle|ellipse|polygon|path)$/;
/** Covers are looked up by the bands of the screen that they reach into, which are so high. */
const BAND = 256;

/** @type {Set<Twin>} */
const covers = new native.Set();
/** @type {Set<Twin>} Nodes that a cover lies over, wholly or in part. */
const covered = new native.Set();

/** Whether a shape is filled, in a drawing that has text for it to hide. @param {Twin} twin */
function isOpaqueShape({ node, style }) {
  if (!(node instanceof SVGGeometryElement) || !node.ownerSVGElement?.getElementsByTagName("text").length) return false;
  return style.fill.startsWith("rgb") && rgba(style.fill)[3] * +style.fillOpacity >= 255 * OPAQUE && style.mixBlendMode === "normal";
}

/**
 * Whether an element would hide what is behind it. A picture is looked into only once something is.
 * @param {Twin} twin
 */
function isCover(twin) {
  const { painted, setting, box, styles } = sightOf(twin);
  if (!painted || setting.opacity < OPAQUE || setting.inked || setting.blur || setting.deferred || !hasSize(box, 8)) return false;
  if (PICTURES.test(twin.tag)) return true;
  if (SHAPES.test(twin.tag)) return isOpaqueShape(twin);
  if (!styles.floats && styles.background[3] < 255 * OPAQUE && styles.backgroundImage === "none") return false;
  let floats = styles.zIndex !== "auto" || styles.position === "sticky" || (!!twin.parent?.styles?.display.endsWith("grid") && twin.style.gridRowStart !== "auto");
  for (let at = twin, depth = 0; at.parent && depth <= COVER_DEPTH && !floats; at = at.parent, depth++) {
    floats = stylesOf(at).floats;
  }
  return floats && mayBeOpaque(twin.style) && twin.style.maskImage === "none";
}

/**
 * The `::before` or `::after` that lies over all of an element, or of the viewport, and may hide it, if it has one.
 * @type {(twin: Twin, styles: Styles, box: Box) => Veil | null}
 */
function veilOf(twin, { hasBefore, hasAfter, mayBeVeiled, position }, box) {
  if (!mayBeVeiled) return null;
  const element = /** @type {Element} */ (twin.node);
  for (const origin of ["::after", "::before"]) {
    if (!(origin === "::after" ? hasAfter : hasBefore)) continue;
    const style = native.style(element, origin);
    const isFixed = style.position === "fixed";
    if (!(isFixed || (style.position === "absolute" && position !== "static")) || style.display === "none" || style.visibility !== "visible") continue;
    const level = parseInt(style.zIndex) || 0;
    if (level < 0 || +style.opacity < OPAQUE || !mayBeOpaque(style)) continue;
    const isPlain = [style.transform, style.translate, style.scale, style.clipPath, style.maskImage].every((it) => it === "none");
    const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(parseFloat);
    const { clientWidth, clientHeight } = isFixed ? (document.scrollingElement ?? document.documentElement) : element;
    const inside = boxAt(0, 0, clientWidth || box.right - box.left, clientHeight || box.bottom - box.top);
    const own = boxAt(left, top, width, height);
    const stencil = isPlain && encloses(own, inside) && groundStencil(style, shifted(own, box.left, box.top));
    // What is positioned, and has no level, is painted after a `::before` and before an `::after`.
    if (stencil && (!isFixed || stencil === SOLID)) return { level: origin === "::after" ? level + 0.5 : level, stencil, isFixed };
  }
  return null;
}

/** Whether an element is painted over a veil, or may be beside it. @type {(twin: Twin, veil: Veil) => boolean} */
function risesAbove(twin, veil) {
  const { position, zIndex, holdsFixed, isCutOut, opacity, floats } = stylesOf(twin);
  if (floats && !veil.isFixed) return true;
  if ((parseInt(zIndex) || 0) < veil.level) return false;
  const { backdropFilter, animationName, isolation, willChange } = twin.style;
  const isGrouped = backdropFilter !== "none" || animationName !== "none" || isolation !== "auto" || willChange !== "auto";
  return position !== "static" || zIndex !== "auto" || holdsFixed || isCutOut || opacity < 1 || isGrouped;
}

/**
 * Where a node's exposed part was when it was last read, allowing for scrolling since.
 * @param {Twin} twin
 */
function onScreen(twin) {
  return twin.scroller ? shifted(twin.exposed, -view().x, -view().y) : twin.exposed;
}

/**
 * The points of a node's plane that are behind a cover wherever scrolling can take them.
 * @type {(cover: Twin, twin: Twin) => Box}
 */
function coveredPart(cover, { scroller }) {
  const own = onScreen(cover);
  if (!scroller ? !cover.scroller : scroller.owner === cover.scroller?.owner) return own;
  const { left, top, right, bottom } = cover.scroller?.owner ? overlap(own, cover.scroller.port) : own;
  if (!scroller || !hasSize(overlap({ left, top, right, bottom }, scroller.port))) return scroller ? NOWHERE : { left, top, right, bottom };
  // Past the edge of its port, a point is out of sight too.
  const { travel, port } = scroller;
  return {
    left: left <= port.left + 1 ? -Infinity : left - travel.left,
    top: top <= port.top + 1 ? -Infinity : top - travel.top,
    right: right >= port.right - 1 ? Infinity : right - travel.right,
    bottom: bottom >= port.bottom - 1 ? Infinity : bottom - travel.bottom,
  };
}

/**
 * What is outside a cover though inside its box: that may be turned, rounded, or cut to a shape.
 * @type {(cover: Twin) => Stencil}
 */
function besideStencil(cover) {
  const [{ box, setting }, { node, style }] = [sightOf(cover), cover];
  if (!(node instanceof HTMLElement)) return joined(setting.stencils);
  const turn = lineOf(cover).reduce((outer, it) => turnOf(it, outer), new DOMMatrix());
  const isTurned = Math.abs(turn.b) > 0.01;
  const back = new DOMMatrix(isTurned ? [turn.a, turn.b, turn.c, turn.d, 0, 0] : undefined).inverse();
  const [width, height] = isTurned ? [node.offsetWidth, node.offsetHeight] : sidesOf(box);
  const corners = [style.borderTopLeftRadius, style.borderTopRightRadius, style.borderBottomLeftRadius, style.borderBottomRightRadius];
  const radii = corners.map((it) => Math.min(lengthIn(partsOf(it, " ")[0], Math.min(width, height)) || 0, width / 2, height / 2));
  /** @type {Stencil} */
  const beyondEdge = (x, y) => {
    const own = back.transformPoint({ x: x - (box.left + box.right) / 2, y: y - (box.top + box.bottom) / 2 });
    const radius = radii[+(own.x > 0) + 2 * +(own.y > 0)];
    const past = [Math.abs(own.x) - width / 2, Math.abs(own.y) - height / 2].map((it) => Math.max(0, it + radius));
    return Math.hypot(...past) > radius + 1;
  };
  // Its own veil is over it, and cuts nothing away.
  const shapes = setting.stencils.filter((it) => it !== setting.veil?.stencil);
  return joined(isTurned || radii.some((it) => it > CELL / 2) ? [beyondEdge, ...shapes] : shapes);
}

/** @type {WeakMap<Sight, Stencil>} */
const coverStencils = new WeakMap();

/** Where a cover is opaque, within its shape. @type {(cover: Twin) => Stencil} */
function coverStencil(cover) {
  const known = coverStencils.get(sightOf(cover));
  if (known) return known;
  const [opaque, beside] = [opacityStencil(cover), besideStencil(cover)];
  /** @type {Stencil} */
  const stencil = (x, y) => {
    const [hides, isBeside] = [opaque(x, y), beside(x, y)];
    return hides === false || isBeside ? false : isBeside === false ? hides : undefined;
  };
  coverStencils.set(sightOf(cover), stencil);
  return stencil;
}

/** What a cover hides of a node. @type {(cover: Twin, twin: Twin) => Stencil} */
function hiddenBy(cover, twin) {
  if (cover.tag === "canvas" && !twin.tag) glazes.add(cover);
  const [stencil, { left, top, right, bottom }] = [coverStencil(cover), coveredPart(cover, twin)];
  const { box } = sightOf(cover);
  /** A point that is scrolled out of view would come to the cover's middle. @type {(at: number, from: number, to: number) => number} */
  const into = (at, from, to) => (at >= from && at < to ? at : (from + to) / 2);
  return (x, y) =>
    x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1 && stencil(into(x, box.left, box.right), into(y, box.top, box.bottom));
}

/** @type {(cover: Twin, twin: Twin) => boolean} */
const spans = (cover, twin) => encloses(coveredPart(cover, twin), onScreen(twin));

/** A text may be covered in part, and anything else only wholly. @type {(cover: Twin, twin: Twin, isText: boolean) => boolean} */
function liesOver(cover, twin, isText) {
  const [part, own] = [coveredPart(cover, twin), onScreen(twin)];
  return encloses(part, own) || (isText && hasSize(overlap(part, own), 4));
}

/**
 * Gives, for a node, those of some covers that may lie over it.
 * @type {(all: Twin[]) => (twin: Twin) => Twin[]}
 */
function coverIndex(all) {
  if (all.length <= 16) return () => all;
  /** @type {Map<number, Twin[]>} */
  const bands = new native.Map();
  /** @type {Twin[]} */
  const everywhere = [];
  for (const cover of all) {
    const { top, bottom } = onScreen(cover);
    if (!cover.scroller || bottom - top > 64 * BAND) everywhere.push(cover);
    else for (let band = Math.floor(top / BAND); band <= bottom / BAND; band++) bands.get(band)?.push(cover) ?? bands.set(band, [cover]);
  }
  return (twin) => {
    const { top, bottom } = onScreen(twin);
    const port = twin.scroller?.owner && twin.scroller.port;
    // What covers all of a pane also covers what is scrolled out of that.
    const near = new native.Set(port ? bands.get(Math.floor((port.top + port.bottom) / 2 / BAND)) : undefined);
    for (let band = Math.floor(top / BAND); band <= (twin.tag ? top : bottom) / BAND; band++) bands.get(band)?.forEach((it) => near.add(it));
    return near.size ? [...everywhere, ...near] : everywhere;
  };
}

/** @param {Twin} twin */
function lineOf(twin) {
  const line = [];
  for (let at = /** @type {Twin | null} */ (twin); at; at = at.parent) line.push(at);
  return line.reverse();
}

/**
 * The level at which a branch is painted among its siblings: that of its outermost stacking context.
 * @param {Twin[]} branch
 */
function levelOf(branch) {
  const elements = branch.filter((twin) => twin.tag);
  if (elements.some((twin) => sightOf(twin).topLayer)) return Infinity;
  let level = -0.5;
  for (const twin of elements) {
    const { position, zIndex, opacity, transform, isolation } = twin.style;
    const ordered = position !== "static" || /flex|grid/.test(twin.parent?.style.display ?? "");
    if (ordered && zIndex !== "auto") return +zIndex;
    if (/fixed|sticky/.test(position) || +opacity < 1 || transform !== "none" || isolation !== "auto") return 0;
    if (position !== "static") level = 0;
  }
  return level;
}

/** @type {(cover: Twin, twin: Twin) => boolean} */
function paintsAbove(cover, twin) {
  const [upper, lower] = [lineOf(cover), lineOf(twin)];
  let fork = 0;
  while (fork < upper.length && upper[fork] === lower[fork]) fork++;
  if (fork === upper.length || fork === lower.length) return false;
  if (upper[fork - 1].node instanceof SVGElement && upper[fork - 1].tag !== "foreignobject") return upper[fork].rank > lower[fork].rank;
  const [above, below] = [levelOf(upper.slice(fork)), levelOf(lower.slice(fork))];
  if (above !== below) return above > below;
  // In the flow, text is painted over every background but that of an item of a grid.
  const isLayered = above !== -0.5 || PICTURES.test(cover.tag) || !!upper[fork - 1].styles?.display.endsWith("grid");
  return isLayered && (upper[fork].order - lower[fork].order || upper[fork].rank - lower[fork].rank) > 0;
}

/** The `position` that keeps a cover in place while a node is scrolled, if any does. @type {(cover: Twin, twin: Twin) => string | undefined} */
function pinOf(cover, twin) {
  const shared = lineOf(twin);
  const positions = lineOf(cover).map((it, depth) => (it === shared[depth] ? undefined : it.styles?.position));
  return positions.findLast((it) => it === "sticky" || it === "fixed");
}

/** @type {(twin: Twin) => Twin[]} */
let coversNear = () => [];

/** The covers that are painted over a node. @type {(twin: Twin, isText: boolean) => Twin[]} */
function coversOver(twin, isText) {
  if (!covers.size || (twin.tag ? twin : twin.parent)?.sight?.setting.deferred) return NO_TWINS;
  let over = NO_TWINS;
  for (const cover of coversNear(twin)) {
    if (cover === twin || !covers.has(cover) || !liesOver(cover, twin, isText)) continue;
    // The layout may have moved it since it was read.
    if (cover.read !== frameNumber) placeElement(cover);
    // Scrolling takes things out from under what is sticky.
    if (liesOver(cover, twin, isText) && paintsAbove(cover, twin) && pinOf(cover, twin) !== "sticky") over = [...over, cover];
  }
  return over;
}

/**
 * Brings the covers up to date with the nodes just read, and gives the other nodes that may have
 * been covered or uncovered.
 * @param {Set<Twin>} read
 */
function disturbedByCovers(read) {
  const placed = [];
  for (const twin of read) {
    if (twin.tag && twin.shown && isCover(twin)) {
      covers.add(twin);
      placed.push(twin);
    } else {
      covers.delete(twin);
    }
  }
  const disturbed = [];
  /** @type {(cover: Twin, twin: Twin) => boolean} */
  const hasChanged = (cover, twin) => {
    if (covers.has(cover) && cover.read !== frameNumber) placeElement(cover);
    return !covers.has(cover) || read.has(cover) || !liesOver(cover, twin, !twin.tag);
  };
  for (const twin of covered) if (twin.covers.some((cover) => hasChanged(cover, twin))) disturbed.push(twin);
  if (placed.length && read.size < mirrored.size) {
    const near = coverIndex(placed);
    for (const twin of mirrored) {
      if (twin.shown && near(twin).some((cover) => liesOver(cover, twin, !twin.tag))) disturbed.push(twin);
    }
  }
  coversNear = coverIndex([...covers]);
  return disturbed.filter((twin) => !read.has(twin));
}
