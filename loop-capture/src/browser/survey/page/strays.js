// @ts-check
// Measures what has left its place: what hangs out of a box, lies over a neighbour, or is cut by an edge.

const MAX_PIECES = 800;
/** A box thinner than this is a rule or a track, which things are meant to stand out from. */
const THINNEST_FRAME = 14;
const SURFACES = `${TEXT_FIELDS}, button, a[href], [role=button], [role=combobox]`;

/** @typedef {{element: Element, box: Box, text: boolean}} Piece A box that is seen, or a line of text. */

/** @type {(elements: Element[]) => Piece[]} */
function piecesOf(elements) {
  const modal = [...document.querySelectorAll(":modal")].at(-1);
  const isSeen = (/** @type {Element} */ it) => !settingOf(it).moving && !settingOf(it).tilted && !settingOf(it).faded && (!modal || holds(modal, it));
  const boxes = elements.filter((it) => isSolid(it) && isSeen(it) && hasSize(settingOf(it).inner.shown) && !within(it, "[aria-hidden=true]"));
  const lines = measured.flatMap((element, id) => (isSeen(element) && !(element instanceof SVGElement) ? measuredLines[id].map((box) => ({ element, box, text: true })) : []));
  const faces = boxes.flatMap((element) => [...element.getClientRects()].map((it) => ({ element, box: boxOf(it), text: false })));
  return [...faces, ...lines].filter(({ box }) => hasSize(overlap(box, screenBox()))).slice(0, MAX_PIECES);
}

/** What is on screen of a piece. @type {(piece: Piece) => Box} */
const seenOf = ({ element, box, text }) => overlap(box, settingOf(element)[text ? "inner" : "outer"].shown);

/** Whether a box is as small and square as an icon. @type {(box: Box) => boolean} */
const isKnob = (box) => Math.max(...sidesOf(box)) <= Math.min(72, 1.25 * Math.min(...sidesOf(box)));

/** Whether a control is set at a distance inside a box that has no room for it. An overhang is set from the edge that it crosses. */
function isSetInside(/** @type {Piece} */ { element, box, text }, /** @type {Element} */ frame, /** @type {Side} */ side) {
  if (text || !/left|right/.test(side) || !element.matches(SURFACES) || isKnob(box)) return false;
  const { position, transform, translate } = settingOf(element).style;
  const from = `${element.computedStyleMap().get(side === "right" ? "left" : "right")}`;
  const isInside = areaOf(overlap(box, boundsOf(frame))) > 0.25 * areaOf(box) && /** @type {HTMLElement} */ (element).offsetParent === frame;
  return position === "absolute" && transform + translate === "nonenone" && /^[\d.]+px$/.test(from) && isInside;
}

/** The box with an edge that a piece hangs out over, and by how much. @param {Piece} piece */
function spillOf(piece) {
  const { element, text } = piece;
  const [box, chain] = [seenOf(piece), lineage(element)];
  if (!hasSize(box, 1)) return [];
  const spills = SIDES.flatMap(([side, axis]) => {
    const isFrame = (/** @type {Element} */ it) => settingOf(it).style.display !== "inline" && edgesOf(it).includes(side);
    const frame = chain.slice(text ? 0 : 1).find(isFrame);
    if (!frame) return [];
    const [bounds, path] = [boundsOf(frame), pathWithin(element, frame)];
    const excess = excessOf(box, bounds, side);
    if (excess < 2 || !hasSize(bounds, THINNEST_FRAME)) return [];
    if (excess - shiftAlong(path, axis) < 2 && !isSetInside(piece, frame, side)) return [];
    const isOutdented = side === "left" && parseFloat(settingOf(frame).style.textIndent) < 0;
    // A portrait is lowered over the foot of its banner.
    const isLowered = !text && side === "bottom" && frame.childElementCount === 1 && path.some((it) => sumOf(it, "margin-top") + sumOf(frame, "padding-top") >= Math.max(excess, 40));
    const isMedallion = !text && isDisc(element) && axis === "y" && Math.abs(excessOf(box, bounds, "top") - excessOf(box, bounds, "bottom")) < 2;
    return isOutdented || isLowered || isMedallion ? [] : { frame, side, excess };
  });
  return spills.sort((a, b) => b.excess - a.excess).slice(0, 1).map((spill) => ({ ...spill, piece, box }));
}

/** Whether two controls lie across each other, however they got there, and not as a design would lay them. */
function controlsClash(/** @type {Piece} */ a, /** @type {Piece} */ b, /** @type {Box} */ shared) {
  if (![a, b].every((it) => !it.text && it.element.matches(SURFACES)) || encloses(a.box, b.box, 4) || encloses(b.box, a.box, 4)) return false;
  if (settingOf(a.element).pin !== settingOf(b.element).pin || scrollerOf(a.element) !== scrollerOf(b.element)) return false;
  const fields = [a, b].filter((it) => it.element.matches(TEXT_FIELDS));
  const isCard = (/** @type {Piece} */ it) => !fields.includes(it) && sidesOf(it.box)[1] > 72;
  const isShaped = (/** @type {Piece} */ it) => settingOf(it.element).style.clipPath !== "none";
  // A field leaves room for its button, and tabs tuck in behind each other's corners.
  const room = fields.length === 1 ? Math.max(...["padding-left", "padding-right"].map((it) => parseFloat(settingOf(fields[0].element).style.getPropertyValue(it)))) : 0;
  const isTucked = fields.length < 2 && sidesOf(shared)[0] <= Math.max(room + 1, 16);
  const isInField = fields.length === 1 && areaOf(shared) >= 0.7 * areaOf((fields[0] === a ? b : a).box);
  const isOver = isPopupOver(a.element, b.element) || isPopupOver(b.element, a.element);
  return !isTucked && !isInField && !isOver && ![a, b].some((it) => isKnob(it.box) || isCard(it) || isShaped(it));
}

/** @type {(pieces: Piece[]) => object[]} */
function clashesOf(pieces) {
  const seen = pieces.map(seenOf);
  /** @type {[Element, Element][]} */
  const pairs = [];
  return pieces.flatMap((a, index) => {
    const clashes = [];
    for (let other = index + 1; other < pieces.length && !a.text; other++) {
      const [b, shared] = [pieces[other], overlap(seen[index], seen[other])];
      if (!hasSize(shared, 3) || holds(a.element, b.element) || holds(b.element, a.element)) continue;
      // What is in two boxes that collide is no news.
      const isTold = pairs.some(([first, second]) => [[a, b], [b, a]].some(([x, y]) => holds(first, x.element) && holds(second, y.element)));
      if (isTold || !(flowApart(a.element, b.element, shared) || controlsClash(a, b, shared))) continue;
      pairs.push([a.element, b.element]);
      clashes.push({ part: partOf(b.element), other: partOf(a.element), area: rectOf(shared), text: b.text });
    }
    return clashes;
  });
}

/** Whether a picture says something, and is not an ornament. @param {Element} picture */
function isContent(picture) {
  const isNamed = picture.localName === "img" ? picture.getAttribute("alt") !== "" : picture.matches("[role=img], [aria-label]");
  return picture.matches(PICTURES) && isNamed && !picture.matches("[role=presentation], [role=none]");
}

/** Whether a box is there to crop a picture, as it holds nothing else or shows only its top. @type {(frame: Element, picture: Element, axis: "x" | "y") => boolean} */
function crops(frame, picture, axis) {
  const isBeside = (/** @type {Element} */ it) =>
    !holds(picture, it) && (it.matches(PICTURES) || ownText(it).length > 0) && isShown(it) && !pathWithin(it, frame).some(floats);
  const [width, height] = sidesOf(boundsOf(picture));
  const isBackdrop = axis === "y" ? height > frame.clientHeight : settingOf(picture).style.objectFit === "cover" && width >= frame.clientWidth;
  return isBackdrop || ![frame, ...frame.querySelectorAll("*")].some(isBeside);
}

/** The edge that cuts a picture, a field or a control without text. @type {(element: Element) => object[]} */
function cropOf(element) {
  const isControl = element.matches(CONTROLS);
  if (!isControl && !isContent(element)) return [];
  const [{ outer, moving, faded }, box] = [settingOf(element), boundsOf(element)];
  if (moving || faded || !hasSize(box, 12) || !isShown(element) || within(element, "[aria-hidden=true], [inert]")) return [];
  if (isControl && !element.matches(TEXT_FIELDS) && tidy(/** @type {HTMLElement} */ (element).innerText)) return [];
  if (!isControl && within(element, CONTROLS) && cropOf(/** @type {Element} */ (within(element, CONTROLS))).length) return [];
  return crossings(outer, [box]).flatMap(({ side, axis, at, frame }) => {
    const lost = excessOf(box, { ...box, [side]: at }, side) - shiftAlong(pathWithin(element, frame), axis);
    const isGone = !hasSize(overlap(box, outer.shown), 1);
    if (lost < 1 || (isGone && !(isControl && isPushedOut(element, frame, side)))) return [];
    const isMeant = reasonToCut(frame, element, axis) || (!element.matches(TEXT_FIELDS) && crops(frame, element, axis));
    return isMeant ? [] : { part: partOf(element), by: partOf(frame, ""), side, lost, shown: rectOf(overlap(isGone ? boundsOf(frame) : box, outer.shown)) };
  });
}

/** @param {Element[]} elements Those that are near the screen. Their texts have been measured. */
function measureStrays(elements) {
  const pieces = piecesOf(elements);
  const spills = pieces.flatMap(spillOf);
  return {
    spills: spills.map(({ piece, box, frame, side, excess }) => ({
      part: partOf(piece.element),
      frame: partOf(frame, ""),
      place: rectOf(box),
      side,
      excess,
      size: piece.text ? fontSizeOf(piece.element) : undefined,
    })),
    clashes: clashesOf(pieces.filter((piece) => spills.every((it) => it.piece !== piece && (it.piece.text || !it.piece.element.contains(piece.element))))),
    crops: elements.flatMap(cropOf),
    prompts: elements.flatMap(measurePrompt),
  };
}
