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
 * @typedef {object} Setting What an element hands down to its children.
 * @property {number} opacity
 * @property {Reach} flow For children in the flow.
 * @property {Reach} absolute For those that are `position: absolute`.
 * @property {Reach} fixed For those that are `position: fixed`.
 * @property {boolean} inked Whether text is painted by a background clipped to it.
 *
 * @typedef {object} Sight An element as it is in one frame.
 * @property {number} frame
 * @property {string} display
 * @property {string} position
 * @property {boolean} topLayer
 * @property {boolean} painted Whether it is neither transparent nor `visibility: hidden`.
 * @property {boolean} clips Whether it clips its children.
 * @property {Box} box In the viewport.
 * @property {Reach} reach
 * @property {Setting} setting
 */

const TRANSPARENT = 0.01;

/** @type {{frame: number, x: number, y: number, port: Box, setting: Setting} | null} */
let viewNow = null;

/** The element whose `overflow` is the viewport's. */
function overflowOwner() {
  const root = document.documentElement;
  return native.style(root).overflow === "visible" && document.body ? document.body : root;
}

/** The viewport in this frame. */
function view() {
  if (viewNow?.frame === frameNumber) return viewNow;
  const [x, y] = [window.scrollX, window.scrollY];
  const port = boxAt(0, 0, window.innerWidth, window.innerHeight);
  const style = native.style(overflowOwner());
  const scrolling = (/** @type {string} */ overflow) => (/hidden|clip/.test(overflow) ? "hidden" : "auto");
  const content = document.scrollingElement ?? document.documentElement;
  const fixed = { clip: port, scroller: null };
  const flow = scrolled(fixed, null, port, content, scrolling(style.overflowX), scrolling(style.overflowY));
  const setting = { opacity: 1, flow, absolute: flow, fixed, inked: false };
  return (viewNow = { frame: frameNumber, x, y, port, setting });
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
 * What `clip` and `clip-path` leave of a box, if they cut it in a way that is understood.
 * @type {(style: CSSStyleDeclaration, position: string, box: Box) => Box | null}
 */
function cutOut(style, position, box) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const rect = (position === "absolute" || position === "fixed") && /^rect\((.*)\)/.exec(style.clip);
  if (rect) {
    const whole = [0, width, height, 0];
    const [top, right, bottom, left] = rect[1].split(",").map((n, i) => (/auto/.test(n) ? whole[i] : parseFloat(n)));
    return shifted({ left, top, right, bottom }, box.left, box.top);
  }
  const path = style.clipPath;
  if (path === "none") return null;
  /** @type {(text: string, whole: number) => number} */
  const length = (text, whole) => parseFloat(text) * (text.endsWith("%") ? whole / 100 : 1);
  if (/^(circle|ellipse)\(0(px|%)/.test(path)) return NOWHERE;
  const inset = /^inset\(([-\d.px% ]+?)(?: round|\))/.exec(path);
  if (inset) {
    const [top, right = top, bottom = top, left = right] = inset[1].split(" ");
    return {
      left: box.left + length(left, width),
      top: box.top + length(top, height),
      right: box.right - length(right, width),
      bottom: box.bottom - length(bottom, height),
    };
  }
  const points = /^polygon\(([-\d.px%, ]+)\)/.exec(path)?.[1].split(", ").map((point) => point.split(" "));
  if (!points) return null;
  const xs = points.map(([x]) => box.left + length(x, width));
  const ys = points.map(([, y]) => box.top + length(y, height));
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/**
 * Measures an element and, as far as needed, its ancestors: each once in a frame.
 * @param {Twin} twin
 * @returns {Sight}
 */
function sightOf(twin) {
  if (twin.sight?.frame === frameNumber) return twin.sight;
  const element = /** @type {Element} */ (twin.node);
  const style = twin.style;
  const { display, position, filter } = style;
  const floats = position === "fixed" || position === "absolute";
  const topLayer = floats && element.matches(":modal, :popover-open, :fullscreen");
  const outer = twin.parent && !topLayer ? sightOf(twin.parent).setting : view().setting;
  const box = boxOf(element.getBoundingClientRect());
  const cut = cutOut(style, position, box);
  /** @type {(reach: Reach) => Reach} */
  const trimmed = (reach) => (cut ? { ...reach, clip: overlap(reach.clip, cut) } : reach);
  const reach = trimmed(position === "fixed" ? outer.fixed : floats ? outer.absolute : outer.flow);

  let flow = reach;
  const hasBox = display !== "contents" && (display !== "inline" || twin.tag === "svg");
  if (style.overflow !== "visible" && hasBox && twin.parent && element !== overflowOwner()) {
    flow = scrolled(reach, twin, box, element, style.overflowX, style.overflowY);
  }
  const holdsFixed = style.transform !== "none" || filter !== "none" || style.translate !== "none";
  const filtered = filter === "none" ? 1 : +(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
  const opacity = outer.opacity * (display === "contents" ? 1 : +style.opacity * filtered);
  const setting = {
    opacity,
    flow,
    absolute: holdsFixed || position !== "static" ? flow : trimmed(outer.absolute),
    fixed: holdsFixed ? flow : trimmed(outer.fixed),
    inked: outer.inked || style.backgroundClip === "text",
  };
  const painted = opacity > TRANSPARENT && style.visibility === "visible";
  const clips = flow !== reach || !!cut;
  return (twin.sight = { frame: frameNumber, display, position, topLayer, painted, clips, box, reach, setting });
}

/**
 * Whether text in this style leaves a mark.
 * @type {(twin: Twin, style: CSSStyleDeclaration) => boolean}
 */
function leavesInk(twin, style) {
  /** @type {(paint: string) => boolean} */
  const shows = (paint) => paint !== "none" && (paint.startsWith("url") || rgba(paint)[3] > 255 * TRANSPARENT);
  if (twin.node instanceof SVGTextContentElement) {
    return (shows(style.fill) && +style.fillOpacity > TRANSPARENT) || shows(style.stroke);
  }
  return (
    shows(style.webkitTextFillColor) ||
    sightOf(twin).setting.inked ||
    style.textShadow !== "none" ||
    (parseFloat(style.webkitTextStrokeWidth) > 0 && shows(style.webkitTextStrokeColor))
  );
}

/**
 * Everything about an element that its descendants depend on. While it stays the same, a change
 * to the element's style need not be followed down.
 * @param {Twin} twin
 */
function legacyOf(twin) {
  const { painted, display, position, box, reach, clips, setting } = sightOf(twin);
  const { clip } = setting.flow;
  const cutOff = clips || !encloses(reach.clip, box);
  const edges = cutOff && hasSize(clip) ? wireBox(shifted(clip, -box.left, -box.top)) : "";
  const { color, fontSize, pointerEvents } = twin.style;
  const opaque = setting.opacity >= OPAQUE;
  return `${painted} ${opaque} ${display} ${position} ${hasSize(box, 1)} ${hasSize(clip)} ${edges} ${color} ${fontSize} ${pointerEvents}`;
}
