// @ts-check
/** The page's time, in seconds since 1970. */
() => (performance.timeOrigin + performance.now()) / 1000
