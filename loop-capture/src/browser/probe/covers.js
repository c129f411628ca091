// @ts-check
// What lies behind an opaque cover. Hit testing cannot tell: it ends at the viewport's edge, and
// passes through `pointer-events: none`.

const OPAQUE = 0.97;
/** A cover is a floating element, or one this many levels inside it. */
const COVER_DEPTH = 2;

/** @type {Set<Twin>} */
const covers = new native.Set();
/** @type {Set<Twin>} Nodes that a cover hides. */
const covered = new native.Set();

/** @param {Twin} twin */
function isCover(twin) {
  const { painted, setting, box } = sightOf(twin);
  if (!painted || setting.opacity < OPAQUE || setting.inked || !hasSize(box, 8)) return false;
  let floats = false;
  for (let at = twin, depth = 0; at.parent && depth <= COVER_DEPTH && !floats; at = at.parent, depth++) {
    floats = /fixed|absolute/.test(sightOf(at).position);
  }
  if (!floats || twin.style.mixBlendMode !== "normal") return false;
  if (rgba(twin.style.backgroundColor)[3] >= 255 * OPAQUE) return true;
  const image = twin.style.backgroundImage;
  const solidGradient = /^[a-z-]+gradient\(/.test(image) && !/rgba|url|\/|transparent/.test(image);
  return solidGradient && twin.style.backgroundSize === "auto";
}

/**
 * Where a node's exposed part was when it was last read, allowing for scrolling since.
 * @param {Twin} twin
 */
function onScreen(twin) {
  return twin.scroller ? shifted(twin.exposed, -view().x, -view().y) : twin.exposed;
}

/**
 * Whether a cover spans a node wherever scrolling can take the node.
 * @type {(cover: Twin, twin: Twin) => boolean}
 */
function spans(cover, twin) {
  const { scroller } = twin;
  if (!scroller ? !cover.scroller : scroller.owner === cover.scroller?.owner) {
    return encloses(cover.exposed, twin.exposed);
  }
  const box = onScreen(twin);
  if (!scroller) return encloses(onScreen(cover), box);
  const { travel, port } = scroller;
  const swept = {
    left: box.left + travel.left,
    top: box.top + travel.top,
    right: box.right + travel.right,
    bottom: box.bottom + travel.bottom,
  };
  const inView = overlap(swept, port);
  return hasSize(inView) && encloses(onScreen(cover), inView);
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
  const [above, below] = [levelOf(upper.slice(fork)), levelOf(lower.slice(fork))];
  if (above !== below) return above > below;
  const siblings = upper[fork - 1].children;
  return siblings.indexOf(upper[fork]) > siblings.indexOf(lower[fork]);
}

/** @param {Twin} twin */
function coverOver(twin) {
  for (const cover of covers) {
    if (cover === twin || !spans(cover, twin)) continue;
    // The layout may have moved it since it was read.
    if (cover.read !== frameNumber) placeElement(cover);
    if (spans(cover, twin) && paintsAbove(cover, twin)) return cover;
  }
  return null;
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
  for (const twin of covered) {
    const cover = twin.cover;
    if (cover && covers.has(cover) && cover.read !== frameNumber) placeElement(cover);
    if (!cover || !covers.has(cover) || !spans(cover, twin) || read.has(cover)) disturbed.push(twin);
  }
  if (placed.length && read.size < mirrored.size) {
    for (const twin of mirrored) {
      if (twin.shown && !twin.cover && placed.some((cover) => spans(cover, twin))) disturbed.push(twin);
    }
  }
  return disturbed.filter((twin) => !read.has(twin));
}
