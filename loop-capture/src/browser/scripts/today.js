// @ts-check
/** The page's date, and whether it writes the day before the month. */
() => {
  const now = new Date();
  const order = new Intl.DateTimeFormat().formatToParts(now).map(({ type }) => type);
  return { year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate(), day_first: order.indexOf("day") < order.indexOf("month") };
}
