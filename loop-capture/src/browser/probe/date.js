// @ts-check
// The date that a page is told.

/** What a page's clock showed as this document began, where it is not the machine's. @type {number | undefined} */
let toldOrigin;

/** Has every way to ask for the date go by one clock. @param {() => number} now In milliseconds since 1970. */
function replaceDate(now) {
  const RealDate = Date;
  RealDate.now = now;
  window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_, args, kind) => Reflect.construct(RealDate, args.length ? args : [now()], kind),
  });
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const format = /** @type {() => (date: unknown) => string} */ (Object.getOwnPropertyDescriptor(formats, "format")?.get);
  formats.formatToParts = function (date) {
    return formatToParts.call(this, date === undefined ? now() : date);
  };
  Object.defineProperty(formats, "format", {
    get() {
      const own = format.call(this);
      return (/** @type {unknown} */ date) => own(date === undefined ? now() : date);
    },
  });
  const { Temporal } = /** @type {any} */ (window);
  if (!Temporal) return;
  const zoned = (zone = Temporal.Now.timeZoneId()) => Temporal.Now.instant().toZonedDateTimeISO(zone);
  Object.assign(Temporal.Now, {
    instant: () => Temporal.Instant.fromEpochMilliseconds(now()),
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (/** @type {any} */ zone) => zoned(zone).toPlainDateTime(),
    plainDateISO: (/** @type {any} */ zone) => zoned(zone).toPlainDate(),
    plainTimeISO: (/** @type {any} */ zone) => zoned(zone).toPlainTime(),
  });
}

/**
 * Sets the clock, which runs on from there through every document.
 * @param {{time: string, since: number}} told The time, which the page's zone settles if it has none, and when that was.
 * @param {boolean} isVirtual
 */
function tellDate({ time, since }, isVirtual) {
  const origin = (toldOrigin = Date.parse(time) + (isVirtual ? 0 : Math.round(native.origin - since)));
  if (!isVirtual) replaceDate(() => origin + Math.floor(native.now()));
}
