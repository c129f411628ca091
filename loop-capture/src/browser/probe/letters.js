// @ts-check
// Words that a canvas was given a letter at a time, as bitmap fonts and spaced titles are.

/** The widest gap between two letters and between two words, against their height. */
const [LETTER_GAP, WORD_GAP] = [0.65, 1.7];

/** @param {{text: string}} lettering */
const isLetter = ({ text }) => text.length === 1;

/** @type {(a: Box, b: Box, widest: number) => boolean} */
function runsOn(a, b, widest) {
  const [height, other] = [a.bottom - a.top, b.bottom - b.top];
  const isLevel = Math.abs(a.top - b.top) <= height / 3 && Math.abs(height - other) <= height / 3;
  return isLevel && b.left > a.left && b.left - a.right <= widest * height;
}

/**
 * The text of a row of letters. A space is not drawn, and shows only as a wider step.
 * @param {Lettering[]} row
 */
function spell(row) {
  const pairs = row.slice(1).map(({ box }, i) => [row[i].box, box]);
  const gaps = pairs.map(([a, b]) => b.left - a.right);
  const usual = gaps.toSorted((a, b) => a - b)[(gaps.length - 1) >> 1];
  let isSpace = gaps.map((gap) => gap > usual + 0.14 * (row[0].box.bottom - row[0].box.top));
  // At a fixed pitch, a narrow letter leaves a gap too.
  for (const steps of [pairs.map(([a, b]) => b.left - a.left), pairs.map(([a, b]) => (b.left + b.right - a.left - a.right) / 2)]) {
    const pitch = Math.min(...steps);
    if (steps.every((step) => Math.abs(step / pitch - Math.round(step / pitch)) < 0.08)) isSpace = steps.map((step) => step > 1.5 * pitch);
  }
  return row.map(({ text }, i) => (isSpace[i - 1] ? ` ${text}` : text)).join("");
}

/**
 * The letterings, with each row of single letters as one. The cells of a board stand too far apart.
 * @param {Lettering[]} letterings
 */
function joinLetters(letterings) {
  const letters = letterings.filter(isLetter).sort((a, b) => a.box.left - b.box.left);
  if (letters.length < 2) return letterings;
  let rows = letters.map((letter) => [letter]);
  for (const widest of [LETTER_GAP, WORD_GAP]) {
    /** @type {Lettering[][]} */
    const joined = [];
    for (const row of rows) {
      const fits = (/** @type {Lettering[]} */ old) =>
        (widest === LETTER_GAP || old.length + row.length > 2) && runsOn(old[old.length - 1].box, row[0].box, widest);
      joined.findLast(fits)?.push(...row) ?? joined.push(row);
    }
    rows = joined;
  }
  const words = rows.map((row) => (row.length > 1 ? { ...row[0], text: spell(row), box: row.map(({ box }) => box).reduce(spanning) } : row[0]));
  return [...letterings.filter((it) => !isLetter(it)), ...words];
}
