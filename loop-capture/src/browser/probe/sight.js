// @ts-check
// What a person could see, if need be by scrolling. Covers are in covers.js.

/**
 * @typedef {object} Scroller What moves a node when it is scrolled.
 * @property {Twin | null} owner Null for the document.
 * @property {Box} port Where it shows its content.
 * @property {Box} travel How far its content can still move, each way.
 *
 * @typedef {object} Reach
 * @property {Box} clip The part of the viewport's plane that scrolling can bring into view.
 * @property {Scroller | null} scroller Null for what is fixed.
 *
 * @typedef {{level: number, stencil: Stencil, isFixed: boolean}} Veil A `::before` or `::after` that lies over an element.
 *
 * @typedef {object} Setting What an element hands down to its children.
 * @property {number} opacity
 * @property {Reach} flow For children in the flow.
 * @property {Reach} absolute For those that are `position: absolute`.
 * @property {Reach} fixed For those that are `position: fixed`.
 * @property {boolean} inked Whether text is painted by a background clipped to it.
 * @property {number} blur
 * @property {Box} frame The edges that cut the text which flows here, wherever that is scrolled or moved.
 * @property {number} ellipsis How far inside those an ellipsis begins, if there is one.
 * @property {DOMMatrix | null} turn How the space is turned that children with depth are in.
 * @property {boolean} averted Whether it is on the hidden back of something.
 * @property {Veil | null} veil
 * @property {Stencil[]} stencils The shapes that it is cut to, other than boxes, and a veil that may let things through.
 * @property {boolean} deferred Whether the browser puts off its layout until it is scrolled to.
 *
 * @typedef {object} Sight An element as it is in one frame.
 * @property {number} frame
 * @property {Styles} styles
 * @property {string} position
 * @property {boolean} topLayer
 * @property {boolean} painted Whether it is not transparent, turned away or `visibility: hidden`.
 * @property {boolean} clips Whether it clips its children.
 * @property {Box} box In the viewport.
 * @property {Box} cut What its own `clip`, `clip-path` and mask leave.
 * @property {Reach} reach
 * @property {Setting} setting
 */

/** Up to this opacity, black on white cannot be made out. */
const TRANSPARENT = 0.05;

/** @type {{frame: number, x: number, y: number, port: Box, owner: Element, hasFonts: boolean, setting: Setting} | null} */
let viewNow = null;

/** The viewport in this frame. */
function view() {
  if (viewNow?.frame === frameNumber) return viewNow;
  const [x, y] = [window.scrollX, window.scrollY];
  const port = boxAt(0, 0, window.innerWidth, window.innerHeight);
  const owner = overflowOwner();
  const style = native.style(owner);
  const scrolling = (/** @type {string} */ overflow) => (/hidden|clip/.test(overflow) ? "hidden" : "auto");
  const content = document.scrollingElement ?? document.documentElement;
  const fixed = { clip: port, scroller: null };
  const flow = scrolled(fixed, null, port, content, scrolling(style.overflowX), scrolling(style.overflowY));
  // A dialog stops the page from scrolling up and down, which cuts no text short.
  const frame = /hidden|clip/.test(style.overflowX) ? { ...EVERYWHERE, left: port.left, right: port.right } : EVERYWHERE;
  const plain = { opacity: 1, inked: false, blur: 0, ellipsis: 0, turn: null, averted: false, veil: null, deferred: false };
  const setting = { ...plain, flow, absolute: flow, fixed, frame, stencils: NO_STENCILS };
  return (viewNow = { frame: frameNumber, x, y, port, owner, hasFonts: document.fonts.size > 0, setting });
}

/**
 * The reach inside a box that clips or scrolls its content.
 * @param {Reach} outer
 * @param {Twin | null} owner
 * @param {Box} port
 * @param {Element} content
 * @param {string} overflowX
 * @param {string} overflowY
 * @returns {Reach}
 */
function scrolled(outer, owner, port, content, overflowX, overflowY) {
  const inside = overlap(outer.clip, port);
  const clip = { ...outer.clip };
  if (overflowX !== "visible") Object.assign(clip, { left: inside.left, right: inside.right });
  if (overflowY !== "visible") Object.assign(clip, { top: inside.top, bottom: inside.bottom });
  const [alongX, alongY] = [/auto|scroll/.test(overflowX), /auto|scroll/.test(overflowY)];
  if (!hasSize(clip, 1)) return { clip: NOWHERE, scroller: outer.scroller };
  if (owner && !alongX && !alongY) return { clip, scroller: outer.scroller };
  const style = native.style(content);
  const spareX = alongX ? content.scrollWidth - content.clientWidth : 0;
  const spareY = alongY ? content.scrollHeight - content.clientHeight : 0;
  // Content that starts at the far end scrolls through negative offsets.
  const backX = style.direction === "rtl" || style.flexDirection === "row-reverse";
  const backY = style.flexDirection === "column-reverse";
  const right = spareX > 0 ? content.scrollLeft + (backX ? spareX : 0) : 0;
  const bottom = spareY > 0 ? content.scrollTop + (backY ? spareY : 0) : 0;
  const travel = { left: right - spareX, top: bottom - spareY, right, bottom };
  return {
    clip: {
      left: clip.left - travel.right,
      top: clip.top - travel.bottom,
      right: clip.right - travel.left,
      bottom: clip.bottom - travel.top,
    },
    scroller: owner && spareX + spareY <= 0 ? outer.scroller : { owner, port, travel },
  };
}

/**
 * How an element is turned, together with the space that it is in.
 * @type {(twin: Twin, outer: DOMMatrix | null) => DOMMatrix}
 */
function turnOf(twin, outer) {
  const turn = DOMMatrix.fromMatrix(outer ?? undefined);
  if (!stylesOf(twin).isTurned) return turn;
  const { rotate, transform } = twin.style;
  const [angle, ...axis] = rotate.split(" ").reverse();
  const [z, y, x] = axis.length === 3 ? axis.map(Number) : ["z", "y", "x"].map((name) => +(name === (axis[0] ?? "z")));
  if (rotate !== "none") turn.rotateAxisAngleSelf(x, y, z, parseFloat(angle));
  return transform === "none" ? turn : turn.multiplySelf(new DOMMatrix(transform));
}

/**
 * Whether `content-visibility: auto` keeps an element's content for later, when scrolling gets to it.
 * @type {(element: Element, box: Box, clip: Box) => boolean}
 */
function isDeferred(element, box, clip) {
  const child = element.firstElementChild;
  const isSkipped = child?.checkVisibility()
    ? !child.checkVisibility({ contentVisibilityAuto: true })
    : !hasSize(overlap(box, view().port));
  return isSkipped && hasSize(clip, 1) && box.top <= clip.bottom + 1 && box.bottom >= clip.top - 1;
}

/**
 * Measures an element and, as far as needed, its ancestors: each once in a frame.
 * @param {Twin} twin
 * @returns {Sight}
 */
function sightOf(twin) {
  if (twin.sight?.frame === frameNumber) return twin.sight;
  const element = /** @type {Element} */ (twin.node);
  const styles = stylesOf(twin);
  const { position, floats, holdsFixed } = styles;
  const topLayer = floats && element.matches(":modal, :popover-open, :fullscreen");
  const outer = twin.parent && !topLayer ? sightOf(twin.parent).setting : view().setting;
  const box = boxOf(element.getBoundingClientRect());
  const isAnimated = brieflyAnimated.has(element) || endlesslyAnimated.has(element);
  if (styles.isPlain && !isAnimated && !outer.turn && outer.veil === null) {
    const painted = outer.opacity > TRANSPARENT && styles.isVisible && !outer.averted;
    const [cut, reach] = [EVERYWHERE, outer.flow];
    return (twin.sight = { frame: frameNumber, styles, position, topLayer, painted, clips: false, box, cut, reach, setting: outer });
  }
  const cut = styles.isCutOut ? cutOut(twin.style, floats, box) : EVERYWHERE;
  const reach = trimmed(position === "fixed" ? outer.fixed : floats ? outer.absolute : outer.flow, cut);

  let flow = reach;
  // What is moved past an edge is on its way, or is one of several slides, and so has not been cut short.
  const escapes = position === "fixed" || (floats && outer.absolute !== outer.flow);
  let frame = escapes || styles.isMoved || isAnimated ? EVERYWHERE : outer.frame;
  let ellipsis = frame === EVERYWHERE ? 0 : outer.ellipsis;
  const defers = styles.contentVisibility === "auto" && isDeferred(element, box, reach.clip);
  if (defers) {
    [flow, frame] = [{ ...reach, clip: { ...reach.clip, bottom: Infinity } }, EVERYWHERE];
  } else if (styles.hidesOverflow && twin.parent && element !== view().owner) {
    const { overflowX, overflowY, textOverflow } = twin.style;
    const [x, y] = [overflowX, overflowY].map((it) => (it === "visible" && styles.isContained ? "clip" : it));
    flow = scrolled(reach, twin, box, element, x, y);
    if (!isAnimated) frame = framed(frame, box, x, y);
    if (textOverflow !== "clip") ellipsis = styles.fontSize + parseFloat(twin.style.paddingRight);
  }
  if (cut !== EVERYWHERE && !isAnimated) frame = overlap(frame, cut);

  const turn = styles.hidesBack || styles.keepsDepth ? turnOf(twin, outer.turn) : null;
  const isOwnFace = !!outer.turn && (styles.isTurned || styles.hidesBack);
  const averted = (outer.averted && !isOwnFace) || (styles.hidesBack && !!turn && turn.inverse().m33 < 0);
  const isFlattened = styles.hidesOverflow || styles.isCutOut || styles.opacity < 1 || styles.blur > 0;
  const isUnderVeil = outer.veil !== null && !risesAbove(twin, outer.veil);
  const veil = isUnderVeil ? outer.veil : veilOf(twin, styles, box);
  let stencils = outer.veil && !isUnderVeil ? outer.stencils.filter((it) => it !== outer.veil?.stencil) : outer.stencils;
  if (styles.isCutOut && !isAnimated) stencils = stencils.concat(stencilsOf(twin, box));
  if (veil && !isUnderVeil && veil.stencil !== SOLID) stencils = [...stencils, veil.stencil];
  // What is in a pane can be scrolled to where a shape shows it.
  if (stencils.length && flow.scroller !== reach.scroller) {
    stencils = joined(stencils)((box.left + box.right) / 2, (box.top + box.bottom) / 2) === undefined ? [UNREAD] : NO_STENCILS;
  }
  const setting = {
    opacity: outer.opacity * styles.opacity,
    inked: outer.inked || styles.inksText,
    blur: outer.blur + styles.blur,
    ellipsis,
    turn: styles.keepsDepth && !isFlattened ? turn : styles.display === "contents" ? outer.turn : null,
    averted,
    veil,
    stencils,
    deferred: outer.deferred || defers,
    flow,
    absolute: holdsFixed || position !== "static" ? flow : trimmed(outer.absolute, cut),
    fixed: holdsFixed ? flow : trimmed(outer.fixed, cut),
    frame,
  };
  const painted = setting.opacity > TRANSPARENT && styles.isVisible && !averted && !(isUnderVeil && veil?.stencil === SOLID);
  const clips = flow !== reach || cut !== EVERYWHERE;
  return (twin.sight = { frame: frameNumber, styles, position, topLayer, painted, clips, box, cut, reach, setting });
}

/** @type {(reach: Reach, cut: Box) => Reach} */
const trimmed = (reach, cut) => (cut === EVERYWHERE ? reach : { ...reach, clip: overlap(reach.clip, cut) });

/**
 * The edges that cut text inside a box. Along an axis on which it scrolls, there are none.
 * @type {(outer: Box, box: Box, overflowX: string, overflowY: string) => Box}
 */
function framed(outer, box, overflowX, overflowY) {
  const along = (/** @type {string} */ overflow) =>
    overflow === "visible" ? outer : /auto|scroll/.test(overflow) ? EVERYWHERE : overlap(outer, box);
  const [{ left, right }, { top, bottom }] = [along(overflowX), along(overflowY)];
  return { left, top, right, bottom };
}

/**
 * Everything about an element that its descendants depend on. While it stays the same, a change
 * to the element's style need not be followed down.
 * @param {Twin} twin
 */
function legacyOf(twin) {
  const { painted, styles, box, reach, clips, setting } = sightOf(twin);
  const { flow, opacity, blur, turn, averted, veil, stencils, deferred, frame } = setting;
  const cutOff = clips || !encloses(reach.clip, box);
  const edges = cutOff && hasSize(flow.clip) ? wireBox(shifted(flow.clip, -box.left, -box.top)) : "";
  const shapes = stencils.length && (styles.isCutOut ? `${twin.style.clipPath} ${twin.style.mask}` : stencils.length);
  const effects = blur || turn || veil || shapes ? `${blur} ${turn} ${veil?.level} ${veil?.stencil === SOLID} ${shapes}` : "";
  const states = [painted, opacity >= OPAQUE, hasSize(box, 1), hasSize(flow.clip), averted, deferred, frame === EVERYWHERE];
  let bits = 0;
  for (const state of states) bits = 2 * bits + +state;
  return edges || effects ? `${bits} ${styles.inherited} ${edges} ${effects}` : (styles.legacies[bits] ??= `${bits} ${styles.inherited}`);
}
