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
  const boxes = elements.filter((it) => isSolid(it) && isSeen(it) && hasSize(settingOf(it).inner.shown));
  const lines = measured.flatMap((element, id) => (isSeen(element) && !(element instanceof SVGElement) ? measuredLines[id].map((box) => ({ element, box, text: true })) : []));
  const faces = boxes.flatMap((element) => [...element.getClientRects()].map((it) => ({ element, box: boxOf(it), text: false })));
  return [...faces, ...lines].filter(({ box }) => hasSize(overlap(box, screenBox()))).slice(0, MAX_PIECES);
}

/** What is on screen of a piece. @type {(piece: Piece) => Box} */
const seenOf = ({ element, box, text }) => overlap(box, settingOf(element)[text ? "inner" : "outer"].shown);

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
    if (excess < 2 || !hasSize(bounds, THINNEST_FRAME) || excess - shiftAlong(path, axis) < 2) return [];
    // Text that is indented out of a button leaves it to an icon.
    return parseFloat(settingOf(frame).style.textIndent) < 0 && side === "left" ? [] : { frame, side, excess };
  });
  return spills.sort((a, b) => b.excess - a.excess).slice(0, 1).map((spill) => ({ ...spill, piece, box }));
}

/** Whether two controls lie across each other, however they got there, and not as a design would lay them. */
function controlsClash(/** @type {Piece} */ a, /** @type {Piece} */ b, /** @type {Box} */ shared) {
  if (![a, b].every((it) => !it.text && it.element.matches(SURFACES)) || encloses(a.box, b.box, 4) || encloses(b.box, a.box, 4)) return false;
  if (settingOf(a.element).pin !== settingOf(b.element).pin || scrollerOf(a.element) !== scrollerOf(b.element)) return false;
  const fields = [a, b].filter((it) => it.element.matches(TEXT_FIELDS));
  const isKnob = (/** @type {Piece} */ { box }) => Math.max(...sidesOf(box)) <= 72 && Math.max(...sidesOf(box)) <= 1.25 * Math.min(...sidesOf(box));
  const isCard = (/** @type {Piece} */ it) => !fields.includes(it) && sidesOf(it.box)[1] > 72;
  const isShaped = (/** @type {Piece} */ it) => settingOf(it.element).style.clipPath !== "none";
  // A field leaves room for its button, and tabs tuck in behind each other's corners.
  const room = fields.length === 1 ? Math.max(...["padding-left", "padding-right"].map((it) => parseFloat(settingOf(fields[0].element).style.getPropertyValue(it)))) : 0;
  const isTucked = fields.length < 2 && sidesOf(shared)[0] <= Math.max(room + 1, 16);
  const isOver = isPopupOver(a.element, b.element) || isPopupOver(b.element, a.element);
  return !isTucked && !isOver && ![a, b].some((it) => isKnob(it) || isCard(it) || isShaped(it));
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

/** Whether a box is there to crop a picture, as it holds nothing else. @type {(frame: Element, picture: Element) => boolean} */
function crops(frame, picture) {
  const isBeside = (/** @type {Element} */ it) =>
    !holds(picture, it) && (it.matches(PICTURES) || ownText(it).length > 0) && isShown(it) && !pathWithin(it, frame).some(floats);
  return settingOf(picture).style.objectFit === "cover" || ![frame, ...frame.querySelectorAll("*")].some(isBeside);
}

/** The edge that cuts a picture, a field or a control without text. @param {Element} element */
function cropOf(element) {
  const isControl = element.matches(CONTROLS);
  if (!isControl && !isContent(element)) return [];
  const [{ outer, moving, faded }, box] = [settingOf(element), boundsOf(element)];
  if (moving || faded || !hasSize(box, 12) || !isShown(element) || within(element, "[aria-hidden=true], [inert]")) return [];
  if (isControl && !element.matches(TEXT_FIELDS) && tidy(/** @type {HTMLElement} */ (element).innerText)) return [];
  return crossings(outer, [box]).flatMap(({ side, axis, at, frame }) => {
    const lost = excessOf(box, { ...box, [side]: at }, side) - shiftAlong(pathWithin(element, frame), axis);
    const isGone = !hasSize(overlap(box, outer.shown), 1);
    if (lost < 1 || (isGone && !(isControl && isPushedOut(element, frame, side)))) return [];
    const isMeant = reasonToCut(frame, element, axis) || (!element.matches(TEXT_FIELDS) && crops(frame, element));
    return isMeant ? [] : { part: partOf(element), by: partOf(frame, ""), side, lost, shown: rectOf(overlap(isGone ? boundsOf(frame) : box, outer.shown)) };
  });
}

/** The words that a field shows and that cannot be scrolled to, if they are wider than it. @param {Element} element */
function promptOf(element) {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLSelectElement) || !measurable(element)) return [];
  const isSelect = element instanceof HTMLSelectElement;
  const isButton = /^(button|submit|reset)$/.test(element.type);
  const isHint = !isSelect && !isButton;
  if (isSelect ? element.multiple || element.size > 1 : isHint && !element.matches(":placeholder-shown")) return [];
  const words = tidy(isSelect ? element.selectedOptions[0]?.label : isButton ? element.value : element.placeholder);
  const { style } = settingOf(element);
  const font = isHint ? native.style(element, "::placeholder") : style;
  if (!words || rgba(font.color)[3] === 0 || font.opacity === "0") return [];
  const context = scratchContext();
  context.font = `${font.fontStyle} ${font.fontWeight} ${font.fontSize} ${font.fontFamily}`;
  const said = words.replace(/[.…\s]+$/, "");
  const needs = context.measureText(font.textTransform === "uppercase" ? said.toUpperCase() : said).width;
  const arrow = isSelect && style.appearance !== "none" ? 20 : 0;
  const room = element.clientWidth - parseFloat(style.paddingRight) * +!isButton - parseFloat(style.paddingLeft) - arrow;
  if (needs <= room) return [];
  const labelled = [...(element.labels ?? [])].some((it) => isShown(it) && hasSize(boundsOf(it), 4) && ownTextWithin(it));
  const kind = isSelect ? "choice" : isButton ? "caption" : "placeholder";
  return { part: partOf(element, words), kind, needs, room: Math.max(room, 0), labelled, ellipsis: [style, font].some((it) => it.textOverflow === "ellipsis") };
}

/** @type {(label: Element) => boolean} */
const ownTextWithin = (label) => [label, ...label.querySelectorAll("*")].some((it) => ownText(it).length > 0 && isShown(it) && hasSize(boundsOf(it), 4));

/** Whether a field is on screen and holds still. A search box that opens out when it is used does not. @param {Element} field */
function measurable(field) {
  const { outer, moving, style } = settingOf(field);
  return !moving && isShown(field) && hasSize(boundsOf(field), 8) && encloses(outer.shown, boundsOf(field)) && !eases(style, /width/);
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
    clashes: clashesOf(pieces.filter((piece) => spills.every((it) => it.piece !== piece))),
    crops: elements.flatMap(cropOf),
    prompts: elements.flatMap(promptOf),
  };
}
