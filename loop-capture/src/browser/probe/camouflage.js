// @ts-check
// Text that has the colour of what it is on.

/** Colours that differ by no more in any channel cannot be told apart. */
const SAME_COLOUR = 4;
const WHITE = [255, 255, 255, 255];
/** What may be drawn in other colours than its background's. */
const PAINTED = /^(img|video|canvas|svg|iframe|object|embed|select|progress|meter)$/;

/** @type {(twin: Twin) => boolean} */
const isPatterned = ({ tag, styles }) =>
  !!styles && (styles.backgroundImage !== "none" || styles.hasBefore || styles.hasAfter || PAINTED.test(tag));

/** Whether an element draws anything but text and a border. @type {(twin: Twin) => boolean} */
const paintsGround = (twin) => !!twin.styles?.background[3] || isPatterned(twin);

/** Whether an element's colours are other than its style says, or are changing. @param {Twin} twin */
function altersColours({ node, style }) {
  const isFiltered = style.filter !== "none" || style.backdropFilter !== "none" || style.mixBlendMode !== "normal";
  return isFiltered || style.boxShadow.includes("inset") || brieflyAnimated.has(/** @type {Element} */ (node));
}

/** Whether the browser may paint a page that has no background dark. @param {Twin} root */
const mayBeDark = (root) => root.style.colorScheme.includes("dark") || !!document.querySelector("meta[name=color-scheme][content*=dark]");

/** Whether a text is on a plain box of its own colour, with nothing between them. @param {Twin} twin */
function isCamouflaged(twin) {
  const parent = /** @type {Twin} */ (twin.parent);
  let ground = parent;
  while (ground.parent && !paintsGround(ground)) ground = ground.parent;
  const colour = parent.styles?.colour;
  const background = paintsGround(ground) ? ground.styles?.background : WHITE;
  if (!colour || background?.[3] !== 255 || [0, 1, 2].some((i) => Math.abs(colour[i] - background[i]) > SAME_COLOUR)) return false;
  if (isPatterned(ground) || (background === WHITE && (!isTop || mayBeDark(ground)))) return false;

  const { color, webkitTextFillColor, webkitTextStrokeWidth, textShadow } = parent.style;
  if (webkitTextFillColor !== color || parseFloat(webkitTextStrokeWidth) > 0 || textShadow !== "none") return false;
  const line = lineOf(parent).slice(ground.depth);
  // The background of the root or the body fills the viewport.
  if (line.some(altersColours) || (ground.depth > 1 && !encloses(ground.box, twin.box))) return false;
  let budget = SMALL_PAGE;
  /** @type {(it: Twin) => boolean} */
  const isBetween = (it) =>
    it.shown && (paintsGround(it) || !!it.styles?.border) && hasSize(overlap(it.box, twin.box)) && !line.includes(it);
  /** @type {(it: Twin) => boolean} */
  const mayHoldOne = (it) => --budget < 0 || isBetween(it) || it.children.some(mayHoldOne);
  return !mayHoldOne(ground);
}
