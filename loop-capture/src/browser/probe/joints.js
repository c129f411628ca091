// @ts-check
// Words and numbers that adjacent boxes spell: a letter in each, a marked syllable, rolling digits, raised cents.

const ONE_CHARACTER = /^.\p{M}*$/su;
const NUMBER_PART = /^[\p{Sc}\d.,:%+−-]{1,16}$/u;
const CURRENCY = /\p{Sc}|\b(?:USD|EUR|GBP|CHF|[CA][AU]D|PLN|[SDN][EKO]K|kr|lei)\b|zł|Kč/u;
/** What is read by itself, however near its neighbour is. */
const STANDS_ALONE = /^(td|th|button|a|label|option|br|input|select|textarea|img|svg|canvas)$/;
/** The widest gap that is no space, as a share of the font's size, and the same beside a sign or a raised part. */
const [NO_GAP, NARROW_GAP] = [0.18, 0.45];
/** The same between digits that each have a tile, and the most tiles that one number or word has. */
const [TILE_GAP, MAX_TILES] = [0.75, 8];
/** What tiles spell, unless it is the days of the week or a piece of the alphabet. Fewer letters are sizes or initials. */
const TILED_WORD = /^(?!.*TWTF)[\p{L}\d]{4,}$/u;
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** How many nodes are passed in search of the text before. */
const MAX_PASSED = 80;

/**
 * The visible text that comes before a node, unless something stands between that parts them.
 * @param {Twin} twin
 */
function textBefore(twin) {
  let at = twin;
  for (let passed = 0; passed < MAX_PASSED && at.parent; passed++) {
    if (!at.place) {
      at = at.parent;
    } else {
      at = at.parent.children[at.place - 1];
      while (at?.children.length && !STANDS_ALONE.test(at.tag)) at = at.children[at.children.length - 1];
      if (!at || (!at.tag && at.visible)) return at;
    }
    if (STANDS_ALONE.test(at.tag)) break;
  }
  return undefined;
}

/** Where a text is now, in the document. @param {Twin} twin */
function freshBox(twin) {
  if (twin.read === frameNumber || twin.origin) return twin.box;
  textRange.selectNodeContents(twin.node);
  return shifted(boxOf(textRange.getBoundingClientRect()), view().x, view().y);
}

/**
 * Whether two elements are neighbours among a few boxes that each hold one character of a number or a word.
 * @type {(first: Twin, second: Twin, textGap: number) => boolean}
 */
function areTiles(first, second, textGap) {
  const all = second.parent?.children.filter((it) => it.tag) ?? [];
  const isTile = (/** @type {Twin} */ it) => all.includes(it) && (paintsGround(it) || !!it.styles?.border);
  if (all.length > MAX_TILES || !isTile(first) || !isTile(second)) return false;
  const textOf = (/** @type {Twin} */ it) => (it.node.textContent ?? "").trim();
  if (all.some((it) => textOf(it).length > 1)) return false;
  const [pair, spelt] = [textOf(first) + textOf(second), all.map(textOf).join("").toUpperCase()];
  if (/^\d\d$/.test(pair) && textGap <= TILE_GAP) return true;
  if (!TILED_WORD.test(spelt) || !/\D/.test(spelt) || ALPHABET.includes(spelt)) return false;
  const [left, right] = [sightOf(first).box, sightOf(second).box];
  // Round ones are avatars.
  const radius = second.style.borderTopLeftRadius;
  const isRound = parseFloat(radius) >= 0.4 * (radius.endsWith("%") ? 100 : right.right - right.left);
  return !isRound && right.left - left.right <= TILE_GAP * stylesOf(second).fontSize;
}

/**
 * What a reader puts between a text and the one before it, where their boxes say
 * more than their markup: nothing, a space, or a decimal mark.
 * @type {(own: Twin, twin: Twin) => string | undefined}
 */
function jointOf(own, twin) {
  if (own.origin || (!own.place && STANDS_ALONE.test(twin.tag))) return undefined;
  const isPart = (/** @type {string} */ text) => ONE_CHARACTER.test(text) || NUMBER_PART.test(text);
  const before = /^[\d\p{Ll}]/u.test(own.text) || isPart(own.text) ? textBefore(own) : undefined;
  if (!before?.parent || before.origin || before.parent === twin) return undefined;
  const [left, right] = [before.text, own.text];
  const mayBeRaised = /\d$/.test(left) && /^\d/.test(right);
  const mayBeWord = /\p{L}$/u.test(left) && /^\p{Ll}/u.test(right);
  const areParts = isPart(left) && isPart(right);
  if (!mayBeRaised && !mayBeWord && !areParts) return undefined;

  const [first, second] = [freshBox(before), freshBox(own)];
  const [size, ownSize] = [stylesOf(before.parent).fontSize, stylesOf(twin).fontSize];
  const gap = (second.left - first.right) / Math.max(size, ownSize);
  const shared = Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top);
  if (shared < 0.25 * Math.min(size, ownSize) || gap < -0.3) return undefined;
  if (areParts && areTiles(before.parent, twin, gap)) return "";
  if (gap > NARROW_GAP) return undefined;
  if (mayBeRaised && (ownSize < 0.9 * size || twin.style.verticalAlign === "super")) {
    let around = twin;
    while (around.parent && !around.node.contains(before.node)) around = around.parent;
    const near = [around, around.parent].map((it) => it?.node.textContent ?? "").filter((text) => text.length <= 60);
    const isCents = /^\d\d(?!\d)/.test(right) && !/[.,]\d\d?$/.test(left) && CURRENCY.test(near.join(" ") + left);
    return !isCents ? " " : /\.\d{3}$/.test(left) ? "," : ".";
  }
  const isMarked = (/^\p{Sc}$|\d[.,]$/u.test(left) && /^\d/.test(right)) || (/\d$/.test(left) && /^[.,]\d/.test(right));
  return (areParts ? gap < NO_GAP || isMarked : mayBeWord && Math.abs(gap) < NO_GAP / 3) ? "" : undefined;
}
