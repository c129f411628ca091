// @ts-check
// What a person would have to scroll to: out of the viewport, out of its pane, or under a bar that stays put.

/**
 * How much of a visible node that is, as things are scrolled now.
 * @type {(twin: Twin) => "all" | "some" | undefined}
 */
function offscreenPart(twin) {
  const own = onScreen(twin);
  if (!hasSize(own)) return undefined;
  let seen = overlap(own, view().port);
  for (let pane = twin.scroller?.owner; pane; pane = pane.scroller?.owner) seen = overlap(seen, onScreen(pane));
  if (!hasSize(seen)) return "all";
  const bars = coversNear(twin).filter((cover) => {
    const part = overlap(onScreen(cover), seen);
    if (!hasSize(part, 2) || !covers.has(cover) || !pinOf(cover, twin) || !paintsAbove(cover, twin)) return false;
    return opacityStencil(cover)((part.left + part.right) / 2, (part.top + part.bottom) / 2);
  });
  if (bars.some((bar) => encloses(onScreen(bar), seen))) return "all";
  return bars.length || !encloses(seen, own) ? "some" : undefined;
}
