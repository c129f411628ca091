// @ts-check
/** The page's address. */
() => location.href
